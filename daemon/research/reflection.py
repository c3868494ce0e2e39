"""Reflect: a mistake becomes a standing check, an open rule a question, and what was taken back a correction."""

import shutil
from collections.abc import Iterator
from typing import Literal

from msgspec.structs import replace

from daemon.models import read_registry
from daemon.research.context import ResearchContext, StepResult
from daemon.research.knobs import measure_of
from daemon.research.questions import question_on
from daemon.rulings import rulings
from ledger import Event
from ledger.research import ResearchMemory
from ledger.research_events import CheckAdded, FindingRecorded


def reflect(lab: ResearchContext, memory: ResearchMemory) -> StepResult:
    planned = memory.current
    shutil.rmtree(lab.folder / str(planned.experiment), ignore_errors=True)
    events: list[Event] = [*_lessons(memory)]
    notes = [f"lesson {one.lesson}: {one.text}" for one in events if isinstance(one, CheckAdded)]
    if planned.design.kind == "rule" and memory.ended[planned.experiment].outcome == "undecided":
        asked = question_on(planned.design.name, memory)
        if not lab.ledger.knows(asked):
            events.append(asked)
            notes.append(f"question {asked.question} for the player: {asked.text}")
    return StepResult("; ".join(notes) or "nothing new to learn", events)


def _lessons(memory: ResearchMemory) -> Iterator[CheckAdded]:
    planned = memory.current
    number, measure = planned.experiment, measure_of(planned.design)
    ended = memory.ended[number]

    def lesson(check: Literal["never", "seconds"], about: str, text: str, least: float = 0) -> CheckAdded:
        return CheckAdded(
            lesson=len(memory.lessons) + 1, experiment=number, check=check, about=about, least=least, text=text
        )

    if ended.outcome == "refused" and not memory.forbidding(change := memory.changes[number]):
        yield lesson(
            "never", change, f"experiment {number}'s definition of {planned.design.name} is not to be tried again"
        )
    elif ended.outcome == "unfinished":
        least = round(2 * ended.seconds)
        yield lesson("seconds", measure, f"a {measure} experiment needs a run of at least {least} s", least)


def corrections(memory: ResearchMemory) -> list[Event]:
    """For each finding whose ruling has been reversed or whose model has been rolled back."""
    ledger, events = memory.ledger, list[Event]()
    undone = {one.made.ruling for one in rulings(ledger) if one.status == "reversed"}
    models = read_registry(ledger).models
    for old in memory.that_stand():
        if (used := memory.deployed.get(old.experiment)) is None or old.verdict == "withdrawn":
            continue
        if used.ruling in undone:
            why = f"the player reversed ruling {used.ruling}"
        elif used.model and models[used.model].status == "rolled back":
            why = f"model {used.model} was rolled back: {models[used.model].reason}"
        else:
            continue
        made, claim = len(events) // 2 + 1, f"Finding {old.finding} is withdrawn, since {why}"
        number, text = len(memory.findings) + made, f"{old.design} is not to be tried again, since {why}"
        correction: FindingRecorded = replace(
            old, finding=number, verdict="withdrawn", claim=claim, gates=(), gain=None, corrects=old.finding
        )
        lesson = len(memory.lessons) + made
        events += (
            correction,
            CheckAdded(lesson=lesson, experiment=old.experiment, check="never", about=str(old.design), text=text),
        )
    return events
