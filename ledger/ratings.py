"""The player's rating, which they type in because the log lacks it."""

from bisect import bisect_left
from datetime import datetime

from msgspec import Struct

from ledger.database import Ledger
from ledger.event import Event
from ledger.match_events import Mode
from ledger.matches import MatchSummary
from sim import TapsterError

__all__ = ["Rating", "enter_rating", "ratings"]

HIGHEST = 50_000


class RatingEntered(Event, frozen=True, kw_only=True, tag="rating.entered"):
    rating: int
    # Solo and Duos are rated apart.
    mode: Mode = "solo"
    # The newest real match of that mode that had ended.
    after: str | None = None


class Rating(Struct, frozen=True, kw_only=True):
    time: datetime
    mode: Mode
    rating: int
    after: str | None


def enter_rating(ledger: Ledger, rating: int, mode: Mode = "solo") -> RatingEntered:
    if not 0 <= rating <= HIGHEST:
        raise TapsterError(f"A rating is a whole number from 0 to {HIGHEST}, not {rating}")
    event = RatingEntered(rating=rating, mode=mode, after=next((m.id for m in _ended(ledger) if m.mode == mode), None))
    ledger.append(event)
    return event


def ratings(ledger: Ledger, mode: Mode | None = None) -> list[Rating]:
    """Returns the ratings, oldest first.

    One entered again on the same day, with no match between, corrects the last.
    """
    standing: dict[object, Rating] = {}
    ended = _ended(ledger)
    positions: dict[str | None, int] = {match.id: at for at, match in enumerate(ended)}
    for entry in ledger.events(RatingEntered.kind()):
        event = entry.decode(RatingEntered)
        if mode in (None, event.mode):
            after = _match_before(event, entry.time, ended, positions.get(event.after))
            rating = Rating(time=entry.time, mode=event.mode, rating=event.rating, after=after)
            standing[event.mode, after, entry.time.astimezone().date()] = rating
    return list(standing.values())


def _ended(ledger: Ledger) -> list[MatchSummary]:
    """Returns the real matches that have ended, newest first."""
    return [match for match in reversed(ledger.matches(real_only=True)) if match.place or match.complete]


def _match_before(event: RatingEntered, entered: datetime, ended: list[MatchSummary], named: int | None) -> str | None:
    """Returns the last match played before a rating was entered, even if that match was found only afterwards.

    `named` is the position in `ended` of the match that the event names.
    """
    between = ended[bisect_left(ended, True, key=lambda match: match.time < entered) : named]
    return next((match.id for match in between if match.mode == event.mode and entered < match.recorded), event.after)
