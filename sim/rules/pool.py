"""Which cards are in the solo game. The card data's tags say most of it, and the patch notes the rest."""

from collections.abc import Callable, Collection, Iterable, Mapping
from functools import cache
from typing import Any, Literal, cast

from sim.baseline import baseline
from sim.catalog import Catalog, Facts
from sim.seasons import MECHANICS, Patch, Season, patch_named
from sim.seasons.notes import Note, notes
from sim.view import Tribe

__all__ = [
    "ENCHANTMENT",
    "HERO",
    "HERO_POWER",
    "INVESTMENT",
    "MINION",
    "POWER_TAG",
    "TAVERN_SPELL",
    "Kind",
    "is_unknown_season",
    "kind_when_added",
    "lobby_types",
]

Kind = Literal[
    "minion",
    "tavern_spell",
    "hero",
    "trinket",
    "dark_gift",
    "timewarp_minion",
    "timewarp_golden",
    "timewarp_spell",
    "hero_power",
    "buddy",
    "darkmoon_prize",
    "deity",
    "other",
]

HERO, MINION, SPELL, ENCHANTMENT, HERO_POWER, REWARD, TAVERN_SPELL, TRINKET = 3, 4, 5, 6, 10, 40, 42, 44
POWER_TAG, BUDDY_TAG, GOLDEN_TAG, PLAIN_TAG = 380, 2130, 1429, 1471
_DUOS_ONLY = 3166
_LOBBY_TYPES = 5
# A season replaces about 45% of the minions, and a patch within one far fewer.
_LEAST_KNOWN_SHARE = 0.7
_SUBSET_TAGS: dict[Tribe, int] = {
    "aberration": 4757,
    "beast": 1594,
    "demon": 1593,
    "dragon": 1591,
    "elemental": 1688,
    "mech": 1595,
    "murloc": 1592,
    "naga": 2272,
    "pirate": 1596,
    "quilboar": 1845,
    "undead": 2347,
}
INVESTMENT = "BG34_Treasure_300"  # In the Timewarp, but not tagged so
# A hero's power and a Timewarp minion's golden form follow from the pool, and a token is no part of it.
_LINKS: tuple[tuple[Kind, int, Kind], ...] = (
    ("hero", POWER_TAG, "hero_power"),
    ("hero", BUDDY_TAG, "buddy"),
    ("timewarp_minion", GOLDEN_TAG, "timewarp_golden"),
)
_UNLISTED = ("other", "token", *(kind for _, _, kind in _LINKS))
_TAGGED: dict[Kind, Callable[[Facts], object]] = {
    "timewarp_minion": lambda card: card.tag(4408) and card.tag(4503) and card.type == MINION,
    "timewarp_spell": lambda card: card.tag(4408) and card.tag(4503),
    "minion": lambda card: card.tag(1456) == 1,
    "tavern_spell": lambda card: card.tag(3081),
    "hero": lambda card: card.tag(1491),
    "trinket": lambda card: card.tag(3407) and card.type == TRINKET,
    "dark_gift": lambda card: card.tag(4855),
    "darkmoon_prize": lambda card: card.tag(1735) and card.type == SPELL,
    "deity": lambda card: card.tag(4744),
}


def lobby_types(card: Facts) -> tuple[Tribe, ...]:
    """Returns the types of which a lobby needs one to have this card. With none, every lobby has it."""
    tagged = card.tribes or tuple(tribe for tribe, tag in _SUBSET_TAGS.items() if card.tag(tag))
    return tagged or (_announced_spell_types().get(card.name, ()) if card.type == TAVERN_SPELL else ())


@cache
def _announced_spell_types() -> dict[str, tuple[Tribe, ...]]:
    return {note.name: cast(tuple[Tribe, ...], note.types or ()) for note in notes() if note.kind == "tavern_spell"}


def _tagged_kind(card: Facts, season: Season) -> Kind | None:
    if card.is_golden or card.tag(_DUOS_ONLY) or card.id in season.left_out:
        return None
    if card.id in season.untagged or card.id == INVESTMENT:
        return "minion" if card.type == MINION else "timewarp_spell"
    return next((kind for kind, tagged in _TAGGED.items() if tagged(card)), None)


