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
    "ModelPinned",
    "ModelPromoted",
    "ModelPruned",
    "ModelRefused",
    "ModelRolledBack",
    "TrainingFailed",
    "TrainingFinished",
]

Gate = Literal["G1", "G2", "G3", "G4", "G5"]


class TrainingFinished(Event, frozen=True, kw_only=True, tag="experiment.finished"):
    model: str = ""
    seconds: float
    games: int = 0
    real_runs: int = 0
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
    summary: str
    figures: dict[str, Interval] = field(default_factory=dict)
    # The games that it played on each side. No seed is judged on twice.
    first_seed: int = 0
    games: int = 0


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
