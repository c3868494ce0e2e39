"""Exports matches, fights and ratings as CSV and JSON files."""

import csv
import io
import re
from collections.abc import Collection, Iterable
from pathlib import Path

import msgspec

from ledger import Ledger, Match, RecordedFight
from ledger.ratings import ratings
from sim import TapsterError
from tui import wording

FORMATS = ("csv", "json")
_COLUMNS = {
    "matches": ("id", "recorded", "build", "mode", "simulated", "hero", "hero_name", "place", "complete", "played"),
    "fights": ("match", "turn", "result", "damage", "opponent", "opponent_name", "board", "opponent_board"),
    "ratings": ("time", "mode", "rating", "after"),
}
# A spreadsheet runs the first kind as a formula, and reads a match id of the second kind as a number.
_MISREAD = re.compile(r"\s*[=+\-@]|[\t\r]|\d+(e\d+)?$", re.IGNORECASE)
Row = dict[str, object]


def export(ledger: Ledger, folder: Path, formats: Collection[str] = FORMATS, replace: bool = False) -> dict[Path, int]:
    """Writes the three tables in each format. Returns each file written, with its number of rows."""
    tables = _tables(ledger)
    files = {folder / f"{name}.{suffix}": rows for name, rows in tables.items() for suffix in formats}
    _write(
        folder,
        {
            path: _csv(_COLUMNS[path.stem], rows) if path.suffix == ".csv" else _json(rows)
            for path, rows in files.items()
        },
        replace,
    )
    return {path: len(rows) for path, rows in files.items()}


def export_anonymous(ledger: Ledger, folder: Path, match: str | None, replace: bool = False) -> list[Path]:
    """Writes one match's logs without names, for a bug report. By default that is the newest match."""
    from controller.anonymous import anonymous_records

    if match is None and not (match := next((one.id for one in reversed(ledger.matches())), None)):
        raise TapsterError("There is no match to export")
    files = {folder / name: content for name, content in anonymous_records(ledger, match).items()}
    _write(folder, files, replace)
    return list(files)


def _write(folder: Path, files: dict[Path, bytes], replace: bool) -> None:
    if not replace and (taken := next((path for path in files if path.exists()), None)):
        raise TapsterError(f"{taken} exists; choose another folder, or replace it with --force")
    try:
        folder.mkdir(parents=True, exist_ok=True)
        for path, content in files.items():
            path.write_bytes(content)
    except OSError as error:
        raise TapsterError(f"Cannot write in {folder}: {error.strerror}") from error


def _tables(ledger: Ledger) -> dict[str, list[Row]]:
    matches = [ledger.match(summary.id) for summary in ledger.matches()]
    values: dict[str, list[tuple[object, ...]]] = {
        "matches": [_match(match) for match in matches],
        "fights": [_fight(match, fight) for match in matches for fight in match.fights],
        "ratings": [(r.time.isoformat(timespec="seconds"), r.mode, r.rating, r.after) for r in ratings(ledger)],
    }
    return {name: [dict(zip(_COLUMNS[name], row, strict=True)) for row in rows] for name, rows in values.items()}


def _match(match: Match) -> tuple[object, ...]:
    recorded, hero = match.recorded.isoformat(timespec="seconds"), (match.hero, match.hero and wording.name(match.hero))
    played = match.time.isoformat(timespec="seconds")
    return match.id, recorded, match.build, match.mode, match.simulated, *hero, match.place, match.complete, played


def _fight(match: Match, fight: RecordedFight) -> tuple[object, ...]:
    scene = fight.scene
    hero = scene.them.hero if scene else None
    boards = [wording.row(side.board, scene.patch) for side in (scene.us, scene.them)] if scene else (None, None)
    return match.id, fight.turn, fight.result, fight.damage, hero, hero and wording.name(hero), *boards


def _json(rows: list[Row]) -> bytes:
    return msgspec.json.format(msgspec.json.encode(rows)) + b"\n"


def _csv(columns: Iterable[str], rows: list[Row]) -> bytes:
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(columns)
    writer.writerows(map(_cell, row.values()) for row in rows)
    # Without the byte order mark Excel misreads every name outside ASCII.
    return text.getvalue().encode("utf-8-sig")


def _cell(value: object) -> object:
    return f"'{value}" if isinstance(value, str) and _MISREAD.match(value) else value