def kind_when_added(card: Facts) -> Kind | None:
    """Returns the kind that a card has in the pool if a patch file puts it there."""
    by_type: dict[int, Kind] = {MINION: "minion", TAVERN_SPELL: "tavern_spell", HERO: "hero", TRINKET: "trinket"}
    tagged = next((kind for kind, tagged in _TAGGED.items() if tagged(card)), None)
    return None if card.is_golden else tagged or by_type.get(card.type)


def _noted(pool: dict[str, Kind], cards: Catalog, changes: Iterable[Note]) -> dict[str, Kind]:
    for note in changes:
        card = cards.previews.card_of(note)
        if note.change == "removed":
            pool.pop(card, None)
        elif note.change != "changed" and note.kind not in _UNLISTED and card in cards:
            pool[card] = cast(Kind, note.kind)
    return pool


def announced_pool(cards: Catalog, patch: Patch) -> dict[str, Kind]:
    """Returns the pool that the definitions were written for, with the notes of each patch up to this one."""
    first = {card: cast(Kind, kind) for card, (kind, _) in baseline().items() if kind not in _UNLISTED}
    return _noted(first, cards, (note for note in notes() if patch_named(note.patch) <= patch))


def listed_pool(cards: Catalog, facts: Iterable[Facts], patch: Patch) -> dict[str, Kind]:
    """Returns the patch's pool by the card data's tags, with the notes of what the data lacks."""
    if patch.season.number < cards.data_patch.season.number:
        return announced_pool(cards, patch)
    tagged = {card.id: kind for card in facts if (kind := _tagged_kind(card, cards.data_patch.season))}
    due = (note for note in notes() if patch_named(note.patch) <= patch)
    lacking = (note for note in due if patch_named(note.patch) > cards.data_patch or cards.previews.is_awaited(note))
    return _noted(tagged, cards, lacking)


def is_unknown_season(cards: Catalog) -> bool:
    """Returns whether the card data is of a season that Tapster has no record of, going by its pool of minions."""
    season, announced = cards.data_patch.season, announced_pool(cards, cards.data_patch)
    tagged = (
        card for card in cards.battlegrounds() if _TAGGED["minion"](card) and _tagged_kind(card, season) == "minion"
    )
    known = [card.id in announced for card in tagged if not card.tribes or set(card.tribes) & set(season.types)]
    return sum(known) < _LEAST_KNOWN_SHARE * len(known)


def types_in_play(listed: Mapping[str, Kind], cards: Catalog, season: Season) -> tuple[Tribe, ...]:
    """Returns the season's minion types, or all those of the listed minions if the card data is of another season.

    The data alone cannot tell, since it goes on tagging the minions of a type that is out for a season.
    """
    minions = (cards[card].tribes for card, kind in listed.items() if kind == "minion" and card in cards)
    present = {tribes[0] for tribes in minions if len(tribes) == 1}
    is_other_season = not present >= {*season.types} or is_unknown_season(cards)
    return tuple(sorted(present)) if is_other_season and len(present) >= _LOBBY_TYPES else season.types


def season_settings(listed: Mapping[str, Kind], season: Season) -> dict[str, Any]:
    """Returns the season's settings, with each mechanic switched off for which no card is listed."""
    kinds = set(listed.values())
    lacking = (name for mechanic in MECHANICS.values() if mechanic.kind not in kinds for name in mechanic.settings)
    return {**season.settings, **dict.fromkeys(lacking, 0)}


def find_pool(
    listed: Mapping[str, Kind],
    cards: Mapping[str, Facts],
    types: Collection[Tribe],
    added: Iterable[str] = (),
    removed: Collection[str] = (),
) -> dict[str, Kind]:
    """Returns the listed cards of those types, with the heroes' powers and Buddies and the golden Timewarp minions."""
    by_dbf = {card.dbf: card.id for card in cards.values()}
    needs = {card: lobby_types(cards[card]) for card in listed if card in cards}
    pool = {card: listed[card] for card, own in needs.items() if not own or set(own) & set(types)}
    pool |= {card: kind for card in added if (kind := listed.get(card) or kind_when_added(cards[card]))}
    pool = {card: kind for card, kind in pool.items() if card not in removed}
    for owner, tag, kind in _LINKS:
        linked = (by_dbf.get(cards[card].tag(tag)) for card, its_kind in list(pool.items()) if its_kind == owner)
        pool |= {card: kind for card in linked if card and card not in removed and card not in pool}
    return pool
