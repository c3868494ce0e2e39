"""Plays lines of moves out from seat 0's View, to the next fight or to the end of the game."""

from collections.abc import Sequence

import numpy as np
from msgspec import json
from numpy.typing import NDArray

from sim import _kernel
from sim.errors import refusals
from sim.game import kernel_seed
from sim.lookahead import ValueNet
from sim.opponents import Opponents, in_kernel
from sim.rules import Rules
from sim.view import Action, Side, View

__all__ = ["Contest", "fights_after"]

Line = Sequence[Action]


def _lines(view: View, lines: Sequence[Line], rules: Rules) -> _kernel.Lines:
    return _kernel.Lines(rules._library, json.encode(view), json.encode(lines))


def fights_after(
    view: View, lines: Sequence[Line], foe: Side, runs: int, seed: int, rules: Rules, threads: int = 1
) -> list[tuple[float, float]]:
    """Returns each line's shares of wins and ties if the turn then ends.

    It refuses a line that is illegal or leaves a choice open.
    """
    with refusals():
        counts = _lines(view, lines, rules).fights(json.encode(foe), runs, kernel_seed(seed), threads)
    return [(wins / runs, ties / runs) for wins, ties in counts]


class Contest:
    """The planner in seat 0, among rivals that replay the runs of `opponents`."""

    def __init__(self, value_net: ValueNet, opponents: Opponents) -> None:
        rivals = in_kernel(opponents, value_net.rules)
        assert rivals is not None
        self._rules, self._players = value_net.rules, (value_net._net, rivals)

    def places(self, view: View, lines: Sequence[Line], seeds: Sequence[int], threads: int = 1) -> NDArray[np.float64]:
        """Returns final places, with a row for each line and a column for each seed.

        A seed gives every line the same rivals and similar shops.
        """
        with refusals():
            places = _lines(view, lines, self._rules).places(*self._players, list(map(kernel_seed, seeds)), threads)
        return np.frombuffer(places, np.uint8).reshape(len(lines), len(seeds)).astype(np.float64)

    def moments(self, seed: int) -> list[View]:
        """Returns one whole game's Views: at every open choice, and at each turn's first free move."""
        return json.decode(
            _kernel.Lines.moments(self._rules._library, *self._players, kernel_seed(seed)), type=list[View]
        )
