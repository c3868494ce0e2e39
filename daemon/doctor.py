"""The checks of `tapster doctor`, which test what Tapster needs from this machine and give a remedy for each fault.

Each check does its own imports, so that a broken library does not stop the others.
"""

import os
import sys
import tempfile
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path

from controller.game_config import size_cap_config
from controller.hotkey import global_hotkey
from controller.log_files import CURRENT, launch_folders
from controller.size_cap import cut_off_log
from daemon import card_age
from daemon.channel import ask
from daemon.checks import Check, checked
from daemon.messages import State, Watch
from daemon.settings import PlayerSettings, load_settings, settings_path
from daemon.setup import find_install, game_logging
from ledger import Ledger
from ledger.executor_events import chosen_mode
from sim import TapsterError, catalog
from sim.card_settings import follow_card_settings
from sim.catalog import FETCHED_VARIABLE

__all__ = ["examine"]

_SET_UP = "Run `tapster setup`, and restart the game."
_KEYS = {
    "win32": "Name keys such as f8 or ctrl+alt+s in the settings.",
    "darwin": "Check the keys' names, and allow this terminal under Privacy & Security, Accessibility.",
    "linux": "Check the keys' names, and use an X session; or bind `tapster suggest` to a key in your desktop.",
}
_CAPTURE = {
    "win32": "Play borderless or in a window.",
    "darwin": "Allow this terminal under Privacy & Security, Screen Recording.",
    "linux": "Use an X session.",
}
# The build is named within a game's first dump.
_HEAD = 1 << 20


def examine(home: Path) -> Iterator[Check]:
    """Runs every check.

    A failure means that recording or advice does not work, and a warning that one feature is lost.
    """
    yield (readable := checked("settings", "failed", "Mend or delete the file.", lambda: _settings(home)))
    settings = load_settings(home) if readable.status == "ok" else PlayerSettings()
    yield checked("home", "failed", "Set TAPSTER_HOME to a folder that you may write.", lambda: _home(home))
    yield (
        game := checked("game", "failed", "Run `tapster setup --game DIR`.", lambda: str(find_install(home, settings)))
    )
    logs = None
    if game.status == "ok":
        install = Path(game.detail)
        logs = settings.logs_folder(home) or install / "Logs"
        yield checked("logging", "failed", _SET_UP, lambda: _logging(install, settings))
        yield checked("size cap", "failed", _SET_UP, lambda: _size_cap(install, logs))
        yield checked("logs", "failed", f"{_SET_UP} Your user must be able to read the folder.", lambda: _logs(logs))
    yield checked("hotkeys", "warning", _KEYS.get(sys.platform, ""), lambda: _hotkeys(settings))
    remedy = "Use a display, on Linux with Qt's X libraries (see docs/setup.md), or set another `overlay`."
    yield checked("overlay", "warning", remedy, lambda: _overlay(settings))
    yield checked("screen capture", "warning", f"Only executing needs it. {_CAPTURE.get(sys.platform, '')}", _capture)
    remedy = "Mend or remove `season` and `card_data` in the settings, or TAPSTER_SEASON and TAPSTER_CARD_DATA."
    yield (season := checked("season", "failed", remedy, lambda: _season(home if readable.status == "ok" else None)))
    remedy = "Mend or delete the file named. For a model's, run `tapster models rollback` or reinstall Tapster."
    if season.status == "ok":
        yield checked("model", "failed", remedy, lambda: _model(home))
        yield checked("card build", "warning", card_age.remedy(), lambda: _card_build(logs))
    remedy = "Run `tapster`, or `tapster service install`. With a part off, mend it and run `tapster stop` first."
    yield checked("daemon", "warning", remedy, lambda: _daemon(home))


def _settings(home: Path) -> str:
    from controller.screen.layout import places_with

    places_with(load_settings(home).execute.places)
    return str(settings_path(home)) if settings_path(home).exists() else "the defaults"


