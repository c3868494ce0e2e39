"""Adds the player's own shortcut keys to the advice."""

from typing import Literal

from msgspec.structs import replace

from sim import Action, Advice

# One key for a kind of move, or a list with a key for each place in its row.
ShopKeys = dict[
    Literal["buy", "sell", "play", "refresh", "freeze", "upgrade", "hero_power", "activate", "dark_gift", "choose"],
    str | tuple[str, ...],
]


def name_keys(advice: Advice, keys: ShopKeys) -> Advice:
    """Returns the advice with "(press KEY)" after each move that has a key."""
    suggestions = tuple(replace(move, text=move.text + _hint(move.action, keys)) for move in advice.suggestions)
    moves = tuple(replace(move, text=move.text + _hint(move.action, keys)) for move in advice.moves)
    return replace(advice, suggestions=suggestions, moves=moves, plan=tuple(move.text for move in moves[1:]))


def _hint(action: Action, keys: ShopKeys) -> str:
    key = next((key for kind, key in keys.items() if kind == action.kind), "")
    if action.kind == "choose" and action.index is None:
        return ""
    if isinstance(key, tuple):
        key = dict(enumerate(key)).get(action.index or 0, "")
    return f" (press {key})" if key else ""
