"""Files named by their content: raw logs and models."""

import hashlib
import os
import tempfile
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from sim import TapsterError

__all__ = ["atomic_write"]

_TRIES = 20


@contextmanager
def atomic_write(path: Path) -> Iterator[Path]:
    """Yields a path to write. After a kill or a power cut, `path` holds all of that or what it held before."""
    path.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=path.parent, prefix="partial-") as scratch:
        yield (partial := Path(scratch, "partial"))
        with partial.open("rb+") as file:
            os.fsync(file.fileno())
        _replace(partial, path)
    # A new name is on the disk only once its folder is. Windows and some network drives cannot sync one.
    with suppress(OSError), ExitStack() as stack:
        stack.callback(os.close, folder := os.open(path.parent, os.O_RDONLY))
        os.fsync(folder)


def _replace(new: Path, old: Path) -> Path:
    """Renames `new` over `old`, retrying while Windows refuses because a reader or a virus scanner has one open."""
    for _ in range(_TRIES):
        with suppress(PermissionError):
            return new.replace(old)
        time.sleep(0.05)
    return new.replace(old)


class FileStore:
    """A folder of files that are named by their SHA-256 hash."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder

    def put(self, content: bytes, suffix: str) -> str:
        """Store `content` and return its name. It is whole and on the disk before an event can point at it."""
        name = hashlib.sha256(content).hexdigest() + suffix
        try:
            # A sound copy may be open elsewhere, and Windows would refuse to replace it.
            if not self.is_sound(name):
                with atomic_write(self.path(name)) as partial:
                    partial.write_bytes(content)
        except OSError as error:
            raise TapsterError(f"Cannot store a file in {self._folder}: {error.strerror}") from error
        return name

    def path(self, name: str) -> Path:
        return self._folder / name

    def names(self) -> list[str]:
        return sorted(path.name for path in self._folder.glob("*.*"))

    def is_sound(self, name: str) -> bool:
        try:
            self.read(name)
        except TapsterError:
            return False
        return True

    def read(self, name: str) -> bytes:
        """Returns a file's content, after checking it against its name."""
        try:
            content = self.path(name).read_bytes()
        except OSError as error:
            raise TapsterError(f"Cannot read {self.path(name)}: {error.strerror}") from error
        if not name.startswith(hashlib.sha256(content).hexdigest()):
            raise TapsterError(f"{self.path(name)} is corrupt: its content does not match its name")
        return content
