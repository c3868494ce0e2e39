"""The player's habits in plain words, for the report, the commands and the screen."""

from typing import NamedTuple

from daemon.habits import FEWEST_MATCHES, habits_in_force, last_review, usable_matches
from ledger import Ledger
from policy.playbook.habits import Drill, PricedHabit
from tui.wording import count

REPORTED = 3


class HabitDrill(NamedTuple):
    """A drill, and the habit that it is for."""

    habit: PricedHabit
    drill: Drill

    def title(self) -> str:
        return f"Turn {self.drill.turn} of match {self.drill.match}: {self.habit.habit.sentence()}"

    def briefing(self) -> str:
        return f"Drill: {self.habit.habit.sentence()} What would you do here?"

    def answer(self) -> str:
        return f"Better: {self.drill.better}. In the match: {self.drill.played}."


def drills(habits: tuple[PricedHabit, ...]) -> list[HabitDrill]:
    """All the drills, those of the costliest habit first. `tapster drill` numbers them from 1."""
    return [HabitDrill(habit, drill) for habit in habits for drill in habit.drills]


def price(habit: PricedHabit) -> str:
    cost = habit.price
    return f"{cost.value:.2f} places a match (95% interval {cost.low:.2f} to {cost.high:.2f})"


def evidence(habit: PricedHabit) -> str:
    made, chances = habit.tally()
    return f"{made} of {chances} chances in {len(habit.counts)} matches, priced by {habit.replays} paired replays"


def trend(habit: PricedHabit) -> str:
    if habit.trend == "too early to tell":
        return "too early to tell whether it is fading"
    recent, earlier = habit.tally(slice(-habit.recent_matches, None)), habit.tally(slice(-habit.recent_matches))
    verdict = "not fading yet" if habit.trend == "steady" else habit.trend
    return (
        f"{verdict}: {recent[0]} of {count(recent[1], 'chance')} in your last {habit.recent_matches} matches, "
        f"and {earlier[0]} of {earlier[1]} before"
    )


def overview(ledger: Ledger) -> str:
    """Say what the last review found, or why there is nothing to say."""
    usable, review, habits = usable_matches(ledger), last_review(ledger), habits_in_force(ledger)
    if shortage := usable.shortage():
        return shortage
    if review is None:
        return "No night has looked for habits in your matches yet. `tapster nightly` runs one now."
    if len(review.matches) < FEWEST_MATCHES:
        return usable.shortage(len(review.matches)) or ""
    matches = f"your last {len(review.matches)} matches"
    if habits:
        told = [f"Replays of {matches} show {count(len(habits), 'costly habit')}."]
    else:
        told = [f"No costly habit has been verified in {matches}{' yet' if review.undecided else ''}."]
    if review.cleared:
        told.append(f"{count(review.cleared, 'other difference')} from the advice showed no sure cost.")
    if review.undecided:
        told.append(
            f"The night ended with {count(review.undecided, 'suspected habit')} untested; the next one goes on."
        )
    return " ".join([*told, *(f"No longer seen: {sentence}" for sentence in review.cured)])
