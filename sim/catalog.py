"""Every card's facts: from the card data, read once into the user's cache folder, and from announced patches."""

import hashlib
import os
import sys
import zlib
from collections.abc import Iterator
from copy import copy
from functools import cache
from importlib.metadata import version
from pathlib import Path

import msgspec
from filelock import FileLock
from platformdirs import user_cache_path

from sim.card_data import CARDS_FILE, StoredCardData, build_of, is_whole, name_files, write_cache
from sim.errors import TapsterError
from sim.facts import GOLDEN_TAG, KEYWORD_TAGS, NUMBER_TAGS, PLAIN_TAG, TRIBE_TAGS, Facts
from sim.seasons import Patch, chosen_patch, patch_named
from sim.seasons.previews import Previews

__all__ = [
    "FETCHED_VARIABLE",
    "KEYWORD_TAGS",
    "NUMBER_TAGS",
    "TRIBE_TAGS",
    "Catalog",
    "Facts",
    "catalog",
    "catalog_from",
    "write_cache",
]

# `follow_card_settings` sets it to the path of fetched card data, for this process and its children.
FETCHED_VARIABLE = "TAPSTER_FETCHED_CARD_DATA"
_CACHE_FORMAT = 2
_SKIN_PARENT = 2039


class Catalog:
    """Every card of one data build, decoded when first asked for, with the cards that later patches have announced.

    An announced card answers to its English name too, and to the id that it has until the card data gives it one.
    """

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        # All is read now, because the cache folder may be emptied while a daemon runs.
        content = (folder / CARDS_FILE).read_bytes()
        self._packed_names = {path.stem: path.read_bytes() for path in name_files(folder)}
        self._stored = msgspec.msgpack.decode(content, type=StoredCardData)
        self._checksum = len(content), zlib.crc32(content)
        self._decoder = msgspec.msgpack.Decoder(Facts)
        self.build = self._stored.build
        self.previews = Previews(self.build, self._read_names("enUS"), self._printed)
        # The latest patch that the card data holds.
        self.data_patch = self.previews.data_patch
        self._ids = self._stored.ids | {card.dbf: card.id for card in self.previews.new_cards}
        self._cards = self._stored.cards.keys() | {card.id for card in self.previews.new_cards}
        self._by_patch = {self.data_patch: self}
        self._names: dict[str, dict[str, str]] = {}
        self._follow(self.data_patch)

    def _follow(self, patch: Patch) -> None:
        self.patch = patch
        self._facts = {card.id: card for card in (*self.previews.new_cards, *self.previews.changed_cards(patch))}

    def at(self, patch: str) -> "Catalog":
        """Returns these cards with the announced changes up to that patch.

        Card data cannot be taken back to an older one.
        """
        target = max(patch_named(patch), self.data_patch)
        if target not in self._by_patch:
            later = copy(self)
            later._follow(target)
            self._by_patch[target] = later
        return self._by_patch[target]

    @property
    def cache_key(self) -> tuple[object, ...]:
        """Returns a key that is equal for catalogs that hold the same cards in the same patch."""
        return self._checksum, self.patch.name

    def _printed(self, card: str | int) -> Facts | None:
        stored = self._stored.cards.get(card if isinstance(card, str) else self._stored.ids.get(card, ""))
        return None if stored is None else self._decoder.decode(stored)

    def resolve(self, card: str) -> str:
        """Returns the id of an announced card, given its English name or its preview's id.

        Any other id stays as it is.
        """
        return self.previews.ids.get(card, card)

    def __contains__(self, card: object) -> bool:
        return card in self._cards or card in self.previews.ids

    def __getitem__(self, card: str) -> Facts:
        card = self.resolve(card)
        if card not in self._facts:
            self._facts[card] = self._decoder.decode(self._stored.cards[card])
        return self._facts[card]

    def get(self, card: str) -> Facts | None:
        return self[card] if self.resolve(card) in self._cards else None

    def by_dbf(self, dbf: int) -> Facts | None:
        return self.get(self._ids.get(dbf, ""))

    def battlegrounds(self) -> Iterator[Facts]:
        """Yields the cards that belong, once belonged or have been announced to belong to Battlegrounds."""
        yield from map(self.__getitem__, self._stored.battlegrounds)
        yield from self.previews.new_cards

    def golden(self, card: str) -> str | None:
        return self._linked(card, GOLDEN_TAG)

    def plain(self, card: str) -> str:
        return self._linked(card, PLAIN_TAG) or self.resolve(card)

    def base_hero(self, card: str) -> str:
        """Returns a hero's id without its skin. A skin newer than the data is known by its id's suffix."""
        return self._linked(card, _SKIN_PARENT) or card.split("_SKIN_")[0]

    def name(self, card: str, locale: str = "enUS") -> str:
        """Returns the card's name, or its id if the data lacks it. Text that a card grants has that card's name."""
        card = card.partition("#")[0]
        if locale != "enUS" and card in self.names(locale):
            return self.names(locale)[card]
        return self[card].name if card in self else card

    def locales(self) -> list[str]:
        return list(self._packed_names)

    def names(self, locale: str) -> dict[str, str]:
        """Battlegrounds card names by id, in one of `locales()`."""
        if locale not in self._names:
            announced = {card.id: card.name for card in self.previews.new_cards if locale == "enUS"}
            self._names[locale] = self._read_names(locale) | announced
        return self._names[locale]

    def _read_names(self, locale: str) -> dict[str, str]:
        return msgspec.msgpack.decode(self._packed_names[locale], type=dict[str, str])

    def _linked(self, card: str, tag: int) -> str | None:
        return self._ids.get(self[card].tag(tag)) if card in self else None


def _cached(xml: Path, key: str) -> Catalog:
    folder = user_cache_path("tapster") / f"cards-{key}-{_CACHE_FORMAT}"
    if not is_whole(folder):
        try:
            build = build_of(xml)
            folder.mkdir(parents=True, exist_ok=True)
            with FileLock(folder / "lock"):
                if not is_whole(folder):
                    print(f"Reading card data {build}; this happens once and takes a few seconds.", file=sys.stderr)
                    write_cache(xml, build, folder)
        except (SyntaxError, LookupError, ValueError, OverflowError) as fault:
            raise TapsterError(f"{xml} is not a whole CardDefs.xml: {fault}") from None
        except OSError as fault:
            raise TapsterError(f"cannot read {xml} into {folder}: {fault.strerror or fault}") from None
    return Catalog(folder)


@cache
def catalog_from(xml: Path) -> Catalog:
    """Returns the cards of a CardDefs.xml."""
    if not xml.is_file():
        raise TapsterError(f"there is no card data file at {xml}")
    status = xml.stat()
    return _cached(
        xml, hashlib.sha256(f"{xml.resolve()!r} {status.st_size} {status.st_mtime_ns}".encode()).hexdigest()[:16]
    )


@cache
def catalog() -> Catalog:
    """Returns the cards of the season in play: from TAPSTER_CARD_DATA, or else the fetched or the installed data."""
    if path := os.environ.get("TAPSTER_CARD_DATA") or os.environ.get(FETCHED_VARIABLE):
        cards = catalog_from(Path(path).expanduser())
    else:
        import hearthstone_data

        cards = _cached(Path(hearthstone_data.get_carddefs_path()), version("hearthstone-data"))
    return cards.at(chosen_patch(cards.data_patch).name)
