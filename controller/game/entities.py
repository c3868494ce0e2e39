"""Every entity of one game and its tags, as the packets leave them."""

from collections.abc import Iterator
from typing import Any, NamedTuple, Self

from hearthstone.enums import CardType, GameTag, Zone
from hslog import packets

from sim import catalog
from sim.needs import Needs, needs_in

FULL_BOARD = 7
_ZONE, _ATTACHED = int(GameTag.ZONE), int(GameTag.ATTACHED)
_DAMAGE, _ARMOR, _HAND = int(GameTag.DAMAGE), int(GameTag.ARMOR), int(Zone.HAND)
_TURN, _TIMEWARP = int(GameTag.TURN), int(GameTag.BACON_ALT_TAVERN_IN_PROGRESS)
_PRESENT = {Zone.PLAY, Zone.HAND, Zone.SECRET}
# A kind of card that a later patch brings is taken to be on sale, so that the other cards keep their places.
_NEVER_SOLD = frozenset(CardType) - {CardType.MINION, CardType.BATTLEGROUND_SPELL, CardType.SPELL}
_NO_HERO_YET = "TB_BaconShop_HERO_PH"


def is_value(value: object) -> bool:
    """Returns whether this can be a tag's value. hslog accepts any digits, and any attribute of an enum's class."""
    return isinstance(value, int) and -(2**31) <= value <= 2**31


def _is_id(id: object) -> bool:
    return isinstance(id, int) and 0 <= id < 2**31


class Entity:
    __slots__ = ("arrived", "card", "id", "tags")

    def __init__(self, id: int) -> None:
        self.id = id
        self.card = ""
        self.tags: dict[int, int] = {}
        # The turn, and the number of our moves so far, when it took its present form and zone.
        self.arrived = 0, 0

    def copy(self) -> Self:
        copied = type(self)(self.id)
        copied.card, copied.tags = self.card, self.tags.copy()
        return copied

    def __getitem__(self, tag: int) -> int:
        return int(self.tags.get(tag, 0))

    @property
    def type(self) -> int:
        return self[GameTag.CARDTYPE]

    @property
    def health(self) -> int:
        return self[GameTag.HEALTH] - self[GameTag.DAMAGE]


class Move(NamedTuple):
    """A move of ours, or as `cast` any spell of ours that took effect. The entities are as they then were."""

    kind: str
    turn: int
    card: Entity
    target: Entity


