"""Observe: bring the evidence up to date. Real matches are replayed and measured, and the agent is watched."""

import tempfile
import time
from collections import Counter
from pathlib import Path

from daemon.models import folder_of, read_registry
from daemon.night import anchors
from daemon.replay import replay_matches
from daemon.research.context import ResearchContext, StepResult
from ledger.research import ResearchMemory
from ledger.research_events import Observed
from policy import bench
from policy.bench.headline import HEADLINE_SCENARIOS, AdvisorAlone
from policy.evaluation.probes import survey
from policy.evaluation.seeds import FIRST_SURVEY_SEED
from policy.model import Model
from sim import Rules, rules_at

GAMES = 192
# Watching the agent gets this share of what experiments have cost, and its tasks at most this long at a time.
_SHARE, TASK_SECONDS = 0.12, 20.0


def observe(lab: ResearchContext, memory: ResearchMemory) -> StepResult:
    ledger, rules = lab.ledger, rules_at(lab.ledger.home)
    real = [one for one in replay_matches(ledger, lambda done, total: lab.tick()) if not one.simulated]
    if matches := anchors.real_matches(ledger):
        anchors.measure_odds(ledger, matches, rules, lab.tick)
        anchors.measure_opponents(ledger, matches)
    note = f"{len(real)} real matches, with {sum(len(one.divergences) for one in real)} divergences"
    model, seen = read_registry(ledger).line[-1], memory.observations
    allowed = _SHARE * sum(one.seconds for one in memory.ended.values())
    if memory.seen(model) and sum(one.seconds for one in seen) > allowed:
        return StepResult(note)
    began, folder = time.monotonic(), folder_of(ledger.home, model)
    first = FIRST_SURVEY_SEED + sum(one.games for one in seen)
    with lab.workers(rules) as workers:
        found = survey(Model(folder).value_net(rules), range(first, first + GAMES), lab.exam(rules), workers.cores)
        tasks = _sit_tasks(lab, memory, rules, folder, workers.cores)
    seconds = time.monotonic() - began
    observed = Observed(model=model, seconds=seconds, tasks=tasks, build=memory.build, **found._asdict())
    return StepResult(
        f"{note}; {GAMES} games and {sum(map(len, tasks.values()))} benchmark tasks of {model}", [observed]
    )


def _sit_tasks(
    lab: ResearchContext, memory: ResearchMemory, rules: Rules, model: Path, threads: int
) -> dict[str, tuple[bool, ...]]:
    """A new task of each scenario, the least tried first, while the time lasts."""
    deadline, agent = (
        time.monotonic() + min(TASK_SECONDS, _SHARE * lab.seconds),
        AdvisorAlone(rules, model),
    )
    tried = Counter(code for one in memory.observations for code in one.tasks)
    marks: dict[str, tuple[bool, ...]] = {}
    for code in sorted(HEADLINE_SCENARIOS, key=lambda code: (tried[code], code[::-1])):
        if time.monotonic() >= deadline:
            break
        lab.tick()
        with tempfile.TemporaryDirectory() as scratch:
            (made,) = bench.make(Path(scratch), rules, 1, FIRST_SURVEY_SEED + tried[code], [code], model, threads)
            tasks = bench.read_tasks(Path(scratch)) if made.status == "made" else []
        marks[code] = tuple(mark.correct for mark in bench.run(tasks, agent))
    return marks
