"""Starting the daemon in the background, and stopping it."""

import os
import subprocess
import sys
import time
from pathlib import Path

from daemon.channel import PATIENCE_SECONDS, NotRunning, ask
from daemon.locks import Busy, daemon_lock, exclusive
from daemon.messages import Done, State, Stop, Watch
from ledger.location import make_home
from sim import TapsterError

EXIT_BUSY = 3
# The first start also compiles the code and reads the card data, perhaps under a virus scanner's eyes.
START_SECONDS = 180


def is_running(home: Path) -> bool:
    try:
        ask(home, Watch(), State)
    except NotRunning:
        return False
    return True


def ensure_running(home: Path) -> None:
    """Starts a daemon if none is running, and returns once it answers.

    The new daemon outlives this process and appends to daemon.log, which so keeps the cause of an earlier crash.
    """
    if is_running(home):
        return
    make_home(home)
    log = home / "daemon.log"
    with log.open("ab") as output:
        earlier = output.tell()
        child = subprocess.Popen(
            # -P keeps a folder named `daemon` in the working directory from being imported.
            [sys.executable, "-P", "-X", "utf8", "-m", "daemon", home.resolve()],
            cwd=home,
            stdin=subprocess.DEVNULL,
            stdout=output,
            stderr=output,
            start_new_session=True,
            creationflags=_detached(),
        )
    deadline = time.monotonic() + START_SECONDS
    while not is_running(home):
        # Busy means that another daemon began just before, and will answer soon.
        if child.poll() not in (None, EXIT_BUSY):
            lines = log.read_bytes()[earlier:].decode(errors="replace").strip().splitlines()
            raise TapsterError(lines[-1] if lines else f"The daemon ended at once with status {child.returncode}.")
        if time.monotonic() > deadline:
            raise TapsterError(f"The daemon did not start within {START_SECONDS} seconds; see {log}")
        time.sleep(0.05)


def start_again(home: Path) -> None:
    """Restarts this daemon, which must have released the home's lock.

    Except on Windows it keeps its process id, which a service manager may be watching.
    """
    if sys.platform == "win32":  # which has no real exec
        return ensure_running(home)
    os.execv(sys.executable, sys.orig_argv)


def stop(home: Path) -> None:
    """Asks the daemon to stop, and returns once it has released the home's lock."""
    deadline = time.monotonic() + PATIENCE_SECONDS
    while True:
        try:
            ask(home, Stop(), Done)
            break
        except NotRunning:
            # One that holds the lock is still starting, or is about to restore a deleted socket or address.
            if not _is_locked(home):
                raise
            if time.monotonic() > deadline:
                raise TapsterError(f"A daemon holds {daemon_lock(home)} but does not answer.") from None
            time.sleep(0.1)
    with exclusive(daemon_lock(home), "The daemon was asked to stop but is still running.", PATIENCE_SECONDS):
        return


def _is_locked(home: Path) -> bool:
    if not daemon_lock(home).exists():
        return False
    try:
        with exclusive(daemon_lock(home), ""):
            return False
    except Busy:
        return True


def _detached() -> int:
    if sys.platform == "win32":
        return subprocess.CREATE_NO_WINDOW | subprocess.CREATE_NEW_PROCESS_GROUP
    return 0
