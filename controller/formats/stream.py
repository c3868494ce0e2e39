"""The packets that the stream has besides hslog's own."""

from typing import Any

from msgspec import Struct

# One of `hslog.packets`, or a class below. Its tags, choices or options may still grow until the next one comes.
Packet = Any


class BlockEnd(Struct, frozen=True):
    """Marks the end of a block. Blocks are not nested in the stream, because the client does not always close them."""


class GameInfo(Struct, frozen=True):
    """A `DebugPrintGame` line, such as BuildNumber, GameType or Simulated."""

    key: str
    value: str
