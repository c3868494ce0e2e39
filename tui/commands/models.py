"""Listing the models, and choosing which one advises."""

from pathlib import Path
from typing import Annotated

import typer

from tui.commands import Commands, typed_id
from tui.commands.night import tell_stages
from tui.output import AsJson, emit, emit_json, progress, table

app = typer.Typer(rich_markup_mode=None)


@app.callback(invoke_without_command=True)
def listing(context: typer.Context, as_json: AsJson = False) -> None:
    """List the models and the learner, or pin, roll back or submit one."""
    if context.invoked_subcommand:
        return
    from msgspec.structs import asdict

    from daemon.learner import read_learner
    from daemon.models import folder_of, read_registry
    from ledger import Ledger, home

    with Ledger(home()) as ledger:
        found, learner = read_registry(ledger), read_learner(ledger)
    rows = []
    for one in found.models.values():
        in_use, pinned = one.model == found.in_use, one.model == found.pinned
        if as_json:
            folder = None if one.pruned else str(folder_of(home(), one.model))
            emit_json(asdict(one) | {"in_use": in_use, "pinned": pinned, "folder": folder})
        marks = {"in use": in_use, "pinned": pinned, "pruned": one.pruned}
        status = ", ".join([one.status, *(mark for mark, holds in marks.items() if holds)])
        rows.append([one.model, one.time and f"{one.time.astimezone():%Y-%m-%d}", one.origin, status, one.reason])
    if learner and as_json:
        named = {
            "model": "learner",
            "status": "learning",
            "time": learner.time,
            "origin": "night",
            "reason": learner.reason,
        }
        unused = {"pruned": False, "in_use": False, "pinned": False, "folder": None}
        emit_json(named | unused | {"games": learner.games, "seconds": learner.seconds, "started_from": learner.start})
    elif learner:
        so_far = f"{learner.games:,} games so far, starting from {learner.start}"
        rows.append(["learner", f"{learner.time.astimezone():%Y-%m-%d}", "night", "learning", so_far])
    if not as_json:
        table(["Model", "Made", "By", "Status", "Why"], rows)


@app.command()
def pin(
    model: Annotated[str, typer.Argument(metavar="MODEL", help='An id from `tapster models`, or "shipped".')],
    as_json: AsJson = False,
) -> None:
    """Keep this model in use, whatever the nights find."""
    _pin(typed_id(model), as_json)


@app.command()
def unpin(as_json: AsJson = False) -> None:
    """Use the newest promoted model again."""
    _pin(None, as_json)


def _pin(model: str | None, as_json: bool) -> None:
    from daemon import models
    from ledger import Ledger, home

    with Ledger(home()) as ledger:
        _tell(models.pin(ledger, model), as_json)


@app.command()
def rollback(as_json: AsJson = False) -> None:
    """Take the model in use out of use, and go back to the one before it."""
    from daemon import models
    from ledger import Ledger, home

    with Ledger(home()) as ledger:
        ledger.append(event := models.rollback(models.read_registry(ledger), "player", "the player's choice"))
    _tell(event.to, as_json)


@app.command()
def submit(
    folder: Annotated[Path, typer.Argument(metavar="DIR", help="A model's folder, as `tapster train` leaves one.")],
    minutes: Annotated[
        float, typer.Option(metavar="M", min=0, max=720, help="The nights go on if it is undecided.")
    ] = 5,
    as_json: AsJson = False,
) -> None:
    """Put a model of your own through the gates."""
    from daemon.models import copy_in
    from daemon.night import run_night
    from ledger import Ledger, home

    folder = folder / "model" if (folder / "model").is_dir() else folder
    with Ledger(home()) as ledger, progress("Gates", 60 * minutes) as advance:
        ledger.append(copy_in(ledger, folder, "player"))
        tell_stages(run_night(ledger, minutes, advance, only=["gate"]), as_json)


def _tell(model: str, as_json: bool) -> None:
    emit(
        as_json,
        {"in_use": model},
        f"Model {model} is in use. A match in progress ends with the one that it began with.",
    )


COMMANDS: Commands = {"models": app}
