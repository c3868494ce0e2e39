"""Making a bench."""

import math
import time
from collections.abc import Iterator, Sequence
from itertools import product
from pathlib import Path
from typing import Literal, NamedTuple

from msgspec.structs import replace

from policy.bench.folder import BenchSpec, Folder, fingerprint
from policy.bench.prompts import prompt_for
from policy.bench.scenarios import Scenario, scenarios_named
from policy.bench.scenarios.dealing import DealContext, Dealer, UnfitError
from policy.bench.tasks import Task, seed_of
from policy.model import SHIPPED
from sim import Rules, TapsterError


class BenchSummary(NamedTuple):
    task: str
    # "kept" from an earlier run, or "missing" if no deal had a clear answer.
    status: Literal["made", "kept", "missing"]
    # Deals that were thrown away first.
    dropped: int


def _dealt(scenario: Scenario, name: str, dealer: Dealer) -> Task | None:
    try:
        question, label = scenario.deal(dealer)
        question = replace(question, prompt=prompt_for(question, dealer.rules))
    # The simulator refuses a line that chance can make illegal.
    except (UnfitError, TapsterError):
        return None
    return Task(id=name, scenario=scenario.code, question=question, rule=scenario.rule, label=label)


def make(
    out: Path,
    rules: Rules,
    per_scenario: int,
    seed: int = 0,
    scenarios: Sequence[str] = (),
    model: Path | None = None,
    threads: int = 1,
    seconds: float = math.inf,
) -> Iterator[BenchSummary]:
    """Yields each task as it is settled. No deal is begun after `seconds`.

    It goes round the scenarios, so a stopped run leaves an even bench. A task depends on the seed and its own name, and
    not on the other tasks, the threads or where a run was stopped.
    """
    until, chosen, folder = time.monotonic() + seconds, scenarios_named(scenarios), Folder(out)
    workshop = DealContext(rules, model or SHIPPED, threads)
    folder.begin(BenchSpec(seed=seed, rules=rules.fingerprint, model=fingerprint(model or SHIPPED), patch=rules.patch))
    for number, scenario in product(range(1, per_scenario + 1), chosen):
        name = f"{scenario.code}-{number:03}"
        if folder.has(name):
            yield BenchSummary(name, "kept", 0)
            continue
        for attempt in range(folder.dropped(name), scenario.attempts):
            if time.monotonic() > until:
                return
            if task := _dealt(scenario, name, Dealer(workshop, seed_of("label", seed, name), attempt)):
                folder.add(task)
                yield BenchSummary(name, "made", attempt)
                break
            if scenario.played_out:
                folder.note_dropped(name, attempt + 1)
        else:
            yield BenchSummary(name, "missing", scenario.attempts)
