"""Tracks which cards acted, and which were created, between two steps."""

import re
from typing import Any

from hearthstone.enums import BlockType, CardType, GameTag, Zone

from controller.game.buttons import button_kind
from controller.game.entities import Entities, Entity
from sim import catalog
from sim.catalog import KEYWORD_TAGS

# The game's own machinery, which is written as cards.
_MACHINERY = re.compile(
    r"TB_BaconShop(_8P_PlayerE|_CheckTriples|_UpdateDmgCap|_3ofKind|Badsong|Bob|_Triples_0\de)|Bacon_"
    r"|BG30_Trinket_(1st|2nd)|BG36_MidGameEffect_010|BG_OldGod|BG_ShopBuff"
)
_STATS = {GameTag.ATK, GameTag.HEALTH}
_EFFECT_TAGS = {
    *_STATS,
    *KEYWORD_TAGS.values(),
    *(GameTag.DAMAGE, GameTag.ARMOR, GameTag.ZONE, GameTag.CONTROLLER, GameTag.COST, GameTag.FROZEN),
    *(GameTag.RESOURCES, GameTag.RESOURCES_USED, GameTag.TEMP_RESOURCES),
}
_ABILITY_BLOCKS = (BlockType.TRIGGER, BlockType.POWER)


class Activity:
    def __init__(self, entities: Entities) -> None:
        self._entities = entities
        self.blocks: list[Any] = []
        self._sources: dict[int, None] = {}
        self._made: dict[int, None] = {}

    def change(self, entity: Entity, tag: int) -> None:
        if tag not in _EFFECT_TAGS or entity.type == CardType.ENCHANTMENT:
            return
        self._credit_block()
        if tag in _STATS and entity[GameTag.ZONE] == Zone.PLAY and not self._in_ability():
            # An aura writes no block.
            owner = entity[GameTag.CONTROLLER] == self._entities.us[GameTag.CONTROLLER]
            board = self._entities.board(self._entities.us if owner else self._entities.innkeeper)
            auras = [minion.id for minion in board if minion[GameTag.AURA] or minion[GameTag.ADJACENT_BUFF]]
            self._sources |= dict.fromkeys(auras or [entity.id])

    def credit(self, id: int) -> None:
        self._sources[id] = None

    def create(self, id: int) -> None:
        self._made[id] = None
        self._credit_block()

    def take(self) -> tuple[tuple[str, ...], list[Entity]]:
        """Returns the cards that acted and the entities that were created since the last call."""
        made = [self._entities[id] for id in self._made]
        sources = [self._entities[id] for id in self._sources]
        sources += (entity for entity in made if self._shows_its_maker(entity))
        self._sources, self._made = {}, {}
        return tuple(dict.fromkeys(filter(None, map(self.card_behind, sources)))), made

    def card_behind(self, source: Entity) -> str | None:
        """Returns the card for which an entity acts, such as an enchantment's maker, or None for the game itself."""
        if source.type == CardType.ENCHANTMENT and not _MACHINERY.match(source.card):
            creator, facts = self._entities[source[GameTag.CREATOR]], catalog().by_dbf(source[GameTag.CREATOR_DBID])
            stem = re.sub(r"p?e\d*$", "", source.card)
            if stem != source.card and stem in catalog():
                return stem
            made_by = facts.id if facts else creator.card
            return made_by if made_by and not _MACHINERY.match(made_by) else source.card
        # The halves of a Choose One are cards of their own.
        source = self._entities[source[GameTag.PARENT_CARD] or source.id]
        return None if is_game_machinery(source) or source.type == CardType.HERO else source.card

    def in_machinery_block(self) -> bool:
        """Whether the game itself is at work, outside any attack or death."""
        blocks = self.blocks
        if not blocks or any(block.type in (BlockType.ATTACK, BlockType.DEATHS) for block in blocks):
            return False
        return is_game_machinery(self._entities[blocks[-1].entity])

    def _shows_its_maker(self, made: Entity) -> bool:
        """Returns whether a new entity proves that a card acted: a triple, or a buff on an older minion.

        A copy of a minion brings copies of its buffs, which prove nothing.
        """
        if made.type == CardType.ENCHANTMENT:
            host = self._entities[made[GameTag.ATTACHED]]
            return host.type == CardType.MINION and host[GameTag.ZONE] == Zone.PLAY and host.id not in self._made
        return made.type == CardType.MINION and made[GameTag.ZONE] == Zone.HAND and bool(made[GameTag.PREMIUM])

    def _in_ability(self) -> bool:
        return bool(self.blocks) and self.blocks[-1].type in _ABILITY_BLOCKS and not self.in_machinery_block()

    def _credit_block(self) -> None:
        if self.blocks and self.blocks[-1].type in _ABILITY_BLOCKS:
            self.credit(self.blocks[-1].entity)


def is_game_machinery(entity: Entity) -> bool:
    return not entity.card or bool(_MACHINERY.match(entity.card) or button_kind(entity))
