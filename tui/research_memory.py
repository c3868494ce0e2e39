"""The research loop's memory as a person reads it, for `tapster findings` and the Research page. All is plain text."""

from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

from msgspec import to_builtins

from ledger import Event
from ledger.research import ResearchMemory
from ledger.research_events import Design


class MemoryRow(NamedTuple):
    number: int
    status: str
    text: str
    details: tuple[str, ...]
    # For `--json`.
    fields: dict[str, Any]


def _fields(*events: Event | None, **more: object) -> dict[str, Any]:
    found = {name: value for event in filter(None, events) for name, value in to_builtins(event).items()}
    return {name: value for name, value in found.items() if name != "kind"} | more


def _meaning(design: Design) -> list[str]:
    from daemon.research.knobs import DISPUTES, KNOBS

    if design.name in KNOBS:
        return [f"{design.name} is {KNOBS[design.name].meaning}."]
    return [DISPUTES[design.name].question] if design.name in DISPUTES else []


def _findings(memory: ResearchMemory) -> Iterator[MemoryRow]:
    for one in memory.findings:
        status, details = memory.standing(one), [f"Experiment {one.experiment}, on build {one.build}."]
        details += [f"{' and '.join(one.gates)} did not refute it."] if one.gates else []
        details += [f"It corrects finding {one.corrects}."] if one.corrects else []
        yield MemoryRow(
            one.finding, status, one.claim, (*_meaning(one.design), " ".join(details)), _fields(one, status=status)
        )


def _experiments(memory: ResearchMemory) -> Iterator[MemoryRow]:
    for number, one in memory.planned.items():
        ended, used, change = memory.ended.get(number), memory.deployed.get(number), memory.changes.get(number)
        details = [*_meaning(one.design), f"Why: {one.why} (by the {one.by}, worth {one.worth:.2g})"]
        if one.smallest_effect:
            details.append(f"With {one.games} games a gate, it can detect {one.smallest_effect:.2f} places.")
        if not ended and (verdict := memory.latest_verdict(number)):
            details.append(f"So far, {verdict.gate} is {verdict.summary}.")
        if ended:
            seeds = "".join(f"; {name} seed {seed}" for name, seed in ended.seeds.items())
            details += f"Result: {ended.result}", f"Cost: {ended.seconds:.0f} s, on model {one.model}{seeds}"
        if used:
            details.append(f"Led to ruling {used.ruling}" if used.ruling else f"Led to candidate {used.model}")
        led_to = {"ruling": used and used.ruling, "candidate": used and used.model}
        fields = {"outcome": None} | _fields(one, ended, change=change, **led_to)
        yield MemoryRow(number, ended.outcome if ended else "not yet judged", str(one.design), tuple(details), fields)


def _lessons(memory: ResearchMemory) -> Iterator[MemoryRow]:
    for one in memory.lessons:
        yield MemoryRow(one.lesson, one.check, one.text, (f"Learned from experiment {one.experiment}.",), _fields(one))


def _questions(memory: ResearchMemory) -> Iterator[MemoryRow]:
    from daemon.research.questions import open_questions, spelled
    from sim import rules_at

    if not memory.questions:
        return
    waiting, settings = open_questions(memory), rules_at(memory.ledger.home).settings
    for one in memory.questions:
        status = "open" if one in waiting else "settled"
        now = spelled(getattr(settings, one.setting))
        tried = {
            spelled(design.value): ended.result
            for number, ended in memory.ended.items()
            if (design := memory.planned[number].design).name == one.setting and not isinstance(design.value, float)
        }
        details = (
            f"{one.setting} is now: {now}. Answers: {', '.join(one.choices)}.",
            *(f"Tried with {choice}: {result}." for choice, result in tried.items()),
        )
        yield MemoryRow(one.question, status, one.text, details, _fields(one, status=status, now=now))


def _hand_offs(memory: ResearchMemory) -> Iterator[MemoryRow]:
    for one in memory.hand_offs:
        details = f"From {one.sender} to {one.to}, after {one.seconds:.0f} s.", *(s.words for s in one.symptoms)
        yield MemoryRow(one.iteration, one.step, one.note, details, _fields(one))


PARTS: dict[str, Callable[[ResearchMemory], Iterator[MemoryRow]]] = {
    "findings": _findings,
    "experiments": _experiments,
    "lessons": _lessons,
    "questions": _questions,
    "hand-offs": _hand_offs,
}
