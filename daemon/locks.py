"""File locks. The system releases them when their holder dies, so a killed process leaves none behind."""

import threading
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager, suppress
from pathlib import Path

from filelock import FileLock, Timeout

from ledger.location import make_home
from sim import TapsterError

__all__ = ["Busy", "exclusive", "sole_night"]

RESTORE_SECONDS = 0.5


class Busy(TapsterError):
    """Another process holds the lock."""


@contextmanager
def exclusive(path: Path, refusal: str, patience: float = 0) -> Iterator[None]:
    """Holds the lock at `path`. Raises Busy with the message `refusal` if it is not free within `patience` seconds."""
    make_home(path.parent)
    lock = FileLock(path, timeout=patience, thread_local=False)
    try:
        lock.acquire()
    except Timeout as error:
        raise Busy(refusal) from error
    try:
        yield
    finally:
        lock.release()


@contextmanager
def restoring(restore: Callable[[], None]) -> Iterator[None]:
    """Calls `restore` repeatedly in the background. A failure, as on a full disk, is retried at the next call."""
    ending = threading.Event()

    def repeat() -> None:
        while not ending.wait(RESTORE_SECONDS):
            with suppress(OSError, Busy):
                restore()

    thread = threading.Thread(target=repeat, name="restoring", daemon=True)
    thread.start()
    try:
        yield
    finally:
        ending.set()
        thread.join()


@contextmanager
def sole_daemon(home: Path) -> Iterator[None]:
    """Holds the daemon's lock, and takes it again if its file is deleted, which would let a second daemon start."""
    path, refusal = daemon_lock(home), f"A daemon is already running for {home}; `tapster stop` ends it."

    def restore() -> None:
        if not path.exists():
            held.enter_context(exclusive(path, refusal))

    with ExitStack() as held:
        # `tapster stop` holds it for a moment, to see whether there is a daemon.
        held.enter_context(exclusive(path, refusal, patience=0.2))
        with restoring(restore):
            yield


def daemon_lock(home: Path) -> Path:
    return home / "daemon.lock"


def sole_night(home: Path) -> AbstractContextManager[None]:
    """Holds the lock that keeps two nights or research runs from sharing a home."""
    return exclusive(home / "night.lock", "A night or other research is already running for this home.")
