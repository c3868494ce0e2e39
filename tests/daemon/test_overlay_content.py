"""What the overlay is given to draw: later moves' markers, the plan cut to the clock, picks and rivals."""

from types import SimpleNamespace

import pytest
from msgspec.structs import replace

from controller.overlay.markers import markers
from controller.overlay.panel import PanelBuilder
from controller.screen.layout import BOARD_ROW, PLACES, SHOP_ROW, slot
from daemon.broadcast import Broadcast
from daemon.hurry import shorten_plan
from daemon.messages import State
from daemon.overlay_feed import OverlayFeed
from daemon.own_record import OwnRecord
from daemon.settings import PlayerSettings
from ledger import FightStarted, HeroChosen, Ledger, MatchPlaced, MatchStarted
from sim import Action, Advice, Card, Choice, Game, Rival, Scene, Side, Spot, Suggestion, View, catalog, default_rules
from sim.view import PlannedMove, WantedCard

# Minions that do nothing in the shop, and a spell with a target.
RIDER, SURVIVOR, GUARDIAN, PUP, BANANA = "BG25_001", "BG35_814", "BG29_888", "BG36_207", "BG28_897"
END, UPGRADE, REFRESH = (Action(kind=kind) for kind in ("end_turn", "upgrade", "refresh"))


def cards(*ids):
    return tuple(Card(card=card) for card in ids)


def table(board=(), shop=(), hand=(), gold=10):
    side = Side(board=cards(*board), hand=cards(*hand), hero="TB_BaconShop_HERO_15")
    view = View(turn=8, phase="recruit", us=side, shop=cards(*shop), gold=gold, upgrade_cost=4)
    return Game.from_view(view).view(0)


def buy(index):
    return Action(kind="buy", index=index)


def play(index, target=None):
    return Action(kind="play", index=index, target=None if target is None else Spot(zone="board", index=target))


def marked(view, *actions):
    return {(one.number, one.role): one.place for one in markers(view, actions, default_rules(), PLACES)}


def test_a_later_move_is_marked_where_its_card_lies_now():
    view = table(board=[RIDER, PUP], shop=[SURVIVOR, GUARDIAN, BANANA])
    found = marked(view, Action(kind="sell", index=0), buy(0), buy(1), play(1, target=0))
    assert found[2, "start"] == slot(SHOP_ROW, 0, 3)
    assert found[3, "start"] == found[4, "start"] == slot(SHOP_ROW, 2, 3)
    assert found[4, "target"] == slot(BOARD_ROW, 1, 2)


def test_a_later_drop_lies_between_its_neighbours():
    found = marked(table(board=[RIDER, PUP, GUARDIAN]), UPGRADE, Action(kind="move", index=0, position=1))
    assert slot(BOARD_ROW, 1, 3)[0] < found[2, "drop"][0] < slot(BOARD_ROW, 2, 3)[0]


def test_a_later_drop_is_not_placed_by_a_minion_that_has_been_dragged():
    drags = [Action(kind="move", index=0, position=2)] * 2
    found = marked(table(board=[RIDER, PUP, GUARDIAN, SURVIVOR]), *drags)
    assert found[2, "drop"][0] == slot(BOARD_ROW, 2.5, 4)[0]


def test_markers_follow_a_card_through_a_triple():
    view = table(board=[RIDER, RIDER, PUP], shop=[RIDER], hand=[BANANA])
    found = marked(view, buy(0), play(0, target=0))
    assert found[2, "target"] == slot(BOARD_ROW, 2, 3)


def plan(*steps):
    return [PlannedMove(action=action, text=action.kind, gain=gain) for action, gain in steps]


def cut(view, moves, room, order=lambda view: range(len(view.us.board))):
    found = shorten_plan(view, moves, room, default_rules(), lambda view: tuple(order(view)))
    return found and [move.action for move in found.moves]


LONG = plan((UPGRADE, 0.1), (buy(0), 0.3), (play(0, target=0), 0.3), (buy(0), 0.05), (play(0), 0.05), (END, None))


@pytest.mark.parametrize(
    ("room", "expected"),
    [
        (5, None),
        (4, [buy(1), play(0), buy(0), play(0, target=0)]),
        (3, [buy(1), play(0), UPGRADE]),
        (2, [buy(1), play(0)]),
    ],
)
def test_a_hurry_fills_the_board_and_then_keeps_what_gains_most(room, expected):
    assert cut(table(board=[RIDER], shop=[BANANA, PUP]), LONG, room) == expected


def test_a_hurry_orders_the_board_before_it_improves_it():
    moves = cut(table(board=[RIDER], shop=[BANANA, PUP]), LONG, 3, order=lambda view: (1, 0))
    assert [move.kind for move in moves] == ["buy", "play", "move"]


def test_a_hurry_never_sells_without_the_time_to_replace():
    view = table(board=[RIDER, RIDER, PUP, PUP, SURVIVOR, SURVIVOR, GUARDIAN], shop=[GUARDIAN])
    swap = plan((Action(kind="sell", index=0), 0.5), (buy(0), 0.5), (play(0), 0.5), (UPGRADE, 0.1), (END, None))
    assert cut(view, swap, 2) == [UPGRADE]


