"""Turns the kernel's observations into the transformer's inputs, leaving out the empty slots."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from policy.cards.table import card_table
from sim import Rules

# Rows of the card embedding that stand for no card of the vocabulary.
PADDING, UNSEEN = 0, 1
# The logit of what is masked, the values of an action's Choose One half, and the final places.
MASKED, HALVES, PLACES = -1e4, 3, 8


class Inputs(NamedTuple):
    """A batch. The names are those of the ONNX model's inputs."""

    cards: NDArray[np.int64]
    slots: NDArray[np.int64]
    # The encoder's features, and then the card's text.
    features: NDArray[np.float32]
    # For each action: its kind, the packed tokens of its card and its target, and its half.
    actions: NDArray[np.int64]


class Packer:
    def __init__(self, vocabulary: Sequence[str], rules: Rules) -> None:
        self._table = card_table(rules)
        self._identities = self._table.identities(vocabulary) + UNSEEN

    def pack(self, cards: NDArray[np.int32], features: NDArray[np.floating], actions: NDArray[np.int64]) -> Inputs:
        """Returns the inputs for a batch of observations. Every array has a batch axis."""
        present = cards != 0
        slots = np.argsort(~present, axis=1, kind="stable")[:, : present.sum(axis=1).max()]
        batch = np.arange(len(cards))[:, None]
        dbf = cards[batch, slots]
        rows = self._table.rows_by_dbf(dbf)
        # A real client may list a move for a slot that the View leaves empty; it then points at token 0.
        packed = np.where(present, present.cumsum(axis=1) - 1, 0)
        actions = actions.copy()
        actions[..., 1:3] = packed[batch[..., None], actions[..., 1:3]]
        described = np.concatenate([features[batch, slots], self._table.texts[rows]], axis=-1, dtype=np.float32)
        return Inputs(np.where(dbf == 0, PADDING, self._identities[rows]), slots.astype(np.int64), described, actions)
