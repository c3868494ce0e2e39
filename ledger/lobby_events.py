"""What the player enters during a match: the lobby's minion types, and the build to play for."""

from ledger.event import Event
from sim.view import Tribe

__all__ = ["BuildPinned", "TypesEntered"]


class TypesEntered(Event, frozen=True, kw_only=True, tag="lobby.types_entered"):
    """The lobby's types as the player entered them. It replaces any earlier one of its match."""

    match: str
    types: tuple[Tribe, ...]


class BuildPinned(Event, frozen=True, kw_only=True, tag="lobby.build_pinned"):
    """The player pinned a build, or with None removed the pin. It replaces any earlier one of its match."""

    match: str
    build: str | None
