"""Measurements that explain a move: what one idea is worth, which cards a refresh may find, and what a card yields."""

from collections.abc import Sequence
from typing import NamedTuple

from msgspec import Struct, json

from sim import _kernel
from sim.errors import refusals
from sim.lookahead import Forecast, ValueBias, ValueNet
from sim.rules import Rules
from sim.view import Action, Side, View

__all__ = ["IdeaResult", "RefreshFind", "SparResult", "finds", "spar_in_order", "try_ideas", "yield_of"]


class IdeaResult(Struct, frozen=True):
    """The seat after one idea: a move, and the use of the cards that it brings to hand."""

    # With the Gold that is left spent on refreshes, and with the turn ended at once.
    value: float
    ended_value: float
    # If the turn ends there.
    forecast: Forecast
    # Its moves in one draw of chance.
    steps: tuple[Action, ...]


class RefreshFind(Struct, frozen=True):
    """A card that a refresh may show."""

    card: str
    # What buying and using it adds to the seat's value.
    gain: float
    # That one refresh shows it, and that it shows this or an earlier one of the list.
    chance: float
    chance_so_far: float


class CardYield(Struct, frozen=True):
    """What a card's text brings in a turn: lasting Attack and Health, cards to hand, and Gold."""

    stats: float
    cards: float
    gold: float


class SparResult(NamedTuple):
    win: float
    loss: float
    # The mean damage dealt, less that taken.
    damage: float


def try_ideas(
    net: ValueNet, view: View, ideas: Sequence[Sequence[Action]], biases: Sequence[ValueBias] = (), draws: int = 2
) -> list[IdeaResult | None]:
    """Makes each list of moves, and follows up its last as the shop search would. None if a move is not legal."""
    with refusals():
        found = net._net.try_ideas(json.encode(view), json.encode((ideas, biases)), draws)
    return json.decode(found, type=list[IdeaResult | None])


def finds(net: ValueNet, view: View, most: int, refreshes: int, biases: Sequence[ValueBias] = ()) -> list[RefreshFind]:
    """Returns the cards of the highest gain times chance.

    The chances are counted over that many simulated refreshes.
    """
    with refusals():
        return json.decode(
            net._net.finds(json.encode(view), json.encode(biases), refreshes, most), type=list[RefreshFind]
        )


def yield_of(net: ValueNet, view: View, card: str, draws: int) -> CardYield:
    """Measures what a card in play yields, from the end of this turn through the next as the shop search plays it.

    Every step is made twice, once with the card's text mute, and the differences are summed.
    """
    with refusals():
        return json.decode(net._net.yield_of(json.encode(view), card, draws), type=CardYield)


def spar_in_order(view: View, foes: Sequence[Side], order: Sequence[int], runs: int, rules: Rules) -> SparResult:
    """Returns how the board does in that order, in the fights that decide `lookahead.best_order` with those `runs`."""
    with refusals():
        tally = json.decode(_kernel.spar_in_order(rules._library, json.encode(view), json.encode(foes), order, runs))
    fights = max(tally["wins"] + tally["ties"] + tally["losses"], 1)
    damage = tally["damage_dealt"] - tally["damage_taken"]
    return SparResult(tally["wins"] / fights, tally["losses"] / fights, damage / fights)
