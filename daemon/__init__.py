"""The long-running service: it follows the log, records matches, advises, and runs the night.

The names here are what a client needs. The service's own parts are imported by their names:
`daemon.service.serve`, `daemon.night.run_night` and `daemon.demo`.
"""

from typing import TYPE_CHECKING

from daemon.channel import NotRunning, ask, watch
from daemon.messages import (
    Answer,
    Done,
    EndDemo,
    Finished,
    PinBuild,
    PlayDemo,
    Reply,
    Request,
    State,
    Suggest,
    ToggleType,
    Watch,
)
from daemon.process import ensure_running, stop
from sim.lazy import on_first_use

if TYPE_CHECKING:
    from daemon.settings import PlayerSettings, load_settings, settings_path
    from daemon.settings import PlayerSettings as Settings
else:
    __getattr__, __dir__ = on_first_use(__name__)

__all__ = [
    "Answer",
    "Done",
    "EndDemo",
    "Finished",
    "NotRunning",
    "PinBuild",
    "PlayDemo",
    "PlayerSettings",
    "Reply",
    "Request",
    "Settings",
    "State",
    "Suggest",
    "ToggleType",
    "Watch",
    "ask",
    "ensure_running",
    "load_settings",
    "settings_path",
    "stop",
    "watch",
]
