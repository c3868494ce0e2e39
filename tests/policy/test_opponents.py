import pytest
from msgspec import json

from policy import LADDER, Curve, library
from policy.model import Model
from policy.opponents.__main__ import best_runs
from policy.opponents.curves import TOP_TENTH, calibrated, scaled, stats
from policy.opponents.libraries import simulated_runs
from sim import Card, Game, Opponents, Side, TapsterError, default_rules, play_bots
from tests.cards.sandbox import dummy, side


def test_calibration_gives_the_curves_sizes_and_keeps_the_ranks():
    runs = [[side([dummy(size, size)])] for size in (30, 10, 20)]
    grown = calibrated(runs, Curve((100, 1000), (0.5, 0.0)))
    # The thirds of a normal curve have their middles at 0 and ±0.967.
    assert [stats(run[0]) for run in grown] == [162, 62, 100]
    assert [stats(run[1]) for run in grown] == [1000] * 3


def test_scaling_leaves_no_minion_dead():
    assert [(card.attack, card.health) for card in scaled(side([dummy(1, 1), dummy(30, 50)]), 0.1).board] == [
        (0, 1),
        (3, 5),
    ]


@pytest.mark.parametrize(("name", "curve"), [("training", LADDER), ("exam", LADDER), ("hard", TOP_TENTH)])
def test_a_library_follows_its_curve(name, curve):
    measured = Curve.of(library(name).runs)
    for turn in (6, 8, 10, 12):
        assert measured.median(turn) == pytest.approx(curve.median(turn), rel=0.05)


def test_the_libraries_share_no_game():
    late = [{json.encode(run[9]) for run in simulated_runs(name)} for name in ("training", "exam", "hard")]
    assert len(set.union(*late)) == sum(map(len, late))


def test_a_seat_brings_its_runs_board_as_it_is_and_keeps_the_last():
    # Its end-of-turn effect has already happened, and must not happen again.
    lullabot = Card(card="BG26_146", attack=2, health=9)
    game = Game(3, opponents=Opponents([[side([dummy(1, 1)]), side([lullabot])]]))
    met = []
    for _ in range(5):
        game.bot_turn(0)
        game.bots_until(0)
        met += [[card.health for card in fight.scene.them.board] for fight in [game.last_fight(0)] if fight]
        game._game.audit()
    assert met == [[1], [9], [9], [9]]


def test_strong_runs_beat_the_bot_and_empty_ones_lose():
    def places(board):
        return {game.place for game in play_bots(range(6), opponents=Opponents([[Side(board=board)]]))}

    assert places(()) == {1}
    assert places((dummy(10**6, 10**6),) * 7) == {8}


def test_a_seat_whose_run_holds_an_ice_block_still_dies():
    game = Game(3, opponents=Opponents([[side([], effects=["TB_Bacon_Secrets_12"])]]))
    while game.place(0) is None:
        game.bot_turn(0)
        game.bots_until(0)
    assert game.place(0) == 1
    assert game.turn < 40


def test_no_runs_are_refused():
    with pytest.raises(TapsterError, match="at least one run"):
        Opponents([[]])


def test_a_library_is_made_of_the_seats_that_lasted_longest():
    runs = best_runs(Model().value_net(default_rules()), range(1), worst_place=2)
    assert len(runs) == 2 and all(len(run) >= 9 and stats(run[-1]) > stats(run[0]) for run in runs)
    assert len(Opponents(runs).runs) == 2
