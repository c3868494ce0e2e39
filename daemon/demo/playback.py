"""Sends a simulated match through the real pipeline, either at once or at a watchable pace."""

import random
import shutil
import tempfile
import threading
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import datetime
from pathlib import Path
from typing import NamedTuple

from controller import LogReader, import_paths
from daemon.demo.match import LogChunk, logged_match
from daemon.models import hash_of
from ledger import Event, Ledger
from policy import GAME_EFFORT, SHIPPED, Advisor
from sim import Action, Advice, Game, View

_POLL_SECONDS = 0.1


class DemoDecision(NamedTuple):
    view: View
    advice: Advice
    played: Action


def run_demo(ledger: Ledger, seed: int | None = None) -> Iterator[DemoDecision | Event]:
    """Plays a match by the advice, and yields each decision as read back from the log and each match event.

    The match is recorded in the ledger before its last events are yielded.
    """
    advisor, reader = Advisor(effort=GAME_EFFORT), LogReader()
    advised: list[Action] = []
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "Power.log")
        for chunk in _chunks(seed, advised.pop):
            _append(path, chunk)
            events = reader.feed(chunk.text)
            view = reader.view()
            if view and view.phase == "over":
                import_paths(ledger, [path])
            yield from events
            if view and chunk.played:
                advice = advisor.advise(view)
                advised.append(advice.suggestions[0].action)
                yield DemoDecision(view, advice, advised[-1])


@contextmanager
def paced_demo(logs: Path, shown: Callable[[View], Advice | None] | None = None) -> Iterator[Path]:
    """Yields a Logs folder in which a match grows at playing speed. It is removed afterwards.

    `shown` gives the advice on the screen for a View, or None until there is some. The demo waits for it and makes its
    first move. Without `shown`, the scripted bot plays.
    """
    shutil.rmtree(logs, ignore_errors=True)
    path = logs / f"Hearthstone_{datetime.now():%Y_%m_%d_%H_%M_%S}" / "Power.log"
    path.parent.mkdir(parents=True, exist_ok=True)
    stopping, reader = threading.Event(), LogReader(advise_only=True)

    def advised() -> Action | None:
        while shown and (view := reader.view()) and not stopping.is_set():
            if advice := shown(view):
                return advice.suggestions[0].action if advice.suggestions else None
            stopping.wait(_POLL_SECONDS)
        return None

    def write() -> None:
        for chunk in _chunks(None, advised):
            _append(path, chunk)
            reader.feed(chunk.text)
            if chunk.view:
                # The time to read the advice begins once it shows.
                advised()
            if stopping.wait(chunk.seconds):
                return

    writer = threading.Thread(target=write, name="demo", daemon=True)
    writer.start()
    try:
        yield logs
    finally:
        stopping.set()
        writer.join()
        shutil.rmtree(logs, ignore_errors=True)


def _chunks(seed: int | None, choose: Callable[[], Action | None]) -> Iterator[LogChunk]:
    seed = random.randrange(2**31) if seed is None else seed
    # Another model plays the seed another way, and the ledger must not take the two for one match.
    return logged_match(Game(seed=seed), zlib.crc32(hash_of(SHIPPED).encode(), seed) % 2**31, choose)


def _append(path: Path, chunk: LogChunk) -> None:
    with path.open("ab") as file:
        file.write(chunk.text)
