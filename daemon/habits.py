"""Reads the player's habits from the ledger: the matches that can show them, and what the nights found."""

from collections import Counter
from typing import NamedTuple

import msgspec

from controller.game.seasons import is_recent
from ledger import Ledger, MatchSummary
from ledger.playbook_events import HabitsReviewed, LessonJudged, LessonRefused, LessonRetired, LessonVerified
from policy.playbook.habits import PricedHabit
from sim import TapsterError

__all__ = ["FEWEST_MATCHES", "UsableMatches", "habits_in_force", "last_review", "past_habits", "usable_matches"]

# Habits are looked for in at least, and at most, this many of the latest matches.
FEWEST_MATCHES, _MOST_MATCHES = 5, 30


class UsableMatches(NamedTuple):
    # Oldest first.
    ids: list[str]
    # How many other matches there are, by the reason why they cannot be used.
    left_out: Counter[str]

    def shortage(self, judged: int | None = None) -> str | None:
        """Say that there are too few, if so. `judged` is how many of them a night found a move to judge in."""
        count = len(self.ids) if judged is None else judged
        if count >= FEWEST_MATCHES:
            return None
        reasons = self.left_out + Counter({"with no move that can be judged": len(self.ids) - count})
        others = f" Left out: {', '.join(f'{n} {reason}' for reason, n in reasons.most_common())}." if reasons else ""
        return (
            f"Too few matches to tell a habit from a slip: it takes {FEWEST_MATCHES} finished solo matches of a "
            f"current season, and you have {count or 'none'}.{others}"
        )


def usable_matches(ledger: Ledger) -> UsableMatches:
    """Find the player's latest real solo matches of a season that Tapster plays."""
    matches = ledger.matches(real_only=True)

    def fault(match: MatchSummary) -> str | None:
        if match.mode != "solo":
            return "Duos" if match.mode == "duos" else "of an unknown mode"
        if not is_recent(match.build):
            return "from older seasons, whose cards Tapster cannot replay"
        return "still being played" if match is matches[-1] and not (match.place or match.complete) else None

    faults = {match.id: fault(match) for match in matches}
    usable = [match for match, reason in faults.items() if not reason]
    return UsableMatches(usable[-_MOST_MATCHES:], Counter(filter(None, faults.values())))


def last_review(ledger: Ledger) -> HabitsReviewed | None:
    entries = list(ledger.events(HabitsReviewed.kind()))
    return entries[-1].decode(HabitsReviewed) if entries else None


def retired_by_player(ledger: Ledger) -> set[str]:
    return {event.lesson for event in ledger.read(LessonRetired) if event.by == "player"}


def habits_in_force(ledger: Ledger) -> tuple[PricedHabit, ...]:
    """The verified habits that the player has not retired, the costliest first."""
    review, retired = last_review(ledger), retired_by_player(ledger)
    try:
        habits = msgspec.convert(review.habits if review else (), tuple[PricedHabit, ...])
    except msgspec.ValidationError as error:
        raise TapsterError(
            f"The habits in the ledger cannot be read; a newer Tapster may have written them: {error}"
        ) from None
    return tuple(one for one in habits if one.habit.id not in retired)


def past_habits(ledger: Ledger) -> list[tuple[str, LessonJudged]]:
    """The habits that are not in force, each as "retired" or "refused" with its last verdict."""
    in_force = {one.habit.id for one in habits_in_force(ledger)}
    verdicts: list[tuple[str, LessonJudged]] = [("refused", event) for event in ledger.read(LessonRefused)]
    verdicts += [("retired", event) for event in ledger.read(LessonVerified)]
    latest = {event.lesson: (status, event) for status, event in verdicts if "mistake" in event.rule}
    return [verdict for habit, verdict in reversed(latest.items()) if habit not in in_force]
