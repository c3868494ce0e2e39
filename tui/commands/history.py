"""Commands that record the player's rating and export their history."""

from enum import StrEnum, auto
from pathlib import Path
from typing import Annotated

import typer

from tui.commands import Commands, typed_id
from tui.output import AsJson, emit, emit_json, progress, say, table

_FOLDER = Path("tapster-export")


class Format(StrEnum):
    CSV = auto()
    JSON = auto()


def rating(
    typed: Annotated[str | None, typer.Argument(metavar="[N]", help="Your rating now, as the game shows it.")] = None,
    duos: Annotated[bool, typer.Option("--duos", help="Use your Duos rating.")] = False,
    as_json: AsJson = False,
) -> None:
    """Record your rating, which the game does not log. With no number, list your ratings."""
    from ledger import Ledger, home
    from ledger.match_events import Mode
    from ledger.ratings import enter_rating, ratings
    from tui.wording import read_rating

    mode: Mode = "duos" if duos else "solo"
    with Ledger(home()) as ledger:
        if typed is not None:
            enter_rating(ledger, read_rating(typed), mode)
        known = ratings(ledger, mode)
    if typed is not None:
        change = f" ({known[-1].rating - known[-2].rating:+})" if len(known) > 1 else ""
        emit(as_json, known[-1], f"Your {mode} rating is {known[-1].rating}{change}.")
    elif as_json:
        for one in known:
            emit_json(one)
    elif known:
        rows = ((f"{one.time.astimezone():%Y-%m-%d %H:%M}", one.rating, one.after) for one in known)
        table(("Entered", "Rating", "After match"), rows)
    else:
        say(f"No {mode} rating yet. Record one with `tapster rating 6400{' --duos' if duos else ''}`.")


def export_history(
    folder: Annotated[
        Path, typer.Argument(metavar="[DIR]", help="Where to write. The folder is created if needed.")
    ] = _FOLDER,
    only: Annotated[Format | None, typer.Option("--format", case_sensitive=False, help="Default: both.")] = None,
    anonymous: Annotated[
        bool, typer.Option("--anonymous", help="Write one match's log for a bug report, with no name or account id.")
    ] = False,
    match: Annotated[
        str | None, typer.Option(metavar="ID", help="The match for --anonymous. Default: the newest.")
    ] = None,
    force: Annotated[bool, typer.Option("--force", help="Replace the files of an earlier export.")] = False,
    as_json: AsJson = False,
) -> None:
    """Write your matches, fights and ratings as CSV and JSON, or one match for a bug report."""
    from ledger import Ledger, home
    from sim import TapsterError
    from tui.export import FORMATS, export, export_anonymous
    from tui.wording import count

    if anonymous and only:
        raise TapsterError("--format cannot be used with --anonymous")
    if match and not anonymous:
        raise TapsterError("--match can only be used with --anonymous")
    if anonymous:
        with Ledger(home()) as ledger, progress("Exporting", None):
            if match is None and ledger.logs(typed_id(str(folder))):
                folder, match = _FOLDER, str(folder)
            paths = export_anonymous(ledger, folder, match and typed_id(match), force)
        for path in paths:
            emit(as_json, {"file": str(path)}, f"{path}: no name or account id is in it")
        return
    with Ledger(home()) as ledger, progress("Exporting", None):
        written = export(ledger, folder, [only] if only else FORMATS, force)
    for path, rows in written.items():
        emit(as_json, {"file": str(path), "rows": rows}, f"{path}: {count(rows, 'row')}")


COMMANDS: Commands = {"rating": rating, "export": export_history}
