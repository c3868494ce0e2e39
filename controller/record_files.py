"""Opens logs as players hand them over: loose, in folders or zipped, compressed or not, in UTF-8 or UTF-16."""

import codecs
import gzip
import json
import lzma
import os
import time
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext
from dataclasses import dataclass
from functools import partial
from io import BufferedIOBase
from itertools import chain
from pathlib import Path
from typing import IO
from zipfile import BadZipFile, ZipFile

from controller.dates import GameDates
from sim import TapsterError

CHUNK = 1 << 18
MAX_FILE_BYTES = 4_000_000_000
# Real records unpack to about 30 times their size. The ratio tells a bomb long before the size does.
MAX_RATIO, _ANY_RATIO_BYTES = 300, 50_000_000
FORMS = ".log, .txt, .xml or .hsreplay, also as .gz, .xz or in a .zip"
_COMPRESSED: dict[str, Callable[[IO[bytes]], BufferedIOBase]] = {".gz": gzip.open, ".xz": lzma.LZMAFile}
_XML, _LOG = (".xml", ".hsreplay"), (".log", ".txt")
# The second is how Hearthstone Deck Tracker zips one game's log.
_ZIP = (".zip", ".hdtreplay")
_ENCRYPTED = 1


@dataclass(frozen=True)
class RecordFile:
    """A file that may hold games. One in a zip has a path below the zip's own, and the time that the zip states."""

    path: Path
    open: Callable[[], IO[bytes]]
    size: int
    written: float | None = None

    @property
    def is_xml(self) -> bool:
        return _inner_suffix(self.path) in _XML

    def calendar(self) -> GameDates:
        return GameDates(self.path, self.written)

    def chunks(self) -> Iterator[bytes]:
        """Yields the file's content, unpacked and in UTF-8."""
        unpacked = self._unpacked()
        head = next(unpacked, b"")
        encoding = json.detect_encoding(head)
        # One stray zero byte does not make a damaged log UTF-16.
        if encoding.startswith("utf-16") and head[:200].count(0) > len(head[:200]) // 4:
            return map(str.encode, codecs.iterdecode(chain([head], unpacked), encoding, "replace"))
        return chain([head], unpacked)

    def _unpacked(self) -> Iterator[bytes]:
        unpack, total = _COMPRESSED.get(self.path.suffix.lower()), 0
        with _reading(self.path), self.open() as stored, unpack(stored) if unpack else nullcontext(stored) as file:
            while chunk := file.read(CHUNK):
                total += len(chunk)
                if max(self.size, total) > MAX_FILE_BYTES:
                    raise TapsterError(f"{self.path} holds more than the limit of {MAX_FILE_BYTES / 1e9:g} GB")
                if unpack:
                    _check_ratio(self.path, stored.tell(), total)
                yield chunk


LeaveOut = Callable[[Path, TapsterError], None]


def holds_files(path: Path) -> bool:
    return path.suffix.lower() in _ZIP or os.path.isdir(path)  # noqa: PTH112 - Path.is_dir can raise.


def record_files(path: Path, leave_out: LeaveOut) -> Iterator[RecordFile]:
    """Yields the file itself, or each file in a folder or a zip. Each can be read until the next is asked for.

    `leave_out` is called for each file within that is skipped, with the cause.
    """
    if os.path.isdir(path):  # noqa: PTH112
        yield from _in_folder(path, leave_out)
    elif path.suffix.lower() in _ZIP:
        yield from _in_zip(path, leave_out)
    else:
        with _reading(path):
            size = path.stat().st_size
        yield RecordFile(path, lambda: path.open("rb"), size)


def _in_folder(folder: Path, leave_out: LeaveOut) -> Iterator[RecordFile]:
    with _reading(folder):
        paths = sorted(folder.iterdir())
    for path in paths:
        try:
            with _reading(path):
                is_folder, is_link, is_file = path.is_dir(), path.is_symlink(), path.is_file()
            if is_folder and is_link:
                raise TapsterError(f"{path} is a link to a folder, which is read only if you name it")
            if not (is_folder or is_file):
                raise TapsterError(f"{path} is a broken link, or no ordinary file")
            if is_file:
                _check_name(path, zips=True)
            yield from record_files(path, leave_out)
        except TapsterError as cause:
            leave_out(path, cause)


def _in_zip(path: Path, leave_out: LeaveOut) -> Iterator[RecordFile]:
    with _reading(path), ZipFile(path) as archive:
        members = sorted(archive.infolist(), key=lambda member: member.filename)
        _check_ratio(path, path.stat().st_size, sum(member.file_size for member in members))
        for member in members:
            # Windows PowerShell writes backslashes.
            name = member.filename.replace("\\", "/").lstrip("/")
            if not name or name.endswith("/"):
                continue
            try:
                _check_name(path / name, zips=False)
                if member.flag_bits & _ENCRYPTED:
                    raise TapsterError(f"{path / name} has a password; unpack it first")
            except TapsterError as cause:
                leave_out(path / name, cause)
                continue
            written = time.mktime((*member.date_time, 0, 0, -1))
            yield RecordFile(path / name, partial(archive.open, member), member.file_size, written)


def _check_name(path: Path, zips: bool) -> None:
    if path.name.startswith("._"):
        raise TapsterError(f"{path} is macOS's note about another file")
    if path.suffix.lower() in _ZIP:
        if not zips:
            raise TapsterError(f"{path} is a zip within a zip; unpack the outer one first")
    elif _inner_suffix(path) not in (*_LOG, *_XML):
        raise TapsterError(f"{path} is not named as a game record is, and is read only if you name it")


def _inner_suffix(path: Path) -> str:
    """Returns the suffix inside any compression, such as `.log` for `Power.log.xz`."""
    return (Path(path.stem) if path.suffix.lower() in _COMPRESSED else path).suffix.lower()


def _check_ratio(path: Path, packed: int, unpacked: int) -> None:
    if unpacked > max(MAX_RATIO * packed, _ANY_RATIO_BYTES):
        raise TapsterError(f"{path} unpacks to more than the limit of {MAX_RATIO} times its size")


@contextmanager
def _reading(path: Path) -> Iterator[None]:
    """Turns every failure to read or unpack `path` into a TapsterError that names the cause."""
    try:
        yield
    except (gzip.BadGzipFile, lzma.LZMAError, zlib.error, EOFError, BadZipFile, ValueError) as error:
        raise TapsterError(f"{path} is a damaged archive: {error}") from error
    except NotImplementedError as error:
        raise TapsterError(f"{path} is zipped in a way that cannot be read here; unpack it first") from error
    except OSError as error:
        raise TapsterError(f"Cannot read {path}: {error.strerror or error}") from error
