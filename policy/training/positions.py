"""Turns a View from one of the player's matches into a lobby that self-play can go on with."""

import math
import random

from msgspec.structs import replace

from policy.opponents.curves import Curve, scaled, stats
from policy.opponents.libraries import simulated_runs
from sim import Rival, Side, View
from sim.selfplay import SEATS, Position

# A board that was seen more turns ago than this has mostly been sold since.
_OLDEST_SIGHTING = 3


def position_from(view: View, curve: Curve, rng: random.Random) -> Position:
    """Returns the View with a plausible side for each rival, as it stood in the last turn's fight.

    A rival keeps its real Health and tier. It also keeps its real board, grown as `curve` grows, if the player saw that
    lately. Otherwise it gets a simulated board, of a strength drawn from `curve`.
    """
    turn = view.turn - 1

    def side_of(rival: Rival) -> Side:
        if rival.last_seen and rival.last_seen_turn and view.turn - rival.last_seen_turn <= _OLDEST_SIGHTING:
            return scaled(rival.last_seen, curve.median(turn) / curve.median(rival.last_seen_turn))
        side = rng.choice([run[turn - 1] for run in simulated_runs("training") if len(run) >= turn] or [view.us])
        strength = curve.median(turn) * math.exp(rng.gauss(0, curve.spread(turn)))
        return scaled(side, strength / max(stats(side), 1))

    # The client may not yet have ranked the latest to die.
    dead = sorted((rival for rival in view.rivals if rival.health <= 0), key=lambda rival: -(rival.place or 0))
    ghosts = (replace(rival, place=SEATS - rank, last_seen=side_of(rival)) for rank, rival in enumerate(dead))
    living = (replace(rival, last_seen=side_of(rival)) for rival in view.rivals if rival.health > 0)
    return Position(view, replace(view, rivals=(*living, *ghosts)))
