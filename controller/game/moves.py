"""Keeps our own moves so far, from which to count what the log does not."""

from collections.abc import Iterator
from itertools import takewhile
from typing import Any

from hearthstone.enums import BlockType, CardType, GameTag, Zone

from controller.game.buttons import button_kind
from controller.game.entities import Entities, Entity, Move

SPELL_TYPES = (CardType.SPELL, CardType.BATTLEGROUND_SPELL)


def note_move(entities: Entities, block: Any) -> None:
    """Records the move that a block begins, if it is ours. The card of a purchase or a sale is the one traded."""
    if block.type not in (BlockType.PLAY, BlockType.POWER):
        return
    source, target = entities[block.entity], entities[block.target or 0]
    if source[GameTag.CONTROLLER] == entities.us[GameTag.CONTROLLER] and (kind := _kind(source, block.type)):
        card = target if kind in ("buy", "sell") else source
        entities.moves.append(Move(kind, entities.turn, card.copy(), target.copy()))


def _kind(source: Entity, block_type: int) -> str | None:
    if block_type == BlockType.POWER:
        return "cast" if source.type in SPELL_TYPES else None
    if kind := button_kind(source):
        return kind
    if source[GameTag.ZONE] == Zone.HAND:
        return "play"
    return (
        "hero_power" if source.type == CardType.HERO_POWER else "activate" if source.type == CardType.MINION else None
    )


def moves_this_turn(entities: Entities, kind: str) -> list[Move]:
    latest = takewhile(lambda move: move.turn == entities.turn, reversed(entities.moves))
    return [move for move in latest if move.kind == kind][::-1]


def moves_since(entities: Entities, entity: Entity, kind: str, this_turn: bool = False) -> Iterator[Move]:
    """Yields our moves of one kind since the entity arrived where it is."""
    later = entities.moves[entity.arrived[1] :]
    return (move for move in later if move.kind == kind and not (this_turn and move.turn != entities.turn))


def saw_every_move(entities: Entities, this_turn: bool) -> bool:
    """Returns whether we have all the moves of this turn or of the game. A reconnect loses those before it."""
    return entities.followed_from is not None and (this_turn or entities.followed_from == 1)
