"""The scenarios that an agent does worst in."""

import shutil
import time
from collections import deque
from collections.abc import Sequence
from itertools import takewhile
from pathlib import Path
from typing import NamedTuple

from policy.bench.agents import agent_named
from policy.bench.folder import Folder, fingerprint
from policy.bench.making import make
from policy.bench.running import TaskResult, run, scores
from policy.bench.scenarios import SCENARIOS
from policy.model import SHIPPED
from sim import Rules, TapsterError

_PER_SCENARIO = 6
# Of the time, the share in which tasks may be added.
_MAKING = 0.6


class Weakness(NamedTuple):
    scenario: str
    category: str
    title: str
    tasks: int
    missed: int


def weakest(marks: Sequence[TaskResult]) -> list[Weakness]:
    """The scenarios with misses, worst first. One miss in one task counts for less than nine in ten."""
    found = [
        Weakness(code, SCENARIOS[code].category, SCENARIOS[code].title, tasks, tasks - correct)
        for code, (tasks, correct, _) in scores(marks).items()
        if correct < tasks
    ]
    return sorted(found, key=lambda weak: -(weak.missed + 1) / (weak.tasks + 2))


def weak_scenarios(cache: Path, rules: Rules, model: Path | None = None, seconds: float = 60) -> list[Weakness]:
    """Where `model` misses with search, worst first, as far as about `seconds` can tell.

    `cache` keeps a small bench for these rules, which each call adds to. The shipped model labels it, so that every
    model sits the same tasks.
    """
    started, bench = time.monotonic(), cache / f"{rules.fingerprint}-{fingerprint(SHIPPED)}"
    try:
        Folder(bench).tasks()
    except TapsterError:
        # It is damaged, or yet to be made.
        shutil.rmtree(bench, ignore_errors=True)
    quick = [code for code, scenario in SCENARIOS.items() if not scenario.played_out]
    for count, codes in ((1, quick), (_PER_SCENARIO, [])):
        left = _MAKING * seconds - (time.monotonic() - started)
        deque(make(bench, rules, count, scenarios=codes, seconds=left), maxlen=0)
    # Round the scenarios, in case time runs out.
    tasks = sorted(Folder(bench).tasks(), key=lambda task: task.id.partition("-")[2])
    in_time = takewhile(lambda _: time.monotonic() - started < seconds, tasks)
    return weakest(list(run(in_time, agent_named("best", rules, model))))
