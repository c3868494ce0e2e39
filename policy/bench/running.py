"""Scoring an agent on a bench."""

import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from msgspec import Struct

from policy.bench.folder import Folder
from policy.bench.scenarios import scenarios_named
from policy.bench.scoring import is_correct
from policy.bench.tasks import Answer, Question, Task, seed_of
from policy.llm import LlmError
from sim import Rules, TapsterError

# It gets the question and a seed of its own, and nothing else. None is no answer.
Agent = Callable[[Question, int], Answer | None]
QUICK_SECONDS = 1.0
# A model that fails this often in a row is not there.
_MOST_FAULTS = 3


class TaskResult(Struct, frozen=True, kw_only=True):
    task: str
    scenario: str
    answer: Answer | None
    correct: bool
    seconds: float
    # Why the agent could not be asked.
    fault: str | None = None


class Score(NamedTuple):
    tasks: int
    correct: int
    correct_in_1s: int


def read_tasks(bench: Path, scenarios: Sequence[str] = ()) -> list[Task]:
    codes = {scenario.code for scenario in scenarios_named(scenarios)}
    tasks = [task for task in Folder(bench).tasks() if task.scenario in codes]
    if not tasks:
        raise TapsterError(f"{bench} holds no {'such ' if scenarios else ''}tasks; `tapster bench make` adds them")
    return tasks


def in_its_season(bench: Path, rules: Rules) -> Rules:
    """The rules in the patch that the bench was made in, whichever season is in play."""
    return rules.at(Folder(bench).recipe().patch)


def made_under(bench: Path, rules: Rules) -> bool:
    """Under other rules, some of its labels may no longer be true."""
    return Folder(bench).recipe().rules == rules.fingerprint


def run(tasks: Iterable[Task], agent: Agent, seed: int = 0) -> Iterator[TaskResult]:
    """One task at a time, on the wall clock."""
    faults = 0
    for task in tasks:
        answer, fault, started = None, None, time.perf_counter()
        try:
            answer, faults = agent(task.question, seed_of("agent", seed, task.id)), 0
        except LlmError as error:
            fault, faults = str(error), faults + 1
            if faults == _MOST_FAULTS:
                raise
        except TapsterError as error:
            # Other rules can make a task's moves illegal.
            fault = str(error)
        seconds, correct = time.perf_counter() - started, is_correct(task.rule, task.label, answer)
        yield TaskResult(
            task=task.id, scenario=task.scenario, answer=answer, correct=correct, seconds=seconds, fault=fault
        )


def scores(marks: Iterable[TaskResult], group: Callable[[str], str] = str) -> dict[str, Score]:
    """By scenario, or by the name that `group` gives each scenario."""
    groups: dict[str, list[TaskResult]] = {}
    for mark in marks:
        groups.setdefault(group(mark.scenario), []).append(mark)
    return {
        name: Score(
            len(own),
            sum(mark.correct for mark in own),
            sum(mark.correct and mark.seconds <= QUICK_SECONDS for mark in own),
        )
        for name, own in groups.items()
    }
