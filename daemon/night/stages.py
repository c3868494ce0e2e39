"""The night's stages, in order. Each finds its work in the ledger, so a stopped night goes on by being run again."""

import logging
from collections import Counter
from collections.abc import Callable, Collection, Generator, Iterator
from contextlib import closing, suppress
from functools import cache, partial
from typing import NamedTuple, TypeVar

from msgspec import Struct

from daemon.habits import usable_matches
from daemon.locks import sole_night
from daemon.models import folder_of, prune, read_registry, retire_damaged
from daemon.night import anchors
from daemon.night.anchors.patches import patch_of
from daemon.night.child import LOG_FILE, ChildProcess, InterruptedBySleep
from daemon.night.gates import ArenaGate, gate_candidates, review_in_use
from daemon.night.habits import is_reviewed, review_habits
from daemon.night.sleep import AwakeClock, kept_awake
from daemon.night.studying import study_playbook
from daemon.night.training import retrain
from daemon.replay import replay_matches
from daemon.rulings import decide_rulings
from ledger import Ledger
from ledger.interval import Interval
from ledger.model_events import GateJudged, TrainingFailed
from ledger.night_events import NightEnded, NightStarted, StageEnded, Status
from policy import Agent, Workers, evaluate, library
from sim import TapsterError, rules_at

T = TypeVar("T")
Outcome = tuple[Status, str]
_EXAM_SEEDS = range(96)
_LEAST_RESEARCH_SECONDS = 60
logger = logging.getLogger(__name__)


class Stopped(BaseException):
    """For `progress` to raise. Any Exception is taken for a failure of the stage in progress."""


class StageReport(Struct, frozen=True):
    stage: str
    status: Status
    detail: str


class Night(Struct, frozen=True):
    ledger: Ledger
    # This stage's share of the time.
    seconds: float
    tick: Callable[[], None]
    child: ChildProcess

    def in_child(self, work: Callable[[Ledger, float], T]) -> T:
        """Work that a sleep cut short begins again with all its time."""
        while True:
            with suppress(InterruptedBySleep):
                return self.child.run(work, self.seconds, self.tick)


class NightStage(NamedTuple):
    run: Callable[[Night], Outcome]
    # Its claim on the time, beside the later stages'. One with none takes as long as the matches need.
    share: float = 0
    # It gets all the time that the earlier stages have left.
    takes_the_rest: bool = False


def run_night(
    ledger: Ledger,
    minutes: float,
    progress: Callable[[float], None],
    scheduled: bool = False,
    only: Collection[str] | None = None,
) -> Iterator[StageReport]:
    """Runs each stage as its report is asked for. `progress` gets the seconds spent, and may raise `Stopped`."""
    with sole_night(ledger.home):
        (ledger.home / LOG_FILE).write_bytes(b"")
        ledger.append(NightStarted(minutes=minutes, scheduled=scheduled))
        clock = AwakeClock()
        with closing(_run_stages(ledger, minutes, progress, scheduled, only, clock)) as reports:
            for report in reports:
                ledger.append(StageEnded(stage=report.stage, status=report.status, detail=report.detail))
                yield report
        ledger.append(NightEnded(seconds=clock.read()))


def run_idle_session(ledger: Ledger, minutes: float, progress: Callable[[float], None]) -> Iterator[StageReport]:
    """Trains the learner and gates its export, at low priority. The ledger does not count this as a night."""
    with sole_night(ledger.home):
        yield from _run_stages(ledger, minutes, progress, True, ("train", "gate", "prune"), AwakeClock())


def _run_stages(
    ledger: Ledger,
    minutes: float,
    progress: Callable[[float], None],
    low_priority: bool,
    only: Collection[str] | None,
    clock: AwakeClock,
) -> Generator[StageReport]:
    stages = {name: stage for name, stage in STAGES.items() if only is None or name in only}
    shares = whole = sum(stage.share for stage in stages.values())
    with kept_awake(), closing(ChildProcess(ledger.home, low_priority)) as child:
        if "train" in stages:
            child.start(preload=True)
        for name, stage in stages.items():
            left = max(60 * minutes - clock.read(), 0)
            due = stage.share and stage.share * min(left / shares, 60 * minutes / whole)
            seconds, shares = left if stage.takes_the_rest else due, shares - stage.share
            try:
                status, detail = stage.run(Night(ledger, seconds, lambda: progress(clock.read()), child))
            except (TapsterError, OSError) as error:
                status, detail = "failed", str(error)
            except Exception as error:
                logger.exception("The %s stage failed", name)
                status, detail = "failed", f"{type(error).__name__}: {error}"
            yield StageReport(name, status, detail)


def _replay(night: Night) -> Outcome:
    real = [one for one in replay_matches(night.ledger, lambda done, total: night.tick()) if not one.simulated]
    if not real:
        return "skipped", "no real matches to replay"
    fights = f"{sum(one.fights_exact for one in real)} of {sum(one.fights for one in real)} fights"
    moves = f"{sum(one.actions_exact for one in real)} of {sum(one.actions for one in real)} moves"
    faults = sum(divergence.cause == "fault" for one in real for divergence in one.divergences)
    return "ok", f"{fights} and {moves} exact; the simulator is at fault in {faults}"


