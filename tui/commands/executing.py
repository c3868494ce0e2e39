"""Commands that turn executing on and off, and show where it would click."""

import sys
from contextlib import suppress
from pathlib import Path
from typing import Annotated, Literal

import typer

from tui.commands import Commands
from tui.output import AsJson, counted, emit, progress

WARNING = (
    "Blizzard's terms forbid automated input, and accounts are banned for it. With executing on, Tapster moves your "
    "mouse in the game, and does nothing to hide that. You may lose your account. It has not been tried on a real "
    "client, so it may also click the wrong thing."
)
_ACCEPTANCE = "I accept"
_MODES = {
    "off": "Executing is off: Tapster only suggests.",
    "dry": "Dry run: {0.hotkey} shows where it would click, and touches nothing.",
    "on": "Executing is on: {0.hotkey} makes the advised move, and {0.stop} halts it.",
}


def execute(
    mode: Annotated[
        Literal["on", "dry", "off"] | None,
        typer.Argument(help="`dry` only shows where it would click. Leave it out to see the current mode."),
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Let a hotkey make the advised move. Blizzard forbids this."""
    import daemon
    from daemon.messages import ExecutingSwitched
    from ledger import Ledger, home
    from ledger.executor_events import ModeChosen, chosen_mode
    from sim import TapsterError

    # Broken settings must not stand in the way of turning it off.
    keys = (daemon.PlayerSettings() if mode == "off" else daemon.load_settings(home())).execute
    if mode == "on":
        print(f'{WARNING}\n\nType "{_ACCEPTANCE}" to turn it on: ', end="", file=sys.stderr, flush=True)
        if sys.stdin.readline().strip().strip('"').casefold() != _ACCEPTANCE.casefold():
            raise TapsterError("The warning was not accepted, so nothing has changed.")
    with Ledger(home()) as ledger:
        if mode:
            ledger.append(ModeChosen(mode=mode, accepted=WARNING if mode == "on" else None))
        chosen = chosen_mode(ledger)
    problem = None
    with suppress(daemon.NotRunning):
        if mode:
            daemon.ask(home(), ExecutingSwitched(), daemon.Done)
        problem = daemon.ask(home(), daemon.Watch(), daemon.State).off.get("executing")
    text = _MODES[chosen].format(keys) + (f"\nBut the daemon cannot do it: {problem}." if problem else "")
    emit(as_json, {"mode": chosen, "problem": problem}, text)


def locate(
    images: Annotated[list[Path], typer.Argument(metavar="IMAGE...", help="Screenshots of the game.")],
    out: Annotated[
        Path | None, typer.Option(metavar="DIR", help="Where the marked copies go. Default: `located` in the home.")
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Read screenshots, and draw on copies where a click would go."""
    from controller.screen.capture import load, save
    from controller.screen.drawing import marked, targets
    from controller.screen.layout import places_with
    from controller.screen.reading import read
    from daemon import load_settings
    from ledger import home

    places = places_with(load_settings(home()).execute.places)
    with progress("Looking", len(images)) as advance:
        for number, image in enumerate(counted(images, advance), 1):
            picture = load(image)
            reading, copy = read(picture), None
            text = f"{image}: {reading.screen}"
            if reading.screen == "tavern":
                text += f", {reading.shop} in the shop and {reading.board} on the board"
            elif reading.choices:
                text += f" of {len(reading.choices)}"
            if reading.frame and (marks := targets(reading, places)):
                # Numbered, since two folders can hold the same name.
                copy = (out or home() / "located") / f"{image.stem}.marked-{number}.jpg"
                save(marked(picture, reading.frame, marks.items()), copy)
                text += f"; see {copy}"
            row = {"file": str(image), "screen": reading.screen, "shop": reading.shop, "board": reading.board}
            emit(as_json, {**row, "choices": len(reading.choices) or None, "marked": copy and str(copy)}, text)


COMMANDS: Commands = {"execute": execute, "locate": locate}
