"""Game records in files: Power.log or HSReplay XML, plain or compressed."""

import gzip
import lzma
import zlib
from collections.abc import Callable, Iterator
from contextlib import nullcontext
from io import BufferedIOBase
from pathlib import Path
from typing import BinaryIO

from controller.dates import Calendar
from controller.formats.replay_xml import BadXmlError, ReplayXmlDecoder
from controller.formats.stream import Packet
from controller.game.connection import Connection
from controller.reader import MAX_LINE_BYTES, GameRecord, LogReader, RawCopy, record_of
from sim import TapsterError, View

CHUNK = 1 << 18
MAX_FILE_BYTES = 4_000_000_000
# Real records unpack to about 30 times their size. The ratio tells a bomb long before the size does.
MAX_RATIO, _ANY_RATIO_BYTES = 300, 50_000_000
_ARCHIVES: dict[str, Callable[[BinaryIO], BufferedIOBase]] = {".gz": gzip.open, ".xz": lzma.LZMAFile}


class NoGameError(TapsterError):
    def __init__(self, path: Path) -> None:
        super().__init__(f"{path} is no game record: it holds no start of a game in Power.log or HSReplay form")


def inner_suffix(path: Path) -> str:
    """`.log` for `Power.log.xz`."""
    return (Path(path.stem) if path.suffix.lower() in _ARCHIVES else path).suffix.lower()


def read_records(path: Path) -> Iterator[GameRecord]:
    """Each connection to a Battlegrounds match, in order. Other game modes are skipped."""
    if inner_suffix(path) == ".xml":
        raw = RawCopy()
        games = _read_xml(path, raw)
        whole_file = raw.gzip()
        yield from filter(None, (record_of(game, whole_file, "xml") for game in games))
        return
    reader = LogReader(date=Calendar(path).date)
    for chunk in _log_chunks(path):
        reader.feed(chunk)
        yield from reader.take_records()
    reader.finish()
    yield from reader.take_records()
    if not reader.games_seen:
        raise NoGameError(path)


def last_view(path: Path) -> View:
    """The last decision that was open in the file, wherever its screen had got to."""
    return last_view_and_build(path)[0]


def last_view_and_build(path: Path) -> tuple[View, int | None]:
    if inner_suffix(path) == ".xml":
        games = _read_xml(path, None)
        view, build = next(filter(None, (game.last_decision() for game in reversed(games))), None), games[-1].build
    else:
        reader = LogReader(advise_only=True)
        for chunk in _log_chunks(path):
            reader.feed(chunk)
        reader.finish()
        if not reader.games_seen:
            raise NoGameError(path)
        view, build = reader.last_decision(), reader.build
    if view is None:
        raise TapsterError(f"{path} holds no Battlegrounds decision")
    return view, build


def _read_xml(path: Path, raw: RawCopy | None) -> list[Connection]:
    games: list[Connection] = []
    calendar = Calendar(path)

    def open_game(started: str) -> None:
        if games:
            games[-1].end()
        games.append(Connection(started, games[-1].match if games else None, raw is None, calendar.date(started)))

    def apply(packet: Packet) -> None:
        games[-1].apply(packet)

    decoder = ReplayXmlDecoder(open_game, apply)
    try:
        for chunk in _chunks(path):
            decoder.feed(chunk)
            if raw:
                raw.write(chunk)
        decoder.feed(b"", final=True)
    except BadXmlError as error:
        raise TapsterError(f"{path} is not readable XML: {error}") from error
    if not games:
        raise NoGameError(path)
    games[-1].end()
    return games


def _log_chunks(path: Path) -> Iterator[bytes]:
    line = 0
    for chunk in _chunks(path):
        first, newline, _ = chunk.partition(b"\n")
        if (line := line + len(first)) > MAX_LINE_BYTES:
            raise TapsterError(f"{path} has a line longer than the limit of {MAX_LINE_BYTES / 1e6:g} MB")
        line = len(chunk) - chunk.rindex(b"\n") - 1 if newline else line
        yield chunk


def _chunks(path: Path) -> Iterator[bytes]:
    archive = _ARCHIVES.get(path.suffix.lower())
    try:
        size, unpacked = path.stat().st_size, 0
        with path.open("rb") as stored, archive(stored) if archive else nullcontext(stored) as file:
            while chunk := file.read(CHUNK):
                unpacked += len(chunk)
                if max(size, unpacked) > MAX_FILE_BYTES:
                    raise TapsterError(f"{path} holds more than the limit of {MAX_FILE_BYTES / 1e9:g} GB")
                if archive and unpacked > max(MAX_RATIO * stored.tell(), _ANY_RATIO_BYTES):
                    raise TapsterError(f"{path} unpacks to more than the limit of {MAX_RATIO} times its size")
                yield chunk
    except (gzip.BadGzipFile, lzma.LZMAError, zlib.error, EOFError) as error:
        raise TapsterError(f"{path} is a damaged archive: {error}") from error
    except OSError as error:
        raise TapsterError(f"Cannot read {path}: {error.strerror}") from error
