"""A View as arrays. The kernel has the one encoder, for simulated games and real ones alike."""

from collections.abc import Sequence
from functools import cache
from typing import TypedDict

import numpy as np
from msgspec import json
from numpy.typing import NDArray

from sim import _kernel
from sim.errors import refusals
from sim.game import Game
from sim.view import Action

__all__ = ["ACTIONS", "FEATURES", "TOKENS"]

TOKENS, FEATURES, ACTIONS = _kernel.TOKENS, _kernel.FEATURES, _kernel.ACTIONS


class Observation(TypedDict):
    """One seat's View as arrays.

    Token 0 is the seat as a whole; then come the board, shop, hand, powers, trinkets, Deity and an open choice.
    """

    # Each token's plain card as a dbf id; 0 for an empty slot, and 1 for token 0 or a card that the data lacks.
    cards: NDArray[np.int32]
    features: NDArray[np.float32]
    # 1 for each legal action number.
    action_mask: NDArray[np.int8]


def blank(*batch: int) -> Observation:
    return {
        "cards": np.zeros((*batch, TOKENS), np.int32),
        "features": np.zeros((*batch, TOKENS, FEATURES), np.float32),
        "action_mask": np.zeros((*batch, ACTIONS), np.int8),
    }


def observe(game: Game, seat: int) -> Observation:
    seen = blank()
    with refusals():
        game._game.observe(seat, seen["cards"], seen["features"], seen["action_mask"])
    return seen


@cache
def action_numbered(number: int) -> Action:
    with refusals():
        return json.decode(_kernel.action_numbered(number), type=Action)


def action_tokens(actions: Sequence[Action]) -> NDArray[np.int64]:
    """Returns a row for each action: its kind, its card's and target's tokens (0 for none), and its Choose One half."""
    return _kernel.action_tokens(json.encode(actions)).reshape(-1, 4)
