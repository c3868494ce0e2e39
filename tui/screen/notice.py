"""The notices that fill the screen when there is no match to show."""

from pathlib import Path

from rich.text import Text

from daemon import Finished, State
from tui import wording

DEMO_OFFER = "Press d to watch a demo match."
SET_LOGS = "If it is elsewhere, put logs = 'its Logs folder' in this file, then run `tapster stop` and `tapster`:"
NO_LOG = (
    "If a match has begun and nothing shows, the game is not writing its log: run `tapster setup`, and restart the "
    "game. `tapster doctor` checks the rest."
)


def no_match(state: State, settings: Path) -> Text:
    ending = (_ending(state.finished) + "\n\n", "bold green") if state.finished else ""
    if state.logs is None:
        places = "\n".join(f"  {place}" for place in state.searched).replace(f" {Path.home()}", " ~")
        found, remedy = ("Hearthstone was not found.", "bold"), f"{SET_LOGS}\n  {settings}"
        return Text.assemble(ending, found, " ", DEMO_OFFER, f"\n\nTapster looked in:\n{places}\n\n{remedy}")
    waiting = ("Waiting for a Battlegrounds match.", "bold")
    # A match that was read proves that the game writes its log.
    hint = "" if state.finished and not state.finished.simulated else f"\n\n{NO_LOG}"
    return Text.assemble(ending, waiting, " ", DEMO_OFFER, f"\n\nWatching {state.logs}{hint}")


def _ending(finished: Finished) -> str:
    place = f" came {wording.ordinal(finished.place)}" if finished.place else ""
    what = "Demo match" if finished.simulated else "Last match"
    rating = "" if finished.simulated else ", and to enter your rating"
    return f"{what}: {wording.name(finished.hero)}{place}. Press 2 to review it{rating}."


def status(state: State) -> list[str]:
    """Returns the lines about the daemon that the player should see, most urgent first."""
    off = [f"{feature.capitalize()} is off: {reason}" for feature, reason in state.off.items()]
    return [words for words in (state.attempt, *off, state.executing) if words]


def warning(state: State) -> str | None:
    """Returns the warning about old card data, but only until the hero is picked. Then the table needs the room."""
    return state.warning if state.view is None or state.view.phase == "hero_pick" else None


def no_daemon(reason: str | None) -> Text:
    return Text.assemble(
        ("Tapster's background service is not running.", "bold"),
        f"\n\n{reason}" if reason else "",
        "\n\nThis screen reconnects as soon as it is back. Press s to start it.",
    )


def starting() -> Text:
    return Text("Starting Tapster's background service…", style="bold")