def _home(home: Path) -> str:
    with Ledger(home) as ledger, tempfile.TemporaryFile(dir=home):
        return f"{home}; executing is {chosen_mode(ledger)}"


def _logging(install: Path, settings: PlayerSettings) -> str:
    configs = game_logging(install, settings)
    if wrong := [config.path for config in configs if not config.is_right()]:
        raise TapsterError(f"{wrong[0]} does not turn the Power log on")
    return str(configs[0].path)


def _size_cap(install: Path, logs: Path) -> str:
    config = size_cap_config(install)
    if not config.is_right():
        raise TapsterError(f"{config.path} does not lift it, so the log stops a quarter into a game")
    if log := cut_off_log(launch_folders(logs)[-1]):
        raise TapsterError(f"{log} was cut off at the game's last launch")
    return f"lifted in {config.path}"


def _logs(logs: Path) -> str:
    next(logs.iterdir(), None)  # globbing would hide a refusal
    if not (log := _newest_log(logs)):
        return f"{logs}; no {CURRENT} until a match starts"
    log.open("rb").close()
    return str(log)


def _newest_log(logs: Path) -> Path | None:
    return next((folder / CURRENT for folder in reversed(launch_folders(logs)) if (folder / CURRENT).exists()), None)


def _hotkeys(settings: PlayerSettings) -> str:
    own = settings.execute
    for keys in filter(None, (settings.hotkey, own.hotkey, own.stop)):
        with global_hotkey(keys, lambda: None):
            pass
    if clash := settings.key_clash():
        raise TapsterError(clash)
    if os.environ.get("WAYLAND_DISPLAY"):
        raise TapsterError("under Wayland they are heard only in XWayland windows")
    return f"{settings.hotkey or 'none'} for advice; {own.hotkey} and {own.stop} once executing is on"


def _overlay(settings: PlayerSettings) -> str:
    from controller.overlay import Overlay

    with closing(Overlay(settings.overlay, settings.overlay_seconds, lambda _: None)) as overlay:
        overlay.check()
    return settings.overlay


def _capture() -> str:
    from controller.screen.capture import capture

    if sys.platform == "darwin":
        import Quartz

        # Without the permission a capture succeeds, and shows the bare desktop.
        if not Quartz.CGPreflightScreenCaptureAccess():
            raise TapsterError("this terminal lacks the permission")
    if os.environ.get("WAYLAND_DISPLAY"):
        raise TapsterError("Wayland does not allow it")
    picture = capture().picture
    if not picture.any():
        raise TapsterError("the capture is all black")
    return f"{picture.shape[1]}x{picture.shape[0]}"


def _season(home: Path | None) -> str:
    if home:
        follow_card_settings(home)
    forced = ", whatever the log shows" if os.environ.get("TAPSTER_SEASON") else ""
    source = os.environ.get("TAPSTER_CARD_DATA") or os.environ.get(FETCHED_VARIABLE, "hearthstone-data")
    return f"{catalog().patch.season.number}{forced}, with the cards of {source}"


def _model(home: Path) -> str:
    from daemon.models import model_in_use
    from policy import Advisor
    from sim import Game, rules_at

    rules, model = rules_at(home), model_in_use(home)
    advice = Advisor(model, rules).advise(Game(rules=rules).view(0))
    return f"{model.name} advised on a hero pick in {advice.elapsed_ms:.0f} ms"


def _card_build(logs: Path | None) -> str:
    from controller import LogReader

    reader = LogReader(advise_only=True)
    if logs and (log := _newest_log(logs)):
        with log.open("rb") as file:
            reader.feed(file.read(_HEAD))
    if lag := card_age.lag(reader.build, reader.patch):
        raise TapsterError(lag)
    return f"{catalog().build}; the game's is {reader.build or 'not known yet'}"


def _daemon(home: Path) -> str:
    state = ask(home, Watch(), State)
    if state.off:
        raise TapsterError("; ".join(f"{part} is off: {why}" for part, why in state.off.items()))
    return f"watching {state.logs or 'nothing'}"
