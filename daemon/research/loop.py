"""The eight steps. Each reads the memory afresh, and ends with a hand-off that names the next."""

import time
from collections.abc import Callable, Iterator
from itertools import pairwise

from daemon.research import run_experiment
from daemon.research.context import ResearchContext, ResearchTimeout, StepResult
from daemon.research.diagnosis import diagnose
from daemon.research.experiments import Result
from daemon.research.knobs import changes_the_agent
from daemon.research.observing import observe
from daemon.research.planning import plan
from daemon.research.questions import open_questions
from daemon.research.reflection import corrections, reflect
from daemon.settings import load_settings
from ledger import Ledger
from ledger.model_events import GateJudged
from ledger.research import ResearchMemory
from ledger.research_events import ExperimentPlanned, HandedOff, Kind, Role, Step
from policy.llm import llm_client_for

# Implementing falls to the role whose kind of experiment it is.
STEPS: dict[Step, tuple[Role | None, Callable[[ResearchContext, ResearchMemory], StepResult]]] = {
    "observe": ("environment", observe),
    "diagnose": ("lead", diagnose),
    "plan": ("lead", plan),
    "implement": (None, run_experiment.implement),
    "train": ("training", run_experiment.train),
    "evaluate": ("audit", run_experiment.evaluate),
    "deploy": ("deployment", run_experiment.deploy),
    "reflect": ("lead", reflect),
}
_OWNERS: dict[Kind, Role] = {
    "training": "training",
    "search": "training",
    "opponents": "opponents",
    "rule": "environment",
    "definition": "environment",
}
_FOLLOWING = dict(pairwise([*STEPS, next(iter(STEPS))]))
# A run of this length that cannot finish one gate gives its experiment up, or it would hold up every later run.
_FAIR_SECONDS = 60


def run_research(lab: ResearchContext) -> Iterator[HandedOff]:
    """Ends when the time is up, or no experiment is left. The next run goes on from the last hand-off."""
    is_first = True
    while True:
        lab.ledger.append(*corrections(ResearchMemory(lab.ledger)))
        memory, began = ResearchMemory(lab.ledger), time.monotonic()
        last, judged = memory.hand_offs[-1] if memory.hand_offs else None, lab.ledger.latest(GateJudged)
        step: Step = last.next if last else "observe"
        try:
            done = STEPS[step][1](lab, memory)
        except ResearchTimeout:
            if step not in ("train", "evaluate"):
                return
            done = StepResult("paused, as the run's time is up", next=step)
            if changes_the_agent(memory.current.design):
                # The next run first looks at the real matches, and then goes on with it.
                done = StepResult(_so_far(memory), next="observe")
            elif (
                is_first
                and step == "evaluate"
                and lab.seconds >= _FAIR_SECONDS
                and judged == lab.ledger.latest(GateJudged)
            ):
                result = Result("unfinished", f"a whole run of {lab.seconds:.0f} s was too short for one gate")
                done = run_experiment.conclude(memory, result, time.monotonic() - began)
        is_first, following = False, done.next or _FOLLOWING[step]
        planned = [one.design.kind for one in done.events if isinstance(one, ExperimentPlanned)]
        hand_off = HandedOff(
            iteration=(last.iteration if last else 0) + (step == "observe"),
            step=step,
            sender=last.to if last else "environment",
            next=following,
            to=STEPS[following][0] or _OWNERS[planned[0]],
            note=done.note,
            seconds=round(time.monotonic() - began, 1),
            symptoms=done.symptoms,
            experiment=done.experiment if step in ("observe", "diagnose", "plan") else memory.current.experiment,
        )
        lab.ledger.append(*done.events, hand_off)
        lab.progress(lab.seconds - lab.left())
        yield hand_off
        if lab.left() <= 0 or (step == "plan" and not done.experiment):
            return


def _so_far(memory: ResearchMemory) -> str:
    number = memory.current.experiment
    verdict = memory.latest_verdict(number)
    return f"experiment {number} is not yet judged" + (f"; {verdict.gate} is {verdict.summary}" if verdict else "")


def research_for(ledger: Ledger, seconds: float) -> str:
    """The night's share: a whole run, told in one line."""
    before = ResearchMemory(ledger)
    experiments, findings = len(before.ended), len(before.findings)
    steps = sum(
        1 for _ in run_research(ResearchContext(ledger, seconds, llm_client_for(load_settings(ledger.home).teacher)))
    )
    after = ResearchMemory(ledger)
    told = [f"steps: {steps}; experiments ended: {len(after.ended) - experiments}"]
    told += [f"finding {one.finding}: {one.claim}" for one in after.findings[findings:]]
    told += [f"experiment {paused.experiment} is not yet judged"] if (paused := after.unfinished()) else []
    told += [f"questions for you: {len(waiting)}"] if (waiting := open_questions(after)) else []
    return "; ".join(told)
