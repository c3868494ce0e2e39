"""The seasons and their patches, as data. Each patch's table of card changes is a file beside this one."""

import os
from collections.abc import Mapping
from dataclasses import dataclass, field

from sim.errors import TapsterError
from sim.view import Keyword, Tribe

__all__ = [
    "DARK_PARADOX_FORMS",
    "MECHANICS",
    "PATCHES",
    "Patch",
    "chosen_patch",
    "patch_in_season",
    "patch_named",
    "patch_of_build",
    "settled_patch",
]

_WITHOUT_NAGA: tuple[Tribe, ...] = (
    *("aberration", "beast", "demon", "dragon", "elemental"),
    *("mech", "murloc", "pirate", "quilboar", "undead"),
)
_YSHAARJ = "BGFYM_011"
# The Curator, The Lich King, Teron and N'Zoth.
_HEROES_BANNED_WITH_YSHAARJ = ("TB_BaconShop_HERO_33", "TB_BaconShop_HERO_22", "BG25_HERO_103", "TB_BaconShop_HERO_93")
# A lobby has one form of Dark Paradox, from tier 2 to tier 6.
DARK_PARADOX_FORMS = ("BG36_360t3", "BG36_360t6", "BG36_360t5", "BG36_360t4", "BG36_360t9")
_ALWAYS_OUT = (
    "BG36_360",  # Dark Paradox, which stands for its forms
    "BG36_MagicItem_412",  # Kiri's Double Eclipse
    "BG36_MagicItem_412t2",
    "BG30_MagicItem_973",  # Minion Bait
)


@dataclass(frozen=True)
class Mechanic:
    """A system of offers that only some seasons have."""

    # The GameTag that a log sets on a game which has it.
    tag: int
    # The kind of pool card that it offers, and the kind of `Choice` in which it does so.
    kind: str
    choice: str
    # Its usual settings. They are all 0 in a season that lacks it.
    settings: Mapping[str, int]

    def is_on(self, settings: object) -> bool:
        """Returns whether these `RuleSettings` have it."""
        return any(getattr(settings, name) for name in self.settings)


MECHANICS = {
    "trinkets": Mechanic(3740, "trinket", "trinket", {"lesser_trinket_turn": 6, "greater_trinket_turn": 9}),
    "Dark Gifts": Mechanic(4845, "dark_gift", "dark_gift", {"dark_gift_uses": 3}),
    "the Timewarp": Mechanic(4519, "timewarp_minion", "timewarp", {"minor_timewarp_turn": 6, "major_timewarp_turn": 9}),
}


@dataclass(frozen=True, eq=False)
class Season:
    """What a season has, beyond its cards."""

    number: int
    types: tuple[Tribe, ...]
    bonus_keywords: tuple[Keyword, ...]
    # Where it differs from the default `RuleSettings`: when trinkets, Dark Gifts and the Timewarp come, if at all.
    settings: Mapping[str, object]
    banned_with_type: Mapping[str, Tribe]
    banned_with_deity: Mapping[str, str]
    # Minions that are in the pool although the card data does not tag them, and cards that are tagged but out.
    untagged: tuple[str, ...]
    left_out: tuple[str, ...]


SEASON_14 = Season(
    number=14,
    types=_WITHOUT_NAGA,
    bonus_keywords=("taunt", "divine_shield", "reborn", "venomous", "windfury", "stealth"),
    settings={},
    banned_with_type={"BG36_360t4": "undead"},
    banned_with_deity=dict.fromkeys(("BG36_360t4", "BG36_360t9", *_HEROES_BANNED_WITH_YSHAARJ), _YSHAARJ),
    untagged=DARK_PARADOX_FORMS,
    # Timewarped Vaelastrasz, Master Thief, Thief and Summoner.
    left_out=(*_ALWAYS_OUT, "BG34_Giant_585", "BG34_Treasure_902", "BG34_Treasure_966", "BG34_Giant_324"),
)
SEASON_15 = Season(
    number=15,
    types=_WITHOUT_NAGA,
    bonus_keywords=("taunt", "divine_shield", "reborn", "venomous", "windfury", "resilient"),
    settings={
        **{"lesser_trinket_turn": 0, "greater_trinket_turn": 0, "dark_gift_uses": 0},
        **{"minor_timewarp_turn": 6, "major_timewarp_turn": 9, "deity_awakens_in_place": True},
        "space_waits_for_start_of_combat": True,
    },
    # Sindragosa and Millhouse.
    banned_with_type={"TB_BaconShop_HERO_27": "pirate", "TB_BaconShop_HERO_49": "pirate"},
    banned_with_deity=dict.fromkeys(_HEROES_BANNED_WITH_YSHAARJ, _YSHAARJ),
    untagged=(),
    left_out=_ALWAYS_OUT,
)


@dataclass(frozen=True, order=True)
class Patch:
    """A state of the game's cards and rules. Later patches compare greater."""

    version: tuple[int, ...]
    season: Season = field(compare=False)
    # The first build of the client that has it, if that is known.
    build: int | None = field(compare=False)

    @property
    def name(self) -> str:
        return ".".join(map(str, self.version))


# The first is the one that the definitions were written for, and it stands for all older builds too.
PATCHES = (Patch((36, 6, 3), SEASON_14, 0), Patch((37, 0, 2), SEASON_14, 256589), Patch((37, 2), SEASON_15, None))


def patch_named(name: str) -> Patch:
    for patch in PATCHES:
        if patch.name == name:
            return patch
    raise TapsterError(f"there is no patch {name!r}; there are {', '.join(patch.name for patch in PATCHES)}")


def patch_of_build(build: int) -> Patch:
    """Returns the latest patch that is known to have come with or before that build."""
    return max(patch for patch in PATCHES if patch.build is not None and patch.build <= build)


def settled_patch(build: int | None) -> Patch | None:
    """Returns the build's patch, unless it may be a later one whose build is not known."""
    patch = patch_of_build(build or 0)
    following = PATCHES[PATCHES.index(patch) + 1 :]
    return None if following and following[0].build is None else patch


def patch_in_season(season: int | str, near: Patch) -> Patch:
    """Returns the patch of that season which is nearest to another."""
    own = [patch for patch in PATCHES if str(patch.season.number) == str(season)]
    if not own:
        known = " and ".join(dict.fromkeys(str(patch.season.number) for patch in PATCHES))
        raise TapsterError(f"there is no Season {season}; Tapster plays Seasons {known}")
    return min(max(near, own[0]), own[-1])


def chosen_patch(found: Patch) -> Patch:
    """Returns the patch that the card data or a log shows, unless TAPSTER_SEASON forces another season."""
    forced = " ".join(os.environ.get("TAPSTER_SEASON", "").split())
    try:
        return patch_in_season(forced or found.season.number, found)
    except TapsterError as fault:
        raise TapsterError(f"TAPSTER_SEASON: {fault}") from None
