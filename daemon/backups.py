"""Saves a home as one zip file, and restores it. Neither direction deletes anything."""

import shutil
import sqlite3
import tempfile
import zlib
from collections.abc import Callable
from contextlib import closing
from datetime import datetime
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile

from msgspec import Struct

from daemon.locks import daemon_lock, exclusive, sole_night
from daemon.models import SHIPPED_ID, damage_to, folder_of, read_registry
from daemon.rulings import write_rulings
from daemon.settings import settings_path
from ledger import Ledger
from ledger.database import FILE
from ledger.files import atomic_write
from sim import TapsterError
from sim.rules.ruleset import PATCH_FILE

__all__ = ["back_up", "restore"]

_HANDWRITTEN = (settings_path(Path()).name, PATCH_FILE)
# SQLite's own files beside the database. The first holds its newest events.
_JOURNALS = (f"{FILE}-wal", f"{FILE}-shm")
Progress = Callable[[float], None]


class Backup(Struct, frozen=True):
    """What a backup holds."""

    file: str
    events: int
    matches: int
    # Raw logs and models that are damaged.
    left_out: tuple[str, ...]


class Restored(Struct, frozen=True):
    """What a restore brought back."""

    events: int
    matches: int
    # The folder that holds what was replaced.
    replaced: str | None


def back_up(home: Path, path: Path, progress: Progress = lambda share: None) -> Backup:
    """Writes a consistent backup of the home, even while the daemon writes. A damaged database is refused."""
    if not (home / FILE).exists():
        raise TapsterError(f"There is no ledger in {home}")
    if path.exists():
        raise TapsterError(f"{path} exists, and a backup replaces nothing")
    try:
        with (
            Ledger(home) as ledger,
            atomic_write(path) as partial,
            ZipFile(partial, "w", strict_timestamps=False) as archive,
        ):
            ledger.check()
            ledger.snapshot(partial.with_name(FILE))
            with Ledger(partial.parent) as copy:
                counts, (files, damaged) = (copy.count(), len(copy.matches())), _stored(ledger, copy)
            archive.write(partial.with_name(FILE), FILE, ZIP_DEFLATED)
            for done, file in enumerate(files):
                progress(done / len(files))
                archive.write(file, file.relative_to(home), ZIP_STORED if file.suffix == ".gz" else ZIP_DEFLATED)
    except OSError as error:
        raise TapsterError(f"Cannot write {path}: {error.strerror}") from error
    return Backup(str(path), *counts, tuple(map(str, damaged)))


def restore(home: Path, path: Path, force: bool = False, progress: Progress = lambda share: None) -> Restored:
    """Puts a backup in place of the home's ledger.

    The backup is unpacked and checked before the home is touched. A restore that was killed can be run again.
    """
    with (
        exclusive(daemon_lock(home), "The daemon is running; `tapster stop` ends it."),
        sole_night(home),
        tempfile.TemporaryDirectory(dir=home, prefix="partial-") as scratch,
    ):
        if not force and _holds_events(home):
            raise TapsterError(f"{home} has a ledger already; --force sets it aside and restores")
        _unpack(path, unpacked := Path(scratch), progress)
        try:
            with Ledger(unpacked) as copy:
                counts, (files, _) = (copy.check(), len(copy.matches())), _stored(copy, copy)
        except TapsterError as error:
            raise TapsterError(f"{path} cannot be restored: {str(error).replace(str(unpacked), path.name)}") from error
        _refuse_if_held(home / FILE)
        aside = _set_aside(home)
        for file in files:
            (target := home / file.relative_to(unpacked)).parent.mkdir(parents=True, exist_ok=True)
            file.replace(target)
        for name in _JOURNALS:
            (home / name).unlink(missing_ok=True)
        with atomic_write(home / FILE) as partial:
            (unpacked / FILE).replace(partial)
        with Ledger(home) as ledger:
            write_rulings(ledger)
    return Restored(*counts, str(aside) if aside else None)


def _stored(ledger: Ledger, as_of: Ledger) -> tuple[list[Path], list[Path]]:
    """Returns the home's intact files and its damaged ones. The models are those that `as_of` knows."""
    home = ledger.home
    sound, damaged = [home / name for name in _HANDWRITTEN if (home / name).exists()], list[Path]()
    for name in ledger.files.names():
        (sound if ledger.files.is_sound(name) else damaged).append(ledger.files.path(name))
    for model in read_registry(as_of).models.values():
        if model.model != SHIPPED_ID and not model.pruned:
            folder = folder_of(home, model.model)
            if damage_to(home, model.model):
                damaged.append(folder)
            else:
                sound += folder.glob("*.*")
    return sound, damaged


def _holds_events(home: Path) -> bool:
    if not (home / FILE).exists():
        return False
    try:
        with Ledger(home) as ledger:
            return ledger.count() > 0
    except TapsterError:
        return True


def _refuse_if_held(database: Path) -> None:
    """Raises if another program has the database open.

    Windows would not replace it, and elsewhere writes would be lost.
    """
    refusal = TapsterError(f"{database} is open in another program, such as Tapster's screen; close that")
    if not database.exists():
        return
    try:
        # On Windows a rename to the same name meets the same refusal.
        database.rename(database)
        # SQLite would delete the journal beside an empty file.
        if database.stat().st_size > 1:
            with closing(sqlite3.connect(database, timeout=0)) as probe:
                probe.executescript("pragma locking_mode = exclusive; begin exclusive; rollback")
    except PermissionError as error:
        raise refusal from error
    except sqlite3.DatabaseError as error:
        # Any other failure is damage, which is what a restore is for.
        if error.sqlite_errorcode & 0xFF == sqlite3.SQLITE_BUSY:
            raise refusal from error


def _unpack(path: Path, folder: Path, progress: Progress) -> None:
    try:
        with ZipFile(path) as archive:
            members = archive.infolist()
            if FILE not in archive.namelist() or not archive.getinfo(FILE).file_size:
                raise TapsterError(f"{path} is no backup of Tapster's: it holds no {FILE}")
            if (size := sum(member.file_size for member in members)) > shutil.disk_usage(folder).free:
                raise TapsterError(f"{path} unpacks to {size / 1e6:,.1f} MB, and the disk has no room for that")
            for done, member in enumerate(members):
                progress(done / len(members))
                archive.extract(member, folder)
    except (BadZipFile, zlib.error, EOFError, RuntimeError) as error:
        raise TapsterError(f"{path} is no backup, or is damaged: {error}") from error


def _set_aside(home: Path) -> Path | None:
    """Copies the files that a restore replaces into a new folder, and returns it."""
    present = [home / name for name in (FILE, *_JOURNALS, *_HANDWRITTEN) if (home / name).exists()]
    if not present:
        return None
    folder = Path(tempfile.mkdtemp(dir=home, prefix=f"replaced-{datetime.now():%Y-%m-%d}-"))
    for file in present:
        with atomic_write(folder / file.name) as partial:
            shutil.copyfile(file, partial)
    return folder
