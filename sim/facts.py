"""One card as the card data prints it."""

import re
from collections.abc import Sequence

import msgspec

from sim.view import Keyword, Tribe

NUMBER_TAGS = (2, 3, 2889, 2919, 2920, 2921)
KEYWORD_TAGS: dict[Keyword, int] = {
    "taunt": 190,
    "divine_shield": 194,
    "reborn": 1085,
    "venomous": 2853,
    "poisonous": 363,
    "windfury": 189,
    "stealth": 191,
}
# Each type's CARDRACE value, and the flag that marks it as a second type.
TRIBE_TAGS: dict[Tribe, tuple[int, int]] = {
    "aberration": (126, 0),
    "beast": (20, 2542),
    "demon": (15, 2537),
    "dragon": (24, 2523),
    "elemental": (18, 2540),
    "mech": (17, 2539),
    "murloc": (14, 2536),
    "naga": (92, 2553),
    "pirate": (23, 2522),
    "quilboar": (43, 2546),
    "undead": (11, 2534),
}
RACE_TAG, ALL_TRIBES = 200, 26
_SECOND_TYPES = frozenset(flag for _, flag in TRIBE_TAGS.values())
GOLDEN_TAG, PLAIN_TAG = 1429, 1471
# No GameTag. It marks a card whose text comes from a patch's announcement, so that its numbers' slots are our own.
PREVIEW_TAG = -1
_LEADING_KEYWORDS = re.compile(
    r"(?:(?:Taunt|Divine Shield|Reborn|Venomous|Poisonous|Windfury|Stealth|Resilient|Magnetic)\b[ ,.]*)*"
)


def wording(text: str) -> str:
    """Returns a card's text without markup or spacing, to tell whether a patch has reworded it."""
    return re.sub(r"</?[bi]>|\[x\]|[\s_]", "", text)


class Facts(msgspec.Struct, frozen=True, array_like=True):
    """One card as printed. `tags` is keyed by GameTag number; `text` keeps its {0} templates."""

    id: str
    dbf: int
    name: str
    text: str
    tags: dict[int, int]

    def tag(self, tag: int) -> int:
        return self.tags.get(tag, 0)

    @property
    def type(self) -> int:
        """Returns a `hearthstone.enums.CardType` value."""
        return self.tag(202)

    @property
    def attack(self) -> int:
        return self.tag(47)

    @property
    def health(self) -> int:
        return self.tag(45)

    @property
    def cost(self) -> int:
        return self.tag(48)

    @property
    def tier(self) -> int:
        return self.tag(1440)

    @property
    def is_golden(self) -> bool:
        return PLAIN_TAG in self.tags

    @property
    def numbers(self) -> tuple[int, ...]:
        return tuple(map(self.tag, NUMBER_TAGS))

    @property
    def keywords(self) -> tuple[Keyword, ...]:
        tagged = tuple(keyword for keyword, tag in KEYWORD_TAGS.items() if self.tag(tag))
        return (*tagged, "resilient") if self.opens_with("Resilient") else tagged

    def with_numbers(self, numbers: Sequence[int] | None) -> "Facts":
        """Returns the card with one copy's present script numbers, so that its text reads as the game shows it."""
        tags = self.tags | dict(zip(NUMBER_TAGS, numbers or (), strict=False))
        return msgspec.structs.replace(self, tags=tags)

    def opens_with(self, keyword: str) -> bool:
        """Returns whether the keywords that head its text include this one.

        It serves where the keyword's tag is unknown.
        """
        return keyword in self.text and keyword in _LEADING_KEYWORDS.findall(self.plain_text)[0]

    @property
    def is_preview(self) -> bool:
        """Returns whether its text comes from an announcement. A real log then keeps its numbers in other slots."""
        return PREVIEW_TAG in self.tags

    @property
    def tribes(self) -> tuple[Tribe, ...]:
        race = self.tag(RACE_TAG)
        # Most cards have none, and a start asks this of thousands.
        if not race and self.tags.keys().isdisjoint(_SECOND_TYPES):
            return ()
        return tuple(t for t, (value, flag) in TRIBE_TAGS.items() if race in (value, ALL_TRIBES) or self.tag(flag))

    @property
    def wording(self) -> str:
        return wording(self.text)

    @property
    def plain_text(self) -> str:
        """Returns the rules text as a player reads it, with its numbers filled in."""
        text = re.sub(r"</?[bi]>|\[x\]", "", self.text)
        numbers = self.numbers
        # "@" separates alternative texts when it follows a full stop, and otherwise stands for the first number.
        text = re.split(r"(?<=[.)])@", text)[0].replace("@", "{0}")
        text = re.sub(r"\{([0-5])\}", lambda slot: str(numbers[int(slot[1])]), text)
        text = re.sub(r"(\d+)([\s_]*)\|4\(([^,]*), ?([^)]*)\)", lambda m: m[1] + m[2] + m[3 + (m[1] != "1")], text)
        text = re.sub(r"\|4\([^,]*, ?([^)]*)\)", r"\1", text)
        return " ".join(text.replace("_", " ").split())
