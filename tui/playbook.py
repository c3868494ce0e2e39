"""The playbook and its evidence in a player's words, for the commands and the screen alike."""

from collections import Counter
from collections.abc import Collection
from pathlib import Path
from typing import NamedTuple

from msgspec import convert
from msgspec.structs import asdict

from daemon.habits import UsableMatches, past_habits
from daemon.playbooks import playbook_in_use
from ledger import Ledger
from ledger.database import FILE
from ledger.interval import Interval
from ledger.playbook_events import LessonJudged
from policy.evaluation.sequential import Tally
from policy.playbook import Playbook
from policy.playbook.builds import Builds
from policy.playbook.builds.model import NAMING_TURN
from policy.playbook.builds.plan import plan_from
from policy.playbook.habits import Habit, PricedHabit
from policy.playbook.lessons import LessonVerdict
from policy.playbook.lora.weights import Adapters
from policy.playbook.skills import Skill, skill_of
from sim import Rules, Side
from sim.view import Tribe
from tui import habits
from tui.wording import percent

_NO_BUILDS = "No builds have been mined for this season yet. The next night does it."


class Item(NamedTuple):
    cells: tuple[str, ...]
    details: tuple[tuple[str, str], ...]
    # For `--json`.
    row: dict[str, object]


class Topic(NamedTuple):
    name: str
    headings: tuple[str, ...]
    items: list[Item]
    # Stands in for an empty list.
    otherwise: str


def _skill_details(skill: Skill) -> tuple[tuple[str, str], ...]:
    return (
        ("Contract", ", ".join(skill.contract)),
        ("Commit", f"when you have {skill.needs[0]}, usually by turn {skill.last_turn}"),
        ("Evidence", f"{skill.uses} simulated players ended with it, in a mean place of {skill.place:.2f}"),
    )


def skills(builds: Builds | None, rules: Rules) -> Topic:
    """Lists the builds as COS-PLAY's skills, each with its contract."""
    found = [skill_of(build, builds, rules) for build in builds.builds] if builds else []
    items = [
        Item((one.name, str(one.uses), ", ".join(one.contract)), _skill_details(one), asdict(one)) for one in found
    ]
    return Topic("Skills", ("Skill", "Uses", "Contract"), items, _NO_BUILDS)


def plan(builds: Builds | None, rules: Rules, side: Side, turn: int, tribes: Collection[Tribe]) -> Topic:
    """Lists the build that this seat is heading for, and then those that it may turn into."""
    headings, items = ("Step", "Chance", "Place"), []
    if builds is None:
        return Topic("Plan", headings, [], _NO_BUILDS)
    for step, (build, chance) in enumerate(plan_from(builds, side, turn, tribes, rules), 1):
        skill, verb = skill_of(build, builds, rules), "Head for" if step == 1 else "Or change to"
        who = "players in this position end with it" if step == 1 else "the players who head for step 1 change to it"
        row = {"step": step, "skill": skill.name, "first_turn": skill.first_turn, "last_turn": skill.last_turn}
        row |= {"walks": build.seats, "reliability": round((8 - build.place) / 7, 3), "chance": round(chance, 3)}
        cells = (f"{step}. {verb} {skill.name}", percent(chance), f"{build.place:.2f}")
        items.append(Item(cells, (("This step", f"{percent(chance)} of {who}"), *_skill_details(skill)), row))
    return Topic("Plan", headings, items, "There is no plan for such a game yet.")


def _lesson(verdict: LessonVerdict, status: str, book: Playbook) -> Item:
    lesson, gain = verdict.lesson, verdict.fresh if verdict.fresh.games else verdict.same
    sentence = lesson.sentence(book.bank)
    cost = f" It costs about {gain.places:.1f} places." if verdict.passed else ""
    details = (
        *([("Your habit", f"{verdict.habit}{cost}")] if verdict.habit else []),
        ("Lesson", sentence),
        ("On the deals that suggested it", str(verdict.same)),
        ("On fresh deals", str(verdict.fresh) if verdict.fresh.games else "not tried"),
        ("From", verdict.source + (", so it is for you, and does not change the advice" if verdict.habit else "")),
    )
    row = {
        "id": lesson.id,
        "status": status,
        "sentence": sentence,
        "habit": verdict.habit,
        "source": verdict.source,
        **asdict(lesson),
        "same": verdict.same,
        "fresh": verdict.fresh if verdict.fresh.games else None,
    }
    return Item((lesson.id, status, f"{gain.places:+.2f}", verdict.habit or sentence), details, row)


