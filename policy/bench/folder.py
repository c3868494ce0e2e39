"""A bench on disk: how it was made, and one file for each task."""

import hashlib
import json
import re
from pathlib import Path
from typing import TypeVar

import msgspec

from ledger.files import atomic_write
from policy.bench.scenarios import SCENARIOS
from policy.bench.tasks import Task
from policy.model import read_weights
from sim import TapsterError
from sim.seasons import PATCHES, patch_named

T = TypeVar("T")
FORMAT = 1
_RECIPE_FILE, _TASKS = "bench.json", "tasks"


class BenchSpec(msgspec.Struct, frozen=True, kw_only=True):
    """All that a task depends on, but for its id."""

    format: int = FORMAT
    seed: int
    # Fingerprints: of the rules, and of the model whose planner made the play-outs.
    rules: str
    model: str
    # Benches that name none are older than every later patch.
    patch: str = PATCHES[0].name


def _read(path: Path, kind: type[T]) -> T:
    data = path.read_bytes()
    try:
        return msgspec.json.decode(data.decode(json.detect_encoding(data)), type=kind)
    except (msgspec.DecodeError, UnicodeDecodeError) as fault:
        raise TapsterError(f"{path} is damaged ({fault}); delete it and run `tapster bench make` again") from None


def _write(path: Path, value: object) -> None:
    with atomic_write(path) as partial:
        partial.write_bytes(msgspec.json.encode(value) + b"\n")


def fingerprint(model: Path) -> str:
    weights = read_weights(model)
    return hashlib.sha256(b"".join(weights[name].tobytes() for name in sorted(weights))).hexdigest()[:12]


class Folder:
    def __init__(self, path: Path) -> None:
        self._path = path

    def recipe(self) -> BenchSpec:
        if not (self._path / _RECIPE_FILE).is_file():
            raise TapsterError(f"{self._path} is not a bench; `tapster bench make --out DIR` makes one")
        recipe = _read(self._path / _RECIPE_FILE, BenchSpec)
        if recipe.format > FORMAT:
            raise TapsterError(f"{self._path} is a bench of a newer release")
        return recipe

    def begin(self, recipe: BenchSpec) -> None:
        """Starts a bench, or goes on with one that has the same recipe."""
        if not (self._path / _RECIPE_FILE).exists():
            if self._files():
                raise TapsterError(f"{self._path} holds tasks but no {_RECIPE_FILE}; give another folder")
            _write(self._path / _RECIPE_FILE, recipe)
        begun = self.recipe()
        if begun.seed != recipe.seed:
            raise TapsterError(f"{self._path} was begun with seed {begun.seed}; give that seed or another folder")
        if (season := patch_named(begun.patch).season.number) != patch_named(recipe.patch).season.number:
            raise TapsterError(
                f"{self._path} was begun in Season {season}; set TAPSTER_SEASON={season} or give another folder"
            )
        if begun != recipe:
            other = "another model" if begun.rules == recipe.rules else "other rules"
            raise TapsterError(f"{self._path} was begun with {other}; give another folder")

    def _files(self) -> list[Path]:
        return [path for path in (self._path / _TASKS).glob("*.json") if re.fullmatch(r"[A-Z]\d-\d+", path.stem)]

    def _file(self, task: str) -> Path:
        return self._path / _TASKS / f"{task}.json"

    def has(self, task: str) -> bool:
        return self._file(task).exists()

    def add(self, task: Task) -> None:
        _write(self._file(task.id), task)
        self._count(task.id).unlink(missing_ok=True)

    def _count(self, task: str) -> Path:
        return self._file(task).with_suffix(".dropped")

    def dropped(self, task: str) -> int:
        """The deals thrown away so far for a task that is not yet made."""
        return _read(self._count(task), int) if self._count(task).exists() else 0

    def note_dropped(self, task: str, deals: int) -> None:
        _write(self._count(task), deals)

    def tasks(self) -> list[Task]:
        """In the order of the scenarios."""
        self.recipe()
        tasks, codes = [_read(path, Task) for path in self._files()], list(SCENARIOS)
        if stray := [task for task in tasks if task.scenario not in SCENARIOS]:
            raise TapsterError(f"{self._file(stray[0].id)}: there is no scenario {stray[0].scenario!r}")
        return sorted(tasks, key=lambda task: (codes.index(task.scenario), task.id))