def _rule(night: Night) -> Outcome:
    if made := decide_rulings(night.ledger, night.tick):
        return "ok", f"ruled {'; '.join(ruling.overlay for ruling in made)}. Now {_replay(night)[1]}"
    if night.ledger.matches(real_only=True):
        return "ok", "the real matches decide nothing new"
    return "skipped", "no real matches to rule by"


def _anchor(night: Night) -> Outcome:
    ledger = night.ledger
    if not (matches := anchors.real_matches(ledger)):
        return "skipped", "no real solo matches to measure against"
    anchors.measure_odds(ledger, matches, rules_at(ledger.home), night.tick)
    anchors.measure_opponents(ledger, matches)
    curve = anchors.recalibrate(ledger, matches)
    anchors.measure_exam(ledger, matches, cache(lambda model: night.in_child(partial(_sit, model))), night.tick)
    newest = patch_of(max(matches, key=lambda match: match.build or 0))
    verdicts = {one.proxy: one.verdict for one in anchors.latest_measures(ledger).values() if one.patch == newest}
    told = ", ".join(f"{proxy}: {verdict}" for proxy, verdict in verdicts.items()) or "nothing to measure yet"
    played = Counter(map(patch_of, matches))[newest]
    moved = f"; the opponents are recalibrated on {curve.matches} matches" if curve else ""
    return "ok", f"{len(matches)} real matches, {played} of build {newest}, on which {told}{moved}"


def _sit(model: str, ledger: Ledger, _: float) -> Interval | None:
    with Workers(rules_at(ledger.home)) as workers:
        opponents = library("exam", anchors.curve_in_force(ledger), workers.rules)
        try:
            agent = Agent("planner", folder_of(ledger.home, model))
            return evaluate(agent, _EXAM_SEEDS, rivals=opponents, workers=workers).mean_place
        except TapsterError:
            # It has been pruned, or is damaged.
            return None


def _habits(night: Night) -> Outcome:
    if shortage := usable_matches(night.ledger).shortage():
        return "skipped", shortage
    if is_reviewed(night.ledger):
        return "skipped", "no new matches"
    return "ok", night.in_child(review_habits)


def _train(night: Night) -> Outcome:
    try:
        return "ok", night.in_child(retrain)
    except TapsterError as error:
        night.ledger.append(TrainingFailed(reason=str(error)))
        raise


def _review(night: Night) -> Outcome:
    if damaged := retire_damaged(night.ledger):
        return "ok", f"rolled back as damaged: {', '.join(damaged)}. In use: {read_registry(night.ledger).in_use}"
    if not (verdict := review_in_use(night.ledger, night.tick)):
        return "skipped", "no promoted model awaits the judgement of real matches"
    in_use = read_registry(night.ledger).in_use
    outcome = (
        f"; rolled back to {in_use}" if in_use != verdict.candidate else "; it is pinned" if verdict.failed else ""
    )
    return "ok", f"model {verdict.candidate} is {verdict.summary}{outcome}"


def _gate(night: Night) -> Outcome:
    if not read_registry(night.ledger).waiting():
        return "skipped", "no candidate"
    verdicts, registry = night.in_child(_gate_candidates), read_registry(night.ledger)

    def describe(verdict: GateJudged) -> str:
        if registry.models[verdict.candidate].status == "promoted":
            return f"{verdict.candidate} is promoted" + ("" if verdict.decided else f", with G5 {verdict.summary}")
        return f"{verdict.candidate} {'is refused' if verdict.failed else 'waits'} at {verdict.gate}, {verdict.summary}"

    in_use = registry.in_use + (", pinned" if registry.pinned else "")
    return "ok", f"{'; '.join(map(describe, verdicts))}. In use: {in_use}"


def _gate_candidates(ledger: Ledger, seconds: float) -> list[GateJudged]:
    with Workers(rules_at(ledger.home)) as workers:
        return gate_candidates(ArenaGate(ledger), workers, seconds)


def _study(night: Night) -> Outcome:
    return "ok", night.in_child(study_playbook)


def _research(night: Night) -> Outcome:
    # It is built on the night's gates, so it cannot be imported before them.
    from daemon.research import research_for

    if night.seconds < _LEAST_RESEARCH_SECONDS:
        return "skipped", "no time is left"
    return "ok", night.in_child(research_for)


def _prune(night: Night) -> Outcome:
    gone = prune(night.ledger)
    return ("ok", f"deleted {', '.join(gone)}") if gone else ("skipped", "no old model to delete")


# A new stage is one more row. Heavy work is a module-level `work(ledger, seconds)` for `night.in_child`; light work
# calls `night.tick()` now and then, which is how a match stops it. A failure is any exception.
STAGES = {
    "replay": NightStage(_replay),
    "rule": NightStage(_rule),
    "anchor": NightStage(_anchor),
    # Before training, which must not go on from a model that is about to be rolled back.
    "review": NightStage(_review),
    # Before the long stages, so that a night that is cut short still has something to tell the player.
    "habits": NightStage(_habits, 1),
    "train": NightStage(_train, 5),
    "gate": NightStage(_gate, 3),
    # After the gates, so that it learns with the model that will advise.
    "playbook": NightStage(_study, 1),
    # It has time when the gates decide early.
    "research": NightStage(_research, takes_the_rest=True),
    "prune": NightStage(_prune),
}
