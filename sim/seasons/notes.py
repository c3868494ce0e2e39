"""Patch notes: what each patch does to each card, as Blizzard announced it. docs/seasons.md describes the tables."""

import csv
from functools import cache
from pathlib import Path
from typing import Literal

import msgspec

from sim.seasons import PATCHES, Patch

__all__ = ["notes"]

NoteKind = Literal[
    "minion",
    "tavern_spell",
    "timewarp_minion",
    "timewarp_spell",
    "trinket",
    "dark_gift",
    "hero",
    "hero_power",
    "deity",
    "token",
]


class Note(msgspec.Struct, frozen=True, kw_only=True):
    """One card's change. What is None stays as the card data has it."""

    patch: str
    change: Literal["new", "returning", "changed", "removed"]
    kind: NoteKind
    name: str
    # None for a card that is known by its name alone.
    card: str | None = None
    tier: int | None = None
    # A hero's armor stands here.
    cost: int | None = None
    attack: int | None = None
    health: int | None = None
    # A minion's own, or those that a lobby needs to have a spell.
    types: tuple[str, ...] | None = None
    # The template that the definition is written for, and its numbers. A hero's text is the name of its power.
    text: str | None = None
    numbers: tuple[int, ...] = ()
    # None where the announcement has none. The numbers are then a guess.
    golden_text: str | None = None
    golden_numbers: tuple[int, ...] = ()


def _read(patch: Patch) -> list[Note]:
    with Path(__file__).with_name(f"{patch.name}.tsv").open(encoding="utf-8", newline="") as file:
        rows = list(csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE))
    lists = ("types", "numbers", "golden_numbers")
    cells = [{key: cell.split() if key in lists else cell for key, cell in row.items() if cell} for row in rows]
    return [msgspec.convert({**row, "patch": patch.name}, Note, strict=False) for row in cells]


@cache
def notes() -> tuple[Note, ...]:
    """Returns the notes of all patches, oldest first."""
    return tuple(note for patch in PATCHES[1:] for note in _read(patch))
