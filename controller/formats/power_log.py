"""Decodes one game's Power.log lines with hslog's handlers, as a stream, and skips the lines that they cannot read."""

import logging
import re
from collections.abc import Callable
from pathlib import Path
from typing import Any

import hslog
from hearthstone.enums import ChoiceType, GameTag
from hslog import packets, tokens
from hslog.exceptions import NoSuchEnum
from hslog.parser import ChoicesHandler, OptionsHandler, ParsingState, PowerHandler

from controller.formats.stream import BlockEnd, GameInfo, Packet, UnknownValue

GAME_START = b"GameState.DebugPrintPower() - CREATE_GAME"
# The longest real lines are under 500 characters, and hslog's patterns are slow on far longer ones.
MAX_LINE = 2000

_LINE = re.compile(r"GameState\.(\w+)\(\) - +([^\r\n]+)")
_SCREEN_PREFIX = "PowerTaskList.DebugPrintPower() - "
_SCREEN_CHANGE = re.compile(
    re.escape(_SCREEN_PREFIX) + r" *TAG_CHANGE Entity=GameEntity tag=(?:TURN value=(\d{1,4})\b|STATE value=COMPLETE)"
)
_SCREEN_CREATION = "FULL_ENTITY - Updating "
_ENTITY_ID = re.compile(r"[^\n]*? id=(\d{1,9}) ")
_SPECTATING = re.compile(rb"================== (Begin Spectating|Start Spectator|End Spectator)")
_NAMED_CARD = re.compile(r"\[entityName=([^\[\]=]+) id=\d+ [^\[\]]*cardId=(\w+)")
_KIND_OF_CARD = re.compile(r"tag=(CARDRACE|CARDTYPE) value=(\w+)")
_KIND_OF_CHOICE = re.compile(r" ChoiceType=([A-Z_]+) ")
_ANIMATION_ONLY = ("SUB_SPELL", "Source = ", "Targets[", "VO_SPELL")
_ENTITY_HEADERS = ("FULL_ENTITY", "SHOW_ENTITY", "CHANGE_ENTITY")
_NAME_SAMPLES = 30

# hslog warns on the root logger, quoting lines that can hold player names.
_HSLOG_FOLDER = str(Path(hslog.__file__).parent)
logging.getLogger().addFilter(lambda record: not record.pathname.startswith(_HSLOG_FOLDER))


class _FlatState(ParsingState):  # type: ignore[misc]
    """hslog's parsing state without its tree. Every name but ours is the innkeeper's, who takes each opponent's."""

    def __init__(self) -> None:
        super().__init__()
        self.packet_tree = self.current_block = packets.PacketTree(None)
        self.our_name: str | None = None
        self.our_player_id = self._our_entity = self._innkeeper = 0

    def block_end(self, ts: None) -> None:
        self.register_packet(BlockEnd())

    def register_packet(self, packet: Packet, node: list[Packet] | None = None) -> None:
        (self.packet_tree.packets if node is None else node).append(packet)

    def register_player(self, ts: None, entity_id: int, player_id: int, hi: int, lo: int) -> None:
        if lo and not self._our_entity:
            self._our_entity, self.our_player_id = entity_id, player_id
        else:
            self._innkeeper = entity_id
        self.entity_packet = packets.CreateGame.Player(ts, entity_id, player_id, hi, lo)
        self.register_packet(self.entity_packet)
        self.game_packet.players.append(self.entity_packet)

    def parse_entity_or_player(self, entity: str) -> int:
        if entity == "-1":
            return 0
        entity_id: int | None = self.parse_entity_id(entity)
        if entity_id is not None:
            return entity_id
        # Until the log has told our name, only ours is a full BattleTag.
        is_ours = entity == self.our_name if self.our_name else "#" in entity
        return self._our_entity if is_ours else self._innkeeper


