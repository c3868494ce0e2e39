"""Joining patch notes to card data: which announced cards the data holds, and stand-ins for those that it lacks."""

import re
import zlib
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Mapping

from sim.facts import (
    ALL_TRIBES,
    GOLDEN_TAG,
    KEYWORD_TAGS,
    NUMBER_TAGS,
    PLAIN_TAG,
    PREVIEW_TAG,
    RACE_TAG,
    TRIBE_TAGS,
    Facts,
)
from sim.seasons import PATCHES, Patch, patch_named, patch_of_build
from sim.seasons.notes import Note, NoteKind, notes

__all__ = ["preview_id"]

_ATTACK, _HEALTH, _COST, _TYPE, _ARMOR, _POWER, _TIER, _TIMEWARPED = 47, 45, 48, 202, 292, 380, 1440, 4503
_CARD_TYPES: dict[NoteKind, int] = {"tavern_spell": 42, "timewarp_spell": 42, "hero": 3, "hero_power": 10}
_MINION, _ENCHANTMENT = 4, 6
# The tags that put a minion, a spell, a Timewarp card, a hero and a Deity in the pool.
_POOL_TAGS = (1456, 3081, 4408, 1491, 4744)
# The highest dbf id in the card data of the first patch. A namesake below it is not the announced card.
_LAST_KNOWN_DBF = 135_608
_FIRST_PREVIEW_DBF = 10_000_000
# No announcement lists enchantments. A simulated log needs these, since Resilient has no known tag.
_ENCHANTMENTS = ("Resilient", "Resilient until next turn")


def preview_id(name: str) -> str:
    """Returns the id that an announced card has until card data gives it one."""
    return "BG_PREVIEW_" + re.sub(r"\W", "", name.title())


def _preview_dbf(name: str) -> int:
    return _FIRST_PREVIEW_DBF + 2 * (zlib.crc32(name.encode()) % 100_000_000)


def _enchantment(text: str) -> Facts:
    return Facts(preview_id(text) + "e", _preview_dbf(text), text, text, {_TYPE: _ENCHANTMENT})


def _type_tags(types: tuple[str, ...]) -> dict[int, int]:
    # Aberration has no flag as a second type, and it comes first in the table.
    own = [tags for tribe, tags in TRIBE_TAGS.items() if tribe in types]
    race = ALL_TRIBES if "all" in types else own[0][0] if own else 0
    return {flag: 0 for _, flag in TRIBE_TAGS.values()} | {flag: 1 for _, flag in own[1:]} | {RACE_TAG: race}


def _amended(card: Facts, note: Note) -> Facts:
    """Returns the plain or golden card as the note leaves it."""
    times, is_minion = 1 + card.is_golden, card.type == _MINION
    stats = {_ATTACK: note.attack and note.attack * times, _HEALTH: note.health and note.health * times}
    stated = stats | {_TIER: note.tier, _ARMOR if note.kind == "hero" else _COST: note.cost}
    tags = card.tags | {tag: value for tag, value in stated.items() if value is not None}
    if is_minion and note.attack is not None:
        tags |= _type_tags(note.types or ())
    text = card.text
    if note.text is not None and note.kind != "hero":
        text = (card.is_golden and note.golden_text) or note.text
        numbers = note.golden_numbers if card.is_golden else note.numbers
        tags |= dict.fromkeys(NUMBER_TAGS, 0) | dict(zip(NUMBER_TAGS, numbers, strict=False))
        reworded = Facts(card.id, card.dbf, card.name, text, tags)
        if reworded.wording == card.wording:
            text = card.text
        else:
            tags[PREVIEW_TAG] = 1
            for keyword, tag in KEYWORD_TAGS.items() if is_minion else ():
                tags[tag] = int(reworded.opens_with(keyword.replace("_", " ").title()))
    return Facts(card.id, card.dbf, card.name, text, {tag: value for tag, value in tags.items() if value})


