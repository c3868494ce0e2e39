"""Rebuilds the rules as a logged match had them, with cards and figures that the installed data lacks."""

from collections.abc import Collection, Mapping
from typing import Any, get_args
from weakref import WeakKeyDictionary

import msgspec
from msgspec import Raw, Struct

from sim import _kernel
from sim.catalog import Catalog
from sim.errors import TapsterError, refusals
from sim.language.nodes import FLAGS
from sim.rules.ruleset import Rules
from sim.view import Keyword, Record, Tribe

__all__ = ["on_cards"]

_KEYWORDS = sum(FLAGS[name] for name in get_args(Keyword))
_TRIBES = sum(FLAGS[name] for name in get_args(Tribe))
_BLANK = dict.fromkeys(("dbf", "attack", "health", "tier", "cost", "activate_cost", "related", "needs", "script"), 0)


class PrintedCard(Record, frozen=True, kw_only=True):
    """A minion or spell as some build printed it. None is a number that the log does not show."""

    card: str
    minion: bool
    tier: int
    attack: int | None = None
    health: int | None = None
    cost: int | None = None
    keywords: tuple[Keyword, ...] | None = None
    tribes: tuple[Tribe, ...] = ()
    golden: bool = False
    pooled: bool = False
    numbers: tuple[int, ...] | None = None


_on_cards: WeakKeyDictionary[Rules, dict[tuple[Catalog, str], Rules | None]] = WeakKeyDictionary()


def on_cards(rules: Rules, cards: Catalog, patch: str) -> Rules | None:
    """Returns these rules on other card data. None if it lacks a card that a definition or a patch file names."""
    made = _on_cards.setdefault(rules, {})
    if (cards, patch) not in made:
        try:
            other = Rules(rules._file, rulings=rules.rulings, cards=cards, patch=patch)
            made[cards, patch] = other if other.fingerprint else None
        except TapsterError:
            made[cards, patch] = None
    return made[cards, patch]


class _Id(Struct):
    id: str


class Editions:
    """Makes libraries by patching the JSON of one, which is ten times quicker than building other Rules."""

    def __init__(self, rules: Rules) -> None:
        self._parts = msgspec.json.decode(rules._library_json, type=dict[str, Raw])
        self._cards = msgspec.json.decode(self._parts["cards"], type=list[Raw])
        ids = msgspec.json.decode(self._parts["cards"], type=list[_Id])
        self._index = {card.id: index for index, card in enumerate(ids)}
        self._last: tuple[bytes, _kernel.Library] | None = None

    def library(
        self, prints: Collection[PrintedCard], settings: Mapping[str, object], spells: bool, silenced: Collection[str]
    ) -> _kernel.Library:
        """Returns the library with these changes.

        The last one is cached, since matches of one build mostly ask for the same.
        """
        key = msgspec.json.encode([list(prints), settings, spells, sorted(silenced)])
        if self._last is None or self._last[0] != key:
            self._last = key, self._patched(prints, settings, spells, silenced)
        return self._last[1]

    def _patched(
        self, prints: Collection[PrintedCard], settings: Mapping[str, object], spells: bool, silenced: Collection[str]
    ) -> _kernel.Library:
        cards: list[Any] = [*self._cards]
        roles, groups, old_settings = (msgspec.json.decode(self._parts[key]) for key in ("roles", "groups", "settings"))
        minions, tavern_spells = set(roles["minions"]), set(roles["spells"])
        pooled: dict[bool, set[int]] = {True: set(), False: set()}
        for printed in prints:
            index = self._index.get(printed.card, len(cards))
            row = msgspec.json.decode(cards[index]) if index < len(cards) else _new_row(printed, index)
            cards[index : index + 1] = [_reprinted(row, printed)]
            if printed.pooled:
                pooled[printed.minion].add(index)
        for index in (self._index[card] for card in silenced if card in self._index):
            row = cards[index] if isinstance(cards[index], dict) else msgspec.json.decode(cards[index])
            cards[index] = row | {"script": 0, "modelled": False}
        # An effect draws from a group, and the pool's groups are known by their members.
        for members, more in ((minions, pooled[True]), (tavern_spells, pooled[False])):
            groups = [sorted({*group, *more}) if members <= set(group) else group for group in groups]
        roles["minions"] = sorted(minions | pooled[True])
        roles["spells"] = sorted(tavern_spells | pooled[False]) if spells else []
        changed = {"cards": cards, "roles": roles, "groups": groups, "settings": {**old_settings, **settings}}
        read = msgspec.json.decode(self._parts["read_settings"], type=list[tuple[str, int]])
        changed["read_settings"] = [(name, int(changed["settings"][name])) for name, _ in read]
        with refusals():
            return _kernel.Library(msgspec.json.encode({**self._parts, **changed}))


def _new_row(printed: PrintedCard, index: int) -> dict[str, Any]:
    names = ["minion", *printed.tribes] if printed.minion else ["spell", *["tavern_spell"] * printed.pooled]
    flags = sum(FLAGS[name] for name in {*names, *["golden"] * printed.golden})
    row = {"id": printed.card, "kind": names[0], "flags": flags, "numbers": [0] * 6, "plain": index}
    return {**_BLANK, **row, "health": int(printed.minion), "modelled": False, "inline": False}


def _reprinted(row: dict[str, Any], printed: PrintedCard) -> dict[str, Any]:
    numbers = {"attack": printed.attack, "health": printed.health, "cost": printed.cost, "numbers": printed.numbers}
    row |= {name: value for name, value in numbers.items() if value is not None}
    if printed.keywords is not None:
        row["flags"] = row["flags"] & ~_KEYWORDS | sum(FLAGS[name] for name in printed.keywords)
    if printed.minion:
        row["flags"] = row["flags"] & ~_TRIBES | sum(FLAGS[name] for name in printed.tribes)
    return row | {"tier": min(printed.tier, 7) or row["tier"]}
