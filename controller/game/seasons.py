"""Works out from a match's log which patch it is played on."""

from collections import Counter
from collections.abc import Iterable
from functools import cache

from hearthstone.enums import GameTag
from msgspec import convert

from controller.game.entities import Entity
from sim import Catalog, RuleSettings, catalog
from sim.rules.pool import is_unknown_season
from sim.seasons import MECHANICS, PATCHES, Patch, patch_named, patch_of_build, settled_patch
from sim.seasons.notes import notes

__all__ = ["is_recent"]

# The first build of Season 14. Older ones had these tags and cards too, in seasons that Tapster does not play.
FIRST_BUILD = 251952
_is_unknown_season = cache(is_unknown_season)


def is_recent(build: int | None) -> bool:
    """Whether the build is known to be of a season that Tapster plays."""
    return (build or 0) >= FIRST_BUILD


class SeasonSigns:
    """Weighs the signs of each season. No single one decides, since a hero or a card can bring in a stranger."""

    def __init__(self, build: int | None) -> None:
        self._build = build
        self._cards: set[str] = set()
        self._votes: Counter[int] = Counter()

    def see_shop(self, shop: Iterable[Entity]) -> None:
        for entity in shop:
            if entity.card not in self._cards:
                self._cards.add(entity.card)
                self._votes.update(_seasons_of(entity))

    def patch(self, game: Entity) -> Patch:
        """Returns the patch with the most signs. A tie is decided by the build, and failing that by the card data."""
        by_build, settled = patch_of_build(self._build or 0), settled_patch(self._build)
        if not is_recent(self._build):
            return by_build
        votes = self._votes + Counter([settled.season.number] if settled else [])
        for mechanic in mechanics_of(game):
            votes.update(_seasons_with(mechanic))
        usual = settled or max(by_build, catalog().data_patch)
        possible = [by_build, *(patch for patch in PATCHES if patch.build is None)]
        shown, cards = max([usual, *possible], key=lambda patch: votes[patch.season.number]), catalog()
        # An unknown season may bring back an older one's mechanics, and must still play with the card data's pool.
        is_unknown = shown != cards.data_patch and (self._build or 0) >= cards.build and _is_unknown_season(cards)
        return cards.data_patch if is_unknown else shown


def mechanics_of(game: Entity) -> tuple[str, ...]:
    """Returns the names of the `MECHANICS` that the game's tags show."""
    return tuple(name for name, mechanic in MECHANICS.items() if game[mechanic.tag])


@cache
def _seasons_with(mechanic: str) -> set[int]:
    seasons = (patch.season for patch in PATCHES)
    return {one.number for one in seasons if MECHANICS[mechanic].is_on(convert(one.settings, RuleSettings))}


def _seasons_of(offered: Entity) -> set[int]:
    """Returns the seasons whose shop deals this card, or none if they all do."""
    cards = catalog()
    if offered.card not in cards and offered[GameTag.IS_BACON_POOL_MINION]:
        later = {patch.season.number for patch in PATCHES if patch.season.number > cards.data_patch.season.number}
        return later or {cards.data_patch.season.number}
    return _rotated(cards).get(offered.card, set())


@cache
def _rotated(cards: Catalog) -> dict[str, set[int]]:
    seasons, found = {patch.season.number for patch in PATCHES}, {}
    for note in notes():
        season = patch_named(note.patch).season.number
        if note.kind in ("minion", "tavern_spell") and note.change != "changed":
            since = {number for number in seasons if number >= season}
            found[cards.previews.card_of(note)] = seasons - since if note.change == "removed" else since
    return found
