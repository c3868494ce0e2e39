"""What each part of the starting playbook is worth, on seeds and opponents that it never learned from."""

import statistics
import time
from collections import defaultdict
from functools import cache

import numpy as np
import typer
from msgspec.structs import replace
from rich.progress import track

from policy import library
from policy.evaluation.sequential import Tally
from policy.model import Model
from policy.playbook import Playbook, starting_playbook
from policy.playbook.arena import PlaybookArena
from policy.playbook.bandit import leader, priorities
from policy.playbook.book import PARTS
from policy.playbook.readings import bias_towards
from policy.playbook.reflection import Reflection
from policy.playbook.search import Effort
from policy.playbook.study import Study
from policy.playbook.trials import Baseline, SeedSource
from sim import default_rules

app = typer.Typer(rich_markup_mode=None, help=__doc__)
FIRST_SEED = 7_000_000


def arena_of(name, threads):
    return PlaybookArena(Model(), default_rules(), library(name), threads)


def places(arena, book, games):
    starts = track(range(FIRST_SEED, FIRST_SEED + games, 100), "Playing", transient=True)
    return [outing.place for start in starts for outing in arena.play(book, range(start, start + 100))]


def row(name, without, within):
    gain = Tally.of([one - other for one, other in zip(without, within, strict=True)])
    means = f"{statistics.fmean(without):.2f} | {statistics.fmean(within):.2f}"
    print(f"| {name} | {means} | {gain.places:+.2f} ({gain.low:+.2f} to {gain.high:+.2f}) | {gain.games} |", flush=True)


@app.command()
def parts(games: int = 3000, threads: int = 1):
    """The whole against none, and each part left out of it. One that has no weight is put in instead."""
    arena, book = arena_of("exam", threads), starting_playbook()
    played = cache(lambda weighted, lessons: places(arena, replace(book, weighted=weighted, lessons=lessons), games))
    whole = played(book.weighted, book.lessons)
    row("The whole playbook", played((), ()), whole)
    row("Lessons", played(book.weighted, ()), whole)
    for part in PARTS:
        if part in book.weighted:
            row(part.capitalize(), played(tuple(one for one in book.weighted if one != part), book.lessons), whole)
        else:
            row(f"{part.capitalize()} (no weight)", whole, played((*book.weighted, part), book.lessons))


@app.command()
def bank(games: int = 1000, rounds: int = 7, threads: int = 1):
    """Adapters trained from nothing for as many rounds, beside a bank that is fixed after the first, or not."""
    training, exam, results = arena_of("training", threads), arena_of("exam", threads), []
    for evolves in (False, True):
        study = Study(Playbook(), training)
        for number in track(range(rounds), "Training", transient=True):
            study.evolve(curate=evolves or number == 0)
        results.append(places(exam, replace(study.book, weighted=("skills",)), games))
    row("A co-evolved bank, over a fixed one", *results)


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
    reflection = Reflection(baseline.traces(0, games), Playbook(), chance)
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