def test_a_hurry_plays_the_hand_before_a_refresh():
    assert cut(table(board=[RIDER], hand=[PUP]), plan((REFRESH, None)), 2) == [play(0), REFRESH]


class Fed:
    """An OverlayFeed whose overlay only keeps what it is given."""

    def __init__(self, ledger):
        self.broadcast = Broadcast(State())
        advisor = SimpleNamespace(rules=default_rules(), order=lambda view: range(len(view.us.board)))
        self.feed = OverlayFeed(ledger, PlayerSettings(), self.broadcast, SimpleNamespace(advisor=advisor), self)

    def check(self):
        pass

    def stand(self, coaching):
        self.coaching = coaching

    def see(self, view, moves=(), **advice):
        first = tuple(Suggestion(action=move.action, text=move.text, probability=1) for move in moves[:1])
        given = Advice(suggestions=first, moves=tuple(moves), elapsed_ms=0, **advice) if moves else None
        self.broadcast.update(view=view, advice=given)
        self.feed.draw()
        return self.coaching


@pytest.fixture
def fed(tmp_path):
    with Ledger(tmp_path) as ledger:
        yield Fed(ledger)


def test_the_clock_alone_brings_on_the_hurry(fed, monkeypatch):
    now = [0]
    monkeypatch.setattr("daemon.countdown.monotonic", lambda: now[0])
    view = replace(table(board=[RIDER], shop=[BANANA, PUP]), turn_seconds=60)
    fed.see(replace(view, turn=7, phase="combat"))
    assert fed.see(view, LONG).markers[0].label == "Upgrade"
    now[0] = 54
    hurry = fed.see(view, LONG)
    assert hurry.markers[0].place == slot(SHOP_ROW, 1, 2) and hurry.sections[0].rows[0].text.startswith("Hurry")


def test_between_two_moves_the_panel_stays_and_the_markers_go(fed):
    before = fed.see(table(board=[RIDER], shop=[BANANA, PUP]), LONG)
    between = fed.see(table(board=[RIDER], shop=[PUP]))
    assert before.markers and not between.markers and between.sections == before.sections


def test_a_failure_of_the_advice_is_shown_without_waiting_for_the_next_move(fed):
    view = table(board=[RIDER], shop=[PUP])
    fed.see(view)
    fed.broadcast.set_off("advice", "the model does not load")
    assert fed.see(view).sections[0].rows[0].text == "Advice is off: the model does not load"


def test_a_card_that_a_refresh_was_for_is_marked_when_it_comes(fed):
    fed.see(table(shop=[RIDER]), plan((REFRESH, None)), look_for=(WantedCard(card=PUP, chance=0.2),))
    [tag] = fed.see(table(shop=[GUARDIAN, PUP], gold=9), plan((buy(1), None))).tags
    assert tag.place[0] == slot(SHOP_ROW, 1, 2)[0]


def test_a_pick_shows_each_options_place_and_the_record_of_real_solo_games(tmp_path):
    scene = Scene(us=Side(board=cards(catalog().golden(PUP), PUP)), them=Side(board=cards(RIDER)))
    with Ledger(tmp_path) as ledger:
        for match, (place, kind) in enumerate([(1, {}), (4, {}), (8, {"simulated": True}), (3, {"mode": "duos"})]):
            ledger.append(
                MatchStarted(match=str(match), seat=0, **{"mode": "solo"} | kind),
                HeroChosen(match=str(match), hero="TB_BaconShop_HERO_15"),
                FightStarted(match=str(match), turn=1, opponent=1, scene=scene),
                MatchPlaced(match=str(match), place=place),
            )
        (record := OwnRecord(ledger)).refresh()
    assert record.places("TB_BaconShop_HERO_15") == [1, 4]
    view = replace(table(), choice=Choice(kind="discover", cards=cards(PUP, RIDER)))
    picks = [Suggestion(action=Action(kind="choose", index=n), text="", probability=0, place=5 - n) for n in (1, 0)]
    tags = PanelBuilder(view, catalog()).pick_tags(Advice(suggestions=tuple(picks), elapsed_ms=0), record.places)
    assert [[row.text for row in tag.rows] for tag in tags] == [
        ["Wolf Pup", "Place 5.00", "You: 2.5 in 2 games"],
        ["Risen Rider", "Place 4.00", "You: no games yet"],
    ]


def test_a_rivals_board_comes_with_its_age_tier_and_triples():
    seen = Side(board=(Card(card=RIDER, attack=9, health=7),))
    rival = Rival(seat=3, tier=4, triples=2, place=6, last_seen=seen, last_seen_turn=5)
    [shown] = PanelBuilder(replace(table(), rivals=(rival,)), catalog()).rivals()
    assert (shown.rank, shown.board[0].stats, shown.board[0].keywords) == (6, "9/7", "Taunt, Reborn")
    assert shown.rows[0].figure == "Tier 4  ·  2 triples" and shown.rows[1].text.endswith("3 turns ago")
