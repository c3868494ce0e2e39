"""The events that a game's log gives. Each has an identity, so reading the log again adds nothing."""

from datetime import datetime
from typing import Literal

from ledger.event import Event
from sim import Scene
from sim.view import Result

__all__ = ["LogFormat", "Mode"]

Mode = Literal["solo", "duos"]
LogFormat = Literal["log", "xml"]


class MatchEvent(Event, frozen=True, kw_only=True):
    match: str

    def identity(self) -> str:
        return self.match


class MatchStarted(MatchEvent, frozen=True, kw_only=True, tag="match.started"):
    mode: Mode
    seat: int
    build: int | None = None
    simulated: bool = False
    # When it began, if it was found afterwards.
    played: datetime | None = None


class HeroChosen(MatchEvent, frozen=True, kw_only=True, tag="match.hero_chosen"):
    hero: str


class FightStarted(MatchEvent, frozen=True, kw_only=True, tag="match.fight_started"):
    turn: int
    opponent: int | None
    scene: Scene

    def identity(self) -> str:
        return f"{self.match}/{self.turn}"


class FightRevised(MatchEvent, frozen=True, kw_only=True, tag="match.fight_revised"):
    """A fight's Scene again, with a minion summoned from a hand or by a hero power, or a card since known by name."""

    turn: int
    revision: int
    scene: Scene

    def identity(self) -> str:
        return f"{self.match}/{self.turn}/{self.revision}"


class FightEnded(MatchEvent, frozen=True, kw_only=True, tag="match.fight_ended"):
    turn: int
    result: Result
    # Dealt on a win, taken on a loss. None where the log does not settle it, as against a ghost.
    damage: int | None

    def identity(self) -> str:
        return f"{self.match}/{self.turn}"


class MatchPlaced(MatchEvent, frozen=True, kw_only=True, tag="match.placed"):
    """Our place once we are out. Players who die together are sorted afterwards, so a later revision corrects it."""

    place: int
    revision: int = 0

    def identity(self) -> str:
        return f"{self.match}/{self.revision}"


class MatchCompleted(MatchEvent, frozen=True, kw_only=True, tag="match.completed"):
    place: int | None


class LogStored(MatchEvent, frozen=True, kw_only=True, tag="match.log_stored"):
    """A raw record of one connection to the match. A longer copy of the same part replaces it."""

    file: str
    format: LogFormat
    # The log's TURN and the time of day when this connection began.
    part: str
    # How much of the game it holds, whatever the file's spelling.
    packets: int
    # The damaged file of a copy just as long.
    replaces: str | None = None

    def identity(self) -> str:
        copy = f"{self.match}/{self.format}/{self.part}/{self.packets}"
        return f"{copy}/{self.replaces}" if self.replaces else copy


class LogRead(Event, frozen=True, kw_only=True, tag="log.read"):
    """One of the client's older logs has been read to its end, so catching up can pass it by."""

    folder: str
    size: int

    def identity(self) -> str:
        return f"{self.folder}/{self.size}"
