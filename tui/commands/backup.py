"""Commands that back up, restore and verify the home."""

from datetime import datetime
from pathlib import Path
from typing import Annotated

import typer

from tui.commands import Commands
from tui.output import AsJson, emit, progress, show_checks


def backup(
    path: Annotated[
        Path, typer.Argument(metavar="[PATH]", help="A new .zip file, or a folder to make one in.")
    ] = Path(),
    as_json: AsJson = False,
) -> None:
    """Copy your ledger, raw logs, models and settings to one file."""
    from daemon.backups import back_up
    from ledger import home
    from tui.wording import count

    if path.is_dir() or not path.suffix:
        path /= f"tapster-{datetime.now():%Y-%m-%d-%H%M%S}.zip"
    with progress("Backing up", 1) as advance:
        made = back_up(home(), path, advance)
    lines = [f"{made.file}: {count(made.matches, 'match', 'matches')}, {count(made.events, 'event')}"]
    emit(as_json, made, "\n".join(lines + [f"Left out, since it is damaged: {file}" for file in made.left_out]))


def restore_backup(
    path: Annotated[Path, typer.Argument(metavar="FILE", help="A file that `tapster backup` wrote.")],
    force: Annotated[bool, typer.Option("--force", help="Move the present ledger aside to make room.")] = False,
    as_json: AsJson = False,
) -> None:
    """Restore a backup."""
    from daemon.backups import restore
    from ledger import home
    from tui.wording import count

    with progress("Restoring", 1) as advance:
        done = restore(home(), path, force, advance)
    text = f"Restored {count(done.matches, 'match', 'matches')}."
    if done.replaced:
        text += f" Your earlier data is in {done.replaced}. `tapster verify` finds any matches played since the backup."
    emit(as_json, done, text)


def verify_home(as_json: AsJson = False) -> None:
    """Check that the ledger, its raw logs and its models are intact."""
    from daemon.verify import verify
    from ledger import home

    with progress("Verifying", None):
        show_checks(verify(home()), as_json)


COMMANDS: Commands = {"backup": backup, "restore": restore_backup, "verify": verify_home}
