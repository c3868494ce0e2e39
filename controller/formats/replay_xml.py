"""Decodes HSReplay XML, in HearthSim's or Firestone's dialect, one packet at a time."""

import re
from collections.abc import Callable
from contextlib import suppress
from typing import Any
from xml.parsers import expat

from hearthstone.enums import GameType

from controller.formats.replay_nodes import node_types
from controller.formats.stream import BlockEnd, GameInfo, Packet

MAX_ELEMENT_BYTES, MAX_DEPTH = 1_000_000, 10_000
_PACKETS = {
    *("GameEntity", "Player", "FullEntity", "ShowEntity", "ChangeEntity", "HideEntity", "TagChange", "MetaData"),
    *("Choices", "ChosenEntities", "SendChoices", "Options", "SendOption"),
}
_PARTS = {"Tag", "Info", "Choice", "Option", "SubOption", "Target"}
_GAME_TYPES = {str(game_type.value): game_type.name for game_type in GameType if game_type}
_TIME_OF_DAY = re.compile(r"\d\d:\d\d:\d\d(\.\d{1,6})?")


class BadXmlError(Exception):
    pass


class ReplayXmlDecoder:
    """Calls `on_game` with the time of day at each game's start or reconnect, then `on_packet` for its packets."""

    def __init__(self, on_game: Callable[[str], None], on_packet: Callable[[Packet], None]) -> None:
        self._on_game, self._on_packet = on_game, on_packet
        self._document: dict[str, str] = {}
        self._game: dict[str, str] = {}
        self._in_game = False
        self._fed = self._element_at = self._depth = 0
        self._open: list[Any] = []
        # Records are UTF-8 whatever they declare.
        self._parser = expat.ParserCreate("utf-8")
        self._parser.StartElementHandler = self._start
        self._parser.EndElementHandler = self._end
        self._parser.EntityDeclHandler = self._refuse_entity

    def feed(self, data: bytes, final: bool = False) -> None:
        self._fed += len(data)
        try:
            self._parser.Parse(data, final)
        except expat.ExpatError as error:
            raise BadXmlError(str(error)) from error
        # expat reads an unfinished element again with each piece.
        if self._fed - self._element_at > MAX_ELEMENT_BYTES + len(data):
            raise BadXmlError(f"an element is longer than the limit of {MAX_ELEMENT_BYTES / 1e6:g} MB")

    def _refuse_entity(self, *_: object) -> None:
        raise BadXmlError("it declares XML entities")

    def _start(self, name: str, attributes: dict[str, str]) -> None:
        self._element_at, self._depth = self._fed, self._depth + 1
        if self._depth > MAX_DEPTH:
            raise BadXmlError(f"it is nested deeper than the limit of {MAX_DEPTH:,}")
        if name == "HSReplay":
            self._document = attributes
        elif name == "Game":
            self._game = attributes
        elif name == "GameEntity":
            self._begin_game()
        if not self._in_game:
            return
        if name == "Block":
            self._export(_node(name, attributes))
        elif name in _PACKETS or (name in _PARTS and self._open):
            self._open.append(_node(name, attributes))

    def _end(self, name: str) -> None:
        self._depth -= 1
        if name == "Block" and self._in_game:
            self._on_packet(BlockEnd())
        elif self._open and self._open[-1].tagname == name:
            node = self._open.pop()
            if name in _PARTS:
                self._open[-1].append(node)
            else:
                self._export(node)

    def _begin_game(self) -> None:
        self._in_game = True
        time = _TIME_OF_DAY.search(self._game.get("ts", ""))
        self._on_game(time[0] if time else self._game.get("id", ""))
        info = {
            "BuildNumber": self._game.get("buildNumber") or self._document.get("build"),
            "Date": self._game.get("ts"),
            "GameType": _GAME_TYPES.get(self._game.get("gameType") or self._game.get("type", "")),
        }
        for key, value in info.items():
            self._on_packet(GameInfo(key, value or ""))

    def _export(self, node: Any) -> None:
        packet = None
        with suppress(TypeError, ValueError, AttributeError):
            packet = node.export()
        if packet is not None:
            self._on_packet(packet)


def _node(name: str, attributes: dict[str, str]) -> Any:
    """Builds one of hsreplay's nodes. Its own `Node.from_xml` refuses Firestone's times and extra elements."""
    node_type = node_types()[name]
    if name == "ChosenEntities":
        attributes.setdefault("id", "0")
    elif attributes.get("error") in ("-1", "NONE"):
        del attributes["error"]
    return node_type(None, *map(attributes.get, node_type.attributes))
