"""The packets that the stream has besides hslog's own."""

from typing import Any, Self

from msgspec import Struct

# One of `hslog.packets`, or a class below. Its tags, choices or options may still grow until the next one comes.
Packet = Any


class UnknownValue(int):
    """A value of one of the client's enums that hslog has no number for. It equals -1, and keeps the client's word."""

    name: str

    def __new__(cls, name: str) -> Self:
        value = super().__new__(cls, -1)
        value.name = name
        return value


class BlockEnd(Struct, frozen=True):
    """Marks the end of a block. Blocks are not nested in the stream, because the client does not always close them."""


class GameInfo(Struct, frozen=True):
    """A `DebugPrintGame` line, such as BuildNumber, GameType or Simulated."""

    key: str
    value: str
