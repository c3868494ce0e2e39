"""Caches recordings in the home, since reading a raw log costs far more than replaying it."""

import hashlib
import os
import zlib
from collections.abc import Iterable, Iterator
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
from contextlib import suppress
from functools import cache, partial
from multiprocessing import get_context
from pathlib import Path

import msgspec

import controller
from controller.steps import Recording, read_recording
from daemon.children import end_with_parent, starting_children
from ledger import Ledger
from sim import TapsterError, catalog

__all__ = ["read_ahead"]

_KEY_BYTES = hashlib.sha256().digest_size
# Fewer logs than this are read sooner than a process starts. More processes than this would cost much memory.
_LOGS_A_PROCESS, _MOST_PROCESSES = 4, 8


@cache
def code_hash(*folders: Path) -> bytes:
    sources = (path for folder in folders for path in sorted(folder.rglob("*.py")))
    return hashlib.sha256(b"".join(path.read_bytes() for path in sources)).digest()


def reader_hash() -> bytes:
    return (
        code_hash(Path(controller.__file__).parent) + f"{catalog().build} {os.environ.get('TAPSTER_SEASON')}".encode()
    )


def _path(ledger: Ledger, match: str) -> Path:
    return ledger.home / "steps" / hashlib.sha256(match.encode()).hexdigest()[:16]


def recording_of(ledger: Ledger, match: str) -> Recording:
    """Returns the match's recording. A cached one is used if it is whole, and came from the same logs and reader."""
    key = hashlib.sha256(reader_hash() + "".join(log.file for log in ledger.logs(match)).encode()).digest()
    path = _path(ledger, match)
    try:
        kept = path.read_bytes()
        if kept[:_KEY_BYTES] == key:
            return msgspec.msgpack.decode(zlib.decompress(kept[_KEY_BYTES:]), type=Recording)
    except (OSError, zlib.error, msgspec.DecodeError):
        pass
    try:
        recording = read_recording(ledger, match)
    except TapsterError:
        # A lost raw log leaves its fights unreplayed, and must not hold up the other matches night after night.
        return Recording()
    # On a full disk it is simply read again.
    with suppress(OSError):
        path.parent.mkdir(exist_ok=True)
        path.write_bytes(key + zlib.compress(msgspec.msgpack.encode(recording), 1))
    return recording


def _keep(home: Path, match: str) -> None:
    with Ledger(home) as ledger:
        recording_of(ledger, match)


def read_ahead(ledger: Ledger, matches: Iterable[str]) -> Iterator[float]:
    """Reads the matches that were never read, on all cores if there are many, and yields the share done."""
    unread = [match for match in matches if not _path(ledger, match).exists()]
    processes = min(os.cpu_count() or 1, len(unread) // _LOGS_A_PROCESS, _MOST_PROCESSES)
    if processes > 1:
        pool = ProcessPoolExecutor(processes, get_context("spawn"), end_with_parent)
        try:
            with starting_children():
                read = pool.map(partial(_keep, ledger.home), unread)
            for done, _ in enumerate(read, 1):
                yield done / len(unread)
        except BrokenExecutor:
            # A worker was killed, as for want of memory. What is left is read when it is replayed.
            return
        finally:
            pool.shutdown(cancel_futures=True)
