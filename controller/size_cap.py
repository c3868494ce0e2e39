"""Notices that the client has reached its limit on a log's size. It then writes a banner and stops all its logs."""

from contextlib import suppress
from functools import lru_cache
from pathlib import Path

__all__ = ["cut_off_log"]

_BANNER, _TAIL = b"Truncating log", 4096


def cut_off_log(launch_folder: Path) -> Path | None:
    """Returns the log of this launch that ends with the banner, if there is one."""
    for log in launch_folder.glob("*.log"):
        with suppress(OSError):
            if _ends_with_banner(log, log.stat().st_size):
                return log
    return None


@lru_cache
def _ends_with_banner(log: Path, size: int) -> bool:
    with log.open("rb") as file:
        file.seek(max(size - _TAIL, 0))
        return _BANNER in file.read(_TAIL)
