"""The playbook and its evidence in a player's words, for the commands and the screen alike."""

from collections.abc import Sequence
from typing import NamedTuple

from msgspec.structs import asdict

from policy.playbook import Playbook
from policy.playbook.beliefs import BeliefCheck
from policy.playbook.book import PARTS
from policy.playbook.graph import Graph
from policy.playbook.lessons import LessonVerdict
from policy.playbook.skills import Skill
from tui.wording import count

_INTENTS = {"level": "upgrading", "search": "refreshing for what it needs", "build": "buying"}
_ABOUT = {
    "skills": "With weight, the advice leans towards the skill in hand and follows the two adapters.",
    "plan": "With weight, the advice leans towards the plan's next skill.",
    "beliefs": "With weight, the advice plays more for the next fight the likelier it is to kill you.",
}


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


def _turns(skill: Skill) -> str:
    return f"{skill.first_turn}-{skill.last_turn}" if skill.last_turn > skill.first_turn else str(skill.first_turn)


def _skill_details(skill: Skill) -> tuple[tuple[str, str], ...]:
    moves = ", ".join(f"{times:g} {kind.replace('_', ' ')}" for kind, times in skill.moves.items() if times)
    placed = f"; the latest games with it placed {skill.place:.2f} on average" if skill.place else ""
    return (
        ("Contract", ", ".join(skill.contract)),
        ("Begins", f"on turn {_turns(skill)}" + (f", with {', '.join(skill.needs)}" if skill.needs else "")),
        ("Plan", f"mostly {_INTENTS[skill.intent]}: {moves}"),
        ("Ends", f"when the contract is met, or after {count(skill.patience, 'turn')}"),
        ("Evidence", f"{skill.uses} uses, {skill.real_uses} of them yours{placed}"),
    )


def skills(book: Playbook) -> Topic:
    items = [
        Item((one.name, _turns(one), str(one.uses), ", ".join(one.contract)), _skill_details(one), asdict(one))
        for one in book.bank.skills
    ]
    return Topic("Skills", ("Skill", "Turns", "Uses", "Contract"), items, "No skill has been discovered yet.")


def plan(book: Playbook, context: Sequence[str]) -> Topic:
    by_id, items = {skill.id: skill for skill in book.bank.skills}, []
    for step, edge in enumerate(Graph(book.edges, book.bank).preplay(context), 1):
        skill, reliability = by_id[edge.target], edge.reliability(context)
        place = 8 - 7 * reliability
        evidence = f"taken in {edge.walks} games, which suggest place {place:.2f} here (near 4.5 while they are few)"
        row = {"step": step, "skill": skill.name, "first_turn": skill.first_turn, "last_turn": skill.last_turn}
        items.append(
            Item(
                (f"{step}. {skill.name}", _turns(skill), str(edge.walks), f"{place:.2f}"),
                (("This step", evidence), *_skill_details(skill)),
                {**row, "walks": edge.walks, "reliability": round(reliability, 3)},
            )
        )
    return Topic("Plan", ("Step", "Turns", "Games", "Place"), items, "There is no plan for such a game yet.")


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


def lessons(book: Playbook, everything: bool = True) -> Topic:
    groups = [("in force", book.lessons)]
    groups += [("on trial", book.pending), ("retired", book.retired), ("refused", book.refused[::-1])] * everything
    items = [_lesson(verdict, status, book) for status, verdicts in groups for verdict in verdicts]
    return Topic("Lessons", ("Id", "Status", "Places", "Lesson"), items, "No lesson is in force.")


def _checked(label: str, check: BeliefCheck | None) -> list[tuple[str, str]]:
    if check is None:
        return []
    board = f"the rival's stats were off by a factor of {2**check.board_error:.2f} ({2**check.plain_board_error:.2f})"
    loss = f"Brier score {check.loss_brier:.3f} ({check.plain_loss_brier:.3f}) for a loss"
    death = f"{check.death_brier:.3f} ({check.plain_death_brier:.3f}) for a death"
    return [(f"On {check.fights} {label} fights (beside a plain guess)", f"{board}; {loss}, and {death}")]


def parts(book: Playbook) -> Topic:
    items = []
    for part in PARTS:
        gain, weighted = book.trials.get(part), part in book.weighted
        checks = {"check": book.beliefs.check, "real_check": book.beliefs.real_check} if part == "beliefs" else {}
        details = (
            ("About", _ABOUT[part]),
            *_checked("simulated", checks.get("check")),
            *_checked("real", checks.get("real_check")),
        )
        cells = (part.capitalize(), "has weight" if weighted else "only explains", str(gain or "not tried"))
        items.append(Item(cells, details, {"part": part, "weighted": weighted, "gain": gain, **checks}))
    return Topic("Parts", ("Part", "In the advice", "Gain on paired games"), items, "")
