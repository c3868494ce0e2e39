"""Notices that the installed card data was replaced under a running daemon, as `pip install --upgrade` does."""

import os
import threading
from contextlib import suppress
from pathlib import Path

import hearthstone_data

from daemon import card_updates
from daemon.broadcast import Broadcast
from daemon.children import run_module

_WAITING = "the card data has changed. The daemon reads it as soon as no match is being played."


class CardFileWatch:
    """Sets `is_ready` once the file has changed and a child process has loaded the rules on it.

    A process reads the cards only once, so the daemon then starts again. With a broken file it keeps its old cards.
    """

    def __init__(self, home: Path, broadcast: Broadcast) -> None:
        self.is_ready = False
        self._home, self._broadcast = home, broadcast
        self._previous = self._tried = _file_stamp()

    def look(self) -> None:
        """Tries a changed file in the background, once it is the same at two looks in a row."""
        stamp = _file_stamp()
        if stamp != self._previous:
            self._previous, self.is_ready = stamp, False
        elif stamp != self._tried:
            self._tried = stamp
            self._broadcast.set_off("card update", _WAITING)
            threading.Thread(target=self._try, args=[stamp], daemon=True).start()

    def _try(self, stamp: tuple[int, int] | None) -> None:
        failure = run_module(card_updates.__name__, self._home.absolute())
        if stamp != _file_stamp():
            self._tried = None
        elif failure:
            self._broadcast.set_off("card update", f"the card data has changed, and cannot be used: {failure}")
        else:
            self.is_ready = True


def _file_stamp() -> tuple[int, int] | None:
    """Returns the card file's size and time, or None if it is missing, as it is in the middle of an upgrade."""
    with suppress(OSError):
        status = Path(os.environ.get("TAPSTER_CARD_DATA") or hearthstone_data.get_carddefs_path()).stat()
        return status.st_size, status.st_mtime_ns
    return None