class Screen:
    """How far the animation has come. PowerTaskList repeats each GameState line when the screen shows it."""

    def __init__(self) -> None:
        self.logged = False
        self.turn = 0
        self.finished = False
        # Ids rise, so every entity up to this one has been shown.
        self.entity = 0

    def read(self, text: str) -> None:
        self.logged = self.logged or _SCREEN_PREFIX in text
        for turn in _SCREEN_CHANGE.findall(text):
            if turn:
                self.turn = int(turn)
            else:
                self.finished = True
        if (at := text.rfind(_SCREEN_CREATION)) >= 0 and (newest := _ENTITY_ID.match(text, at)):
            self.entity = max(self.entity, int(newest[1]))


def is_spectating(lines: bytes, before: bool) -> bool:
    """Returns whether the client is watching another player after these lines, as its banners between games say."""
    banners = _SPECTATING.findall(lines)
    return not banners[-1].startswith(b"End") if banners else before


class PowerLogDecoder:
    """Turns the lines that follow one CREATE_GAME into packets, which hold no player's name."""

    def __init__(self) -> None:
        # Names by card id, in the client's language.
        self.card_names: dict[str, str] = {}
        self._state = _FlatState()
        self._power, self._options, self._choices = PowerHandler(), OptionsHandler(), ChoicesHandler()
        self._handlers: dict[str, Callable[[Any, None, str], object]] = {
            "DebugPrintPower": self._read_power,
            "DebugPrintGame": self._read_game,
            "DebugPrintOptions": self._read_options,
            "DebugPrintEntityChoices": self._read_choices,
            "DebugPrintEntitiesChosen": self._choices.handle_entities_chosen,
            "SendChoices": self._choices.handle_send_choices,
            "SendOption": self._options.handle_send_option,
        }

    def decode(self, text: str) -> list[Packet]:
        """Returns the packets of some whole lines."""
        state, root = self._state, self._state.packet_tree
        for method, line in _LINE.findall(text):
            handler = self._handlers.get(method)
            if handler is None or len(line) > MAX_LINE:
                continue
            try:
                handler(state, None, line.rstrip())
            except Exception:
                # hslog meets a line that it does not know with anything from NoSuchEnum to AssertionError.
                continue
            finally:
                state.current_block = root
        decoded: list[Packet] = root.packets
        root.packets = []
        return decoded

    def _read_power(self, state: _FlatState, ts: None, line: str) -> None:
        if line.startswith(_ENTITY_HEADERS):
            # If this header is garbled, its tags must not land on the entity before it.
            state.entity_packet = None
        elif line.startswith((*_ANIMATION_ONLY, "CREATE_GAME")):
            return
        elif line.startswith("BLOCK_START"):
            # hslog would drop the whole line for a keyword of a later patch.
            line = line.partition(" TriggerKeyword=")[0]
        try:
            self._power.handle_data(state, ts, line)
        except NoSuchEnum:
            # A later patch's minion type or kind of card is kept, so that the player can be told of it.
            if kind := _KIND_OF_CARD.fullmatch(line):
                state.entity_packet.tags.append((GameTag[kind[1]], UnknownValue(kind[2])))

    def _read_game(self, state: _FlatState, ts: None, line: str) -> None:
        if player := tokens.GAME_PLAYER_META.match(line):
            if int(player[1]) == state.our_player_id and player[2] != tokens.UNKNOWN_HUMAN_PLAYER:
                state.our_name = player[2]
        else:
            key, value = line.split("=")
            state.register_packet(GameInfo(key, value))

    def _read_options(self, state: _FlatState, ts: None, line: str) -> None:
        self._sample_name(line)
        self._options.handle_options(state, ts, line)

    def _read_choices(self, state: _FlatState, ts: None, line: str) -> None:
        self._sample_name(line)
        kind = _KIND_OF_CHOICE.search(line)
        if kind and kind[1] not in ChoiceType.__members__:
            # hslog would drop the whole choice for a kind of a later patch.
            self._choices.handle_entity_choices(state, ts, line.replace(kind[0], " ChoiceType=GENERAL "))
            state.choice_packet.type = UnknownValue(kind[1])
        else:
            self._choices.handle_entity_choices(state, ts, line)

    def _sample_name(self, line: str) -> None:
        if len(self.card_names) < _NAME_SAMPLES and (named := _NAMED_CARD.search(line)):
            self.card_names[named[2]] = named[1]
