"""A seat's View as text."""

from collections.abc import Sequence

from sim.errors import TapsterError
from sim.rules import Rules
from sim.view import Card, View

MODES = ["ansi"]


def checked_mode(mode: str | None) -> str | None:
    if mode is not None and mode not in MODES:
        raise TapsterError(f"there is no render mode {mode!r}; choose from {', '.join(MODES)}")
    return mode


def as_text(view: View, rules: Rules) -> str:
    """Returns a line for the seat, and one for each row that has cards, numbered as an Action's `index` counts them."""

    def describe(card: Card) -> str:
        stats = f" {card.attack}/{card.health}" if card.health else ""
        return rules.catalog.name(card.card) + stats + (f" ({', '.join(card.keywords)})" if card.keywords else "")

    def row(name: str, cards: Sequence[Card]) -> str:
        return f"{name}: " + "; ".join(f"{index}. {describe(card)}" for index, card in enumerate(cards))

    us, picks = view.us, view.choice.cards if view.choice else ()
    hero = rules.catalog.name(us.hero) if us.hero else "No hero yet"
    state = f"{hero}, {us.health + us.armor} Health, tier {us.tier}, {view.gold} Gold"
    rows = {"Pick": picks, "Shop": view.shop, "Board": us.board, "Hand": us.hand}
    rivals = ", ".join(
        f"{rival.health + rival.armor}{' (next)' * (rival.seat == view.next_opponent)}"
        for rival in view.rivals
        if rival.place is None
    )
    lines = [
        f"Turn {view.turn}: {state}" + (f", place {view.place}" if view.place else ""),
        *(row(name, cards) for name, cards in rows.items() if cards),
        *([f"Rivals' Health: {rivals}"] if rivals else []),
    ]
    return "\n".join(lines)
