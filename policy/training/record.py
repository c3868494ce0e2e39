"""What a run leaves in its folder, and its learning curves."""

from collections.abc import Sequence
from pathlib import Path

from msgspec import Struct, json

from ledger.files import atomic_write
from policy.training.config import TrainingConfig
from sim import TapsterError

__all__ = ["CHECKPOINT", "MODEL", "DamagedCheckpoint"]

PLAN, CHECKPOINT, CURVES, MODEL = "plan.json", "checkpoint.pt", "curves.jsonl", "model"


class Point(Struct, frozen=True, kw_only=True):
    """One round. `done` is the share of the whole run that is done."""

    stage: str
    seconds: float
    done: float
    games: int
    figures: dict[str, float]


class Trained(Struct, frozen=True, kw_only=True):
    model: Path
    plan: TrainingConfig
    games: int
    seconds: float
    points: tuple[Point, ...]


class LearnerSession(Struct, frozen=True):
    """What one session of the learner did. `model` is the folder of the learner as it now stands."""

    model: Path
    games: int
    seconds: float
    # The games of all its sessions.
    total_games: int
    # The cards that have changed lately, which it is still trying out.
    changed_cards: int


class DamagedCheckpoint(TapsterError):
    pass


def read_points(folder: Path) -> list[Point]:
    return json.Decoder(Point).decode_lines((folder / CURVES).read_bytes()) if (folder / CURVES).exists() else []


def write_points(folder: Path, points: Sequence[Point]) -> None:
    with atomic_write(folder / CURVES) as partial:
        partial.write_bytes(json.Encoder().encode_lines(points))
