"""Turns a match's raw logs in the ledger into its Recording."""

import gzip
import io
from collections.abc import Iterator

from controller.formats.power_log import PowerLogDecoder
from controller.formats.replay_xml import ReplayXmlDecoder
from controller.game.announced import Names
from controller.record_files import CHUNK
from controller.steps.recorder import Recorder
from controller.steps.recording import Recording
from ledger import Ledger, RawLog


def read_recording(ledger: Ledger, match: str) -> Recording:
    """Returns a match's Recording. If it is stored both as a Power.log and as XML, the longer record is read."""
    logs = ledger.logs(match)
    form = max(("log", "xml"), key=lambda form: sum(log.packets for log in logs if log.format == form))
    whole = Recording()
    for log in (log for log in logs if log.format == form):
        with gzip.open(io.BytesIO(ledger.files.read(log.file))) as file:
            parts = _read_log(file) if form == "log" else _read_xml(file, match, log)
        for part in parts:
            whole.moves += part.moves
            whole.fights += part.fights
            whole.sightings += part.sightings
            whole.exact_targets |= part.exact_targets
            whole.marks = part.marks | whole.marks
            whole.patch = part.patch or whole.patch
            whole.mechanics = part.mechanics or whole.mechanics
    return whole


def _read_log(file: gzip.GzipFile) -> list[Recording]:
    recorder, decoder, names = Recorder("", None), PowerLogDecoder(), Names()
    for text in _texts(file):
        names.read(text)
    recorder.learn(names.announced)
    for text in _texts(file):
        for packet in decoder.decode(text):
            recorder.apply(packet)
    recorder.end()
    return [recorder.recording]


def _texts(file: gzip.GzipFile) -> Iterator[str]:
    file.seek(0)
    while lines := file.read(CHUNK) + file.readline():
        yield lines.decode(errors="replace")


def _read_xml(file: gzip.GzipFile, match: str, log: RawLog) -> list[Recording]:
    """Reads one connection from an XML file, which is stored whole and may hold other games."""
    games: list[Recorder] = []

    def open_game(started: str) -> None:
        if games:
            games[-1].end()
        games.append(Recorder(started, games[-1].match if games else None))

    decoder = ReplayXmlDecoder(open_game, lambda packet: games[-1].apply(packet))
    while chunk := file.read(CHUNK):
        decoder.feed(chunk)
    decoder.feed(b"", final=True)
    games[-1].end()
    return [game.recording for game in games if game.match and (game.match.id, game.part) == (match, log.part)]
