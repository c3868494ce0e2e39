"""What every role works with. It holds nothing that one role could tell another."""

import time
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path

from daemon.night.anchors import curve_in_force
from ledger import Event, Ledger
from ledger.research_events import Step, Symptom
from policy import Workers, library
from policy.llm import LlmClient
from sim import Opponents, Rules


class ResearchTimeout(BaseException):
    """Not an Exception, which a gate would take for a fault of its candidate."""


@dataclass
class ResearchContext:
    ledger: Ledger
    seconds: float
    teacher: LlmClient | None = None
    threads: int | None = None
    # Hears the seconds spent.
    progress: Callable[[float], None] = lambda seconds: None
    began: float = field(default_factory=time.monotonic)

    @property
    def folder(self) -> Path:
        return self.ledger.home / "research"

    def left(self) -> float:
        return self.began + self.seconds - time.monotonic()

    def tick(self) -> None:
        self.progress(self.seconds - self.left())
        if self.left() <= 0:
            raise ResearchTimeout

    def workers(self, rules: Rules) -> Workers:
        return Workers(rules, self.threads)

    def exam(self, rules: Rules) -> Opponents:
        return library("exam", curve_in_force(self.ledger), rules)


@dataclass
class StepResult:
    """A step's result. Its events and its hand-off are appended together."""

    note: str
    events: list[Event] = field(default_factory=list)
    # In place of the step that usually follows.
    next: Step | None = None
    symptoms: tuple[Symptom, ...] = ()
    # The experiment that the following steps work on, if this step has chosen one.
    experiment: int | None = None
