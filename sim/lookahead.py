"""The kernel's side of search: the value network, weighing moves, and the order of a board."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from msgspec import Struct, json
from numpy.typing import NDArray

from sim import _kernel
from sim.errors import refusals
from sim.game import Game, kernel_seed
from sim.rules import Rules
from sim.view import Action, Side, View, players_alive

__all__ = [
    "BIAS_FEATURES",
    "CARD_FEATURES",
    "EQUAL_RIVALS",
    "HEAD",
    "HIDDEN",
    "LOBBY_INPUTS",
    "NO_CARD",
    "OUTPUTS",
    "PLACES",
    "SCORES",
    "SEAT_FEATURES",
    "SEAT_INPUTS",
    "WIDTH",
    "Correction",
    "Forecast",
    "SearchParams",
    "ValueBias",
    "ValueNet",
    "Weighed",
    "best_order",
    "is_safe",
    "names",
    "read_features",
]

PLACES, CARD_FEATURES, SEAT_FEATURES, SEAT_INPUTS, LOBBY_INPUTS = _kernel.INPUT_SIZES
WIDTH, HIDDEN, SCORES, *HEAD, OUTPUTS = _kernel.LAYER_SIZES
# The lobby's input which says that all rivals play as well as the seat: see `search/standings.rs`.
EQUAL_RIVALS = LOBBY_INPUTS - 1
# Stands for no attachment among a sample's cards.
NO_CARD = 2**16 - 1
# Readings of one seat: `stats` is log2 of 1 + the Attack and Health of the board and its Deity, `carry` the largest
# minion's share of the board's, `rank` the board's tiers over 7, `kin` the most minions of one type, `held` and
# `spells` what is in hand, `gifts` the Dark Gifts left, and `rolls` the Gold taken to the next refresh. `casts`,
# `gems`, `spell_power` and `magnets` are the game's counters. A keyword or a type counts the minions on the board that
# have it. `tempo` always reads 0: a bias on it weighs the network's score of the coming fight alone.
BIAS_FEATURES: tuple[str, ...] = tuple(_kernel.BIAS_FEATURES)


# A linear correction of the value: each term's name, and its weights early and late in the game. A term is one of the
# `BIAS_FEATURES`, or the network's score of the `next_fights` or `later_fights`.
Correction = tuple[tuple[str, float, float], ...]


class ValueBias(NamedTuple):
    """The shop search adds `weight` to the network's value for each point of one of the `BIAS_FEATURES`, up to `most`.

    The numbers after the last feature stand for the cards of `names`, and read the copies that the seat owns.
    """

    feature: int
    weight: float
    most: float = 1e6


class SearchParams(Struct, frozen=True, kw_only=True):
    """Every setting of the kernel's search. `search/params.rs` explains each."""

    place_weight: float = 1
    shaping: float = 0.2
    correction: Correction = ()
    places_per_value: float = 0.2
    least_gain: float = 0.002
    least_freeze_gain: float = 0.01
    beam_until_turn: int = 8
    beam_width: int = 2
    beam_depth: int = 3
    most_sales: int = 2
    chance_samples: int = 3
    root_moves: int = 8
    values_per_move: int = 600
    most_draws: int = 200
    confidence: float = 1
    fight_weight: float = 0.5


class Forecast(Struct, frozen=True):
    """The coming fight as the value network expects it, in the terms of `Odds`."""

    win: float
    tie: float
    loss: float
    lethal_taken: float
    lethal_dealt: float
    damage_taken: float
    damage_dealt: float


class Prediction(NamedTuple):
    value: float
    place: float
    forecast: Forecast


class Weighed(Struct, frozen=True):
    action: Action
    # A lead over the shop search's move counts only as far as luck cannot explain it. `mean_value` counts all of it.
    value: float
    mean_value: float
    # The expected final place. The moves' places differ by `places_per_value` of the difference in their values.
    place: float
    # If the turn goes on as the search would play it.
    forecast: Forecast
    # The shop search would make this move unaided.
    planned: bool
    # What followed it in one draw of chance.
    then: tuple[Action, ...]


def names(rules: Rules) -> tuple[list[str], list[str]]:
    """The plain id of each card, and the name of each counter, as the kernel numbers them."""
    return rules._library.names()


class ValueNet:
    """`rows` gives each of the kernel's cards a row of the first weights. `search/value.rs` has the layout."""

    def __init__(
        self, rows: Sequence[int], weights: Sequence[NDArray[np.float32]], params: SearchParams, rules: Rules
    ) -> None:
        self.rules, self.params = rules, params
        flat = [np.ascontiguousarray(part, np.float32).ravel() for part in weights]
        with refusals():
            self._net = _kernel.ValueNet(rules._library, json.encode(params), rows, flat)

    def weigh(
        self,
        view: View,
        wanted: Sequence[Action],
        budget: int,
        seed: int = 0,
        biases: Sequence[ValueBias] = (),
        foes: Sequence[Side] = (),
    ) -> list[Weighed]:
        """Weighs the search's likeliest moves and the `wanted` ones, in about `budget` values.

        A board that ends the turn also fights the `foes`, which are what the next opponent may have.
        """
        asked = json.encode((wanted, biases))
        with refusals():
            found = self._net.weigh(json.encode(view), asked, json.encode(foes), budget, kernel_seed(seed))
        return json.decode(found, type=list[Weighed])

    def next_move(self, view: View, biases: Sequence[ValueBias] = ()) -> Action | None:
        """The shop search's move, unweighed."""
        with refusals():
            found = self._net.next_move(json.encode(view), json.encode(biases))
        move: Action | None = json.decode(found, type=Action | None)
        return move

    def predict(self, game: Game, seat: int) -> Prediction:
        """Of the seat as it stands, if it now leaves its shop in the best way."""
        with refusals():
            return json.decode(self._net.predict(game._game, seat), type=Prediction)

    def play_turn(self, game: Game, biases: Sequence[ValueBias] = ()) -> list[Action]:
        """The shop search plays seat 0's turn, and the game goes on to its next. Returns its moves."""
        with refusals():
            return json.decode(self._net.play_turn(game._game, json.encode(biases)), type=list[Action])

    def recruit(self, game: Game, seat: int, seed: int, biases: Sequence[ValueBias] = ()) -> list[Action]:
        """The shop search plays the seat up to the press of End Turn. Returns its moves."""
        with refusals():
            moves = self._net.recruit(game._game, seat, kernel_seed(seed), json.encode(biases))
        return json.decode(moves, type=list[Action])


def read_features(game: Game, seat: int) -> NDArray[np.float64]:
    with refusals():
        return np.array(_kernel.bias_features(game._game, seat))


def is_safe(view: View, life: float, rules: Rules) -> bool:
    """Tells whether the damage cap keeps a player with that much Health and armor from dying in this turn's fight."""
    cap = rules._library.damage_cap(view.turn, players_alive(view))
    return cap is not None and life > cap


def best_order(view: View, foes: Sequence[Side], runs: int, rules: Rules) -> tuple[int, ...]:
    """Indices into the board. With no `runs` against each foe, a fair order by rule of thumb."""
    with refusals():
        return tuple(_kernel.best_order(rules._library, json.encode(view), json.encode(foes), runs))
