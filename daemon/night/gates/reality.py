"""G5: real matches do not contradict the model, before its promotion or after it."""

from collections.abc import Callable
from statistics import fmean

from msgspec.structs import replace

from daemon.models import SHIPPED_ID, read_registry, rollback
from daemon.night.anchors import real_matches
from daemon.night.anchors.exam import LEAST_PLACES
from daemon.replay import load_case
from daemon.replay.cases import is_current
from ledger import Event, Ledger
from ledger.interval import Interval
from ledger.model_events import GateJudged
from ledger.night_events import AdviceFollowed
from policy.evaluation.arena import EVEN_PLACE
from policy.evaluation.candidate import Candidate
from policy.evaluation.sequential import anytime_margin
from sim import Game, View

# The chance that a model which is no worse is ever rolled back, however many nights look at it.
_ERROR_RATE = 0.05
# A place's standard deviation in an even lobby.
_SPREAD = 2.29
# A match speaks of a model only if this share of its advice was followed.
_LEAST_FOLLOWED = 0.4
_WINDOW = 40
# In places: forecasts that are worse by less are no contradiction.
_FORECAST_TOLERANCE = 0.1


def check_forecasts(ledger: Ledger, ours: Candidate, theirs: Candidate, tick: Callable[[], None]) -> GateJudged:
    """A candidate has advised on no match. It can still misjudge those that the player has played."""
    errors = []
    for match in [one for one in real_matches(ledger) if one.place and is_current(one)][-_WINDOW:]:
        tick()
        views = {move.before.turn: move.before for move in load_case(ledger, match.id).recording.moves}.values()
        said = [(_forecast(ours, view), _forecast(theirs, view)) for view in views]
        place = match.place or 0
        errors.append([abs(new - place) - abs(old - place) for new, old in said if new and old])
    errors = list(filter(None, errors))
    verdict = GateJudged(gate="G5", candidate=ours.name, against=theirs.name, passed=True, summary="")
    if len(errors) < LEAST_PLACES:
        return replace(verdict, summary=f"too early to tell from {len(errors)} real matches; each night looks again")
    excess = Interval.of_groups(errors, -7, 7)
    summary = f"in {len(errors)} real matches its forecasts of the place err by {excess:+.2f} more than the incumbent's"
    return replace(verdict, passed=excess.low <= _FORECAST_TOLERANCE, summary=summary, figures={"error": excess})


def _forecast(candidate: Candidate, view: View) -> float | None:
    legal = view.legal or Game.from_view(view, rules=candidate.workers.rules).legal(view.seat)
    return next((one.place for one in candidate.advisor.advise(replace(view, legal=legal)).suggestions), None)


def review_in_use(ledger: Ledger) -> GateJudged | None:
    """Its real places against the player's before it. Rolls it back if they are surely worse, unless it is pinned."""
    found, following = read_registry(ledger), {one.match: one for one in ledger.read(AdviceFollowed)}
    if (model := found.in_use) == SHIPPED_ID:
        return None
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
    gain = _gain_at_any_look(now, before)
    passed = len(now) < LEAST_PLACES or gain.high >= 0
    outcome = "too early to tell" if len(now) < LEAST_PLACES else "not contradicted" if passed else "contradicted"
    versus = f"the {len(before)} before" if before else "an even lobby"
    verdict = GateJudged(
        gate="G5",
        candidate=model,
        against=found.before(model),
        passed=passed,
        summary=f"{outcome}: {gain:+.2f} places in {len(now)} real matches, against {versus}",
        figures={"real_gain": gain, "real_place": Interval.of_mean(now, 1, 8)},
    )
    events: list[Event] = [] if verdict in ledger.read(GateJudged) else [verdict]
    ledger.append(*events, *([] if passed or found.pinned else [rollback(found, "G5", verdict.summary)]))
    return verdict


def _gain_at_any_look(now: list[int], before: list[int]) -> Interval:
    """The places gained, within bounds that hold at every number of matches at once."""
    count = 1 / (1 / len(now) + (1 / len(before) if before else 0))
    margin = anytime_margin(_SPREAD, count, _ERROR_RATE)
    gain = (fmean(before) if before else EVEN_PLACE) - fmean(now)
    return Interval(gain, max(gain - margin, -7), min(gain + margin, 7))
