"""A model's life: trained, put through the gates, used, and taken out of use."""

from typing import Any, Literal

from msgspec import field

from ledger.event import Event
from ledger.interval import Interval
from sim import Action

__all__ = [
    "AdviceGiven",
    "CandidateStored",
    "Gate",
    "GateJudged",
    "LearnerStarted",
    "ModelPinned",
    "ModelPromoted",
    "ModelPruned",
    "ModelRefused",
    "ModelRolledBack",
    "ModelSuperseded",
    "TrainingFailed",
    "TrainingFinished",
]

Gate = Literal["G1", "G2", "G3", "G4", "G5"]


class LearnerStarted(Event, frozen=True, kw_only=True, tag="model.learner_started"):
    """The night's learner begins as a copy of `model`, and replaces any earlier learner."""

    model: str
    # The hash of that model's weights.
    weights: str
    reason: str


class TrainingFinished(Event, frozen=True, kw_only=True, tag="experiment.finished"):
    """One session of the learner's training."""

    # The candidate that it exported and the hash of its weights, or nothing.
    model: str = ""
    weights: str = ""
    seconds: float
    games: int = 0
    # The games of all its sessions, including those that were stopped.
    learner_games: int = 0
    real_runs: int = 0
    real_positions: int = 0
    plan: dict[str, Any] = field(default_factory=dict)


class TrainingFailed(Event, frozen=True, kw_only=True, tag="experiment.failed"):
    reason: str


class CandidateStored(Event, frozen=True, kw_only=True, tag="model.candidate_stored"):
    """`model` is the hash of its files, and the name of their folder in the home's `models`."""

    model: str
    origin: str = "night"


class GateJudged(Event, frozen=True, kw_only=True, tag="gate.judged"):
    gate: Gate
    # A model, or in research an experiment; and what it was measured against.
    candidate: str
    against: str
    passed: bool
    # False while the evidence can neither pass nor fail it. `passed` is then False too.
    decided: bool = True
    summary: str
    figures: dict[str, Interval] = field(default_factory=dict)
    # The paired games behind each figure, including those of earlier nights.
    total_games: dict[str, int] = field(default_factory=dict)
    # The seeds that it played this time. No seed is judged on twice.
    first_seed: int = 0
    games: int = 0
    # The fingerprint of the rules, if the verdict holds only under them.
    rules: str = ""

    @property
    def failed(self) -> bool:
        return self.decided and not self.passed

    @property
    def outcome(self) -> Literal["passed", "failed", "not yet judged"]:
        return "passed" if self.passed else "failed" if self.decided else "not yet judged"


class ModelSuperseded(Event, frozen=True, kw_only=True, tag="model.superseded"):
    """The learner's newer export takes the place of one that the gates had not decided on."""

    model: str
    by: str


class ModelRefused(Event, frozen=True, kw_only=True, tag="model.refused"):
    model: str
    gate: Gate
    reason: str


class ModelPromoted(Event, frozen=True, kw_only=True, tag="model.promoted"):
    model: str
    replaces: str


class ModelRolledBack(Event, frozen=True, kw_only=True, tag="model.rolled_back"):
    model: str
    to: str
    by: Literal["G5", "player", "damage"]
    reason: str


class ModelPinned(Event, frozen=True, kw_only=True, tag="model.pinned"):
    # None takes the pin away.
    model: str | None


class ModelPruned(Event, frozen=True, kw_only=True, tag="model.pruned"):
    model: str


class AdviceGiven(Event, frozen=True, kw_only=True, tag="advice.given"):
    """One turn of a real match: for each table, by its hash, the advised move and any that the model rates as high."""

    model: str
    moves: dict[str, tuple[Action, ...]]
