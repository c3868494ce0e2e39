"""G5: checks a model against the player's real matches, before its promotion and on each night after it."""

from collections.abc import Callable, Sequence
from statistics import fmean, stdev

from msgspec.structs import replace

from daemon.models import SHIPPED_ID, folder_of, read_registry, rollback
from daemon.night.anchors import real_matches
from daemon.night.anchors.exam import LEAST_PLACES
from daemon.replay import load_case
from daemon.replay.cases import is_current
from ledger import Event, Ledger
from ledger.interval import Interval
from ledger.model_events import GateJudged
from ledger.night_events import AdviceFollowed
from policy import Workers
from policy.evaluation.arena import EVEN_PLACE
from policy.evaluation.candidate import Candidate
from policy.evaluation.sequential import anytime_margin
from sim import Game, View, rules_at

# For each of the two checks: the chance that it ever fails a model that is no worse, however many nights look.
_ERROR_RATE = 0.05
# A place's standard deviation in an even lobby.
_SPREAD = 2.29
# A match is evidence about a model only if this share of its advice was followed.
_LEAST_FOLLOWED = 0.4
_WINDOW = 40
# In places. To pass, a model's forecasts, and the player's results with it, must be shown to be worse by less.
_FORECAST_TOLERANCE, _PLACE_TOLERANCE = 0.1, 0.5


def check_forecasts(ledger: Ledger, ours: Candidate, theirs: Candidate, tick: Callable[[], None]) -> GateJudged:
    """Compares how well two models forecast the player's final place in the latest real matches."""
    matches = [one for one in real_matches(ledger) if one.place and is_current(one)][-_WINDOW:]
    excesses = []
    for match in matches if len(matches) >= LEAST_PLACES else ():
        tick()
        views = {move.before.turn: move.before for move in load_case(ledger, match.id).recording.moves}.values()
        forecasts, place = [(_forecast(ours, view), _forecast(theirs, view)) for view in views], match.place or 0
        if errors := [abs(new - place) - abs(old - place) for new, old in forecasts if new and old]:
            excesses.append(fmean(errors))
    verdict = GateJudged(gate="G5", candidate=ours.name, against=theirs.name, passed=False, decided=False, summary="")
    if len(excesses) < LEAST_PLACES:
        count = len(matches) if len(matches) < LEAST_PLACES else len(excesses)
        return replace(verdict, summary=f"not yet judged: it needs {LEAST_PLACES} real matches, and has {count}")
    excess = _interval_at_any_look(fmean(excesses), stdev(excesses), len(excesses))
    figure = (
        f"in {len(excesses)} real matches its forecasts of the place err by {excess:+.2f} more than {theirs.name}'s"
    )
    verdict = replace(verdict, figures={"error": excess})
    return _decide(verdict, excess.high <= _FORECAST_TOLERANCE, excess.low > _FORECAST_TOLERANCE, figure)


def _forecast(candidate: Candidate, view: View) -> float | None:
    legal = view.legal or Game.from_view(view, rules=candidate.workers.rules).legal(view.seat)
    return next((one.place for one in candidate.advisor.advise(replace(view, legal=legal)).suggestions), None)


def check_places(ledger: Ledger, model: str, predecessor: str) -> GateJudged | None:
    """Compares the player's places with a model's advice and before it. Returns None if it has advised on no match."""
    following = {one.match: one for one in ledger.read(AdviceFollowed)}
    now: list[int] = []
    before: list[int] = []
    for match in ledger.matches(real_only=True):
        if match.place and (one := following.get(match.id)):
            if one.model == model and one.followed >= _LEAST_FOLLOWED * one.advised:
                now.append(match.place)
            elif one.model != model and not now and is_current(match):
                before.append(match.place)
    if not now:
        return None
    before = before[-2 * _WINDOW :] if len(before) >= LEAST_PLACES else []
    gain, enough = _gain_at_any_look(now, before), len(now) >= LEAST_PLACES
    figures = {"real_gain": gain, "real_place": Interval.of_mean(now, 1, 8)}
    verdict = GateJudged(gate="G5", candidate=model, against=predecessor, passed=False, summary="", figures=figures)
    versus = f"the {len(before)} before" if before else "an even lobby"
    figure = f"{gain:+.2f} places in {len(now)} real matches, against {versus}"
    return _decide(verdict, enough and gain.low > -_PLACE_TOLERANCE, enough and gain.high < 0, figure)


def review_in_use(ledger: Ledger, tick: Callable[[], None] = lambda: None) -> GateJudged | None:
    """Runs G5 on the model in use, and rolls it back if it fails, unless it is pinned.

    Returns the verdict that failed it, or else the last one. The shipped model has none.
    """
    registry, recorded = read_registry(ledger), ledger.read(GateJudged)
    if (model := registry.in_use) == SHIPPED_ID:
        return None
    predecessor, verdicts = registry.before(model), []
    if not any(one.candidate == model and one.passed and "error" in one.figures for one in recorded):
        with Workers(rules_at(ledger.home)) as workers:
            ours, theirs = (Candidate(one, folder_of(ledger.home, one), workers) for one in (model, predecessor))
            verdicts.append(check_forecasts(ledger, ours, theirs, tick))
    verdicts += filter(None, [check_places(ledger, model, predecessor)])
    failure = next((one for one in verdicts if one.failed), None)
    events: list[Event] = [one for one in verdicts if one not in recorded]
    ledger.append(*events, *([rollback(registry, "G5", failure.summary)] if failure and not registry.pinned else []))
    return failure or (verdicts[-1] if verdicts else None)


def _decide(verdict: GateJudged, passes: bool, fails: bool, figure: str) -> GateJudged:
    opening = "contradicted" if fails else "confirmed" if passes else "not yet judged"
    return replace(verdict, passed=passes and not fails, decided=passes or fails, summary=f"{opening}: {figure}")


def _gain_at_any_look(now: Sequence[int], before: Sequence[int]) -> Interval:
    count = 1 / (1 / len(now) + (1 / len(before) if before else 0))
    return _interval_at_any_look((fmean(before) if before else EVEN_PLACE) - fmean(now), _SPREAD, count)


def _interval_at_any_look(places: float, spread: float, count: float) -> Interval:
    """Returns bounds on a difference in places that hold at every number of matches at once."""
    margin = anytime_margin(spread, count, _ERROR_RATE)
    return Interval(places, max(places - margin, -7), min(places + margin, 7))
