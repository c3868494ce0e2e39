"""Reads a Power.log as it grows."""

import re
import zlib
from collections.abc import Callable, Iterable
from datetime import datetime

from msgspec import Struct
from msgspec.structs import replace

from controller.formats.power_log import GAME_START, PowerLogDecoder, Screen, is_spectating
from controller.game.announced import Names
from controller.game.connection import Connection, MatchState
from controller.game.language import locale_of
from ledger import MatchEvent, RecordedFight
from ledger.match_events import LogFormat
from sim import View

MAX_LINE_BYTES = 1_000_000
# A line's own time, even behind a torn line, and to the microsecond as the same game's XML has it.
_TIME_OF_DAY = re.compile(rb"(\d\d:\d\d:\d\d(?:\.\d{1,6})?)\d* $")


class GameRecord(Struct, frozen=True, kw_only=True):
    """One connection to a Battlegrounds match: its events, and its raw record as a gzip file."""

    match: str
    events: tuple[MatchEvent, ...]
    raw: bytes
    format: LogFormat
    part: str
    packets: int


class RawCopy:
    """A gzip copy of a log, compressed as it arrives so that a long game is never in memory whole."""

    def __init__(self) -> None:
        self._compressor = zlib.compressobj(level=5, wbits=31)
        self._pieces: list[bytes] = []

    def write(self, data: bytes) -> None:
        if piece := self._compressor.compress(data):
            self._pieces.append(piece)

    def gzip(self) -> bytes:
        return b"".join([*self._pieces, self._compressor.copy().flush()])


def record_of(game: Connection, raw: bytes, format: LogFormat) -> GameRecord | None:
    if game.match is None:
        return None
    return GameRecord(
        match=game.match.id, events=tuple(game.events), raw=raw, format=format, part=game.part, packets=game.packets
    )


class LogReader:
    """Turns a Power.log, fed in pieces of any size, into match events and Views.

    With `advise_only` it keeps the last decision and no raw copy. `date` is asked when each game began, given its time
    of day. Games that the player only watched are skipped.
    """

    def __init__(self, advise_only: bool = False, date: Callable[[str], datetime | None] = lambda _: None) -> None:
        self.games_seen = 0
        self._advise_only, self._date = advise_only, date
        self._spectating = False
        self._names = Names()
        self._unfinished = b""
        self._game: Connection | None = None
        self._last_match: MatchState | None = None
        self._last_build: int | None = None
        self._last_decision: View | None = None
        self._decoder, self._screen, self._raw = PowerLogDecoder(), Screen(), RawCopy()
        self._records: list[GameRecord] = []
        self._events: list[MatchEvent] = []
        self._locale: tuple[int, str | None] = 0, None

    @property
    def match(self) -> str | None:
        """The id of the current Battlegrounds match."""
        return self._game.match.id if self._game and self._game.match else None

    @property
    def build(self) -> int | None:
        """The client's build number, as its latest game stated it."""
        return (self._game.build if self._game else None) or self._last_build

    @property
    def patch(self) -> str | None:
        """The patch of the current Battlegrounds match."""
        return self._game.patch if self._game and self._game.match else None

    @property
    def locale(self) -> str | None:
        names = self._decoder.card_names
        if names and len(names) != self._locale[0]:
            self._locale = len(names), locale_of(names)
        return self._locale[1]

    @property
    def is_over(self) -> bool:
        """Whether the server has ended our game, which the screen may not have shown yet."""
        return self._game is not None and self._game.phase == "over"

    @property
    def ahead_of_screen(self) -> bool:
        """Whether the log holds the end of a fight that the player is still watching."""
        game, screen = self._game, self._screen
        fight = game.fight_view() if game else None
        if not (game and fight and screen.logged) or screen.finished or game.conceded:
            return False
        return max(screen.turn, game.turn_seen) <= 2 * fight.turn

    def feed(self, data: bytes) -> list[MatchEvent]:
        """Reads more bytes and returns the events that they complete, which can be ahead of the screen."""
        lines, newline, unfinished = (self._unfinished + data).rpartition(b"\n")
        self._unfinished = unfinished if len(unfinished) <= MAX_LINE_BYTES else b""
        lines += newline
        done = search = 0
        while (found := lines.find(GAME_START, search)) >= 0:
            line_start = max(lines.rfind(b"\n", 0, found) + 1, done)
            self._read(lines[done:line_start])
            self._open_game(lines[line_start:found])
            done, search = line_start, lines.index(b"\n", found)
        self._read(lines[done:])
        return self._take_events()

    def finish(self) -> list[MatchEvent]:
        """Ends the file and returns its last events. A later file may still reconnect to the same match."""
        events = self.feed(b"\n") if self._unfinished else []
        self._close_game()
        self._spectating = False
        return events + self._take_events()

    def drop_unfinished_line(self) -> None:
        """Discards a partial line, whose rest will never come because the file was truncated."""
        self._unfinished = b""

    def view(self) -> View | None:
        """Returns the current game as the player's screen shows it, or None outside Battlegrounds."""
        if self._game is None:
            return None
        if self.ahead_of_screen and (fight := self._game.fight_view(self._screen.entity)):
            return self._localized(fight if self._screen.turn >= 2 * fight.turn else replace(fight, fight=None))
        return self._localized(self._game.view())

    def last_decision(self) -> View | None:
        """Returns the View of the last decision that was open. It needs `advise_only`."""
        return self._localized(self._game.last_decision() if self._game else None) or self._last_decision

    def _localized(self, view: View | None) -> View | None:
        return replace(view, locale=self.locale) if view and self.locale else view

    def take_records(self) -> list[GameRecord]:
        """Returns the records of the games that have ended since the last call."""
        records, self._records = self._records, []
        return records

    def record_so_far(self) -> GameRecord | None:
        """Returns the record of the game in progress."""
        return record_of(self._game, self._raw.gzip(), "log") if self._game else None

    def recall(self, fights: Iterable[RecordedFight]) -> None:
        """Restores the opponents' boards that the current match met before it reconnected."""
        for fight in fights:
            if self._game and self._game.match and fight.scene and fight.opponent is not None:
                self._game.match.lobby.meet(fight.opponent, fight.turn, fight.scene.them)

    def _open_game(self, prefix: bytes) -> None:
        self._close_game()
        time = _TIME_OF_DAY.search(prefix)
        started = time[1].decode() if time else ""
        self._game = Connection(started, self._last_match, self._advise_only, self._date(started))
        self._game.is_skipped = self._spectating
        self._decoder, self._screen, self._raw = PowerLogDecoder(), Screen(), RawCopy()
        self.games_seen += 1

    def _close_game(self) -> None:
        if game := self._game:
            known = len(game.events)
            game.end()
            self._events += game.events[known:]
            self._last_match, self._last_build = game.match, self.build
            self._last_decision = self.last_decision()
            if not self._advise_only and (record := self.record_so_far()):
                self._records.append(record)
            self._game = None

    def _read(self, lines: bytes) -> None:
        game, self._spectating = self._game, is_spectating(lines, self._spectating)
        if game is None or game.is_skipped or not lines:
            return
        if not self._advise_only:
            self._raw.write(lines)
        text, known = lines.decode(errors="replace"), len(game.events)
        self._screen.read(text)
        self._names.read(text)
        game.learn(self._names.announced)
        for packet in self._decoder.decode(text):
            game.apply(packet)
        self._events += game.events[known:]

    def _take_events(self) -> list[MatchEvent]:
        events, self._events = self._events, []
        return events
