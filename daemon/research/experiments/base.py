"""What all experiments share. One is made anew for each step, so it keeps nothing between them."""

import shutil
from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

from msgspec.structs import replace

from daemon.models import copy_in, folder_of, hash_of, read_registry
from daemon.night.gates import ArenaGate, judge_candidate
from daemon.research.context import ResearchContext, StepResult
from daemon.rulings import Proposal, make_rulings, rulings
from daemon.rulings.deciding import allowed
from ledger.interval import Interval
from ledger.model_events import Gate, GateJudged
from ledger.research import ResearchMemory
from ledger.research_events import ExperimentDeployed, Miss, Verdict
from policy.evaluation.candidate import Candidate
from policy.model import MODEL_FILES, SETTINGS_FILE
from sim import rules_at

_PROMOTION_SECONDS = 120


@dataclass(frozen=True)
class Result:
    outcome: Verdict | Miss
    words: str
    # Those that failed to refute it.
    gates: tuple[str, ...] = ()
    gain: Interval | None = None
    seeds: dict[str, int] = field(default_factory=dict)
    matches: tuple[str, ...] = ()


def copy_model(source: Path, target: Path) -> None:
    """Copies a model's files. The settings come last, so that they mark a whole copy."""
    target.mkdir(parents=True, exist_ok=True)
    for name in MODEL_FILES:
        shutil.copyfile(source / name, target / name)


class Experiment(ABC):
    def __init__(self, lab: ResearchContext, memory: ResearchMemory) -> None:
        self.lab, self.memory, self.ledger, self.planned = lab, memory, lab.ledger, memory.current
        self.design, self.number = self.planned.design, self.planned.experiment
        self.name, self.folder = f"experiment {self.number}", lab.folder / str(self.number)
        self.rules, self.incumbent = rules_at(lab.ledger.home), folder_of(lab.ledger.home, self.planned.model)

    @property
    def change(self) -> str:
        return self.memory.changes[self.number]

    @property
    def start(self) -> Path:
        """The experiment's own copy of the model that it was planned on, which outlasts any later promotion."""
        if not (self.folder / "start" / SETTINGS_FILE).exists():
            copy_model(self.incumbent, self.folder / "start")
        return self.folder / "start"

    @abstractmethod
    def build(self) -> str:
        """The change, as text for the ledger."""

    def describe(self, change: str) -> str:
        return change

    def train(self) -> str:
        return "nothing to train"

    @abstractmethod
    def judge(self) -> Result: ...

    @abstractmethod
    def deploy(self) -> StepResult:
        """Puts a result that is `better` or `right` to use. It may be run again after a kill."""

    def gates(self) -> dict[Gate, GateJudged]:
        return {one.gate: one for one in self.ledger.read(GateJudged) if one.candidate == self.name}

    def record(self, gate: Gate, passed: bool, summary: str, decided: bool = True) -> None:
        against = "the rules in force"
        self.ledger.append(
            GateJudged(gate=gate, candidate=self.name, against=against, passed=passed, decided=decided, summary=summary)
        )

    def rule(self, subject: str, build: int | None) -> StepResult:
        ended = self.memory.ended[self.number]
        evidence = f"{self.name}: {ended.result}"
        proposal = Proposal(subject=subject, overlay=self.change, evidence=evidence, matches=ended.matches, build=build)
        make_rulings(self.ledger, "research", *allowed(self.ledger, [proposal]))
        made = [one.made.ruling for one in rulings(self.ledger) if one.made.evidence == evidence]
        if not made:
            return StepResult("no ruling: the player has the last word, or it is in force already")
        return StepResult(f"ruling {made[0]}", [ExperimentDeployed(experiment=self.number, ruling=made[0])])

    def submit(self, folder: Path, passed: Sequence[GateJudged] = ()) -> StepResult:
        """To the night's gates. `passed` are those that this very model has passed against this incumbent."""
        ledger, model = self.ledger, hash_of(folder)
        if model not in read_registry(ledger).models:
            ledger.append(copy_in(ledger, folder, "research"), *(replace(one, candidate=model) for one in passed))
        if model in (found := read_registry(ledger)).waiting():
            with self.lab.workers(self.rules) as workers:
                ours, theirs = (Candidate(one, folder_of(ledger.home, one), workers) for one in (model, found.line[-1]))
                judge_candidate(ArenaGate(ledger, self.lab.tick), ours, theirs, _PROMOTION_SECONDS)
        stored = read_registry(ledger).models[model]
        note = f"model {model} is {stored.status}" + (f" at {stored.reason}" if stored.reason else "")
        return StepResult(note, [ExperimentDeployed(experiment=self.number, model=model)])
