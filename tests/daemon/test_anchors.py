import random

import pytest
from msgspec.structs import replace

from controller import LogReader
from daemon.advising import AdviceLog
from daemon.demo import logged_match
from daemon.night import anchors
from daemon.night.anchors.odds import score
from ledger import FightEnded, MatchCompleted
from ledger.interval import Interval, t_quantile
from ledger.night_events import AdviceFollowed, FightForecast, OddsScored, ProxyMeasured
from policy import LADDER
from sim import Action, Advice, Card, Game, Rules, Side, Suggestion, catalog, default_rules
from tests.daemon.nights import SURE_WIN, add_match, add_places
from tests.daemon.played import record


def forecast(result, win=0.75):
    return FightForecast(match="m", turn=1, win=win, tie=0, loss=1 - win, result=result, modelled=True)


def measure_odds(ledger, rules=None):
    anchors.measure_odds(ledger, anchors.real_matches(ledger), rules or default_rules(), lambda: None)


def test_t_quantiles():
    assert [t_quantile(0.975, n) for n in (4, 9, 100)] == pytest.approx([2.776, 2.262, 1.984], abs=0.01)


def test_the_score_is_the_three_way_brier():
    scored = score("1", [[forecast("win"), forecast("tie")]])
    assert scored.figures["brier"].value == pytest.approx((0.125 + 1.625) / 2)
    assert scored.figures["impossible"].value == 0.5 and scored.verdict == "too early"
    assert [(pair.proxy, pair.real.value, pair.count) for pair in scored.pairs] == [(0.75, 0.5, 2)]


@pytest.mark.parametrize(
    ("true", "matches", "verdict"), [(0.75, 60, "holds"), (0.4, 60, "drift"), (0.4, 3, "too early")]
)
def test_odds_drift_only_when_they_are_untrue(true, matches, verdict):
    chance = random.Random(1)
    played = [[forecast("win" if chance.random() < true else "loss") for _ in range(10)] for _ in range(matches)]
    assert score("1", played).verdict == verdict


def test_only_finished_real_solo_fights_count_each_once_and_by_patch(ledger):
    real = add_match(ledger, ["win", "loss", None])
    add_match(ledger, ["win"], build=7)
    add_match(ledger, ["loss"], simulated=True)
    add_match(ledger, ["loss"], mode="duos")
    measure_odds(ledger), measure_odds(ledger)
    briers = [(one.patch, one.figures["brier"].value) for one in ledger.read(ProxyMeasured)]
    assert briers == [("7", 0), (str(catalog().build), 1), ("all", pytest.approx(2 / 3))]
    ledger.append(FightEnded(match=real, turn=3, result="win", damage=1))
    measure_odds(ledger)
    measure_odds(ledger, Rules(rulings=["cards.BG25_001.attack = 9"]))
    assert [len(one.forecasts) for one in ledger.read(OddsScored)] == [3, 1, 4]


def meet(ledger, matches, times, **more):
    def scene(turn):
        board = (Card(card="BG20_100", attack=1, health=round(times * LADDER.median(turn)) - 1),)
        return replace(SURE_WIN, them=Side(board=board))

    for _ in range(matches):
        add_match(ledger, ["loss"] * 8, scene, **more)
    played = anchors.real_matches(ledger)
    anchors.measure_opponents(ledger, played)
    anchors.recalibrate(ledger, played)
    return ledger.read(ProxyMeasured)[-1], anchors.curve_in_force(ledger).median(5) / LADDER.median(5)


def test_the_curve_follows_many_matches_and_barely_a_handful(ledger):
    measured, moved = meet(ledger, 2, 2)
    assert measured.verdict == "too early" and 1 < moved < 1.15
    assert anchors.real_runs(anchors.real_matches(ledger)) == []
    measured, moved = meet(ledger, 58, 2)
    assert measured.verdict == "drift" and 1.75 < moved < 2
    assert [len(run) for run in anchors.real_runs(anchors.real_matches(ledger))] == [8] * 60
    events = len(list(ledger.events()))
    meet(ledger, 0, 2)
    assert len(list(ledger.events())) == events


def test_an_older_build_is_measured_and_moves_nothing(ledger):
    measured, moved = meet(ledger, 12, 3, build=7)
    assert (measured.patch, measured.verdict, moved) == ("7", "drift", 1)
    assert measured.figures["ratio"].value == pytest.approx(3)


def test_the_exam_is_set_beside_each_models_real_places(ledger):
    add_places(ledger, "old", [6, 7, 8] * 5)
    add_places(ledger, "new", [1, 8], followed=50)
    anchors.measure_exam(ledger, anchors.real_matches(ledger), lambda _: Interval(3, 2.8, 3.2), lambda: None)
    old, new = ledger.read(ProxyMeasured)
    assert (old.model, old.verdict, old.gap.value) == ("old", "drift", 4)
    assert (new.verdict, new.figures["followed"].value) == ("too early", 0.5)


def test_advice_given_live_is_found_again_among_the_logged_moves(ledger):
    log, reader, text, moves = AdviceLog(ledger), LogReader(), b"", []
    for beat in logged_match(Game(2), 3):
        text += beat.text
        reader.feed(beat.text)
        if beat.view and beat.view.turn > 4:
            break
        if beat.view and beat.view.phase == "recruit":
            # Only the advice to buy is followed.
            advised = beat.played if beat.played.kind == "buy" else Action(kind="sell", index=9)
            advice = Advice(suggestions=(Suggestion(action=advised, text="", probability=1),), elapsed_ms=0)
            log.note("shipped", reader.view(), advice)
            moves.append(beat.played.kind)
    log.flush()
    (match,) = record(ledger, text.replace(b"Simulated=True", b"Simulated=False"))
    ledger.append(MatchCompleted(match=match, place=3))
    anchors.measure_exam(ledger, anchors.real_matches(ledger), lambda _: None, lambda: None)
    (counted,) = ledger.read(AdviceFollowed)
    assert (counted.model, counted.followed) == ("shipped", moves.count("buy"))
    assert counted.followed < counted.advised <= len(moves)
