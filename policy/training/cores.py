"""The cores of the best late boards of self-play, by minion type. Head starts hand them on to other seats.

Random gifts find a strong pair of minions only now and then. Giving the winners' minions again, beside random ones,
breeds combinations, and shows each to the network often enough for it to learn them.
"""

import math
import random
from collections import defaultdict, deque
from collections.abc import Iterable

from policy.opponents.curves import LADDER
from sim import Rules
from sim.selfplay import SeatRecord
from sim.view import Tribe

Core = tuple[str, ...]
BestCores = dict[Tribe, list[Core]]

# A board counts from this turn on, and its core is its minions of this tier or more.
_LATE_TURN, _LEAST_TIER = 11, 4
# The boards remembered for each type, and the share of them that are handed on.
_REMEMBERED, _BEST_SHARE = 120, 0.15
# What one place counts for, against the log of a board's stats. Stats alone miss what a board gains in the fight.
_PLACE_WEIGHT = 0.2


class CoreArchive:
    """Each type competes only with itself, so that a type that is still played badly gets its turn too."""

    def __init__(self, rules: Rules) -> None:
        self._rules = rules
        self._boards: defaultdict[Tribe, deque[tuple[float, Core]]] = defaultdict(lambda: deque(maxlen=_REMEMBERED))

    def add(self, seats: Iterable[SeatRecord]) -> None:
        for seat in seats:
            if seat.build and (last := seat.turns[-1]).turn >= _LATE_TURN:
                core = tuple(card for card in dict.fromkeys(seat.board) if self._tier(card) >= _LEAST_TIER)
                merit = math.log((last.stats + 1) / LADDER.median(last.turn)) - _PLACE_WEIGHT * seat.place
                self._boards[seat.build].append((merit, core))

    def _tier(self, card: str) -> int:
        facts = self._rules.catalog.get(card)
        return facts.tier if facts else 0

    def best(self) -> BestCores:
        return {
            tribe: [core for _, core in sorted(boards, reverse=True)[: math.ceil(_BEST_SHARE * len(boards))]]
            for tribe, boards in self._boards.items()
        }


def draw_cores(best: BestCores, most: int, rng: random.Random) -> dict[Tribe, Core]:
    """Draws up to `most` minions of one core of each type."""
    cores = {tribe: rng.choice(own) for tribe, own in best.items()}
    return {tribe: tuple(rng.sample(core, min(most, len(core)))) for tribe, core in cores.items()}
