"""The `tapster` command. It registers the subcommands, and turns failures into one-line messages."""

import atexit
import gc
import io
import sys
from importlib import import_module
from pathlib import Path
from pkgutil import iter_modules
from typing import NoReturn

import typer

from tui import commands
from tui.commands import service
from tui.output import warn

app = typer.Typer(add_completion=False, pretty_exceptions_enable=False, rich_markup_mode=None)
# These commands repair or stop things, so they must work even with broken settings.
_REPAIR_COMMANDS = ("doctor", "setup", "service", "stop", "suggest", "execute", "backup", "restore")
_INTERRUPTED = 130


@app.callback(invoke_without_command=True)
def _begin(context: typer.Context) -> None:
    """A Hearthstone Battlegrounds coach. With no command: start the daemon if needed, and show the game."""
    if "--help" in sys.argv:
        return
    from controller.elevation import own_as_user
    from ledger import home
    from sim import TapsterError
    from sim.card_settings import follow_card_settings

    own_as_user()
    try:
        follow_card_settings(home())
    except TapsterError:
        if context.invoked_subcommand not in _REPAIR_COMMANDS:
            raise
    if context.invoked_subcommand not in _REPAIR_COMMANDS:
        _repair_rulings(home())
    if not context.invoked_subcommand:
        service.screen()


def _repair_rulings(home: Path) -> None:
    """Rewrites the file of rulings from the ledger if it is damaged."""
    from sim import TapsterError
    from sim.rules.ruleset import read_rulings

    try:
        read_rulings(home)
    except TapsterError:
        from daemon.rulings import write_rulings
        from ledger import Ledger

        with Ledger(home) as ledger:
            write_rulings(ledger)


for subject in iter_modules(commands.__path__):
    for name, command in import_module(f"tui.commands.{subject.name}").COMMANDS.items():
        if isinstance(command, typer.Typer):
            app.add_typer(command, name=name)
        else:
            app.command(name)(command)


def main() -> None:
    # Loading the cards makes a million lasting objects, which the collector would scan again and again, and at exit.
    gc.set_threshold(200_000)
    atexit.register(gc.freeze)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # Windows gives a file or a pipe its code page, which has no Chinese or Russian letters.
            stream.reconfigure(encoding=stream.encoding if stream.isatty() else "utf-8", errors="replace")
    try:
        sys.exit(app(prog_name="tapster", standalone_mode=False))
    except typer.TyperException as error:
        _fail(error.format_message(), error.exit_code)
    except OSError as error:
        _fail(f"{error.filename}: {error.strerror}" if error.filename else str(error), 1)
    except ImportError as error:
        # A library that Ctrl-C stops while it loads reports that as its own failure.
        if _was_interrupted(error):
            sys.exit(_INTERRUPTED)
        _fail(f"A library does not load: {error}. `tapster doctor` says how to fix it.", 1)
    except UnicodeEncodeError as error:
        _fail(f"{error.object[:200]!a} is not UTF-8 text; if it is a file's name, rename the file.", 1)
    except Exception as error:
        if _was_interrupted(error):
            sys.exit(_INTERRUPTED)
        from sim import TapsterError

        if not isinstance(error, TapsterError):
            raise
        _fail(str(error), 1)


def _was_interrupted(error: BaseException | None) -> bool:
    return error is not None and (isinstance(error, KeyboardInterrupt) or _was_interrupted(error.__context__))


def _fail(cause: str, status: int) -> NoReturn:
    warn(cause)
    sys.exit(status)
