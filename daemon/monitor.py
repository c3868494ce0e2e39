"""Checks two things that can change while the daemon runs: the game's log settings and its administrator rights."""

import logging
from contextlib import suppress
from pathlib import Path

from controller.elevation import is_out_of_reach
from controller.game_config import is_install, size_cap_config
from controller.screen.window import GAME_TITLES
from daemon.broadcast import Broadcast
from daemon.settings import PlayerSettings
from daemon.setup import game_logging
from sim import TapsterError

_ELEVATED = "Hearthstone runs as administrator, which blocks the hotkey. Start it and Battle.net as a normal user."
logger = logging.getLogger(__name__)


class EnvironmentMonitor:
    def __init__(self, settings: PlayerSettings, broadcast: Broadcast) -> None:
        self._settings, self._broadcast = settings, broadcast

    def look(self) -> None:
        """Checks both, and reports any problem in the State."""
        state = self._broadcast.state
        if state.logs and is_install(install := Path(state.logs).parent):
            self._broadcast.set_off("logging", self._logging_fault(install))
        if state.hotkey and state.off.get("hotkey") in (None, _ELEVATED):
            elevated = any(map(is_out_of_reach, {*GAME_TITLES, self._settings.execute.window}))
            self._broadcast.set_off("hotkey", _ELEVATED if elevated else None)

    def _logging_fault(self, install: Path) -> str | None:
        """Returns what is wrong with the game's logging, or None.

        A game update can remove the line that lifts the log's size cap. If logging is on, that line is put back.
        """
        try:
            with suppress(TapsterError):  # a file that cannot be found or read is for `doctor` to explain
                if not all(config.is_right() for config in game_logging(install, self._settings)):
                    return "Hearthstone writes no log. Run `tapster setup`, and restart the game."
                if not (cap := size_cap_config(install)).is_right():
                    cap.mend()
                    logger.info("Lifted the log's size cap again in %s.", cap.path)
        except OSError as error:
            return f"{error.filename}: {error.strerror}. Run `tapster setup`."
        return None
