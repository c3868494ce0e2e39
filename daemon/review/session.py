"""A session: matches played one after another, and what they show together."""

from collections.abc import Iterator, Sequence
from datetime import datetime, timedelta

from msgspec import Struct

from daemon.review.decisions import recorded_game
from daemon.review.findings import Luck, MoveQuality, Review
from daemon.review.reviewer import Reviewer
from ledger import Ledger, MatchSummary
from ledger.ratings import ratings
from sim import TapsterError

# From one match's start to the next one's.
_LONGEST_GAP = timedelta(hours=2)


class Recap(Struct, frozen=True, kw_only=True):
    began: datetime
    reviews: tuple[Review, ...]
    skill: MoveQuality
    luck: Luck
    # From the last rating entered before the session to the last one entered in it.
    rating_change: int | None


def session_of(ledger: Ledger, match: str | None = None) -> list[MatchSummary]:
    """The session that has this match, or else the newest real one. Solo, Duos and simulated matches stay apart."""
    known = ledger.matches()
    if not known:
        raise TapsterError("No match is recorded yet. Play with `tapster` running, or try `tapster demo`.")
    own = ledger.match(match) if match else max(reversed(known), key=lambda one: not one.simulated)
    sessions: list[list[MatchSummary]] = []
    for one in (one for one in known if (one.mode, one.simulated) == (own.mode, own.simulated)):
        if not sessions or one.time - sessions[-1][-1].time > _LONGEST_GAP:
            sessions.append([])
        sessions[-1].append(one)
    return next(session for session in sessions if any(one.id == own.id for one in session))


def _rating_change(ledger: Ledger, session: Sequence[MatchSummary]) -> int | None:
    entered, ids = ratings(ledger, session[0].mode), {match.id for match in session}
    during = [index for index, rating in enumerate(entered) if rating.after in ids]
    return entered[during[-1]].rating - entered[during[0] - 1].rating if during and during[0] else None


def recap_stages(ledger: Ledger, match: str | None = None, locale: str = "enUS") -> Iterator[tuple[float, Recap]]:
    """The recap of `session_of` as it grows, each time with the share of the work done. The last is whole."""
    session, reviewer, reviews = session_of(ledger, match), Reviewer(ledger.home), list[Review]()
    change = _rating_change(ledger, session)
    for number, one in enumerate(session):
        for done, review in reviewer.stages(recorded_game(ledger, one.id, locale)):
            reviews[number:] = [review]
            skill, luck = (
                MoveQuality.total([own.skill for own in reviews]),
                Luck.of(row for own in reviews for row in own.turns),
            )
            recap = Recap(began=session[0].time, reviews=tuple(reviews), skill=skill, luck=luck, rating_change=change)
            yield (number + done) / len(session), recap
