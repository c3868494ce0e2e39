"""An agent's answers on disk, so that a long or paid run can go on where it stopped."""

import json
from collections.abc import Iterator, Sequence
from pathlib import Path

import msgspec
from msgspec.structs import asdict

from ledger.files import atomic_write
from policy.bench.folder import Folder
from policy.bench.running import Agent, TaskResult, run
from policy.bench.tasks import Task, seed_of
from sim import TapsterError


class _Line(TaskResult, frozen=True, kw_only=True):
    # A fingerprint of the bench, the agent and its seed.
    run: str


def _encoded(line: _Line) -> bytes:
    return msgspec.json.encode(line) + b"\n"


def _read(file: Path) -> list[_Line]:
    data = file.read_bytes() if file.exists() else b""
    try:
        return msgspec.json.Decoder(_Line).decode_lines(data.decode(json.detect_encoding(data)))
    except (msgspec.DecodeError, UnicodeDecodeError) as fault:
        raise TapsterError(f"{file} is not a file of answers ({fault}); give another") from None


def run_into(file: Path, bench: Path, tasks: Sequence[Task], agent: Agent, seed: int, who: str) -> Iterator[TaskResult]:
    """Asks only the tasks that `file` has no answer to. `who` tells this agent from any other."""
    ours, lines = f"{seed_of(Folder(bench).recipe(), who, seed):x}", _read(file)
    if any(line.run != ours for line in lines):
        raise TapsterError(f"{file} holds the answers of another bench, agent or seed; give another file")
    answered = {line.task: line for line in lines if not line.fault}
    with atomic_write(file) as partial:
        partial.write_bytes(b"".join(map(_encoded, answered.values())))
    asked = run((task for task in tasks if task.id not in answered), agent, seed)
    for task in tasks:
        if (line := answered.get(task.id)) is None:
            line = _Line(**asdict(next(asked)), run=ours)
            with file.open("ab") as out:
                out.write(_encoded(line))
        yield line
