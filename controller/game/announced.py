"""Recognises announced cards, whose ids the card data lacks, by their names in an English log."""

import re
from collections.abc import Mapping

from hearthstone.enums import CardType
from msgspec.structs import replace

from controller.game.entities import Entities, Entity
from sim import Card, Facts, Side, catalog
from sim.catalog import NUMBER_TAGS
from sim.seasons.notes import notes

_DESCRIBED = re.compile(r"CardID=(\w+)")
_NAMED = re.compile(r"\[entityName=([^\[\]=\n]+) id=\d+ [^\[\]\n]*$")
_LONGEST_DESCRIPTOR = 200
_GOLDEN = "_G"


class Names:
    """Learns from a Power.log's text which announced card each unknown id is."""

    def __init__(self) -> None:
        self.announced: dict[str, str] = {}
        self._met: set[str] = set()
        self._nameless: set[str] = set()

    def read(self, text: str) -> None:
        """Notes the unknown ids in the text, and any names for them. A card's name comes later than its creation."""
        cards, new = catalog(), set(_DESCRIBED.findall(text)) - self._met
        self._met |= new
        self._nameless |= {card for card in new if card not in cards}
        for card in sorted(self._nameless):
            at = text.find(f" cardId={card} ")
            if at < 0 or not (named := _NAMED.search(text, max(at - _LONGEST_DESCRIPTOR, 0), at)):
                continue
            self._nameless.remove(card)
            if facts := cards.get(named[1].replace("\N{RIGHT SINGLE QUOTATION MARK}", "'")):
                plain = card.removesuffix(_GOLDEN)
                forms = {plain: facts.id, plain + _GOLDEN: cards.golden(facts.id) or facts.id}
                self.announced |= {logged: known for logged, known in forms.items() if logged not in cards}


class NamedEntities(Entities):
    """Entities in which each such card has its announced id, and no script numbers, since their slots are unknown."""

    def __init__(self) -> None:
        super().__init__()
        self._announced: dict[str, str] = {}
        self._renamed: dict[int, str] = {}

    @property
    def knows_names(self) -> bool:
        return bool(self._announced)

    def learn(self, announced: Mapping[str, str]) -> bool:
        """Renames the entities by `Names.announced`, and returns whether that held anything new."""
        if announced == self._announced:
            return False
        self._announced = dict(announced)
        self.settle()
        for entity in self._all.values():
            self._rename(entity)
        return True

    def settle(self, closed: bool = False) -> None:
        described = self._growing[0] if self._growing else None
        super().settle(closed)
        if described and self._announced:
            self._rename(described)

    def set(self, entity: Entity, tag: int, value: int) -> None:
        if not (tag in NUMBER_TAGS and self._is_renamed(entity)):
            super().set(entity, tag, value)

    def named(self, side: Side) -> Side:
        """Returns a side that was read before its cards' names were known, with those cards renamed."""
        rows = {row: tuple(map(self._named, getattr(side, row))) for row in ("board", "hand", "hero_powers")}
        return replace(side, **rows)

    def _named(self, card: Card) -> Card:
        card = replace(card, held=tuple(map(self._named, card.held)))
        return replace(card, card=self._announced[card.card], numbers=None) if card.card in self._announced else card

    def _is_renamed(self, entity: Entity) -> bool:
        return self._renamed.get(entity.id) == entity.card

    def _rename(self, entity: Entity) -> None:
        # A card's enchantment can bear its name.
        if entity.card in self._announced and entity.type not in (CardType.INVALID, CardType.ENCHANTMENT):
            entity.card = self._renamed[entity.id] = self._announced[entity.card]
        if self._is_renamed(entity):
            for tag in NUMBER_TAGS:
                entity.tags.pop(tag, None)


def deity_of(dbf: int) -> Facts | None:
    """Returns the Deity with this dbf id. If the card data lacks the id, it is the Deity that has been announced."""
    cards = catalog()
    announced = [note.name for note in notes() if note.kind == "deity" and cards.previews.is_awaited(note)]
    return cards.by_dbf(dbf) or (cards[announced[0]] if dbf and len(announced) == 1 else None)
