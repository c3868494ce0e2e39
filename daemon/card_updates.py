"""Fetches a newer build's card data from HearthstoneJSON, and uses it only if it is whole and the rules load."""

import logging
import os
import re
import sys
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from itertools import chain
from pathlib import Path
from typing import TYPE_CHECKING

from daemon.broadcast import Broadcast
from daemon.children import run_module
from daemon.locks import exclusive
from ledger import Ledger
from ledger.card_events import CardFetchingChosen
from ledger.files import atomic_write
from sim import TapsterError, catalog
from sim.card_settings import FETCHED_FOLDER, FETCHED_POINTER, fetched_build

if TYPE_CHECKING:
    from requests import Response

__all__ = ["consent", "consent_question", "is_behind", "newest_client", "record_consent", "update_cards"]

# It gets the bytes so far.
Progress = Callable[[int], None]
_RETRY_SECONDS = 1800
_PATIENCE_SECONDS = 30
_CHUNK, _MOST_BYTES = 1 << 16, 1 << 30
# What the service answers for a build that it does not have.
_ABSENT = (403, 404)
logger = logging.getLogger(__name__)


def consent(ledger: Ledger) -> bool | None:
    """Returns whether the daemon may fetch card data by itself, or None if the player has not been asked."""
    entry = ledger.latest(CardFetchingChosen)
    return entry.decode(CardFetchingChosen).allowed if entry else None


def record_consent(ledger: Ledger, allowed: bool) -> None:
    ledger.append(CardFetchingChosen(allowed=allowed))


def consent_question(server: str) -> str:
    return f"After each patch, may Tapster download the new card data from {server} by itself?"


def is_behind(home: Path, client: int | None) -> bool:
    """Returns whether fetching would help: the client is newer than the card data, which no setting has fixed."""
    return (client or 0) > max(catalog().build, fetched_build(home)) and not os.environ.get("TAPSTER_CARD_DATA")


def newest_client(ledger: Ledger) -> int | None:
    """Returns the build of the player's game, if its matches show one that is newer than the card data."""
    build = max((match.build or 0 for match in ledger.matches(real_only=True)), default=0)
    return build if build > catalog().build else None


def update_cards(home: Path, server: str, build: int | None, progress: Progress = lambda _: None) -> int | None:
    """Fetches that build's CardDefs.xml, or with None the latest, and gives its build. None if there is none newer.

    Where the service lacks the build, its latest will do if that lies between the card data's and the game's.
    """
    import requests

    if os.environ.get("TAPSTER_CARD_DATA"):
        raise TapsterError("`card_data` or TAPSTER_CARD_DATA chooses the card data; remove it to use fetched data")
    folder = home / FETCHED_FOLDER
    folder.mkdir(parents=True, exist_ok=True)
    with exclusive(folder / "lock", "Card data is being fetched already."):
        own = max(catalog().build, fetched_build(home))
        if build and build <= own:
            return None
        try:
            with _response(server, build) as response:
                fetched = _download(response, folder, range(own + 1, (build or sys.maxsize - 1) + 1), progress)
        except requests.RequestException as error:
            raise TapsterError(f"The card data could not be fetched from {server}: {_cause(error)}") from None
        if fetched is None and build:
            raise TapsterError(f"{server} does not have the card data of build {build} yet; try again in a few hours")
        if fetched:
            _put_in_use(home, fetched)
        return fetched


def _cause(error: Exception) -> str:
    import requests

    if isinstance(error, requests.HTTPError) and error.response is not None:
        return f"it answered {error.response.status_code} {error.response.reason}"
    causes = {
        requests.Timeout: "it did not answer in time",
        requests.ConnectionError: "the connection failed",
        requests.exceptions.ChunkedEncodingError: "the download broke off",
    }
    return next((words for kind, words in causes.items() if isinstance(error, kind)), str(error))


