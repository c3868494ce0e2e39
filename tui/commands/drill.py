"""Practising the positions in which a habit showed."""

import sys
from typing import Annotated

import typer

from tui.commands import Commands


def drill(number: Annotated[int, typer.Argument(min=1, help="As the morning report numbers them.")] = 1) -> None:
    """Open Practice at a position in which one of your habits showed."""
    from daemon.habits import habits_in_force
    from daemon.practice import drill_position
    from ledger import Ledger, home
    from sim import TapsterError
    from tui.habits import drills, overview
    from tui.screen import TapsterApp
    from tui.screen.pages.practice import PracticePage

    with Ledger(home()) as ledger:
        if not (found := drills(habits_in_force(ledger))):
            raise TapsterError(f"There is nothing to drill. {overview(ledger)}")
        if number > len(found):
            raise TapsterError(f"There is no drill {number}; they are numbered from 1 to {len(found)}")
    position = drill_position(home(), found[number - 1].drill)
    if not (sys.stdin.isatty() and sys.stdout.isatty()):
        raise TapsterError("A drill needs a terminal.")
    TapsterApp(home(), lambda backend: PracticePage(backend, position, found[number - 1])).run()


COMMANDS: Commands = {"drill": drill}
