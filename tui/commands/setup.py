"""Commands that set this machine up and diagnose its problems."""

from pathlib import Path
from typing import Annotated

import typer

from tui.commands import Commands
from tui.output import AsJson, emit, say, show_checks

service = typer.Typer(help="Choose whether the daemon starts at login.", rich_markup_mode=None)


def setup(
    game: Annotated[
        Path | None, typer.Option(metavar="DIR", help="The folder that holds the game, if it is not found.")
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Make the game write its log, and create the settings file."""
    from daemon import settings_path
    from daemon.setup import set_up
    from ledger import home

    restart = False
    for file, changed, backup in set_up(home(), game):
        restart |= changed and file != settings_path(home())
        kept = f" (the old one is {backup.name})" if backup else ""
        row = {"file": str(file), "changed": changed, "backup": backup and str(backup)}
        emit(as_json, row, f"Wrote {file}{kept}" if changed else f"Kept {file}")
    if not as_json:
        say(
            "Restart Hearthstone, which reads these files only at launch. Then run `tapster`."
            if restart
            else "The game was set up already. Run `tapster`."
        )


def doctor(as_json: AsJson = False) -> None:
    """Check everything that Tapster needs, and say how to fix any problem."""
    from daemon.doctor import examine
    from ledger import home

    show_checks(examine(home()), as_json)


@service.command()
def install(as_json: AsJson = False) -> None:
    """Start the daemon at each login."""
    from daemon import autostart
    from ledger import home

    entry = autostart.install(home())
    emit(as_json, {"entry": entry}, f"The daemon will start at each login, from {entry}. `tapster` starts it now.")


@service.command()
def uninstall(as_json: AsJson = False) -> None:
    """Stop starting the daemon at login."""
    from daemon import autostart

    removed = autostart.uninstall()
    text = "The daemon will no longer start at login." if removed else "The daemon was not set to start at login."
    emit(as_json, {"removed": removed}, text)


COMMANDS: Commands = {"setup": setup, "doctor": doctor, "service": service}
