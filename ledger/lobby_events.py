"""The events for what the player says about a lobby before its log shows it."""

from ledger.event import Event
from sim.view import Tribe

__all__ = ["TypesEntered"]


class TypesEntered(Event, frozen=True, kw_only=True, tag="lobby.types_entered"):
    """The lobby's minion types as the player entered them. It replaces any earlier one of its match."""

    match: str
    types: tuple[Tribe, ...]
