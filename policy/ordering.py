"""The order of the board, against what the next opponent is believed to have."""

import threading
from bisect import bisect_left
from collections import deque
from collections.abc import Callable, Sequence
from functools import cache
from statistics import NormalDist

from msgspec import json
from msgspec.structs import replace

from policy.opponents.curves import LADDER, calibrated, scaled, stats
from policy.opponents.libraries import simulated_runs
from sim import Action, Rival, Rules, Side, View, lookahead
from sim.view import next_rival
from sim.what_if import SparResult, spar_in_order

__all__ = ["believed_opponents", "moves_towards"]

_FOES = 12
# A board seen last turn stands for this many of them, and for two fewer with each further turn.
_FRESH_SIGHTING = 10
_RECENT_TURNS = 4
_LIBRARY_RUNS = 60
_ANSWERS_KEPT = 16


@cache
def _typical_runs() -> list[list[Side]]:
    return calibrated(simulated_runs("training", _LIBRARY_RUNS), LADDER)


def _grown(rival: Rival, turn: int, pace: float = 1) -> Side:
    """Its last seen board, grown at that share of the ladder's pace."""
    assert rival.last_seen is not None
    return scaled(rival.last_seen, (LADDER.median(turn) / LADDER.median(rival.last_seen_turn or turn - 1)) ** pace)


def believed_opponents(view: View, size: tuple[float, float] | None = None) -> list[Side]:
    """Boards that the next opponent may have.

    First comes its last seen board, grown by more or less than is usual. The older that sighting is, the more the
    other rivals' recent boards count, and then typical ones. `size` is the mean and spread of log2 of its stats, if
    there is a belief about that to sample from.
    """
    rival, believed = next_rival(view), list[Side]()

    def age(seen: Rival) -> int:
        return view.turn - (seen.last_seen_turn or view.turn - 1)

    if rival and rival.last_seen and rival.last_seen.board:
        if rival.health <= 0:
            return [_grown(rival, view.turn, 0)] * _FOES
        count = min(_FRESH_SIGHTING + 2 - 2 * age(rival), _FOES)
        shares = [(n + 0.5) / count for n in range(count)]
        believed = [_grown(rival, view.turn, 0.4 + 1.2 * share) for share in shares]
        if size:
            factors = (2 ** NormalDist(*size).inv_cdf(share) / (1 + stats(rival.last_seen)) for share in shares)
            believed = [scaled(rival.last_seen, max(factor, 1)) for factor in factors]
    others = (other for other in view.rivals if other is not rival and other.last_seen and other.last_seen.board)
    believed += [_grown(other, view.turn) for other in sorted(others, key=age) if age(other) <= _RECENT_TURNS]
    typical = [run[min(max(view.turn, 1), len(run)) - 1] for run in _typical_runs()[:_FOES]]
    return (believed + typical)[:_FOES]


def _in_order(ranks: Sequence[int]) -> int:
    """The length of the longest rising subsequence: the minions that need not move."""
    tails: list[int] = []
    for rank in ranks:
        at = bisect_left(tails, rank)
        tails[at : at + 1] = [rank]
    return len(tails)


def moves_towards(order: Sequence[int]) -> list[Action]:
    """The fewest drags that give this order of the present board's indices."""
    ranks, moves = [order.index(index) for index in range(len(order))], []

    def after(index: int, position: int) -> list[int]:
        rest = ranks[:index] + ranks[index + 1 :]
        return [*rest[:position], ranks[index], *rest[position:]]

    while ranks != sorted(ranks):
        drags = [(index, position) for index in range(len(ranks)) for position in range(len(ranks))]
        index, position = max(drags, key=lambda drag: _in_order(after(*drag)))
        ranks = after(index, position)
        moves.append(Action(kind="move", index=index, position=position))
    return moves


class BoardOrderer(threading.local):
    """It remembers its last few answers, as every drag towards an order brings the same minions back."""

    def __init__(self, rules: Rules, runs: int, size: Callable[[View], tuple[float, float] | None]) -> None:
        self._rules, self._runs, self._size = rules, runs, size
        self._answers: deque[tuple[object, list[bytes]]] = deque(maxlen=_ANSWERS_KEPT)

    def spar(self, view: View, order: Sequence[int]) -> SparResult:
        """How that order does in the fights by which `best` decides."""
        return spar_in_order(view, believed_opponents(view, self._size(view)), order, self._runs, self._rules)

    def best(self, view: View) -> tuple[int, ...]:
        board = [json.encode(replace(card, entity=0)) for card in view.us.board]
        question = (view.turn, view.next_opponent, [replace(card, entity=0) for card in view.us.hand], sorted(board))
        wanted = next((answer for asked, answer in self._answers if asked == question), None)
        if wanted is None:
            foes = believed_opponents(view, self._size(view)) if self._runs else []
            wanted = [board[index] for index in lookahead.best_order(view, foes, self._runs, self._rules)]
            self._answers.append((question, wanted))
        # Like minions keep their order among themselves.
        places = {card: iter([index for index, other in enumerate(board) if other == card]) for card in board}
        return tuple(next(places[card]) for card in wanted)
