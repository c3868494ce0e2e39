"""Reads the games in a file, which is a Power.log or HSReplay XML."""

from collections.abc import Iterator
from pathlib import Path

from controller.formats.replay_xml import BadXmlError, ReplayXmlDecoder
from controller.formats.stream import Packet
from controller.game.connection import Connection
from controller.reader import MAX_LINE_BYTES, GameRecord, LogReader, RawCopy, record_of
from controller.record_files import RecordFile, holds_files, record_files
from sim import TapsterError, View

__all__ = ["last_view_and_build"]


class NoGameError(TapsterError):
    def __init__(self, file: RecordFile) -> None:
        cause = "it holds no start of a game in Power.log or HSReplay form" if file.size else "it is empty"
        super().__init__(f"{file.path} is no game record: {cause}")


def read_records(path: Path) -> Iterator[GameRecord]:
    """Yields a record for each connection to a Battlegrounds match in one file. Other game modes are skipped."""
    if holds_files(path):
        raise TapsterError(f"{path} is a folder or a zip, which `import_paths` reads")
    for file in record_files(path, lambda *_: None):
        yield from records_in(file)


def records_in(file: RecordFile) -> Iterator[GameRecord]:
    if file.is_xml:
        raw = RawCopy()
        games = _read_xml(file, raw)
        whole_file = raw.gzip()
        yield from filter(None, (record_of(game, whole_file, "xml") for game in games))
        return
    reader = LogReader(date=file.calendar().date)
    for chunk in _log_chunks(file):
        reader.feed(chunk)
        yield from reader.take_records()
    reader.finish()
    yield from reader.take_records()
    if not reader.games_seen:
        raise NoGameError(file)


def last_view(path: Path) -> View:
    """Returns the last decision that was open in the file, however far its screen had got.

    In a folder or a zip, it uses the most recently written file that has a decision.
    """
    return last_view_and_build(path)[0]


def last_view_and_build(path: Path) -> tuple[View, int | None]:
    found: list[tuple[float, int, View, int | None]] = []
    for file in record_files(path, lambda *_: None):
        try:
            view, build = _last_decision(file)
        except TapsterError:
            if file.path == path:
                raise
            continue
        if view:
            found.append((file.written or file.path.stat().st_mtime, len(found), view, build))
    if not found:
        raise TapsterError(f"{path} holds no Battlegrounds decision")
    return max(found)[2:]


def _last_decision(file: RecordFile) -> tuple[View | None, int | None]:
    if file.is_xml:
        games = _read_xml(file, None)
        return next(filter(None, (game.last_decision() for game in reversed(games))), None), games[-1].build
    reader = LogReader(advise_only=True)
    for chunk in _log_chunks(file):
        reader.feed(chunk)
    reader.finish()
    if not reader.games_seen:
        raise NoGameError(file)
    return reader.last_decision(), reader.build


def _read_xml(file: RecordFile, raw: RawCopy | None) -> list[Connection]:
    games: list[Connection] = []
    calendar = file.calendar()

    def open_game(started: str) -> None:
        if games:
            games[-1].end()
        games.append(Connection(started, games[-1].match if games else None, raw is None, calendar.date(started)))

    def apply(packet: Packet) -> None:
        games[-1].apply(packet)

    decoder = ReplayXmlDecoder(open_game, apply)
    try:
        for chunk in file.chunks():
            decoder.feed(chunk)
            if raw:
                raw.write(chunk)
        decoder.feed(b"", final=True)
    except BadXmlError as error:
        raise TapsterError(f"{file.path} is not readable XML: {error if file.size else 'it is empty'}") from error
    if not games:
        raise NoGameError(file)
    games[-1].end()
    return games


def _log_chunks(file: RecordFile) -> Iterator[bytes]:
    """Yields the file's content, and refuses a file with an endless line."""
    line = 0
    for chunk in file.chunks():
        first, newline, _ = chunk.partition(b"\n")
        if (line := line + len(first)) > MAX_LINE_BYTES:
            raise TapsterError(f"{file.path} has a line longer than the limit of {MAX_LINE_BYTES / 1e6:g} MB")
        line = len(chunk) - chunk.rindex(b"\n") - 1 if newline else line
        yield chunk
