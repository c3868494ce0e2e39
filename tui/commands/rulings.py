"""Commands that list, make and reverse rulings."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from tui.commands import Commands
from tui.output import AsJson, emit, progress, say

if TYPE_CHECKING:
    from daemon.rulings import Ruling
    from ledger import Ledger

app = typer.Typer(rich_markup_mode=None)


@app.callback(invoke_without_command=True)
def listing(context: typer.Context, as_json: AsJson = False) -> None:
    """List the rulings on the simulator's rules, or make or reverse one."""
    if context.invoked_subcommand:
        return
    from daemon.rulings import rulings
    from ledger import Ledger, home

    with Ledger(home()) as ledger:
        book = rulings(ledger)
    for ruling in book:
        _print(ruling, as_json)
    if not book and not as_json:
        say("No rulings.")


@app.command()
def make(
    line: Annotated[
        str | None, typer.Argument(metavar="[TOML]", help="A line of a patch file, such as cards.BG25_001.attack=3.")
    ] = None,
    file: Annotated[Path | None, typer.Option(metavar="PATH", help="Read the ruling from this file.")] = None,
    why: Annotated[str, typer.Option(metavar="TEXT", help="Your evidence.")] = "the player's word",
    as_json: AsJson = False,
) -> None:
    """Make a ruling of your own. The night does not overrule it."""
    from daemon.rulings import Proposal, make_rulings
    from ledger import Ledger, home
    from sim import TapsterError, catalog
    from sim.documents import read_text
    from sim.rules.patch_file import parse_patch_file

    if (line is None) == (file is None):
        raise TapsterError("Give either a line such as settings.avenge_before_reborn=false, or --file")
    text = read_text(file) if file else line or ""
    subjects = parse_patch_file(text, str(file or "the ruling"), catalog()).subjects()
    if not subjects:
        raise TapsterError("That ruling changes nothing")
    with Ledger(home()) as ledger:
        proposal = Proposal(subject=", ".join(sorted(subjects)), overlay=text, evidence=why)
        (made,) = make_rulings(ledger, "player", proposal)
        _print_numbered(ledger, [made.ruling], as_json)


@app.command()
def reverse(number: Annotated[int, typer.Argument(metavar="NUMBER")], as_json: AsJson = False) -> None:
    """Take a ruling back. The night does not make it again for the same build."""
    from daemon.rulings import reverse_ruling
    from ledger import Ledger, home

    with Ledger(home()) as ledger:
        reverse_ruling(ledger, number)
        _print_numbered(ledger, [number], as_json)


@app.command()
def decide(as_json: AsJson = False) -> None:
    """Make the rulings that your real matches support, without waiting for the night."""
    from daemon.rulings import decide_rulings
    from ledger import Ledger, home

    with Ledger(home()) as ledger:
        with progress("Checking your matches", None):
            made = decide_rulings(ledger)
        _print_numbered(ledger, [ruling.ruling for ruling in made], as_json)
    if not made and not as_json:
        say("The real matches decide nothing new.")


def _print_numbered(ledger: "Ledger", numbers: list[int], as_json: bool) -> None:
    from daemon.rulings import rulings

    for ruling in rulings(ledger):
        if ruling.made.ruling in numbers:
            _print(ruling, as_json)


def _print(ruling: "Ruling", as_json: bool) -> None:
    from textwrap import indent

    from msgspec.structs import asdict

    made = ruling.made
    heading = (
        f"{made.ruling}. {ruling.status}; by the {made.by} on {ruling.time.astimezone():%Y-%m-%d}: {made.evidence}"
    )
    row = {**asdict(made), "time": ruling.time, "status": ruling.status}
    emit(as_json, row, f"{heading}\n{indent(made.overlay.strip(), '    ')}")


COMMANDS: Commands = {"rulings": app}
