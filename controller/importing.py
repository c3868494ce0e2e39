"""Stores game records in the ledger."""

import tempfile
from collections.abc import Callable, Iterable
from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace

from controller.reader import GameRecord
from controller.record_files import FORMS, record_files
from controller.records import records_in
from ledger import Event, Ledger, LogStored
from sim import TapsterError


class Imported(Struct, frozen=True):
    """A file that was imported, with the ids of its matches, whether they are new or already known."""

    file: Path
    matches: tuple[str, ...]


def store(ledger: Ledger, record: GameRecord) -> list[Event]:
    """Appends a record's events and its raw log, unless an intact copy as long is stored. Returns the new events."""
    kept = next(
        (log for log in ledger.logs(record.match) if (log.format, log.part) == (record.format, record.part)), None
    )
    twin = kept.file if kept and kept.packets == record.packets else None
    if (kept and kept.packets > record.packets) or (twin and ledger.files.is_sound(twin)):
        return ledger.append(*record.events)
    file = ledger.files.put(record.raw, f".{record.format}.gz")
    stored = LogStored(match=record.match, file=file, format=record.format, part=record.part, packets=record.packets)
    return ledger.append(*record.events, *([] if file == twin else [replace(stored, replaces=twin)]))


def import_paths(
    ledger: Ledger, paths: Iterable[Path], left_out: Callable[[Path, str], None] = lambda file, cause: None
) -> list[Imported]:
    """Records files, and every good file in folders and zips. `left_out` is told of each other one, with a sentence.

    All are read before any is stored, so a bad file that is named, or a folder with no good one, changes nothing.
    """
    imported: list[Imported] = []
    refused: dict[Path, TapsterError] = {}
    waiting: list[tuple[GameRecord, int, int]] = []
    # Raw logs wait on the disk, so that a season's folder needs little more memory than one game.
    with tempfile.TemporaryFile() as spool:
        for path in paths:
            before, causes = len(imported), dict[Path, TapsterError]()
            for file in record_files(path, causes.__setitem__):
                try:
                    read = [(replace(r, raw=b""), spool.tell(), spool.write(r.raw)) for r in records_in(file)]
                except TapsterError as cause:
                    if file.path == path:
                        raise
                    causes[file.path] = cause.with_traceback(None)
                else:
                    waiting += read
                    imported.append(Imported(file.path, tuple(dict.fromkeys(record.match for record, *_ in read))))
            if len(imported) == before:
                raise _nothing_in(path, causes)
            refused |= causes
        for record, start, size in waiting:
            spool.seek(start)
            store(ledger, replace(record, raw=spool.read(size)))
    for place, why in refused.items():
        left_out(place, str(why))
    return imported


def _nothing_in(path: Path, causes: dict[Path, TapsterError]) -> TapsterError:
    """Makes the error for a folder with no game.

    It names Power.log's fault first, since the client writes many logs.
    """
    likeliest = min(causes, key=lambda file: not file.name.lower().startswith("power"), default=None)
    instance = f". Of {len(causes)} left out, {causes[likeliest]}" if likeliest else ""
    return TapsterError(f"{path} holds no game record ({FORMS}){instance}")
