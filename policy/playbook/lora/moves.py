"""Playing the policy's moves straight from a game's observations, which is several times quicker than through Views."""

from functools import cache

import numpy as np
from numpy.typing import NDArray

from policy.ordering import moves_towards
from sim import Game, Rules
from sim.lookahead import best_order
from sim.observation import ACTIONS, Observation, action_numbered, action_tokens
from sim.table import end_turn


@cache
def all_tokens() -> NDArray[np.int64]:
    """Returns the `action_tokens` of each action number."""
    return action_tokens([action_numbered(number) for number in range(ACTIONS)])


@cache
def _all_but(kinds: tuple[str, ...]) -> NDArray[np.bool_]:
    return np.array([action_numbered(number).kind not in kinds for number in range(ACTIONS)])


def legal_numbers(seen: Observation, frozen: bool = False) -> NDArray[np.int64]:
    """Returns the numbers of the legal moves. The policy learned neither to order the board nor to thaw the shop."""
    return np.flatnonzero(_all_but(("move", "freeze") if frozen else ("move",)) & (seen["action_mask"] != 0))


def end_in_order(game: Game, seat: int, turn: int, rules: Rules) -> None:
    """Orders the board by rule of thumb, as the advisor does without search, and ends that turn."""
    for move in moves_towards(best_order(game.view(seat), [], 0, rules)):
        # A turn can run out of moves.
        if game.turn == turn and move in game.legal(seat):
            game.step(seat, move)
    end_turn(game, seat, turn)