def _habit(one: PricedHabit) -> Item:
    drills = (("Drill", f"turn {drill.turn} of match {drill.match}. Better: {drill.better}.") for drill in one.drills)
    details = (
        ("Your habit", one.habit.sentence()),
        ("Price", habits.price(one)),
        ("Seen", habits.evidence(one)),
        ("Trend", habits.trend(one)),
        *drills,
    )
    row = _habit_row(one.habit, "in force", one.source, one.price, one.replays)
    row |= {"trend": one.trend, "counts": one.counts, "drills": one.drills}
    return Item((one.habit.id, "in force", f"{one.price.value:+.2f}", one.habit.sentence()), details, row)


def _past_habit(status: str, event: LessonJudged) -> Item:
    price = event.fresh or event.same
    row = _habit_row(convert(event.rule, Habit), status, event.source, price, event.fresh_games)
    details = ("Suspected", event.sentence), ("Price", f"{price:.2f} places a match, by {event.fresh_games} replays")
    return Item((event.lesson, status, f"{price.value:+.2f}", event.sentence), details, row)


def _habit_row(habit: Habit, status: str, source: str, price: Interval, replays: int) -> dict[str, object]:
    """It has all the keys of a lesson of release 1, where `strength` is positive for "do more of it"."""
    gain = Tally(replays, price.value, price.low, price.high)
    return {
        "id": habit.id,
        "status": status,
        "sentence": habit.sentence(),
        "habit": habit.sentence(),
        "source": source,
        **asdict(habit),
        "favour": habit.mistake.move,
        "strength": 1 if habit.mistake.way == "skip" else -1,
        "same": gain,
        "fresh": gain,
    }


def lessons(home: Path, everything: bool = True) -> Topic:
    """Lists the player's habits, the costliest first, and then the lessons that release 1 stored."""
    book, past, overview = playbook_in_use(home), [], UsableMatches([], Counter()).shortage()
    if (home / FILE).exists():
        with Ledger(home) as ledger:
            past, overview = past_habits(ledger) * everything, habits.overview(ledger)
    groups = [("in force", book.lessons)]
    groups += [("on trial", book.pending), ("retired", book.retired), ("refused", book.refused[::-1])] * everything
    items = [*map(_habit, book.habits), *(_past_habit(*one) for one in past)]
    items += [_lesson(verdict, status, book) for status, verdicts in groups for verdict in verdicts]
    return Topic("Lessons", ("Id", "Status", "Places", "Lesson"), items, overview or "")


def _part(part: str, state: str, effect: str, about: str, **row: object) -> Item:
    row = {"part": part, "weighted": state == "on", "gain": None, **row}
    return Item((part.capitalize(), state, effect), (("About", about),), row)


def parts(book: Playbook, builds: Builds | None, adapters: Adapters | None) -> Topic:
    """Says whether each part is switched on, and what it was measured to do. `adapters` are the advising model's."""
    gain, right = adapters.trial if adapters and adapters.trial.games else None, builds and builds.accuracy
    judged = "" if adapters and adapters.passed is not None else "not yet judged"
    items = [
        _part(
            "skills",
            "on" if adapters and adapters.passed else "off",
            ": ".join(filter(None, [judged, str(gain or "")])),
            "Two adapters of the policy network pick a build and play for it. The gain is the policy's own.",
            gain=gain,
        ),
        _part(
            "plan",
            "shown",
            f"right for {percent(right.first)}, against {percent(right.commonest)}" if right else "not yet judged",
            f"How often the build named on turn {NAMING_TURN} is the final one, against naming the commonest.",
            accuracy=right,
        ),
        _part(
            "beliefs",
            "on",
            "see docs/papers.md",
            "The forecast and the board's order use the board that your opponent likely has now.",
            check=book.beliefs.check,
            real_check=book.beliefs.real_check,
        ),
    ]
    return Topic("Parts", ("Part", "In the advice", "Measured effect"), items, "")
