import statistics
from itertools import count
from types import SimpleNamespace

import numpy as np
import pytest

from ledger.interval import Interval
from policy.evaluation import sequential
from policy.evaluation.sequential import OutOfTime, SequentialTest, Tally


def outcomes(test, worth, runs):
    rng = np.random.default_rng(0)
    return [test.run(lambda start, end: rng.normal(worth, 2, end - start).tolist()) for _ in range(runs)]


def passes(found):
    return statistics.fmean(one.decision == "better" for one in found)


@pytest.mark.parametrize(("error_rate", "least", "most"), [(0.1, 0.05, 0.11), (0.025, 0.01, 0.03)])
@pytest.mark.parametrize("games", [8, 200])
def test_a_useless_change_passes_at_the_stated_rate_however_often_it_is_looked_at(error_rate, least, most, games):
    assert least <= passes(outcomes(SequentialTest(error_rate, games, 8, 4), 0, 2000)) <= most


def test_most_good_changes_pass_and_clear_cases_end_early():
    test = SequentialTest(0.025, 400, 32, 32)
    assert passes(outcomes(test, 0.4, 200)) > 0.9
    assert {(one.decision, one.tally.games) for one in outcomes(test, 4, 20)} == {("better", 32)}
    assert {(one.decision, one.tally.games) for one in outcomes(test, -4, 20)} == {("worse", 32)}
    assert test.run(lambda start, end: [0] * (end - start))[:2] == (Tally(128), "no gain shown")


def test_a_test_that_was_cut_short_goes_on_to_the_same_result():
    gains, test = np.random.default_rng(1).normal(0.3, 2, 320).tolist(), SequentialTest(0.025, 320, 32, 32)

    def hurried(start, end):
        if end > 100:
            raise OutOfTime
        return gains[start:end]

    first = test.run(hurried)
    assert (first.tally.games, first.decision) == (96, None)
    whole, direct = (
        test.run(lambda start, end: gains[96 + start : 96 + end], first.tally),
        Interval.of_mean(gains, -9, 9),
    )
    assert (whole.tally.games, whole.tally.places, whole.tally.low) == pytest.approx(
        (320, direct.value, direct.low), abs=1e-3
    )


def test_the_clock_pauses_the_test_and_decides_nothing(monkeypatch):
    monkeypatch.setattr(sequential, "time", SimpleNamespace(monotonic=count().__next__))
    test = SequentialTest(0.1, 1000, 8, 4)
    hurried, timed = (test.run(lambda start, end: [3, -2, 2, -1], seconds=seconds) for seconds in (0, 10))
    assert [(one.tally.games, one.decision) for one in (hurried, timed)] == [(4, None), (40, None)]


@pytest.mark.parametrize(("worth", "margin"), [(0, 0), (-0.25, 0.25)])
def test_the_error_rate_holds_with_half_of_it_spent_early_and_with_a_margin(worth, margin):
    assert 0.03 <= passes(outcomes(SequentialTest(0.1, 400, 16, 16, 0.5, margin), worth, 1000)) <= 0.1
