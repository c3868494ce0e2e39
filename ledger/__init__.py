"""Typed, immutable events in SQLite, and the projections read from them.

`Ledger(home())` opens it. A new kind of event needs only a subclass of `Event`. Raw logs and models are
content-addressed files beside the database, in `Ledger.files`.
"""

from ledger.database import Ledger
from ledger.event import Entry, Event
from ledger.files import FileStore
from ledger.location import home
from ledger.match_events import (
    FightEnded,
    FightRevised,
    FightStarted,
    HeroChosen,
    LogRead,
    LogStored,
    MatchCompleted,
    MatchEvent,
    MatchPlaced,
    MatchStarted,
)
from ledger.matches import Match, MatchSummary, RawLog, RecordedFight

# Names from release 1.
Fight = RecordedFight

__all__ = [
    "Entry",
    "Event",
    "Fight",
    "FightEnded",
    "FightRevised",
    "FightStarted",
    "FileStore",
    "HeroChosen",
    "Ledger",
    "LogRead",
    "LogStored",
    "Match",
    "MatchCompleted",
    "MatchEvent",
    "MatchPlaced",
    "MatchStarted",
    "MatchSummary",
    "RawLog",
    "RecordedFight",
    "home",
]
