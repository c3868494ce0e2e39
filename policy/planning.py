"""The shop search alone in real lobbies: the value network's strength, at a small part of a searched game's cost."""

from collections.abc import Callable

import numpy as np

from sim import Action, Game, Opponents
from sim.lookahead import ValueNet
from sim.observation import ACTIONS, action_numbered


def planner_places(
    value_net: ValueNet, seeds: range, opponents: Opponents, threads: int, ending: Callable[[Game], None] | None = None
) -> list[int]:
    """`ending` gets a copy of each game as its turn is about to end."""
    # Gymnasium and PettingZoo are slow to load, and the daemon plays no such games.
    from sim.envs import SeatVectorEnv

    end_turn, freeze = (
        next(number for number in range(ACTIONS) if action_numbered(number) == action)
        for action in (Action(kind="end_turn"), Action(kind="freeze"))
    )
    games = SeatVectorEnv(len(seeds), threads, value_net.rules, opponents, order_boards=True)
    games.reset(seed=seeds[0])
    places, frozen = np.zeros(len(seeds), np.int64), np.zeros(len(seeds), bool)
    while (places == 0).any():
        # Whoever freezes is done with the turn.
        actions = np.where(places > 0, -1, np.where(frozen, end_turn, games._searched(value_net, True)[0]))
        for index in np.flatnonzero(actions == end_turn).tolist():
            if ending:
                ending(games.game(index))
        frozen = actions == freeze
        places += games.step(actions)[4]["place"]
    return [int(place) for place in places]
