"""Results that are slow to work out, kept in the user's cache folder. A lost or damaged one is worked out again."""

import hashlib
import os
import pickle
import sys
import tempfile
import zlib
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import TypeVar, cast

from platformdirs import user_cache_path

__all__ = ["cached_on_disk"]

T = TypeVar("T")
_MOST_KEPT = 32
_ROOT = Path(__file__).parents[1]
# The code and data from which kept results are made.
_SOURCES = (_ROOT / "sim", _ROOT / "policy" / "cards", _ROOT / "policy" / "networks")


def cached_on_disk(key: tuple[object, ...], make: Callable[[], T]) -> T:
    """Returns what `make` returns, or returned in an earlier run of the same code.

    The repr of `key` must name all its inputs.
    """
    name = hashlib.sha256(repr((key, _code_stamp())).encode()).hexdigest()[:32]
    path = user_cache_path("tapster") / "derived" / name
    # A pickle from another version of a library can fail in any way.
    with suppress(Exception):
        stored = memoryview(path.read_bytes())
        if stored[:4] == _checksum(stored[4:]):
            os.utime(path)
            return cast(T, pickle.loads(stored[4:]))
    made = make()
    with suppress(OSError):
        _keep(path, pickle.dumps(made, pickle.HIGHEST_PROTOCOL))
    return made


def _checksum(content: bytes | memoryview) -> bytes:
    return zlib.crc32(content).to_bytes(4)


def _keep(path: Path, content: bytes) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    for unused in sorted(path.parent.iterdir(), key=os.path.getmtime)[: 1 - _MOST_KEPT]:
        unused.unlink()
    with tempfile.NamedTemporaryFile(dir=path.parent, delete=False) as partial:
        partial.writelines([_checksum(content), content])
    Path(partial.name).replace(path)


def _stamps(folder: str | Path) -> list[tuple[str, int, int]]:
    stamps = []
    for entry in os.scandir(folder):
        if not entry.is_dir():
            stamps.append((entry.path, entry.stat().st_size, entry.stat().st_mtime_ns))
        elif entry.name not in ("__pycache__", "kernel"):
            stamps += _stamps(entry.path)
    return stamps


@cache
def _code_stamp() -> str:
    return repr((sys.version, sorted(stamp for folder in _SOURCES for stamp in _stamps(folder))))


# Taken now, because an upgrade may replace the files under a daemon that still runs the old code.
_code_stamp()
