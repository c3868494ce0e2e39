import random

import pytest
from msgspec.structs import replace

from policy import LADDER
from policy.model import Model
from policy.opponents.curves import stats
from policy.training.focus import Focus, position_from
from sim import Game, Opponents, TapsterError, default_rules
from sim.selfplay import Lobby, SampleSettings, Seat, play_lobbies, samples_of


@pytest.fixture(scope="module")
def net():
    return Model().value_net(default_rules())


@pytest.fixture(scope="module")
def view():
    """Turn 6, with one rival dead but not yet ranked."""
    game = Game(1)
    while game.turn < 6:
        game.bot_turn(0)
        game.bots_until(0)
    view = game.view(0)
    dead = next(rival for rival in view.rivals if rival.seat != view.next_opponent)
    return replace(view, rivals=tuple(replace(one, health=0) if one is dead else one for one in view.rivals))


def play(start, net):
    lobby = Lobby(seed=0, seats=(Seat(net=0),) * 8, start=start)
    return play_lobbies([lobby], [net], default_rules(), sampling=SampleSettings())


def test_rivals_keep_their_health_and_their_recent_boards_and_the_others_get_plausible_ones(view):
    actual = {rival.seat: rival for rival in position_from(view, LADDER, random.Random(0)).actual.rivals}
    assert {(rival.last_seen_turn or 0) >= 3 for rival in view.rivals} == {True, False}
    for rival in view.rivals:
        side = actual[rival.seat].last_seen
        assert (actual[rival.seat].health, actual[rival.seat].tier) == (rival.health, rival.tier)
        if (rival.last_seen_turn or 0) >= 3:
            assert [card.card for card in side.board] == [card.card for card in rival.last_seen.board]
            growth = LADDER.median(5) / LADDER.median(rival.last_seen_turn)
            assert stats(side) == pytest.approx(growth * stats(rival.last_seen), rel=0.2)
        else:
            assert LADDER.median(5) / 4 < stats(side) < LADDER.median(5) * 4


def test_a_lobby_goes_on_from_the_position_and_the_player_knows_only_what_was_seen(view, net):
    start = position_from(view, LADDER, random.Random(0))
    [seats], samples = play(start, net)
    assert sorted(seat.place for seat in seats) == list(range(1, 9))
    assert [seat.place for seat in seats if not seat.turns] == [8]
    assert {seat.turns[0].turn for seat in seats if seat.turns} == {6} and seats[0].hero == view.us.hero

    ranked = tuple(replace(rival, place=8 if rival.health <= 0 else None) for rival in view.rivals)
    seen, actual = (
        samples_of(Game.from_view(one), 0, net)[1].seats[0, -30:]
        for one in (replace(view, rivals=ranked), start.actual)
    )
    ours = samples.seats[samples.labels["turn"] == 6][0, -30:]
    assert ours.tolist() == seen.tolist() != actual.tolist()


def test_a_view_that_lacks_a_seat_is_refused(view, net):
    with pytest.raises(TapsterError, match="all 8 seats"):
        play(position_from(replace(view, rivals=view.rivals[1:]), LADDER, random.Random(0)), net)


def test_a_fifth_of_the_lobbies_start_from_real_positions_with_the_search_in_the_players_seat(view, net):
    seats = (*[Seat(replays=True)] * 6, Seat(net=0), Seat(net=0))

    def starts(positions):
        focus = Focus([view] * positions)
        lobbies = (focus.apply(Lobby(seed=seed, seats=seats), default_rules()) for seed in range(300))
        return [lobby for lobby in lobbies if lobby.start]

    lobbies = starts(200)
    assert not starts(0) and 0 < len(starts(8)) < 15 and 40 < len(lobbies) < 80
    assert all(not lobby.seats[0].replays and sum(seat.replays for seat in lobby.seats) == 6 for lobby in lobbies)
    [records], _ = play_lobbies(lobbies[:1], [net], default_rules(), opponents=Opponents([[view.us]]))
    assert records[0].turns[0].turn == 6 and records[0].place


def test_seats_that_try_out_changed_cards_get_to_play_them(net):
    rules = default_rules()
    cards = [minion.id for minion in rules.minions(rules.types) if minion.tier == 3][:12]

    def copies(focus):
        lobbies = [focus.apply(Lobby(seed=seed, seats=(Seat(net=0),) * 8), rules) for seed in range(2)]
        records, _ = play_lobbies(lobbies, [net], rules, keep_sides=True)
        sides = (turn.side for lobby in records for seat in lobby for turn in seat.turns if turn.side)
        return sum(card.card in cards for side in sides for card in side.board)

    assert copies(Focus(changed_cards=cards)) > copies(Focus()) + 10
