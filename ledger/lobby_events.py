"""What the player says of a lobby, where its log is slow to."""

from ledger.event import Event
from sim.view import Tribe

__all__ = ["TypesEntered"]


class TypesEntered(Event, frozen=True, kw_only=True, tag="lobby.types_entered"):
    """Replaces any earlier one of its match."""

    match: str
    types: tuple[Tribe, ...]
