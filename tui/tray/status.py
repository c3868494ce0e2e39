"""Puts the daemon's state into words for the tray's menu."""

from daemon import State

STARTING = "Starting…"


def status_lines(state: State) -> list[str]:
    """Returns a line for what the daemon is doing, followed by one for each thing that is wrong."""
    if state.demo:
        doing = "Playing a demo"
    elif state.view:
        doing = f"In a match, turn {state.view.turn}" if state.view.turn else "In a match"
    else:
        doing = "Waiting for a match" if state.logs else "Hearthstone was not found"
    off = [f"{feature.capitalize()} is off: {reason}" for feature, reason in state.off.items()]
    return [doing, *off, *filter(None, [state.warning])]
