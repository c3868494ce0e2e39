"""Records the games that were played while the daemon was not running."""

from collections.abc import Iterator
from pathlib import Path

from controller.dates import GameDates
from controller.importing import store
from controller.log_files import CURRENT, RENAMED, FileReplacedError, Tail, launch_folders
from controller.reader import LogReader
from ledger import Ledger, LogRead


def catch_up(logs_dir: Path, current: Path, ledger: Ledger) -> Iterator[None]:
    """Reads every log but `current` that the ledger has not seen whole, and yields often so that play comes first."""
    for folder in launch_folders(logs_dir):
        for path in (folder / RENAMED, folder / CURRENT):
            if path == current:
                continue
            try:
                if not ledger.knows(LogRead(folder=folder.name, size=path.stat().st_size)):
                    yield from _record(path, ledger)
            except (OSError, FileReplacedError):
                # Absent, or deleted by the client as we read; what is left is tried at the next launch.
                continue


def _record(path: Path, ledger: Ledger) -> Iterator[None]:
    tail, reader = Tail(path), LogReader(date=GameDates(path).date)
    while data := tail.read():
        reader.feed(data)
        for record in reader.take_records():
            store(ledger, record)
        yield
    reader.finish()
    for record in reader.take_records():
        store(ledger, record)
    ledger.append(LogRead(folder=path.parent.name, size=tail.offset))
