"""Measures of an agent that are finer than its final place."""

from collections import defaultdict
from statistics import fmean
from typing import NamedTuple

from sim import Opponents
from sim.lookahead import ValueNet
from sim.selfplay import SEATS, Lobby, Seat, play_lobbies

__all__ = ["survey"]

_POINTS = {"win": 1.0, "tie": 0.5, "loss": 0.0}


class Survey(NamedTuple):
    """Shares of fights won, a tie being half: on each turn from the first, and in each game, by its hero."""

    turns: tuple[float, ...]
    heroes: dict[str, tuple[float, ...]]


def survey(value_net: ValueNet, seeds: range, opponents: Opponents, threads: int) -> Survey:
    """Watches the shop search among replayed seats. A late turn's share is of the games that got that far."""
    seats = (Seat(net=0), *[Seat(replays=True)] * (SEATS - 1))
    lobbies = [Lobby(seed=seed, seats=seats) for seed in seeds]
    records, _ = play_lobbies(lobbies, [value_net], value_net.rules, threads, opponents=opponents)
    turns: defaultdict[int, list[float]] = defaultdict(list)
    heroes: dict[str, tuple[float, ...]] = {}
    for ours, *_ in records:
        points = {turn.turn: _POINTS[turn.outcome or "tie"] for turn in ours.turns}
        for turn, point in points.items():
            turns[turn].append(point)
        heroes[ours.hero] = (*heroes.get(ours.hero, ()), round(fmean(points.values()), 3))
    return Survey(tuple(round(fmean(turns[turn]), 3) for turn in sorted(turns)), heroes)