class Previews:
    """The patch notes as they bear on one build of the card data.

    Args:
        build: The card data's.
        names: The English name of each Battlegrounds card in it.
        printed: Its card of some id or dbf id.
    """

    def __init__(self, build: int, names: Mapping[str, str], printed: Callable[[str | int], Facts | None]) -> None:
        self._printed = printed
        unnumbered = {note.name: note for note in notes() if note.card is None}
        namesakes = defaultdict(list)
        for card, name in names.items():
            if name in unnumbered and (facts := printed(card)) and self._could_be(facts, unnumbered[name]):
                namesakes[name].append(facts)
        found = {name: max(cards, key=lambda card: (_is_pooled(card), -card.dbf)) for name, cards in namesakes.items()}
        # The kinds of card that each patch has brought to this data. Most of a kind's new cards must be there.
        announced = Counter((note.patch, note.kind) for note in unnumbered.values())
        present = Counter((unnumbered[name].patch, unnumbered[name].kind) for name in found)
        self._arrived = {group for group, count in announced.items() if 2 * present[group] > count}
        self.data_patch = max([patch_of_build(build), *(p for p in PATCHES if (p.name, "minion") in self._arrived)])
        # From an announced card's name, and from its preview's ids, to the id in use.
        self.ids: dict[str, str] = {}
        self.new_cards: list[Facts] = list(map(_enchantment, _ENCHANTMENTS))
        self._previewed = unnumbered.keys() - found.keys()
        for name, note in unnumbered.items():
            if plain := found.get(name):
                golden = printed(plain.tag(GOLDEN_TAG))
                self.ids |= {name: plain.id, preview_id(name): plain.id}
                self.ids |= {preview_id(name) + "_G": golden.id} if golden else {}
            else:
                self.ids[name] = preview_id(name)
                self.new_cards += self._forms(note, found)

    @staticmethod
    def _could_be(card: Facts, note: Note) -> bool:
        is_new = _is_pooled(card) or card.dbf > _LAST_KNOWN_DBF
        return card.type == _CARD_TYPES.get(note.kind, _MINION) and not card.is_golden and is_new

    @staticmethod
    def _forms(note: Note, found: Mapping[str, Facts]) -> Iterator[Facts]:
        card, dbf = preview_id(note.name), _preview_dbf(note.name)
        tags = {_TYPE: _CARD_TYPES.get(note.kind, _MINION), _TIMEWARPED: int(note.kind.startswith("timewarp"))}
        if note.kind == "hero" and note.text:
            tags[_POWER] = found[note.text].dbf if note.text in found else _preview_dbf(note.text)
        if tags[_TYPE] == _MINION:
            yield _amended(Facts(card, dbf, note.name, "", tags | {GOLDEN_TAG: dbf + 1}), note)
            yield _amended(Facts(card + "_G", dbf + 1, note.name, "", tags | {PLAIN_TAG: dbf}), note)
        else:
            yield _amended(Facts(card, dbf, note.name, "", tags), note)

    def card_of(self, note: Note) -> str:
        return note.card or self.ids[note.name]

    def changed_cards(self, patch: Patch) -> list[Facts]:
        """Returns the data's cards that later patches, up to this one, have changed."""
        changed: dict[str, Facts] = {}
        for note in notes():
            due = note.change != "removed" and self.data_patch < patch_named(note.patch) <= patch
            if due and (plain := self._printed(self.card_of(note))):
                for card in filter(None, (plain, self._printed(plain.tag(GOLDEN_TAG)))):
                    changed[card.id] = _amended(changed.get(card.id, card), note)
        return list(changed.values())

    def is_awaited(self, note: Note) -> bool:
        """Returns whether the card data has yet to bring this card.

        One that it left out of its patch has been withdrawn.
        """
        return note.card is None and note.name in self._previewed and (note.patch, note.kind) not in self._arrived


def _is_pooled(card: Facts) -> bool:
    return any(map(card.tag, _POOL_TAGS))
