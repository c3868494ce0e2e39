"""The rules in force, and how faithfully they play each card."""

import hashlib
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import cache, cached_property, lru_cache, reduce
from pathlib import Path
from typing import Literal, TypeVar

import msgspec

from sim import _kernel
from sim.baseline import baseline
from sim.cache import cached_on_disk
from sim.cards import definitions
from sim.catalog import Catalog, Facts, catalog
from sim.documents import is_present, read_text
from sim.errors import TapsterError
from sim.language import Definition
from sim.rules.derived import Derivations, Derived, definitions_of, has_keywords_alone
from sim.rules.library import LibraryBuilder
from sim.rules.patch_file import PatchFile, parse_patch_file
from sim.rules.pool import (
    ENCHANTMENT,
    HERO,
    POWER_TAG,
    Kind,
    announced_pool,
    find_pool,
    listed_pool,
    lobby_types,
    season_settings,
    types_in_play,
)
from sim.rules.settings import RuleSettings
from sim.rules.wordings import Wordings
from sim.seasons import chosen_patch, patch_in_season, patch_named
from sim.seasons.templates import Binding
from sim.view import Card, Record, Side, Tribe

__all__ = ["PATCH_FILE", "RULINGS_FILE", "read_rulings"]

T = TypeVar("T")
PATCH_FILE = "overlay.toml"
# The texts of the rulings in force, as a JSON list. It is derived from the ledger.
RULINGS_FILE = "rulings.json"
Fidelity = Literal["exact", "approximate", "derived", "stale", "unmodelled"]


class CardInfo(Record, frozen=True, kw_only=True):
    card: str
    kind: Kind
    fidelity: Fidelity
    # Why it is approximate, or why no definition could be derived from its text.
    reason: str | None


class Change(Record, frozen=True, kw_only=True):
    card: str
    change: Literal["new", "gone", "reworded"]


