"""How strong boards are on each turn, and scaling simulated boards to match."""

import math
from collections.abc import Sequence
from statistics import NormalDist
from typing import Self

import numpy as np
from msgspec import Struct
from msgspec.structs import replace

from sim import Card, Side

__all__ = ["LADDER_TIERS", "Run", "stats"]

Run = Sequence[Side]


class Curve(Struct, frozen=True):
    """A board's total Attack and Health from turn 1 on, as a log-normal: its median, and the spread of its log."""

    medians: tuple[float, ...]
    spreads: tuple[float, ...]

    def median(self, turn: int) -> float:
        return self.medians[min(max(turn, 1), len(self.medians)) - 1]

    def spread(self, turn: int) -> float:
        return self.spreads[min(max(turn, 1), len(self.spreads)) - 1]

    @classmethod
    def of(cls, runs: Sequence[Run]) -> Self:
        turns = range(max(map(len, runs)))
        logs = [np.log([max(stats(run[turn]), 1) for run in runs if turn < len(run)]) for turn in turns]
        return cls(tuple(float(np.exp(np.median(log))) for log in logs), tuple(float(log.std()) for log in logs))

    def towards(self, other: Self, share: float) -> Self:
        """`share` of the way to the other curve's medians, with its spreads."""
        turns = range(1, len(other.medians) + 1)
        return type(self)(tuple(self.median(t) ** (1 - share) * other.median(t) ** share for t in turns), other.spreads)


_SPREADS = (0.15, 0.3, 0.4, 0.45, 0.45, 0.5, 0.5, 0.6, 0.65, 0.65, 0.65, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7)
# Smoothed from 78 ladder boards of patch 36.6.1 (AnanasName/HearthstoneBattlegroundsHelper). They are too few after
# turn 12, so from there it grows as the top tenth's does, and from turn 15 by a guessed fifth a turn.
LADDER = Curve((5, 6, 14, 22, 36, 60, 98, 175, 315, 600, 1150, 2000, 2700, 3200, 3800, 4600, 5500, 6600), _SPREADS)
# Firestone's means for the top tenth of players, 58,561 games in the week to 2026-09-01, with the same guess.
_TOP_MEANS = (
    4.1,
    6.1,
    12.3,
    24.7,
    43.8,
    81.4,
    151.5,
    306.6,
    721.6,
    1601,
    3182,
    5347,
    7139,
    8293,
    9950,
    11900,
    14300,
    17200,
)
TOP_TENTH = Curve(tuple(mean / math.exp(s * s / 2) for mean, s in zip(_TOP_MEANS, _SPREADS, strict=True)), _SPREADS)
# The mean Tavern tier of the top fifth of players: HSReplay.net, 64,087 games to 2026-08-30.
LADDER_TIERS = (1.0, 1.8, 2.2, 2.8, 3.4, 3.9, 4.5, 5.1, 5.4, 5.7, 5.8, 5.8, 5.9, 5.9)
_LEAVERS, _LAST_TURN_TO_LEAVE = 0.65, 7
_GIANT_FROM, _GIANT_BY = (4, 12), (3, 50)


def stats(side: Side) -> int:
    return sum((card.attack or 0) + (card.health or 0) for card in side.board)


def scaled(side: Side, factor: float) -> Side:
    """The same minions and Deity with `factor` times their stats."""

    def grown(card: Card) -> Card:
        if card.attack is None or card.health is None:
            return card
        return replace(card, attack=round(card.attack * factor), health=max(round(card.health * factor), 1))

    return replace(side, board=tuple(map(grown, side.board)), deity=side.deity and grown(side.deity))


def calibrated(runs: Sequence[Run], curve: Curve) -> list[list[Side]]:
    """On each turn the boards keep their ranks and take the curve's sizes. A short run goes on with its last board."""
    turns, normal = [], np.array([NormalDist().inv_cdf((rank + 0.5) / len(runs)) for rank in range(len(runs))])
    for turn in range(1, len(curve.medians) + 1):
        sides = [run[min(turn, len(run)) - 1] for run in runs]
        sizes = np.array([max(stats(side), 1) for side in sides])
        ranks = sizes.argsort(kind="stable").argsort()
        targets = curve.median(turn) * np.exp(curve.spread(turn) * normal[ranks])
        turns.append(list(map(scaled, sides, (targets / sizes).tolist())))
    return [list(run) for run in zip(*turns, strict=True)]


def outlier(run: Run, rng: np.random.Generator) -> list[Side]:
    """Returns the run of a player who leaves the game early, or less often of one whose board turns giant."""
    if rng.random() < _LEAVERS:
        last = int(rng.integers(_LAST_TURN_TO_LEAVE))
        return [run[min(at, last)] for at in range(len(run))]
    first, factor = int(rng.integers(*_GIANT_FROM)), math.exp(rng.uniform(*np.log(_GIANT_BY)))
    return [*run[:first], *(scaled(side, factor) for side in run[first:])]
