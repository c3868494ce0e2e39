"""Reading the playbook, and retiring a lesson."""

from typing import TYPE_CHECKING, Annotated

import typer

from tui.commands import Commands
from tui.output import AsJson, emit, emit_json, say, table

if TYPE_CHECKING:
    from policy.playbook import Playbook
    from policy.playbook.builds import Builds
    from sim import Rules
    from tui.playbook import Topic

Evidence = Annotated[bool, typer.Option("--evidence", help="Tell each in full.")]
Types = Annotated[str, typer.Option(metavar="LIST", help="The lobby's minion types, such as beast,mech.")]
lessons = typer.Typer(rich_markup_mode=None)


def skills(evidence: Evidence = False, as_json: AsJson = False) -> None:
    """List the skills that the playbook has discovered: the season's builds, each with its contract."""
    from tui import playbook

    _tell(playbook.skills(*_builds()), evidence, as_json)


def builds(types: Types = "", evidence: Evidence = False, as_json: AsJson = False) -> None:
    """List the season's builds, or those of some minion types."""
    from tui.builds import listing

    (mined, rules), asked = _builds(), _read_types(types)
    tribes = [tribe for tribe in rules.types if tribe in asked or not asked]
    _tell(listing(mined, rules, tribes), evidence, as_json)


def _read_types(typed: str) -> list[str]:
    import re

    from policy.playbook.readings import TRIBES
    from sim import TapsterError

    types = [word.removesuffix("s") for word in re.findall(r"[^\s,;/]+", typed.lower())]
    if unknown := [word for word in types if word not in TRIBES]:
        raise TapsterError(f"{unknown[0]!r} is not a minion type; they are {', '.join(TRIBES)}")
    return types


def plan(
    hero: Annotated[str | None, typer.Option(metavar="NAME", help="A hero's name or id.")] = None,
    types: Types = "",
    evidence: Evidence = False,
    as_json: AsJson = False,
) -> None:
    """The game plan for a hero and a lobby."""
    from sim import Side
    from sim.names import find_card
    from sim.rules.pool import HERO
    from tui import playbook

    (mined, rules), asked = _builds(), _read_types(types)
    tribes = [tribe for tribe in rules.types if tribe in asked or not asked]
    side = Side(board=(), hero=find_card(rules.catalog, hero, [HERO]) if hero else None)
    _tell(playbook.plan(mined and mined.of_types(tribes), rules, side, 1, ()), evidence, as_json)


@lessons.callback(invoke_without_command=True)
def listing(
    context: typer.Context,
    everything: Annotated[bool, typer.Option("--all", help="Also those that were retired or refused.")] = False,
    as_json: AsJson = False,
) -> None:
    """List your costly habits with their evidence, or retire one."""
    if not context.invoked_subcommand:
        from ledger import home
        from tui import playbook

        _tell(playbook.lessons(home(), everything), True, as_json, cells=3)


@lessons.command()
def retire(lesson: Annotated[str, typer.Argument(metavar="ID")], as_json: AsJson = False) -> None:
    """Stop reporting a habit and warning of it, for good."""
    from daemon.playbooks import retire_lesson
    from ledger import Ledger, home

    with Ledger(home()) as ledger:
        retired = retire_lesson(ledger, lesson)
    emit(as_json, {"id": retired.lesson, "sentence": retired.sentence}, f"Retired: {retired.sentence}")


def parts(as_json: AsJson = False) -> None:
    """Show which parts of the playbook are switched on, and their measured effects."""
    from daemon.playbooks import adapters_in_use
    from ledger import home
    from tui import playbook

    book = _book()
    _tell(playbook.parts(book, _builds()[0], adapters_in_use(home(), book)), True, as_json, cells=3)


def _builds() -> "tuple[Builds | None, Rules]":
    from ledger import home
    from policy.playbook.builds import builds_for
    from sim import rules_at

    rules = rules_at(home())
    return builds_for(_book().builds, rules), rules


def _book() -> "Playbook":
    from daemon.playbooks import playbook_in_use
    from ledger import home

    return playbook_in_use(home())


def _tell(topic: "Topic", in_full: bool, as_json: bool, cells: int = 1) -> None:
    if as_json:
        for item in topic.items:
            emit_json(item.row)
    elif not topic.items:
        say(topic.otherwise)
    elif in_full:
        for item in topic.items:
            say("\n    ".join(["  ".join(item.cells[:cells]), *(f"{name}: {words}" for name, words in item.details)]))
    else:
        table(topic.headings, (item.cells for item in topic.items))


COMMANDS: Commands = {"builds": builds, "skills": skills, "plan": plan, "lessons": lessons, "playbook": parts}
