"""Commands that open the screen, and run or stop the daemon."""

import subprocess
import sys
from pathlib import Path
from typing import Annotated

import typer

from tui.commands import Commands
from tui.output import AsJson, emit, progress, say


def _ask_once_about_fetching() -> None:
    """The question comes when it first matters: the game has become newer than the card data."""
    from daemon import load_settings
    from daemon.card_updates import consent, is_behind, newest_client, record_consent
    from ledger import Ledger, home
    from tui.commands.cards import ask_about_fetching

    with Ledger(home()) as ledger:
        if consent(ledger) is None and is_behind(home(), newest_client(ledger)):
            record_consent(ledger, bool(ask_about_fetching(load_settings(home()).card_server)))


def screen() -> None:
    """Start the daemon if needed, and show the game."""
    import daemon
    from ledger import home
    from sim import TapsterError, catalog
    from tui.screen import TapsterApp

    if not (sys.stdin.isatty() and sys.stdout.isatty()):
        raise TapsterError("The screen needs a terminal; `tapster daemon` and `tapster demo` need none.")
    daemon.load_settings(home())
    catalog()  # the first reading is slow and says so, which must not happen under the screen
    _ask_once_about_fetching()
    with progress("Reaching the daemon", None):
        daemon.ensure_running(home())
    app = TapsterApp(home())
    app.run()
    if app.needs_restart:
        raise typer.Exit(subprocess.call([sys.executable, "-P", "-m", "tui"]))
    if app.state is not None:
        say("The daemon goes on recording your matches. `tapster stop` ends it.")
    raise typer.Exit(app.return_code or 0)


def run_daemon(
    logs: Annotated[Path | None, typer.Option(metavar="DIR", help="The game's Logs folder.")] = None,
    as_json: AsJson = False,
) -> None:
    """Run the daemon in the foreground."""
    from daemon.service import serve
    from ledger import home

    serve(home(), logs)


def stop(as_json: AsJson = False) -> None:
    """Stop the daemon."""
    import daemon
    from ledger import home

    try:
        daemon.stop(home())
    except daemon.NotRunning:
        emit(as_json, {"stopped": False}, "The daemon was not running.")
    else:
        emit(as_json, {"stopped": True}, "The daemon has stopped.")


COMMANDS: Commands = {"daemon": run_daemon, "stop": stop}
