"""The build that the player has pinned in each match. The ledger keeps it, so it outlives the daemon."""

import logging

from ledger import Ledger
from ledger.lobby_events import BuildPinned
from sim import TapsterError

logger = logging.getLogger(__name__)


class PinnedBuilds:
    def __init__(self, ledger: Ledger) -> None:
        self._ledger = ledger
        self._by_match = {event.match: event.build for event in ledger.read(BuildPinned)}

    def of(self, match: str | None) -> str | None:
        return self._by_match.get(match or "")

    def pin(self, match: str, build: str | None) -> None:
        """Pins a build, or with None removes the pin. If the ledger is busy, the pin lasts until the daemon stops."""
        self._by_match[match] = build
        try:
            self._ledger.append(BuildPinned(match=match, build=build))
        except TapsterError as error:
            logger.info("The pinned build was not recorded: %s", error)
