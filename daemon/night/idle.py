"""Decides whether the learner may use the PC now: in the player's idle hours, and while the game is closed."""

import time
from datetime import datetime

import psutil

from daemon.idle_hours import minutes_left

# The gates judge the learner's export after each session, and a night that falls due runs between two.
_LEAST_MINUTES, _MOST_MINUTES = 3, 30
# The last session leaves this much time for loading and saving.
_SPARE_MINUTES = 2
_GAME_PROCESSES = ("hearthstone.exe", "hearthstone")
_LOOK_SECONDS, _REST_SECONDS = 2, 3600


def game_is_running() -> bool:
    return any((process.info["name"] or "").lower() in _GAME_PROCESSES for process in psutil.process_iter(["name"]))


class IdleTime:
    """The time that the `idle_hours` setting allows."""

    def __init__(self, idle_hours: str) -> None:
        self._hours, self._next_look, self._rest_until = idle_hours, 0.0, 0.0

    def session_minutes(self) -> int:
        """Returns the length of the session that may start now, or 0."""
        minutes = min(minutes_left(self._hours, datetime.now()) - _SPARE_MINUTES, _MOST_MINUTES)
        if minutes < _LEAST_MINUTES or time.monotonic() < self._rest_until or game_is_running():
            return 0
        return minutes

    def is_over(self) -> bool:
        """Returns whether a running session must stop. The hours can end under it if the PC has slept."""
        if time.monotonic() < self._next_look:
            return False
        self._next_look = time.monotonic() + _LOOK_SECONDS
        return not minutes_left(self._hours, datetime.now()) or game_is_running()

    def rest(self) -> None:
        """Starts no session for an hour, so that a lasting fault is not met again every minute."""
        self._rest_until = time.monotonic() + _REST_SECONDS