def _response(server: str, build: int | None) -> "Response":
    import requests

    url = f"{server.rstrip('/')}/{build or 'latest'}/CardDefs.xml"
    response = requests.get(url, stream=True, timeout=_PATIENCE_SECONDS)
    if not response.ok:
        response.close()
        if build and response.status_code in _ABSENT:
            return _response(server, None)
    response.raise_for_status()
    return response


def _download(response: "Response", folder: Path, builds: range, progress: Progress) -> int | None:
    """Saves the file and returns its build. It stops and returns None if the first piece names none of `builds`."""
    pieces, head = response.iter_content(_CHUNK), b""
    while len(head) < 1024 and (piece := next(pieces, b"")):
        head += piece
    if not (stated := re.search(rb'<CardDefs build="(\d{1,9})"', head)):
        raise TapsterError(f"{response.url} is not a CardDefs.xml")
    if (build := int(stated[1])) not in builds:
        return None
    with atomic_write(folder / f"{build}.xml") as partial, partial.open("wb") as file:
        for piece in chain([head], pieces):
            file.write(piece)
            progress(file.tell())
            if file.tell() > _MOST_BYTES:
                raise TapsterError(f"{response.url} is too large to be card data")
    return build


def _put_in_use(home: Path, build: int) -> None:
    """Makes the fetched file the one in use, if a child process can load the home's rules on it.

    The child also reads the new texts, so that the next start is quick.
    """
    file = home.absolute() / FETCHED_FOLDER / f"{build}.xml"
    if failure := run_module(__name__, home.absolute(), variables={"TAPSTER_CARD_DATA": str(file)}):
        file.unlink()
        cause = failure.replace(str(file), "it")
        raise TapsterError(f"The card data of build {build} is not put in use: {cause}")
    before = fetched_build(home)
    with atomic_write(home / FETCHED_POINTER) as partial:
        partial.write_text(str(build), encoding="ascii")
    # Running programs may still start children on the one before.
    for old in file.parent.glob("*.xml"):
        if old.stem not in (str(build), str(before)):
            with suppress(OSError):
                old.unlink()


class CardUpdates:
    """Fetches card data in the daemon's background once the game is newer, if the player has consented."""

    def __init__(self, ledger: Ledger, server: str, broadcast: Broadcast) -> None:
        self._ledger, self._server, self._broadcast = ledger, server, broadcast
        self._began_with, self._next_try = fetched_build(ledger.home), 0.0

    @property
    def has_newer(self) -> bool:
        """Returns whether card data has been fetched, by anyone, since this process read its own."""
        return fetched_build(self._ledger.home) > self._began_with and not os.environ.get("TAPSTER_CARD_DATA")

    def look(self, client: int | None) -> None:
        """Starts a fetch if the client's build calls for one, or has the player asked if they never were."""
        with suppress(TapsterError):  # the ledger is locked, and the next look will do
            allowed = is_behind(self._ledger.home, client) and consent(self._ledger)
            question = consent_question(self._server) if allowed is None else None
            if question != self._broadcast.state.card_question:
                self._broadcast.update(card_question=question)
            if allowed and time.monotonic() >= self._next_try:
                self._next_try = time.monotonic() + _RETRY_SECONDS
                threading.Thread(target=self._fetch, args=[client], daemon=True).start()

    def _fetch(self, client: int) -> None:
        try:
            logger.info("Fetched the card data of build %s.", update_cards(self._ledger.home, self._server, client))
        except (TapsterError, OSError) as error:
            logger.info("%s", error)
            self._broadcast.set_off("card fetching", str(error))
        else:
            self._broadcast.set_off("card fetching", None)


def _try_rules(home: Path) -> None:
    from daemon.rulings.book import in_force
    from sim import Rules
    from sim.rules.ruleset import PATCH_FILE

    with Ledger(home) as ledger:
        rules = Rules(home / PATCH_FILE if (home / PATCH_FILE).exists() else None, rulings=in_force(ledger))
    _ = rules.fingerprint


if __name__ == "__main__":
    try:
        _try_rules(Path(sys.argv[1]))
    except TapsterError as fault:
        sys.exit(str(fault))
