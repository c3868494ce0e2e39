"""Converts a model of format 1, whose value was a weighted score of future fights and which knew no rivals.

Today's network can hold such a model exactly: the new inputs get zero weights, and the place head is left untrained.
"""

from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike, NDArray

from policy.cards.table import DESCRIPTION, FACTS, text_vector
from policy.values import TURNS, Weights
from sim.lookahead import CARD_FEATURES, HEAD, HIDDEN, LOBBY_INPUTS, OUTPUTS, SCORES, SEAT_FEATURES, WIDTH

_IDENTITY, _SEAT_FEATURES, _HIDDEN = 48, 77, 64
# Its search added this for each minion on the board. The first new seat input is the share of the board that is full.
_FULL_BOARD = 7 * 0.02
# The forecast is a line between these turns.
_KNOTS = (0, 4, 8, 11, 14)


def _zeros(*shape: int) -> NDArray[np.float32]:
    return np.zeros(shape, np.float32)


def _scores(heads: NDArray[np.float32]) -> NDArray[np.float32]:
    return np.pad(heads[:, :TURNS], ((0, 0), (0, SCORES - TURNS)))


def upgraded(weights: Weights, vocabulary: Sequence[str]) -> Weights:
    """Returns the same weights in today's layout. Each card's text vector becomes part of its identity vector."""
    old = {name.removeprefix("appraiser."): array for name, array in weights.items()}
    texts = np.array([text_vector(card) for card in ("", *vocabulary)])
    identity, facts, text = np.split(old["card"], [_IDENTITY, _IDENTITY + FACTS], axis=1)
    seat = np.hstack([old["seat"], _scores(old["seat_heads"])])
    new_inputs = _zeros(SEAT_FEATURES - _SEAT_FEATURES, WIDTH + SCORES)
    new_inputs[0, -1] = _FULL_BOARD
    features = old["card_features"]
    value = {
        "identity": np.hstack([old["identity"], texts]),
        "card": np.concatenate([identity, text, facts, _zeros(len(facts), DESCRIPTION - FACTS, WIDTH)], axis=1),
        "card_features": np.pad(features, ((0, 0), (0, CARD_FEATURES - features.shape[1]), (0, 0))),
        "seat": np.vstack([seat[:_SEAT_FEATURES], new_inputs, seat[_SEAT_FEATURES:]]),
        "lobby": _zeros(LOBBY_INPUTS, WIDTH + SCORES),
        "context": old["context"],
        "trunk": np.hstack([old["hidden"], _zeros(3 * WIDTH, HIDDEN - _HIDDEN), _scores(old["heads"][_HIDDEN:])]),
        "trunk_bias": np.pad(old["hidden_bias"], (0, HIDDEN - _HIDDEN + SCORES)),
        "scores": np.vstack([_scores(old["heads"][:_HIDDEN]), _zeros(HIDDEN - _HIDDEN, SCORES)]),
        "head": _zeros(HIDDEN + SCORES + LOBBY_INPUTS, HEAD[0]),
        "second": _zeros(*HEAD),
        "second_bias": _zeros(HEAD[1]),
        "output": _zeros(HEAD[1], OUTPUTS),
        "output_bias": _zeros(OUTPUTS),
        "stakes": np.array([[*old["turn_weights"][turn:], *[0] * turn, 1] for turn in range(TURNS)], np.float32),
    }
    kept = {name: array for name, array in weights.items() if not name.startswith("appraiser.")}
    return kept | {f"value.{name}": array for name, array in value.items()}


def expected_place(forecast: ArrayLike, value: float, turn: int, life: int, alive: int) -> float:
    """Returns the final place for a value, by the logistic fit that a model of format 1 carries."""
    nearness = [np.interp(turn, _KNOTS, knot) for knot in np.eye(len(_KNOTS))]
    terms = np.outer([1, value, np.log(max(life, 1) / 20), (8 - alive) / 4], nearness).ravel()
    return float(1 + (alive - 1) * (1 + np.tanh(terms @ np.asarray(forecast) / 2)) / 2)
