"""What the environments share: their spaces, their reward, and how they take an illegal action."""

import numpy as np
from gymnasium import spaces
from numpy.typing import ArrayLike, NDArray

from sim.game import Game
from sim.observation import ACTIONS, FEATURES, TOKENS, action_numbered
from sim.view import Action

_FEATURE_LIMIT = 1000.0
# An announced card has a made-up dbf id, far above the real ones.
_DBF_LIMIT = 2**28


def observation_space() -> spaces.Dict:
    return spaces.Dict(
        cards=spaces.Box(0, _DBF_LIMIT, (TOKENS,), np.int32),
        features=spaces.Box(-_FEATURE_LIMIT, _FEATURE_LIMIT, (TOKENS, FEATURES), np.float32),
        action_mask=spaces.MultiBinary(ACTIONS),
    )


def action_space() -> "spaces.Discrete[np.int64]":
    return spaces.Discrete(ACTIONS)


def reward(place: ArrayLike) -> NDArray[np.float64]:
    """Returns a reward from 1 for first place to -1 for eighth, and 0 for a place that is not yet known."""
    places = np.asarray(place, np.float64)
    return np.where(places > 0, (4.5 - places) / 3.5, 0.0)


def legal_or_first(game: Game, seat: int, number: int) -> tuple[Action, bool]:
    """Returns the numbered action and False or, if it is illegal, the first legal one and True."""
    legal = game.legal(seat)
    action = action_numbered(number) if 0 <= number < ACTIONS else None
    return (action, False) if action is not None and action in legal else (legal[0], True)


def draw_seed(generator: np.random.Generator) -> int:
    return int(generator.integers(2**63))
