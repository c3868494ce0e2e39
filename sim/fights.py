"""Simulates a scene: its odds, its best board order, or one fight step by step."""

from collections.abc import Iterator, Sequence
from itertools import permutations
from math import ceil

import msgspec
from msgspec import json

from sim.errors import TapsterError, refusals
from sim.game import kernel_seed
from sim.rules import Rules, default_rules
from sim.trace import Step
from sim.view import Odds, Record, Result, Scene

__all__ = ["reordered"]

# Each stage of `arrange`: how many orders enter it at most, and the fights that each gets.
_STAGES = ((5040, 4), (1000, 16), (200, 80), (40, 400), (8, 2000))
# Fights of more traced steps than this get fewer runs, so that any board is arranged in about the same time.
_USUAL_STEPS, _FIGHTS_MEASURED = 80, 4


class _Tally(msgspec.Struct):
    wins: int
    ties: int
    losses: int
    damage_dealt: int
    damage_taken: int
    lethal_dealt: int
    lethal_taken: int


class Arrangement(Record, frozen=True, kw_only=True):
    # Indices into our board, from left to right.
    order: tuple[int, ...]
    # Of that order, from fights that had no part in choosing it.
    odds: Odds


class FightLog(Record, frozen=True, kw_only=True):
    """One fight. We are seat 0 in its steps."""

    result: Result
    damage: int
    steps: tuple[Step, ...]


def odds_of_each(
    scenes: Sequence[Scene], runs: int = 2000, threads: int = 1, seed: int = 0, rules: Rules | None = None
) -> list[Odds]:
    """Simulates each scene `runs` times. The result does not depend on `threads`."""
    if runs < 1 or threads < 1:
        raise TapsterError("runs and threads must be at least 1")
    rules = rules or default_rules()
    by_patch: dict[str | None, Iterator[Odds]] = {}
    for patch in dict.fromkeys(scene.patch for scene in scenes):
        own = [scene for scene in scenes if scene.patch == patch]
        by_patch[patch] = iter(_odds_under(rules.at(patch), own, runs, threads, seed))
    return [next(by_patch[scene.patch]) for scene in scenes]


def _odds_under(rules: Rules, scenes: Sequence[Scene], runs: int, threads: int, seed: int) -> list[Odds]:
    with refusals():
        tallies = json.decode(
            rules._library.tally(json.encode(scenes), kernel_seed(seed), runs, threads), type=list[_Tally]
        )
    return [
        Odds(
            win=tally.wins / runs,
            tie=tally.ties / runs,
            loss=tally.losses / runs,
            damage_taken=tally.damage_taken / runs,
            damage_dealt=tally.damage_dealt / runs,
            lethal_taken=tally.lethal_taken / runs,
            lethal_dealt=tally.lethal_dealt / runs,
            runs=runs,
            unmodelled=rules.unmodelled((scene.us, scene.them)),
            uncertain=tuple(dict.fromkeys(scene.us.uncertain + scene.them.uncertain)),
        )
        for scene, tally in zip(scenes, tallies, strict=True)
    ]


def odds(scene: Scene, runs: int = 2000, threads: int = 1, seed: int = 0, rules: Rules | None = None) -> Odds:
    return odds_of_each([scene], runs, threads, seed, rules)[0]


def reordered(scene: Scene, order: Sequence[int]) -> Scene:
    board = tuple(scene.us.board[index] for index in order)
    return msgspec.structs.replace(scene, us=msgspec.structs.replace(scene.us, board=board))


def _distinct_orders(scene: Scene) -> list[tuple[int, ...]]:
    """Returns the board's orders, the present one first. Orders that only swap identical minions count as one."""
    alike = [msgspec.structs.replace(card, entity=0) for card in scene.us.board]
    kinds = [alike.index(card) for card in alike]
    orders: dict[tuple[int, ...], tuple[int, ...]] = {}
    for order in permutations(range(len(alike))):
        orders.setdefault(tuple(map(kinds.__getitem__, order)), order)
    return list(orders.values())


def arrange(scene: Scene, threads: int = 1, seed: int = 0, rules: Rules | None = None) -> Arrangement:
    """Finds the order most likely to win, by staged elimination. Ties count half, and damage decides among equals."""
    rules = (rules or default_rules()).at(scene.patch)
    # This also refuses a bad scene before its orders are listed.
    steps = sum(len(watch(scene, number, rules).steps) for number in range(_FIGHTS_MEASURED)) / _FIGHTS_MEASURED
    share = _USUAL_STEPS / max(steps, _USUAL_STEPS)
    orders = _distinct_orders(scene)
    present = orders[0]
    totals = dict.fromkeys(orders, (0, 0))
    for stage, (most, runs) in enumerate(_STAGES):
        # A short list can afford the fights that a long one would have had.
        runs = ceil(share * runs * (min(most // len(orders), 8) or 1))
        # The sort is stable and the present order always stays in, so it is kept unless another does better.
        orders = list(dict.fromkeys([present, *orders[: most - 1]])) if len(orders) > most else orders
        results = rules._library.tally_orders(json.encode(scene), orders, kernel_seed(seed + 1 + stage), runs, threads)
        for order, (wins, ties, damage) in zip(orders, results, strict=True):
            totals[order] = (totals[order][0] + 2 * wins + ties, totals[order][1] + damage)
        orders.sort(key=lambda order: (totals[order], order == present), reverse=True)
    return Arrangement(order=orders[0], odds=odds(reordered(scene, orders[0]), 4000, threads, seed, rules))


def watch(scene: Scene, seed: int = 0, rules: Rules | None = None) -> FightLog:
    library = (rules or default_rules()).at(scene.patch)._library
    with refusals():
        tally, steps = json.decode(
            library.watch(json.encode(scene), kernel_seed(seed)), type=tuple[_Tally, tuple[Step, ...]]
        )
    result: Result = "win" if tally.wins else "loss" if tally.losses else "tie"
    return FightLog(result=result, damage=tally.damage_dealt + tally.damage_taken, steps=steps)
