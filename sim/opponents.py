"""Rivals that replay boards instead of shopping."""

from collections.abc import Sequence

from msgspec import json

from sim import _kernel
from sim.errors import refusals
from sim.rules import Rules, default_rules
from sim.view import Side


class Opponents:
    """Each run is one player's sides from turn 1 on, as each fight began. A run that ends keeps its last side."""

    def __init__(self, runs: Sequence[Sequence[Side]], rules: Rules | None = None) -> None:
        self.runs, self.rules = runs, rules or default_rules()
        with refusals():
            self._opponents = _kernel.Opponents(self.rules._library, json.encode(runs))


def in_kernel(opponents: Opponents | None, rules: Rules) -> _kernel.Opponents | None:
    """Returns the kernel's form of the opponents.

    Card numbers differ between rules, so those made for other rules are made anew.
    """
    if opponents is None:
        return None
    return (opponents if opponents.rules is rules else Opponents(opponents.runs, rules))._opponents
