"""Running the research loop, steering it, and reading its memory."""

import math
from typing import Annotated, Literal

import typer

from tui.commands import Commands
from tui.commands.agent import Cores
from tui.output import AsJson, emit, progress, say

app = typer.Typer(rich_markup_mode=None)


@app.callback(invoke_without_command=True)
def research(
    context: typer.Context,
    hours: Annotated[float, typer.Option(metavar="H", min=0, max=240, help="The time to spend.")] = 1,
    threads: Cores = None,
    as_json: AsJson = False,
) -> None:
    """Run experiments on the agent and the simulator. It can be stopped, and goes on next time."""
    if context.invoked_subcommand:
        return
    from daemon import load_settings
    from daemon.locks import sole_night
    from daemon.research import ResearchContext, open_questions, run_research
    from ledger import Ledger, home
    from ledger.research import ResearchMemory
    from policy.llm import llm_client_for
    from tui.report.rendering import printable

    if not hours or math.isnan(hours):
        raise typer.BadParameter("it must be above 0", param_hint="--hours")
    teacher = llm_client_for(load_settings(home()).teacher)
    with Ledger(home()) as ledger, sole_night(ledger.home), progress("Research", 3600 * hours) as advance:
        for one in run_research(ResearchContext(ledger, 3600 * hours, teacher, threads, advance)):
            emit(as_json, one, printable(f"{one.iteration}. {one.step} ({one.sender}): {one.note}"))
        memory = ResearchMemory(ledger)
        if not as_json:
            counts = f"Findings that stand: {len(memory.that_stand())}. Open questions: {len(open_questions(memory))}."
            say(f"{counts} See `tapster findings` and `tapster findings questions`.")


@app.command()
def goal(
    aim: Annotated[
        Literal["balanced", "strength", "fidelity"] | None,
        typer.Argument(metavar="[balanced|strength|fidelity]", case_sensitive=False),
    ] = None,
    note: Annotated[str | None, typer.Option(metavar="TEXT", help="Your own words, for a teacher.")] = None,
    as_json: AsJson = False,
) -> None:
    """Show the goal, or set it: a stronger agent, a truer simulator, or both."""
    from ledger import Ledger, home
    from ledger.research import ResearchMemory
    from ledger.research_events import GoalSet
    from tui.report.rendering import printable

    with Ledger(home()) as ledger:
        now = ResearchMemory(ledger).goal
        if aim or note is not None:
            ledger.append(now := GoalSet(aim=aim or now.aim, note=now.note if note is None else note))
    emit(as_json, {"aim": now.aim, "note": now.note}, printable(f"The goal is {now.aim}. {now.note}".strip()))


@app.command()
def answer(
    number: Annotated[int, typer.Argument(metavar="NUMBER")],
    choice: Annotated[str, typer.Argument(metavar="ANSWER")],
    as_json: AsJson = False,
) -> None:
    """Answer an open rule question. The answer becomes your ruling."""
    from daemon import research
    from ledger import Ledger, home

    with Ledger(home()) as ledger:
        made = research.answer(ledger, number, choice)
    emit(as_json, {"ruling": made.ruling, "overlay": made.overlay}, f"Ruling {made.ruling}: {made.overlay}")


def findings(
    part: Annotated[
        Literal["findings", "experiments", "lessons", "questions", "hand-offs"],
        typer.Argument(metavar="[experiments|lessons|questions|hand-offs]", case_sensitive=False),
    ] = "findings",
    as_json: AsJson = False,
) -> None:
    """What research has found, or another part of its memory."""
    from ledger import Ledger, home
    from ledger.research import ResearchMemory
    from tui.report.rendering import printable
    from tui.research_memory import PARTS

    with Ledger(home()) as ledger:
        rows = list(PARTS[part](ResearchMemory(ledger)))
    for row in rows:
        emit(as_json, row.fields, printable("\n    ".join([f"{row.number}. [{row.status}] {row.text}", *row.details])))
    if not as_json and not rows:
        say(f"No {part} yet; `tapster research` runs the loop.")
    elif not as_json and part == "questions":
        say("`tapster research answer NUMBER ANSWER` answers one.")


COMMANDS: Commands = {"research": app, "findings": findings}
