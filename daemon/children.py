"""Child processes that end with their parent, and leave Ctrl-C to it."""

import multiprocessing
import os
import runpy
import signal
import subprocess
import sys
import threading
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from multiprocessing.connection import wait
from pathlib import Path


@contextmanager
def starting_children() -> Iterator[None]:
    """Makes the children that start in this block ignore Ctrl-C, even while they are still loading Python."""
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
    """Makes this child of `multiprocessing` exit when its parent does, even if the parent is killed."""
    if parent := multiprocessing.parent_process():
        _exit_after(lambda: wait([parent.sentinel]))


def run_module(module: str, *arguments: str | Path, variables: Mapping[str, str] = {}) -> str | None:
    """Runs `python -m MODULE` in a child that exits when this process does, even if this one is killed.

    `variables` are added to its environment. Returns None if it succeeds, or else the last line of its error output.
    """
    command = [sys.executable, "-P", "-X", "utf8", "-m", __name__, module, *arguments]
    # The child reads this pipe, which the system closes however we end.
    read_end, write_end = os.pipe()
    try:
        done = subprocess.run(command, stdin=read_end, env={**os.environ, **variables}, capture_output=True)
    finally:
        os.close(read_end)
        os.close(write_end)
    if done.returncode == 0:
        return None
    errors = done.stderr.decode(errors="replace").strip()
    return errors.splitlines()[-1] if errors else f"it ended with status {done.returncode}"


def _exit_after(wait_for_parent: Callable[[], object]) -> None:
    def watch() -> None:
        wait_for_parent()
        os._exit(1)

    threading.Thread(target=watch, daemon=True).start()


if __name__ == "__main__":
    # On Windows, a library that inspects standard input as it loads hangs while another thread reads that input.
    lifeline = os.dup(0)
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    _exit_after(lambda: os.read(lifeline, 1))
    del sys.argv[0]
    runpy.run_module(sys.argv[0], run_name="__main__", alter_sys=True)