class Rules:
    """The card data and the shipped definitions; then `rulings`, each a patch file's text; then a file.

    `season` or `patch`, such as 15 or "37.0.2", asks for other rules than those of the season in play.
    """

    def __init__(
        self,
        patch_file: Path | None = None,
        *,
        rulings: Sequence[str] = (),
        cards: Catalog | None = None,
        season: int | None = None,
        patch: str | None = None,
        overlay: Path | None = None,
    ) -> None:
        patch_file = patch_file or overlay  # its name in release 1
        given = cards or catalog()
        requested = patch_named(patch) if patch else given.patch if cards else chosen_patch(given.patch)
        self._patch = requested if season is None else patch_in_season(season, requested)
        self.patch, self.season = self._patch.name, self._patch.season.number
        self.catalog = given.at(self.patch)
        self._file, self.rulings = patch_file, tuple(rulings)
        self._by_patch = {self.patch: self}
        layers = [parse_patch_file(text, "the ruling", self.catalog) for text in rulings]
        self._file_text = read_text(patch_file) if patch_file else ""
        layers += [parse_patch_file(self._file_text, str(patch_file), self.catalog)] if patch_file else []
        self._is_everyday = False
        self._patch_file = reduce(PatchFile.under, layers, PatchFile())
        self._wordings = Wordings(self.catalog)
        self._shipped = self._wordings.choose(definitions())
        self._written = self._shipped | self._patch_file.definitions
        self._facts = {card.id: self._patch_file.amend(card) for card in self._needed_facts()}
        listed = listed_pool(self.catalog, self._facts.values(), self._patch)
        self.settings = RuleSettings(**season_settings(listed, self._patch.season) | self._patch_file.stated)
        self.types = self._patch_file.rotation or types_in_play(listed, self.catalog, self._patch.season)
        self._pool = find_pool(listed, self._facts, self.types, self._patch_file.added, self._patch_file.removed)

    def __reduce__(self) -> tuple[object, ...]:
        """Pickles the rules as the texts that they were made from, so that they can be sent to another machine."""
        return _rules_from, ((*self.rulings, *([read_text(self._file)] if self._file else [])), self.patch)

    def with_ruling(self, text: str) -> "Rules":
        """Returns these rules and one more ruling. The patch file still has the last word."""
        return Rules(self._file, rulings=(*self.rulings, text), cards=self.catalog, patch=self.patch)

    def at(self, patch: str | None) -> "Rules":
        """Returns these rules in the patch that a View or a scene names. With None, they stay as they are."""
        if patch is None:
            return self
        if patch not in self._by_patch:
            self._by_patch[patch] = Rules(self._file, rulings=self.rulings, cards=self.catalog, patch=patch)
            self._by_patch[patch]._by_patch = self._by_patch
            self._by_patch[patch]._is_everyday = self._is_everyday
        return self._by_patch[patch]

    def in_season(self, season: int | None) -> "Rules":
        """Returns these rules in that season's nearest patch. With None, they stay as they are."""
        return self if season is None else self.at(patch_in_season(season, self._patch).name)

    def _derived(self, name: str, make: Callable[[], T]) -> T:
        """Returns what `make` works out from these rules.

        The rules that every command starts with cache it on the disk.
        """
        key = name, self.catalog.cache_key, self.patch, self.rulings, self._file_text
        return cached_on_disk(key, make) if self._is_everyday else make()

    def _needed_facts(self) -> Iterator[Facts]:
        yield from self.catalog.battlegrounds()
        yield from (self.catalog[card] for card in (*self._written, *self._patch_file.added) if card in self.catalog)

    @cached_property
    def _readings(self) -> Mapping[str, Derived]:
        """Returns what the grammar made of each plain card that has no written definition for its text."""
        patch_file, grammar = self._patch_file, Derivations(self.catalog, self._wordings, self._shipped, self._patch)
        return grammar.in_force(
            self._pool if patch_file.added or patch_file.rotation else None,
            patch_file.withdrawn,
            patch_file.definitions,
        )

    @cached_property
    def _definitions(self) -> Mapping[str, Definition]:
        return {**self._written, **definitions_of(self._readings)}

    def derived(self, card: str) -> Mapping[str, str]:
        """Returns the source of the card's derived definition by its id, and of its golden form's where that differs.

        It is what would follow the id in `card(...)`. It is empty unless the card's fidelity is `derived`.
        """
        reading = self._readings.get(self.catalog.plain(card))
        return reading.sources if reading else {}

    @cached_property
    def _builder(self) -> LibraryBuilder:
        present = {card: definition for card, definition in self._definitions.items() if card in self._facts}
        bindings = {card.id: binding for card in self._facts.values() if (binding := self._binding(card))}
        return LibraryBuilder(self.catalog, self._facts.values(), self._pool, present, bindings)

    def _binding(self, card: Facts) -> Binding | None:
        """Returns where the card's numbers are, or None if its definition reads the card data's own slots."""
        binding = self._wordings.binding(card)
        is_shipped = (
            binding and self.catalog.plain(card.id) not in self._patch_file.definitions and not self.derived(card.id)
        )
        return binding if is_shipped else None

    @cached_property
    def _library_json(self) -> bytes:
        return self._derived("library", self._build_library)

    def _build_library(self) -> bytes:
        modelled = {card for card in self._facts if self._has_definition(card)}
        with self._blaming_patch_file():
            return self._builder.build(self._patch, self.settings, self.types, modelled)

    @cached_property
    def _library(self) -> _kernel.Library:
        with self._blaming_patch_file():
            return _kernel.Library(self._library_json)

    @contextmanager
    def _blaming_patch_file(self) -> Iterator[None]:
        try:
            yield
        except ValueError as fault:
            raise TapsterError(f"{self._patch_file.origin or 'the card data'}: {fault}") from None

    @cached_property
    def fingerprint(self) -> str:
        """Returns a hash that is equal for rules that play the same.

        Raises TapsterError if the kernel cannot load them.
        """
        _ = self._library
        return hashlib.sha256(self._library_json).hexdigest()[:12]

    def facts(self, card: str) -> Facts | None:
        """Returns the card as these rules have it, with the patch file's numbers."""
        return self._facts.get(self.catalog.resolve(card)) or self.catalog.get(card)

    def _defined_as(self, card: str) -> str:
        """Returns the card whose definition this one plays by: its own, its plain form's, or a hero's power's."""
        facts = self.facts(self.catalog.base_hero(card))
        if facts and facts.type == HERO and (power := self.catalog.by_dbf(facts.tag(POWER_TAG))):
            return power.id
        return card if card in self._written else self.catalog.plain(card)

    def definition(self, card: str) -> Definition | None:
        """Returns the definition that the card plays by."""
        return self._definitions.get(card if card in self.derived(card) else self._defined_as(card))

    def numbers(self, card: str) -> tuple[int, ...]:
        """Returns the card's printed numbers, in the slots that its definition reads."""
        facts = self.facts(card)
        binding = facts and self._binding(facts)
        return binding.numbers if binding else facts.numbers if facts else ()

    def _has_definition(self, card: str) -> bool:
        defined = self._defined_as(card)
        facts = self._facts.get(defined)
        return facts is not None and (
            defined in self._written or has_keywords_alone(facts) or bool(self.derived(defined))
        )

    def fidelity(self, card: str) -> Fidelity:
        if not self._has_definition(card):
            return "unmodelled"
        defined = self._defined_as(card)
        if self.derived(defined):
            return "derived"
        if defined not in self._written:
            return "exact"
        if defined not in self._patch_file.definitions and self._wordings.is_reworded(defined):
            return "stale"
        return "approximate" if self._written[defined].approximate else "exact"

    def info(self, card: str) -> CardInfo:
        definition, reading = self._written.get(self._defined_as(card)), self._readings.get(self._defined_as(card))
        reason = reading.refusal if reading else definition.approximate if definition else None
        return CardInfo(card=card, kind=self._pool.get(card, "other"), fidelity=self.fidelity(card), reason=reason)

    def cards(self) -> list[CardInfo]:
        """Returns the pool, and every other card that has a definition."""
        derived = (card for card in self._readings if self.derived(card))
        return [
            self.info(card) for card in dict.fromkeys((*self._pool, *self._written, *derived)) if card in self._facts
        ]

    def minions(self, types: Collection[Tribe]) -> list[Facts]:
        """Returns the minions on sale in a lobby with these types."""
        pooled = (self._facts[card] for card, kind in self._pool.items() if kind == "minion")
        return [card for card in pooled if not lobby_types(card) or set(lobby_types(card)) & set(types)]

    def shop_pool(self) -> list[str]:
        """Returns the minions and spells that the Tavern deals."""
        return [card for card, kind in self._pool.items() if kind in ("minion", "tavern_spell")]

    def changes(self) -> list[Change]:
        """Returns how the pool and the texts differ from those that the definitions were written for."""
        announced = announced_pool(self.catalog, self._patch)
        before = {
            *find_pool(announced, self._facts, self._patch.season.types),
            *(announced.keys() - self._facts.keys()),
        }
        found = [Change(card=card, change="new") for card in self._pool if card not in before]
        found += [Change(card=card, change="gone") for card in sorted(before) if card not in self._pool]
        reworded = filter(self._wordings.is_reworded, {**baseline(), **self._written})
        return found + [Change(card=card, change="reworded") for card in reworded]

    def unmodelled(self, sides: Iterable[Side], more: Iterable[Card] = ()) -> tuple[str, ...]:
        """Returns those of the cards that play as their stats and keywords alone, or by an outdated text."""
        cards = [*more]
        for side in sides:
            cards += [*side.board, *side.hand, *side.hero_powers, *side.trinkets, *side.effects]
            cards += filter(None, [side.deity])
        ids = [card.card for card in cards] + [one for card in cards for one in card.attached]
        # An enchantment with no definition mostly holds stats, which the minion's own already include.
        ids = list(filter(self._is_whole_card, ids))
        return tuple(
            card for card in dict.fromkeys(ids) if "#" not in card and self.fidelity(card) in ("unmodelled", "stale")
        )

    def _is_whole_card(self, card: str) -> bool:
        facts = self.facts(card)
        return facts is None or facts.type != ENCHANTMENT


def _everyday(rules: Rules) -> Rules:
    rules._is_everyday = True
    return rules


@cache
def default_rules() -> Rules:
    return _everyday(Rules())


@lru_cache(maxsize=4)
def _rules_from(texts: tuple[str, ...], patch: str) -> Rules:
    return Rules(rulings=texts, patch=patch)


def read_rulings(home: Path) -> list[str]:
    ruled = home / RULINGS_FILE
    try:
        return msgspec.json.decode(ruled.read_bytes(), type=list[str]) if ruled.exists() else []
    except (OSError, ValueError):
        raise TapsterError(f"{ruled} is damaged; `tapster rebuild` makes it again") from None


def rules_at(home: Path) -> Rules:
    """Returns the rules with the rulings and the overlay.toml of that folder, if it has any."""
    patch_file, rulings = home / PATCH_FILE, read_rulings(home)
    if not (is_present(patch_file) or rulings):
        return default_rules()
    return _everyday(Rules(patch_file if patch_file.exists() else None, rulings=rulings))
