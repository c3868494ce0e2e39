"""Describes a move in one plain line: "Buy Wolf Pup, 3rd in the shop"."""

from collections.abc import Sequence
from functools import partial

from sim import Action, Card, Catalog, Spot, View
from sim.view import is_shop_frozen

__all__ = ["Phrasing"]

_PLACES = {"board": "on your board", "shop": "in the shop", "hand": "in your hand"}
_HALVES = ("first", "second")


def _ordinal(index: int) -> str:
    return f"{index + 1}{('st', 'nd', 'rd')[index] if index < 3 else 'th'}"


class Phrasing:
    """Describes the moves of one View. Cards are named in `locale`, or by default in the View's own language."""

    def __init__(self, view: View, cards: Catalog, locale: str | None = None) -> None:
        self._view, self._named = view, partial(cards.name, locale=locale or view.locale)
        self._rows = {"board": view.us.board, "shop": view.shop, "hand": view.us.hand}

    def _name(self, row: Sequence[Card], index: int | None) -> str:
        return self._named(row[index].card) if index is not None and index < len(row) else "the card"

    def _at(self, spot: Spot) -> str:
        return f"{self._name(self._rows[spot.zone], spot.index)}, {_ordinal(spot.index)} {_PLACES[spot.zone]}"

    def _pick(self, index: int | None) -> str:
        choice = self._view.choice
        if index is None or choice is None:
            return "Leave without another pick"
        gifts = " and ".join(self._named(gift) for gift in choice.cards[index].attached)
        gifted = f" with {gifts}" if choice.kind == "dark_gift" and gifts else ""
        return f"Pick {self._name(choice.cards, index)}{gifted}, {_ordinal(index)} of {len(choice.cards)}"

    def _verb(self, action: Action) -> str:
        index, view = action.index or 0, self._view
        match action.kind:
            case "buy":
                return f"Buy {self._at(Spot(zone='shop', index=index))}"
            case "play":
                return f"Play {self._at(Spot(zone='hand', index=index))}"
            case "sell" | "activate" | "move":
                return f"{action.kind.capitalize()} {self._at(Spot(zone='board', index=index))}"
            case "hero_power":
                return f"Use your hero power, {self._name(view.us.hero_powers, index)}"
            case "choose":
                return self._pick(action.index)
            case "upgrade":
                return f"Upgrade the Tavern to tier {view.us.tier + 1}"
            case "refresh":
                return "Refresh the shop"
            case "freeze":
                return "Unfreeze the shop" if is_shop_frozen(view) else "Freeze the shop"
            case "dark_gift":
                return "Take a Dark Gift"
            case "end_turn":
                return "Nothing more this turn"

    def say(self, action: Action) -> str:
        parts = [self._verb(action)]
        if action.option is not None:
            parts.append(f"with its {_HALVES[min(action.option, 1)]} option")
        if action.target is not None:
            parts.append(f"on {self._at(action.target)}")
        if action.position is not None:
            parts.append(f"to {_ordinal(action.position)} place")
        return ", ".join(parts)
