"""Implement, train, evaluate and deploy: the four steps that take the planned experiment through."""

import logging
import time
from collections.abc import Callable

from daemon.research.context import ResearchContext, ResearchTimeout, StepResult
from daemon.research.experiments import Experiment, Result, experiment_for
from daemon.research.knobs import is_retired
from ledger import Event
from ledger.research import ResearchMemory
from ledger.research_events import ExperimentBuilt, ExperimentEnded, FindingRecorded
from policy.llm import LlmError
from sim import TapsterError, rules_at

logger = logging.getLogger(__name__)


def implement(lab: ResearchContext, memory: ResearchMemory) -> StepResult:
    def work(experiment: Experiment) -> StepResult | Result:
        change = experiment.build()
        built = ExperimentBuilt(experiment=memory.current.experiment, change=change)
        if lesson := memory.forbidding(change):
            lab.ledger.append(built)
            return Result("refused", f"lesson {lesson.lesson} forbids it")
        return StepResult(experiment.describe(change), [built])

    return _attempt(lab, memory, work)


def train(lab: ResearchContext, memory: ResearchMemory) -> StepResult:
    return _attempt(lab, memory, lambda experiment: StepResult(experiment.train()))


def evaluate(lab: ResearchContext, memory: ResearchMemory) -> StepResult:
    return _attempt(lab, memory, lambda experiment: experiment.judge())


def deploy(lab: ResearchContext, memory: ResearchMemory) -> StepResult:
    if memory.ended[memory.current.experiment].outcome not in ("better", "right"):
        return StepResult("nothing to put to use")
    try:
        return experiment_for(lab, memory).deploy()
    except (TapsterError, OSError) as error:
        return StepResult(f"it could not be put to use: {error}")


def _attempt(
    lab: ResearchContext, memory: ResearchMemory, work: Callable[[Experiment], StepResult | Result]
) -> StepResult:
    """A fault ends the experiment, and not the loop."""
    began, planned = time.monotonic(), memory.current
    result: StepResult | Result = Result("overtaken", "the rules changed while it was paused")
    try:
        if is_retired(planned.design):
            result = Result("overtaken", f"this release no longer has the setting {planned.design.name}")
        elif rules_at(lab.ledger.home).fingerprint == planned.rules:
            result = work(experiment_for(lab, memory))
    except LlmError as error:
        # It may only have been cut short by the run's end.
        lab.tick()
        result = Result("unanswered", str(error))
    except (TapsterError, OSError) as error:
        result = Result("failed", str(error))
    except (ResearchTimeout, KeyboardInterrupt, SystemExit):
        raise
    # A panic in the kernel is not an Exception, and would meet every later run at this step.
    except BaseException as error:
        logger.exception("Experiment %d failed", planned.experiment)
        result = Result("failed", f"{type(error).__name__}: {error}")
    return result if isinstance(result, StepResult) else conclude(memory, result, time.monotonic() - began)


def conclude(memory: ResearchMemory, result: Result, seconds: float) -> StepResult:
    """The only place where an experiment becomes a finding."""
    planned, outcome = memory.current, result.outcome
    steps = (one for one in memory.hand_offs if planned.experiment == one.experiment)
    seconds += sum(one.seconds for one in steps if one.step in ("implement", "train", "evaluate"))
    events: list[Event] = [
        ExperimentEnded(
            experiment=planned.experiment,
            outcome=outcome,
            result=result.words,
            seeds=result.seeds,
            matches=result.matches,
            seconds=round(seconds, 1),
        )
    ]
    match outcome:
        case "better" | "worse" | "small" | "right" | "wrong":
            old = next((one for one in memory.that_stand() if one.design == planned.design), None)
            finding = FindingRecorded(
                finding=len(memory.findings) + 1,
                experiment=planned.experiment,
                design=planned.design,
                verdict=outcome,
                claim=result.words,
                gates=result.gates,
                gain=result.gain,
                build=planned.build,
                corrects=old.finding if old and old.verdict != outcome else None,
            )
            return StepResult(f"finding {finding.finding}: {finding.claim}", [*events, finding], next="deploy")
    return StepResult(f"{outcome}: {result.words}", events, next="reflect")
