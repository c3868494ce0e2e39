"""Heavy work in a child process: the live one never imports torch, and can end the work at any moment."""

import multiprocessing
import os
import sys
import time
import traceback
from collections.abc import Callable
from importlib import import_module
from multiprocessing.connection import Connection
from multiprocessing.process import BaseProcess
from pathlib import Path
from typing import TypeVar

from daemon.children import end_with_parent, starting_children
from daemon.night.sleep import AwakeClock
from ledger import Ledger
from sim import TapsterError

T = TypeVar("T")
LOG_FILE = "night.log"
# Beyond its budget a child needs time to load torch, and at low priority it may wait long for a core.
GRACE_SECONDS = 900
_IDLE_PRIORITY_CLASS = 0x40


class InterruptedBySleep(BaseException):
    """The PC slept during the work, which was ended since all its deadlines had passed."""


class ChildProcess:
    """One process for a whole night, since torch takes seconds to load. One that dies is started anew."""

    def __init__(self, home: Path, low_priority: bool) -> None:
        self._home, self._low_priority = home, low_priority
        self._running: tuple[BaseProcess, Connection] | None = None

    def start(self, preload: bool = False) -> tuple[BaseProcess, Connection]:
        """With `preload` it loads all that training needs, while the caller does other things."""
        if not self._running:
            context = multiprocessing.get_context("spawn")
            ours, theirs = context.Pipe()
            process = context.Process(target=_serve, args=(self._home, self._low_priority, preload, theirs))
            with starting_children():
                process.start()
                theirs.close()
                self._running = process, ours
        return self._running

    def close(self) -> None:
        if self._running:
            (process, pipe), self._running = self._running, None
            process.kill()
            process.join()
            pipe.close()

    def run(self, work: Callable[[Ledger, float], T], seconds: float, tick: Callable[[], None]) -> T:
        """`work` gets the ledger and the seconds that are left when it begins. An exception from `tick` ends it."""
        process, pipe = self.start()
        try:
            pipe.send((work, time.monotonic() + seconds))
            clock = AwakeClock()
            while not pipe.poll(0.25):
                if clock.read() > seconds + GRACE_SECONDS:
                    raise TapsterError(f"it ran {GRACE_SECONDS} seconds over its time and was ended")
                if clock.sleeps:
                    raise InterruptedBySleep
                tick()
            answer: T | TapsterError = pipe.recv()
        except (EOFError, ConnectionError):
            self.close()
            raise TapsterError(f"exit status {process.exitcode} (see {self._home / LOG_FILE})") from None
        except BaseException:
            self.close()
            raise
        if isinstance(answer, TapsterError):
            raise answer
        return answer


def _serve(home: Path, low_priority: bool, preload: bool, pipe: Connection) -> None:
    # Whatever torch prints must not reach the output of `tapster nightly --json`.
    # On Windows Python's own streams are tied to the console or its code page, or are absent.
    sys.stdout = sys.stderr = (home / LOG_FILE).open("a", buffering=1, encoding="utf-8", errors="replace")
    os.dup2(sys.stdout.fileno(), 1)
    os.dup2(sys.stdout.fileno(), 2)
    if low_priority:
        _lower_priority()
    end_with_parent()
    if preload:
        import_module("torch._dynamo")
    while True:
        work, until = pipe.recv()
        try:
            with Ledger(home) as ledger:
                answer = work(ledger, until - time.monotonic())
        except TapsterError as error:
            answer = TapsterError(str(error))
        except Exception as error:
            traceback.print_exc()
            answer = TapsterError(f"{type(error).__name__}: {error} (see {home / LOG_FILE})")
        pipe.send(answer)


def _lower_priority() -> None:
    if sys.platform == "win32":
        import ctypes

        this_process = ctypes.c_void_p(-1)
        ctypes.windll.kernel32.SetPriorityClass(this_process, _IDLE_PRIORITY_CLASS)
    else:
        os.nice(10)
