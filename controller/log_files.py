"""Finds the client's newest log file, and reads what is added to it."""

import time
from contextlib import suppress
from pathlib import Path

from controller.dates import GameDates

__all__ = ["CURRENT", "launch_folders"]

CURRENT, RENAMED = "Power.log", "Power_old.log"
# Every line starts with its time, so this much tells one file from another.
_HEAD = 256
_MOST_AT_ONCE = 1 << 18


def launch_folders(logs_dir: Path) -> list[Path]:
    """Returns the folder of each launch, oldest first.

    The Logs folder itself is first, since old clients wrote there.
    """
    return [logs_dir, *sorted(folder for folder in logs_dir.glob("Hearthstone_*") if folder.is_dir())]


class Launches:
    """Tracks which folder the client writes in.

    Folders are named by the local time, which can go back, so a folder that appears or grows beats a later name.
    """

    def __init__(self, logs_dir: Path) -> None:
        self._logs_dir = logs_dir
        self._sizes: dict[Path, int] = {}

    def newest(self, current: Path | None = None) -> Path:
        before, self._sizes = (
            self._sizes,
            {folder: _size(folder / CURRENT) for folder in launch_folders(self._logs_dir)},
        )
        appeared = [folder for folder in self._sizes if folder not in before]
        grown = [folder for folder, size in self._sizes.items() if size > before.get(folder, size)]
        if current in self._sizes and not appeared and (current in grown or not grown):
            return current
        return (appeared or grown or list(self._sizes))[-1]


def _size(path: Path) -> int:
    try:
        return path.stat().st_size
    except OSError:
        return 0


class FileReplacedError(Exception):
    """The path no longer holds the file that was being read."""


class Tail:
    """Reads what is added to a log, and goes with it if it is renamed, until a new one is written at its path.

    It opens the file for each read only, because on Windows an open handle would block renaming it.
    """

    def __init__(self, path: Path, may_be_renamed: bool = False) -> None:
        """With `may_be_renamed`, it begins in Power_old.log if nothing has been written at `path`."""
        self.path = self._source = path
        self.offset = 0
        self._may_be_renamed = may_be_renamed
        self._head = b""
        self._inode = 0
        self._modified = self._written = 0.0
        # From then on, what is read has only just been written.
        self.has_reached_end = False
        self.calendar = GameDates(path)

    @property
    def was_renamed(self) -> bool:
        return self._source != self.path

    @property
    def silent_seconds(self) -> float:
        return time.monotonic() - self._written

    def read(self) -> bytes:
        """Returns the next bytes, which are empty at the end of the file and while it does not exist."""
        if self._may_be_renamed and not self.offset:
            renamed = self.path.with_name(RENAMED)
            self._source = renamed if _size(renamed) and not _size(self.path) else self.path
            self.calendar = GameDates(self._source)
        try:
            data = self._read(self._source)
        except (FileNotFoundError, FileReplacedError):
            if not self.offset:
                return b""
            data = self._read_renamed()
        if not data and self.was_renamed and _size(self.path):
            raise FileReplacedError
        return data

    def _read_renamed(self) -> bytes:
        """Finds the log under its new name and reads on. Other trackers rename it while the client keeps writing."""
        for path in self.path.parent.glob("*"):
            with suppress(OSError, FileReplacedError):
                if path.name == RENAMED or path.stat().st_ino == self._inode != 0:
                    data, self._source = self._read(path), path
                    return data
        raise FileReplacedError

    def _read(self, path: Path) -> bytes:
        status = path.stat()
        if (status.st_size, status.st_mtime) == (self.offset, self._modified) and path == self._source:
            self.has_reached_end = True
            return b""
        with path.open("rb") as file:
            head = file.read(_HEAD)
            if status.st_size < self.offset or not head.startswith(self._head):
                raise FileReplacedError
            file.seek(self.offset)
            data = file.read(_MOST_AT_ONCE)
        # A write that we see happen is timed by us: the clock can be set, and Windows dates an open file late.
        age = 0 if data and self.has_reached_end else max(time.time() - status.st_mtime, 0)
        self._head, self._modified, self._written = head, status.st_mtime, time.monotonic() - age
        self.offset, self._inode = self.offset + len(data), status.st_ino
        return data
