"""A patch file: a TOML file that changes settings, the pool, cards' numbers and definitions, with no compiler."""

import re
from dataclasses import dataclass, field
from typing import Annotated, Any, NoReturn, TypeVar

import msgspec
from msgspec import Meta

from sim.catalog import NUMBER_TAGS, Catalog, Facts
from sim.documents import blaming, parse_toml, respelled
from sim.errors import TapsterError
from sim.language import Definition
from sim.language.reading import read_definition
from sim.names import find_card
from sim.rules.library import LibraryBuilder
from sim.rules.pool import kind_when_added
from sim.rules.settings import RuleSettings
from sim.view import Tribe

__all__ = ["parse_patch_file"]

_T = TypeVar("_T")
_Stat = Annotated[int, Meta(ge=0, le=1_000_000)]
_Price = Annotated[int, Meta(ge=0, le=99)]
_TAGS = {"attack": 47, "health": 45, "tier": 1440, "cost": 48, "armor": 292, "activate_cost": 4090}


class _Pool(msgspec.Struct, forbid_unknown_fields=True):
    add: tuple[str, ...] = ()
    remove: tuple[str, ...] = ()
    types: Annotated[tuple[Tribe, ...], Meta(min_length=1)] | None = None


class _Change(msgspec.Struct, forbid_unknown_fields=True):
    attack: _Stat | None = None
    health: _Stat | None = None
    tier: Annotated[int, Meta(ge=1, le=7)] | None = None
    cost: _Price | None = None
    armor: _Price | None = None
    activate_cost: _Price | None = None
    numbers: Annotated[tuple[_Stat, ...], Meta(max_length=6)] = ()
    definition: str | None = None
    approximate: str | None = None
    derived: bool | None = None


class _File(msgspec.Struct):
    settings: RuleSettings
    pool: _Pool
    cards: dict[str, _Change]


@dataclass
class PatchFile:
    # Where it was written, for messages.
    origin: str = ""
    # The settings that it states.
    stated: dict[str, Any] = field(default_factory=dict)
    rotation: tuple[Tribe, ...] | None = None
    added: tuple[str, ...] = ()
    removed: tuple[str, ...] = ()
    tags: dict[str, dict[int, int]] = field(default_factory=dict)
    definitions: dict[str, Definition] = field(default_factory=dict)
    # Whether each of these cards may play by a definition derived from its text.
    derived: dict[str, bool] = field(default_factory=dict)

    @property
    def withdrawn(self) -> list[str]:
        return [card for card, allowed in self.derived.items() if not allowed]

    def subjects(self) -> list[str]:
        """Returns what it sets, such as `settings.deaths_lead`, `pool.BG25_001` and `cards.BG25_001.attack`."""
        keys = {tag: key for key, tag in _TAGS.items()}
        found = [f"settings.{name}" for name in self.stated] + ["pool.types"] * bool(self.rotation)
        found += [f"pool.{card}" for card in (*self.added, *self.removed)]
        found += [f"cards.{card}.{keys.get(tag, 'numbers')}" for card, tags in self.tags.items() for tag in tags]
        found += [f"cards.{card}.derived" for card in self.derived]
        return list(dict.fromkeys(found + [f"cards.{card}.definition" for card in self.definitions]))

    def under(self, top: "PatchFile") -> "PatchFile":
        """Merges two patch files. Where they differ, `top` holds."""
        return PatchFile(
            top.origin or self.origin,
            self.stated | top.stated,
            top.rotation or self.rotation,
            (*(card for card in self.added if card not in top.removed), *top.added),
            (*(card for card in self.removed if card not in top.added), *top.removed),
            {card: self.tags.get(card, {}) | top.tags.get(card, {}) for card in self.tags | top.tags},
            self.definitions | top.definitions,
            self.derived | top.derived,
        )

    def amend(self, card: Facts) -> Facts:
        return msgspec.structs.replace(card, tags=card.tags | self.tags[card.id]) if card.id in self.tags else card


class _PatchReader:
    def __init__(self, origin: str, text: str, cards: Catalog) -> None:
        self._origin, self._text, self._cards = origin, text, cards

    def refuse(self, cause: object, *keys: str, further: int = 0) -> NoReturn:
        """Raises a TapsterError that names a line.

        TOML keeps no positions, so the line is that of the last of `keys`, each found after the one before.
        """
        uncommented = re.sub(r"(?m)^[ \t]*#.*", "", self._text)
        at = 0
        for key in keys:
            if found := re.compile(rf"(?<![\w-]){re.escape(key)}(?![\w-])", re.IGNORECASE).search(uncommented, at):
                at = found.start()
        line = uncommented.count("\n", 0, at) + 1 + further
        raise TapsterError(f"{self._origin}, line {line}: {cause}")

    def typed(self, table: object, as_type: type[_T], *keys: str) -> _T:
        try:
            return msgspec.convert(table, as_type, strict=False)
        except msgspec.ValidationError as fault:
            named = re.search(r"unknown field `(.+?)`|`\$\.(\w+)", str(fault))
            self.refuse(fault, *keys, *([named[1] or named[2]] if named else []))

    def card(self, name: str, *keys: str) -> str:
        try:
            return find_card(self._cards, name)
        except TapsterError as fault:
            self.refuse(fault, *keys, name)

    def pool_card(self, name: str, key: str) -> str:
        card = self.card(name, "pool", key)
        if key == "add" and kind_when_added(self._cards[card]) is None:
            self.refuse(f"{name} is not a plain minion, Tavern spell, hero or trinket", "pool", key, name)
        return card

    def change_card(self, patch_file: PatchFile, name: str, table: object) -> None:
        card, change = self.card(name, "cards"), self.typed(table, _Change, "cards", name)
        if card in patch_file.tags:
            self.refuse(f"{card} is given twice", "cards", name)
        changed = {tag: value for key, tag in _TAGS.items() if (value := getattr(change, key)) is not None}
        patch_file.tags[card] = changed | dict(zip(NUMBER_TAGS, change.numbers, strict=False))
        if change.derived is not None:
            patch_file.derived[self._cards.plain(card)] = change.derived
        if change.definition is not None:
            try:
                patch_file.definitions[card] = read_definition(card, change.definition, change.approximate, self._cards)
                LibraryBuilder.check(self._cards, patch_file.definitions[card])
            except ValueError as fault:
                self.refuse(fault, "cards", name, "definition")
            except SyntaxError as fault:
                # TOML drops the line break that follows an opening triple quote.
                further = (fault.lineno or 1) if "\n" in change.definition else 0
                self.refuse(fault.msg, "cards", name, "definition", further=further)

    def read(self, document: dict[str, Any]) -> PatchFile:
        for section in document.keys() - {"settings", "pool", "cards"}:
            self.refuse(f"there is no section [{section}]; there are [settings], [pool] and [cards.ID]", section)
        pool = self.typed(document.get("pool", {}), _Pool, "pool")
        settings = self.typed(document.get("settings", {}), RuleSettings, "settings")
        stated = {name: getattr(settings, name) for name in document.get("settings", {})}
        patch_file = PatchFile(self._origin, stated, pool.types)
        patch_file.added = tuple(self.pool_card(name, "add") for name in pool.add)
        patch_file.removed = tuple(self.pool_card(name, "remove") for name in pool.remove)
        for name, table in self.typed(document.get("cards", {}), dict[str, Any], "cards").items():
            self.change_card(patch_file, name, table)
        return patch_file


def parse_patch_file(text: str, origin: str, cards: Catalog) -> PatchFile:
    with blaming(origin):
        return _PatchReader(origin, text, cards).read(respelled(parse_toml(text), _File))
