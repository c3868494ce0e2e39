from itertools import permutations

import numpy as np
import pytest
from msgspec.structs import replace

from policy import Advisor, library
from policy.advisor import _clearly_better
from policy.model import Model
from policy.ordering import believed_opponents, moves_towards
from policy.turn_plan import planned_moves
from sim import Action, Card, Game, Rival, View, default_rules, lookahead
from tests.cards.sandbox import dummy, side


@pytest.fixture(scope="module")
def advisor():
    return Advisor(effort=0.1)


def offered(**fields):
    """A View with the moves that the kernel allows in it."""
    view = View(**{"turn": 6, "phase": "recruit", **fields})
    return replace(view, legal=Game.from_view(view).legal(0))


def test_it_makes_room_for_a_far_better_minion_and_tells_the_plan(advisor):
    board = [dummy(40, 40)] * 3 + [dummy(1, 1)] + [dummy(40, 40)] * 3
    view = offered(turn=9, us=side(board, tier=5), gold=2, shop=(replace(dummy(90, 90), cost=3),))
    advice = advisor.advise(view)
    assert advice.suggestions[0].action == Action(kind="sell", index=3)
    assert [line.split()[0] for line in advice.plan[:2]] == ["Buy", "Play"]
    assert [move.text for move in advice.moves] == [advice.suggestions[0].text, *advice.plan]
    assert len({move.gain for move in advice.moves[:3]}) == 1 and advice.moves[0].gain > 0


def test_the_moves_run_through_the_drags_to_the_end_of_the_turn():
    view = offered(us=side([dummy(1, 1), dummy(2, 2)], hand=[dummy(30, 30)]), gold=0)
    line = [Action(kind="play", index=0), Action(kind="end_turn")]
    moves = planned_moves(view, line, Model().value_net(default_rules()), lambda view: (2, 1, 0))
    kinds = [move.action.kind for move in moves]
    assert kinds == ["play", "move", "move", "end_turn"]


def test_it_keeps_to_the_clients_options(advisor):
    view = offered(us=side([]), gold=3, shop=(dummy(90, 90), dummy(5, 5)))
    forbidden = Action(kind="buy", index=0)
    assert advisor.best(view) == forbidden
    allowed = tuple(action for action in view.legal if action != forbidden)
    assert {move.action for move in advisor.advise(replace(view, legal=allowed)).suggestions} == set(allowed)


def test_the_plan_stops_where_chance_begins(advisor):
    advice = advisor.advise(offered(us=side([dummy(9, 9)], tier=6), gold=8, shop=()))
    assert (advice.suggestions[0].action.kind, advice.plan) == ("refresh", ())


def test_advice_is_the_same_whatever_the_future_holds(advisor):
    game = Game(5)
    while game.turn < 5:
        game.bot_turn(0)
        game.bots_until(0)
    advice = [advisor.advise(other.view(0)).suggestions for other in (game, game.clone(seed=77))]
    assert advice[0] == advice[1]


def test_a_whole_game_has_no_dithering(advisor):
    game, met, freezes = Game(2, opponents=library("exam")), set(), []
    while game.place(0) is None and game.turn < 10:
        view = game.view(0)
        action = advisor.best(view)
        position = (view.turn, view.gold, replace(view.us, counters={}), view.shop, view.choice)
        assert repr(position) not in met
        met.add(repr(position))
        freezes += [view.turn] * (action.kind == "freeze")
        game.step(0, action)
        game.bots_until(0)
    assert game.turn >= 7 and len(freezes) == len(set(freezes))


def test_the_order_is_the_one_that_wins():
    # The small one must break the shield first, for the big one to kill.
    board = [dummy(10, 1), dummy(1, 1)]
    foe = side([replace(dummy(1, 10), keywords=("divine_shield",))])
    view = offered(us=side(board))
    assert lookahead.best_order(view, [foe], 8, default_rules()) == (1, 0)
    assert lookahead.best_order(offered(us=side(board[::-1])), [foe], 8, default_rules()) == (0, 1)


def test_every_order_is_reached_in_the_fewest_drags():
    for order in permutations(range(5)):
        board, moves = list(range(5)), moves_towards(order)
        for move in moves:
            board.insert(move.position, board.pop(move.index))
        assert tuple(board) == order
    assert [len(moves_towards(order)) for order in ((0, 1, 2, 3), (1, 2, 3, 0), (3, 2, 1, 0))] == [0, 1, 3]


def test_an_opponent_is_believed_to_have_grown_unless_dead():
    seen = side([Card(card="BG36_207", attack=50, health=50)])
    rival = Rival(seat=1, last_seen=seen, last_seen_turn=7)
    view = View(turn=9, phase="recruit", us=side([]), rivals=(rival,), next_opponent=1)
    grown = [foe.board[0].attack for foe in believed_opponents(view) if len(foe.board) == 1]
    assert len(grown) >= 6 and 50 < min(grown) < 50 * 315 / 98 < max(grown)
    assert set(map(repr, believed_opponents(replace(view, rivals=(replace(rival, health=0),))))) == {repr(seen)}


