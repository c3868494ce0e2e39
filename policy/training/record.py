"""What a run leaves in its folder, and its learning curves."""

from collections.abc import Sequence
from pathlib import Path

from msgspec import Struct, json

from ledger.files import atomic_write
from policy.training.config import TrainingConfig

__all__ = ["MODEL"]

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


def read_points(folder: Path) -> list[Point]:
    return json.Decoder(Point).decode_lines((folder / CURVES).read_bytes()) if (folder / CURVES).exists() else []


def write_points(folder: Path, points: Sequence[Point]) -> None:
    with atomic_write(folder / CURVES) as partial:
        partial.write_bytes(json.Encoder().encode_lines(points))
