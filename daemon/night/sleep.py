"""The night and the PC's sleep: holding it off, and leaving out of the night's time a sleep that came anyway."""

import os
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager

_CONTINUOUS, _SYSTEM_REQUIRED = 0x80000000, 1
# A night looks at its clock every few seconds at most, unless it is not running at all.
_LEAST_SLEEP_SECONDS = 60


class AwakeClock:
    """Seconds since it was made, less those asleep, which Windows' monotonic clock counts. Read it often."""

    def __init__(self) -> None:
        self._last, self._seconds = time.monotonic(), 0.0
        self.sleeps = 0

    def read(self) -> float:
        before, self._last = self._last, time.monotonic()
        if self._last - before > _LEAST_SLEEP_SECONDS:
            self.sleeps += 1
        else:
            self._seconds += self._last - before
        return self._seconds


@contextmanager
def kept_awake() -> Iterator[None]:
    """Holds off the sleep of an idle PC or Mac. The display may still go dark, and a closed lid still sleeps."""
    if sys.platform == "win32":
        import ctypes

        ctypes.windll.kernel32.SetThreadExecutionState(ctypes.c_uint(_CONTINUOUS | _SYSTEM_REQUIRED))
        try:
            yield
        finally:
            ctypes.windll.kernel32.SetThreadExecutionState(ctypes.c_uint(_CONTINUOUS))
    elif sys.platform == "darwin":
        with subprocess.Popen(["/usr/bin/caffeinate", "-i", "-w", str(os.getpid())]) as caffeinate:
            try:
                yield
            finally:
                caffeinate.terminate()
    else:
        yield