def facing(foe, **us):
    """Turn 9 with Gold for an upgrade or for a minion, against a rival who was seen last turn."""
    rivals = [Rival(seat=seat, tier=4, health=20) for seat in range(1, 8)]
    rivals[0] = replace(rivals[0], last_seen=side(foe), last_seen_turn=8)
    shop = (replace(dummy(40, 40), cost=3),)
    ours = side([dummy(25, 25)] * 6, tier=4, **us)
    return offered(turn=9, us=ours, gold=3, upgrade_cost=3, shop=shop, rivals=tuple(rivals), next_opponent=1)


def test_the_expected_place_and_the_forecast_answer_to_the_next_opponent(advisor):
    games, net = [Game(seed) for seed in (1, 2, 3)], Model().value_net(default_rules())
    for game in games:
        while game.turn < 8:
            net.play_turn(game)

    def against(board, view):
        seen = {"last_seen": side(board), "last_seen_turn": 7}
        rivals = [
            replace(one, health=20, armor=0, **seen if one.seat == view.next_opponent else {}) for one in view.rivals
        ]
        advice = advisor.advise(replace(view, us=replace(view.us, health=3, armor=0), rivals=tuple(rivals)))
        assert advice.forecast.win + advice.forecast.tie + advice.forecast.loss == pytest.approx(1, abs=1e-4)
        return advice.suggestions[0].place, advice.forecast.win, advice.forecast.lethal_taken

    weak, strong = (
        np.array([against(board, game.view(0)) for game in games]) for board in ([dummy(1, 1)], [dummy(5000, 5000)] * 7)
    )
    assert (strong - weak)[:, 0].min() > 0.3
    assert weak[:, 1].min() > 0.8 and strong[:, 2].min() > 0.8


def test_it_does_not_level_at_the_edge_of_death(advisor):
    assert advisor.best(facing([dummy(18, 18)] * 7, health=4)).kind == "buy"


def test_it_sells_two_to_buy_one(advisor):
    board = [dummy(40, 40)] * 5 + [dummy(1, 1)] * 2
    view = offered(turn=9, us=side(board, tier=5), gold=1, shop=(replace(dummy(200, 200), cost=3),))
    game, kinds = Game.from_view(replace(view, rivals=(Rival(seat=1),))), []
    while not kinds or kinds[-1] not in ("play", "end_turn"):
        game.step(0, move := advisor.best(game.view(0)))
        kinds.append(move.kind)
    assert kinds == ["sell", "sell", "buy", "play"]


def test_deeper_passes_keep_a_move_unless_another_is_clearly_better():
    shown, other = Action(kind="refresh"), Action(kind="upgrade")

    def after(*gains):
        return _clearly_better(shown, [{shown: -4, other: -4 + gain} for gain in gains])

    assert after(0.1, 0.11, 0.09) == other
    assert [after(0.1, 0.1), after(0.005, 0.005, 0.005), after(0.3, -0.2, 0.1)] == [None] * 3


def test_deepening_begins_with_the_first_answer_and_ends(advisor):
    view = offered(turn=9, us=side([dummy(9, 9)], tier=5), gold=3, shop=(replace(dummy(90, 90), cost=3),))
    first, *later = advisor.deepen(view)
    assert first.suggestions == advisor.advise(view).suggestions
    assert later and all(advice is first for advice in later)


def net_with(**search):
    model = Model()
    model.settings = replace(model.settings, search=replace(model.settings.search, **search))
    return model.value_net(default_rules())


def test_a_gap_in_value_is_shown_as_the_places_that_it_really_costs():
    net, game = net_with(places_per_value=0.2), Game(1)
    while game.turn < 4:
        net.play_turn(game)
    view, unscaled = game.view(0), net_with(places_per_value=1)
    best, *others = sorted(net.weigh(view, [], 3000), key=lambda move: -move.value)
    assert best.place == pytest.approx(min(move.place for move in unscaled.weigh(view, [], 3000)))
    gaps = [best.value - move.value for move in others]
    assert max(gaps) > 0.1
    assert [move.place - best.place for move in others] == pytest.approx([0.2 * gap for gap in gaps], abs=1e-4)


def test_a_planned_moves_gain_is_in_places_too():
    nets, game = [net_with(places_per_value=share) for share in (0.2, 1)], Game(1)
    nets[0].play_turn(game)
    view = game.view(0)
    line = nets[0].play_turn(game)
    scaled, whole = (planned_moves(view, line, net, lambda _: ())[0].gain for net in nets)
    assert whole > 0.1 and scaled == pytest.approx(0.2 * whole)


def test_each_hero_is_shown_with_its_own_expected_place():
    view = Game(1).view(0)
    small, large = ([move.place for move in net_with(places_per_value=k).weigh(view, view.legal, 1)] for k in (0.1, 1))
    assert small == large and max(small) > min(small) + 0.02


def test_a_lead_that_luck_could_explain_does_not_displace_the_shop_searchs_move():
    trusting, doubting, game, leads = net_with(confidence=0), net_with(confidence=1), Game(1), []
    while game.turn < 10:
        doubting.play_turn(game)
        taken, discounted = (one.weigh(game.view(0), [], 3000) for one in (trusting, doubting))
        assert [move.mean_value for move in taken] == [move.mean_value for move in discounted]
        assert all(one.value == other.value for one, other in zip(taken, discounted, strict=True) if one.planned)
        leads.append([max(move.value for move in moves) for moves in (taken, discounted)])
    assert all(taken >= discounted for taken, discounted in leads)
    assert any(taken > discounted + 0.01 for taken, discounted in leads)
