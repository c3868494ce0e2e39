"""Orders the board against the boards that the next opponent probably has."""

import threading
from bisect import bisect_left
from collections import deque
from collections.abc import Sequence
from functools import cache

from msgspec import json
from msgspec.structs import replace

from policy.opponents.curves import LADDER, calibrated, scaled
from policy.opponents.libraries import simulated_runs
from sim import Action, Rival, Rules, Side, View, lookahead
from sim.view import next_rival
from sim.what_if import SparResult, spar_in_order

__all__ = ["believed_opponents", "moves_towards"]

_FOES = 12
# A board seen last turn makes up this many of the believed opponents, and two fewer for each turn before that.
_FRESH_SIGHTING = 10
_RECENT_TURNS = 4
_LIBRARY_RUNS = 60
_ANSWERS_KEPT = 16


@cache
def _typical_runs() -> list[list[Side]]:
    return calibrated(simulated_runs("training", _LIBRARY_RUNS), LADDER)


def _grown(rival: Rival, turn: int, pace: float = 1) -> Side:
    """Returns a rival's last seen board, grown since then at `pace` times the ladder's usual rate."""
    assert rival.last_seen is not None
    return scaled(rival.last_seen, (LADDER.median(turn) / LADDER.median(rival.last_seen_turn or turn - 1)) ** pace)


def believed_opponents(view: View) -> list[Side]:
    """Returns a sample of boards that the next opponent may have.

    First comes their last seen board, grown at several rates. The older that sighting is, the more of the sample is
    other rivals' recent boards, and then typical ones.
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
    others = (other for other in view.rivals if other is not rival and other.last_seen and other.last_seen.board)
    believed += [_grown(other, view.turn) for other in sorted(others, key=age) if age(other) <= _RECENT_TURNS]
    typical = [run[min(max(view.turn, 1), len(run)) - 1] for run in _typical_runs()[:_FOES]]
    return (believed + typical)[:_FOES]


def _longest_increasing(ranks: Sequence[int]) -> int:
    """Returns the length of the longest increasing subsequence, which is how many minions need not move."""
    tails: list[int] = []
    for rank in ranks:
        at = bisect_left(tails, rank)
        tails[at : at + 1] = [rank]
    return len(tails)


def moves_towards(order: Sequence[int]) -> list[Action]:
    """Returns the fewest drags that put the board in this order, given as indices into the present board."""
    ranks, moves = [order.index(index) for index in range(len(order))], []

    def after(index: int, position: int) -> list[int]:
        rest = ranks[:index] + ranks[index + 1 :]
        return [*rest[:position], ranks[index], *rest[position:]]

    while ranks != sorted(ranks):
        drags = [(index, position) for index in range(len(ranks)) for position in range(len(ranks))]
        index, position = max(drags, key=lambda drag: _longest_increasing(after(*drag)))
        ranks = after(index, position)
        moves.append(Action(kind="move", index=index, position=position))
    return moves


class BoardOrderer(threading.local):
    """Finds the best order of a board.

    It caches its last few answers for each thread, so that the target stays the same while the player drags towards it.
    """

    def __init__(self, rules: Rules, runs: int) -> None:
        self._rules, self._runs = rules, runs
        self._answers: deque[tuple[object, list[bytes]]] = deque(maxlen=_ANSWERS_KEPT)

    def spar(self, view: View, order: Sequence[int]) -> SparResult:
        """Returns how that order does in the same fights that `best` uses."""
        return spar_in_order(view, believed_opponents(view), order, self._runs, self._rules)

    def best(self, view: View) -> tuple[int, ...]:
        board = [json.encode(replace(card, entity=0)) for card in view.us.board]
        key = (view.turn, view.next_opponent, [replace(card, entity=0) for card in view.us.hand], sorted(board))
        ordered = next((answer for cached, answer in self._answers if cached == key), None)
        if ordered is None:
            foes = believed_opponents(view) if self._runs else []
            ordered = [board[index] for index in lookahead.best_order(view, foes, self._runs, self._rules)]
            self._answers.append((key, ordered))
        # Identical minions keep their order among themselves.
        places = {card: iter([index for index, other in enumerate(board) if other == card]) for card in board}
        return tuple(next(places[card]) for card in ordered)
