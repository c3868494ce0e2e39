"""A review's arithmetic, and which matches make a session."""

from datetime import UTC, datetime, timedelta

import pytest
from msgspec.structs import replace

from daemon.review import Decision, Luck, MoveQuality, MoveVerdict, PlayedGame, TurnRow, recap_stages, session_of
from daemon.review.decisions import settled
from daemon.review.findings import review_of
from ledger import MatchCompleted, MatchStarted, RecordedFight
from ledger.ratings import RatingEntered
from sim import Action, Advice, Odds, Scene, Side, Suggestion, View

SIDE = Side(board=(), health=10)


def row(turn, result, win, damage=0, **doubts):
    numbers = {"damage_taken": 5 * (1 - win), "damage_dealt": 0, "lethal_taken": 0, "lethal_dealt": 0, "runs": 1}
    odds = Odds(win=win, tie=0, loss=1 - win, **numbers, **{"unmodelled": (), **doubts})
    unknown = dict.fromkeys(("you", "agent", "ladder", "opponent", "opponent_stats"))
    return TurnRow(turn=turn, result=result, damage=damage, odds=odds, **unknown)


def move(played, advised, cost, place=4.0, unmodelled=()):
    best = Suggestion(action=Action(kind=advised), text=advised, probability=1, place=place)
    decision = Decision(view=View(turn=1, phase="recruit", us=SIDE), played=Action(kind=played), text="", offered=True)
    advice = Advice(suggestions=(best,), elapsed_ms=0, unmodelled=unmodelled)
    return decision, MoveVerdict(advice=advice, agreed=played == advised, cost=cost)


TURNS = [
    row(1, "win", 0.2, 3),
    row(2, "loss", 0.9, 4),
    row(3, "loss", 0.1, 6),
    row(4, "win", 0.0, unmodelled=("X",)),
    row(5, "loss", 0.5, 10),
]


def test_luck_is_results_less_odds_over_the_fights_with_sure_odds():
    luck = Luck.of(TURNS)
    assert (luck.fights, luck.left_out, luck.won, luck.damage_taken) == (4, 1, 1, 20)
    assert (luck.expected_won, luck.expected_damage) == pytest.approx((1.7, 11.5))


def test_upsets_and_the_last_fight_are_turning_points():
    fights = tuple(RecordedFight(turn=one.turn, scene=Scene(us=SIDE, them=SIDE)) for one in TURNS)
    game = PlayedGame(match=None, hero=None, place=8, patch="", decisions=(), fights=fights)
    points = review_of(game, TURNS, {}).turning_points
    assert [(point.turn, point.kind) for point in points] == [(1, "lucky"), (2, "unlucky"), (5, "out")]


def test_skill_counts_real_mistakes_by_kind_and_no_place_twice():
    moves = [move("buy", "upgrade", 0.7), move("end_turn", "buy", 0.35), move("sell", "buy", 0.003)]
    skill = MoveQuality.of([*moves, move("buy", "refresh", None, unmodelled=("X",)), move("move", "buy", None)])
    assert (skill.judged, skill.sound, skill.excused, skill.unmodelled) == (3, 1, 1, ("X",))
    assert skill.places_given_up == pytest.approx(3.5 * (1 - 0.8 * 0.9))
    assert skill.mistakes == pytest.approx({"levelled_late": 0.98 * 2 / 3, "stopped": 0.98 / 3})
    assert 3.4 < MoveQuality.of(moves * 50).places_given_up <= 3.5


def test_a_better_move_that_is_only_put_off_costs_what_was_really_lost():
    _, verdict = move("refresh", "upgrade", 1.0)
    costs = [settled(verdict, move("buy", "upgrade", 0, place)[1]).cost for place in (3.5, 4.25, 6)]
    assert costs == [0, 0.25, 1]


def test_a_session_ends_at_a_long_break_and_keeps_to_one_kind_of_match(ledger):
    start = datetime(2026, 1, 1, tzinfo=UTC)
    for name, hours in {"a": 0, "b": 5, "duos": 5.5, "c": 6.5, "demo": 7}.items():
        started = MatchStarted(match=name, mode="solo", seat=0, played=start + timedelta(hours=hours))
        ledger.append(replace(started, mode="duos" if name == "duos" else "solo", simulated=name == "demo"))
        ledger.append(MatchCompleted(match=name, place=3))
    ledger.append(RatingEntered(rating=6000, after="a"), RatingEntered(rating=6065, after="c"))
    sessions = [[one.id for one in session_of(ledger, match)] for match in (None, "a", "b", "demo")]
    assert sessions == [["b", "c"], ["a"], ["b", "c"], ["demo"]]
    done, recap = list(recap_stages(ledger))[-1]
    assert (done, recap.rating_change, [review.match for review in recap.reviews]) == (1, 65, ["b", "c"])
