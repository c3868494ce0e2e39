"""Child processes that end with their parent, and leave Ctrl-C to it."""

import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from multiprocessing.connection import wait


@contextmanager
def starting_children() -> Iterator[None]:
    """A child that is started within this does not hear Ctrl-C, even while it is still loading Python."""
    if sys.platform == "win32":
        import ctypes

        # Children inherit the flag that this sets.
        ctypes.windll.kernel32.SetConsoleCtrlHandler(None, True)
        try:
            yield
        finally:
            ctypes.windll.kernel32.SetConsoleCtrlHandler(None, False)
    else:
        from multiprocessing import resource_tracker

        # It would otherwise start with the first child, and unblock the signal as it does.
        resource_tracker.ensure_running()
        before = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
        try:
            yield
        finally:
            signal.pthread_sigmask(signal.SIG_SETMASK, before)


def end_with_parent() -> None:
    """The first thing that a child of `multiprocessing` calls. It then ends however its parent does, even by a kill."""
    if parent := multiprocessing.parent_process():
        threading.Thread(target=_exit_when_ready, args=(parent.sentinel,), daemon=True).start()


def _exit_when_ready(sentinel: int) -> None:
    wait([sentinel])
    os._exit(1)
