"""The tests that the bandit saves."""

import time
from collections import defaultdict

import numpy as np
import typer
from rich.progress import track

from policy import library
from policy.model import Model
from policy.playbook import Playbook
from policy.playbook.arena import PlaybookArena
from policy.playbook.bandit import leader, priorities
from policy.playbook.readings import bias_towards
from policy.playbook.reflection import Reflection
from policy.playbook.search import Effort
from policy.playbook.trials import Baseline, SeedSource
from sim import default_rules

app = typer.Typer(rich_markup_mode=None, help=__doc__)


def arena_of(name, threads):
    return PlaybookArena(Model(), default_rules(), library(name), threads)


def replayed(table, choose, tests, chance):
    """What the leader is worth after each test, where a test draws a batch from a candidate's recorded games."""
    lessons, seen, gains, worth, batch = list(table), [], defaultdict(list), [], Effort().batch
    for _ in range(tests):
        lesson = lessons[choose(lessons, seen)]
        drawn = chance.choice(table[lesson], batch)
        gains[lesson] += drawn.tolist()
        seen.append((lesson, drawn.mean()))
        worth.append(table[leader(gains, batch)].mean())
    return worth


@app.command()
def bandit(candidates: int = 16, games: int = 128, replays: int = 60, threads: int = 1):
    """The bandit against random choice, among lessons for a planner that was made to upgrade late."""
    arena, chance, tests = arena_of("exam", threads), np.random.default_rng(0), Effort().tests
    arena.quirk = lambda turn: [bias_towards("tier", -6)]
    baseline, table = Baseline(Playbook(), arena, SeedSource(2**40)), {}
    reflection = Reflection(baseline.traces(0, games), chance)
    for _ in track(range(candidates), "Recording", transient=True):
        while (lesson := reflection.regenerated(list(table))) in table:
            pass
        table[lesson] = np.array(baseline.gains(lesson, 0, games))
    print("The candidates gain", *(f"{mean:+.2f}" for mean in sorted(gains.mean() for gains in table.values())))
    ours = np.array(
        [replayed(table, lambda *known: priorities(*known).argmax(), 2 * tests, chance) for _ in range(replays)]
    )
    blind = np.array(
        [replayed(table, lambda *_: chance.integers(candidates), 12 * tests, chance) for _ in range(3 * replays)]
    )
    for budget in (tests, 2 * tests):
        told = [
            f"{one.mean():.2f} ± {1.96 * one.std() / len(one) ** 0.5:.2f}"
            for one in (blind[:, budget - 1], ours[:, budget - 1])
        ]
        needed = next(iter(np.flatnonzero(blind.mean(axis=0) >= ours[:, budget - 1].mean()) + 1), f"over {12 * tests}")
        print(f"| {budget} | {' | '.join(told)} | {needed} |")


if __name__ == "__main__":
    try:
        app()
    finally:
        print(f"{time.process_time():.0f} CPU-seconds")
