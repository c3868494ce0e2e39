"""The base of every event, and an event as the ledger returns it."""

from datetime import datetime
from importlib import import_module
from pathlib import Path
from pkgutil import iter_modules
from typing import Any, ClassVar, TypeVar

import msgspec

from sim import TapsterError


class Event(msgspec.Struct, frozen=True, kw_only=True, tag_field="kind"):
    """An immutable fact. Declare one as `class ModelPromoted(Event, frozen=True, tag="model.promoted")`.

    A new field with a default needs nothing more. Raise `version` when a field changes its meaning.
    """

    version: ClassVar[int] = 1

    @classmethod
    def kind(cls) -> str:
        return str(cls.__struct_config__.tag)

    def identity(self) -> str | None:
        """Returns the key by which duplicates of this kind are stored only once, or None if each event is new."""
        return None


E = TypeVar("E", bound=Event)


class Entry(msgspec.Struct, frozen=True):
    """A stored event."""

    seq: int
    time: datetime
    kind: str
    version: int
    fields: dict[str, Any]

    def decode(self, event_type: type[E]) -> E:
        if self.version > event_type.version:
            raise TapsterError(f"Event {self.seq} ({self.kind}) was written by a newer Tapster; please upgrade.")
        try:
            return msgspec.convert(self.fields | {"kind": self.kind}, event_type, str_keys=True)
        except msgspec.ValidationError as error:
            raise TapsterError(f"Event {self.seq} ({self.kind}) cannot be read: {error}") from error


def event_types() -> dict[str, type[Event]]:
    """Returns every event type that this package declares, by its kind."""
    modules = [import_module(f"ledger.{module.name}") for module in iter_modules([str(Path(__file__).parent)])]
    declared = (value for module in modules for value in vars(module).values() if isinstance(value, type))
    return {found.kind(): found for found in declared if issubclass(found, Event) and "." in found.kind()}