class Entities:
    """All the entities of one game.

    The log has two players: ours, and the innkeeper, who holds the shop and then each opponent's side.
    """

    def __init__(self) -> None:
        self.game, self.us, self.innkeeper = Entity(0), Entity(0), Entity(0)
        self.heroes: dict[int, Entity] = {}
        # The cards as the match's patch has them, and whether the simulator wrote this log.
        self.cards, self.simulated = catalog(), False
        self.moves: list[Move] = []
        # The first turn whose start this connection has seen, and our player's tags as the latest one began.
        self.followed_from: int | None = None
        self.us_at_turn_start = Entity(0)
        self._gold_outside_timewarp = 0
        # What our hero has lost in Health and Armor, even if it came back, and the cards that left our hand unplayed.
        self.damage_taken = 0
        self.dropped: list[str] = []
        self._all: dict[int, Entity] = {}
        # A long game makes tens of thousands of entities; a View looks only at the few in play.
        self._present: dict[int, Entity] = {}
        self._ever_attached: dict[int, dict[int, Entity]] = {}
        self._growing: tuple[Entity, list[tuple[int, int]]] | None = None

    def __getitem__(self, id: int) -> Entity:
        entity = self._all.get(id)
        if entity is None:
            if not _is_id(id):
                return Entity(0)
            entity = self._all[id] = Entity(id)
        return entity

    def describe(self, packet: Any) -> None:
        """Take a packet that lists an entity's tags. They count from the next `settle`."""
        if not _is_id(packet.entity):
            return
        entity = self[packet.entity]
        if isinstance(packet, packets.CreateGame):
            self.game = entity
        elif isinstance(packet, packets.CreateGame.Player):
            entity.tags[GameTag.CONTROLLER] = packet.player_id
            if packet.lo and not self.us.id:
                self.us = entity
            else:
                self.innkeeper = entity
        else:
            entity.card = packet.card_id or entity.card
            entity.arrived = self.turn, len(self.moves)
        self._growing = entity, packet.tags

    def settle(self, closed: bool = False) -> None:
        """Apply the tags read so far of the entity last described. Unless `closed`, more may follow."""
        if self._growing:
            entity, tags = self._growing
            entity.tags.update(pair for pair in tags if is_value(pair[1]))
            self._index(entity)
            if entity.type == CardType.HERO:
                self.heroes[entity.id] = entity
            if closed:
                self._growing = None

    def set(self, entity: Entity, tag: int, value: int) -> None:
        was, entity.tags[tag] = entity.tags.get(tag), value
        if tag in (_ZONE, _ATTACHED):
            entity.arrived = self.turn, len(self.moves)
            self._index(entity)
            left_hand = tag == _ZONE and was == _HAND and value not in (_HAND, Zone.PLAY)
            if left_hand and entity[GameTag.CONTROLLER] == self.us[GameTag.CONTROLLER]:
                self.dropped.append(entity.card)
        elif tag in (_DAMAGE, _ARMOR) and entity.id == self.us[GameTag.HERO_ENTITY]:
            lost = value - (was or 0) if tag == _DAMAGE else (was or 0) - value
            self.damage_taken += lost if lost > 0 and not self._is_setting_armor() else 0
        elif entity is self.game and value != was:
            if tag == _TURN and value % 2:
                self.followed_from, self.us_at_turn_start = self.followed_from or self.turn, self.us.copy()
            elif tag == _TIMEWARP and value:
                self._gold_outside_timewarp = self.resources()

    def _is_setting_armor(self) -> bool:
        """Whether the move under way sets our hero's Armor or Health, which is no damage."""
        latest = (move for move in self.moves[-1:] if move.turn == self.turn and move.kind in ("play", "cast"))
        return not self.in_fight() and any(self.needs.uses_word(move.card.card, "set_hero") for move in latest)

    @property
    def needs(self) -> Needs:
        return needs_in(self.cards)

    @property
    def turn(self) -> int:
        """The turn as the player counts it. The log's TURN counts each shop and each fight."""
        return max((self.game.tags.get(_TURN, 0) + 1) // 2, 1)

    def in_fight(self) -> bool:
        return self.game[_TURN] % 2 == 0

    def held(self, player: Entity, zone: int, *types: int) -> list[Entity]:
        """Returns the player's known cards in a zone, left to right."""
        required = {GameTag.CONTROLLER: player[GameTag.CONTROLLER], _ZONE: zone}.items()
        found = [e for e in self._present.values() if required <= e.tags.items() and e.card]
        found = [entity for entity in found if not types or entity.type in types]
        return sorted(found, key=lambda entity: (entity[GameTag.ZONE_POSITION], entity.id))

    def enchantments(self, host: Entity) -> Iterator[Entity]:
        ever = self._ever_attached.get(host.id, {}).values()
        return (e for e in ever if e.tags.get(_ZONE) in _PRESENT and e.tags[_ATTACHED] == host.id and e.card)

    def board(self, player: Entity) -> list[Entity]:
        return self.held(player, Zone.PLAY, CardType.MINION)

    def hand(self) -> list[Entity]:
        """Returns our hand, without the heroes on offer, which wait in the same zone."""
        return [entity for entity in self.held(self.us, Zone.HAND) if entity.type != CardType.HERO]

    def shop(self) -> list[Entity]:
        """Returns the shop's cards. It is right only while recruiting, since in a fight the zone holds the enemy."""
        row = self.held(self.innkeeper, Zone.PLAY)
        return [entity for entity in row if entity[GameTag.ZONE_POSITION] and entity.type not in _NEVER_SOLD]

    def powers(self, player: Entity) -> list[Entity]:
        powers = self.held(player, Zone.PLAY, CardType.HERO_POWER)
        return sorted(powers, key=lambda power: power[GameTag.ADDITIONAL_HERO_POWER_INDEX])

    def our_hero(self) -> Entity | None:
        hero, player_id = self[self.us[GameTag.HERO_ENTITY]], self.us[GameTag.CONTROLLER]
        if hero[GameTag.PLAYER_ID] not in (0, player_id):
            # In a Duos fight the slot passes to the teammate.
            return next((other for other in self.heroes.values() if other[GameTag.PLAYER_ID] == player_id), None)
        return None if hero.card in ("", _NO_HERO_YET) else hero

    def in_timewarp(self) -> bool:
        return bool(self.game[_TIMEWARP])

    def resources(self) -> int:
        """Returns our Gold or, in the Timewarp, our Chronum."""
        us = self.us
        return max(us[GameTag.RESOURCES] + us[GameTag.TEMP_RESOURCES] - us[GameTag.RESOURCES_USED], 0)

    def gold(self) -> int:
        return self._gold_outside_timewarp if self.in_timewarp() else self.resources()

    def _index(self, entity: Entity) -> None:
        if host := entity.tags.get(_ATTACHED):
            self._ever_attached.setdefault(host, {})[entity.id] = entity
        if not host and entity.tags.get(_ZONE) in _PRESENT:
            self._present[entity.id] = entity
        else:
            self._present.pop(entity.id, None)
