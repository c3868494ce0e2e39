"""Decides which cards play by a definition that the grammar has derived from their text."""

import re
from collections.abc import Callable, Collection, Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property

from sim.cache import cached_on_disk
from sim.catalog import Catalog, Facts
from sim.language import Definition
from sim.language.reading import read_definition
from sim.rules.pool import MINION, SPELL, TAVERN_SPELL, TRINKET, Kind, find_pool, listed_pool, types_in_play
from sim.rules.wordings import Wordings
from sim.seasons import Patch

_KEYWORDS_ALONE = re.compile(
    r"(Taunt|Divine Shield|Reborn|Venomous|Poisonous|Windfury|Stealth|Resilient|Magnetic|[ ,.])*"
)
# Heroes, powers, Dark Gifts and Deities speak of themselves in other ways than the grammar knows.
_KINDS: tuple[Kind, ...] = (
    *("minion", "tavern_spell", "trinket", "timewarp_minion", "timewarp_spell"),
    *("buddy", "darkmoon_prize"),
)


@dataclass(frozen=True)
class Derived:
    """What the grammar made of a card's text."""

    # The source of its definition by id, and of its golden form's if that differs. Empty if there is a refusal.
    sources: Mapping[str, str] = field(default_factory=dict)
    refusal: str | None = None
    enchantments: tuple[str, ...] = ()
    # The cards that must be modelled for this one to be, and all that it can bring into the game.
    needs: frozenset[str] = frozenset()
    mentions: frozenset[str] = frozenset()


def has_keywords_alone(card: Facts) -> bool:
    return card.health > 0 and len(card.text) < 80 and _KEYWORDS_ALONE.fullmatch(card.plain_text) is not None


def can_be_derived(card: Facts) -> bool:
    return card.type in (MINION, SPELL, TAVERN_SPELL, TRINKET) and not card.is_golden


class Derivations:
    """The grammar's work on one patch of the card data. It is done when first asked for, and kept on the disk.

    Args:
        cards: The card data.
        wordings: Which of its texts have changed.
        written: The shipped definitions.
        patch: The patch in play.
    """

    def __init__(
        self,
        cards: Catalog,
        wordings: Wordings,
        written: Mapping[str, Definition],
        patch: Patch,
    ) -> None:
        self._cards, self._wordings, self._written, self._patch = cards, wordings, written, patch
        self._key = "card texts", cards.cache_key, patch.name, list(written)

    def _derive(self, candidates: Callable[[Mapping[str, Kind]], Iterable[str]]) -> dict[str, Derived]:
        cards, facts = self._cards, {card.id: card for card in self._cards.battlegrounds()}
        # It is the pool by the card data alone, so that no patch file has the work done again.
        listed = listed_pool(cards, facts.values(), self._patch)
        pool = find_pool(listed, facts, types_in_play(listed, cards, self._patch.season))
        standing = {card for card in self._written if not self._wordings.is_reworded(card)}
        undefined = [
            card
            for card in candidates(pool)
            if card in cards and card not in standing and can_be_derived(cards[card])
            if card in self._written or not has_keywords_alone(cards[card])
        ]
        if not undefined:
            return {}
        from sim.grammar import derive

        return derive(undefined, cards, {*pool, *undefined}, self._written, standing)

    def _of_the_data(self, pool: Mapping[str, Kind]) -> list[str]:
        """Returns the pool, and the tokens that have a written definition."""
        tokens = (
            card
            for card in self._written
            if card not in pool and (facts := self._cards.get(card)) and facts.type == MINION
        )
        return [*(card for card, kind in pool.items() if kind in _KINDS), *tokens]

    @cached_property
    def _everyday(self) -> dict[str, Derived]:
        return cached_on_disk(self._key, lambda: self._derive(self._of_the_data))

    def in_force(
        self, added: Mapping[str, Kind] | None = None, withdrawn: Collection[str] = (), overlaid: Collection[str] = ()
    ) -> dict[str, Derived]:
        """Returns the result for each card that the grammar was asked about.

        One that depends on an unmodelled card is refused too.

        Args:
            added: The pool, where a patch file has put cards or types in it.
            withdrawn: The cards for which it wants no derived definition.
            overlaid: The cards that it defines itself.
        """
        found = dict(self._everyday)
        fresh = (card for card, kind in (added or {}).items() if kind in _KINDS)
        if more := sorted(card for card in fresh if card not in found and card not in self._written):
            found |= cached_on_disk((*self._key, more), lambda: self._derive(lambda _: more))
        found |= {card: Derived(refusal="its derived definition is withdrawn") for card in withdrawn if card in found}
        found = {card: one for card, one in found.items() if card not in overlaid}

        def is_unmodelled(card: str) -> bool:
            is_defined = card in self._written or card in overlaid or (card in found and found[card].sources)
            return not is_defined and not has_keywords_alone(self._cards[card])

        while lacking := {card: other for card, one in found.items() for other in one.needs if is_unmodelled(other)}:
            names = {card: self._cards.name(other) for card, other in lacking.items()}
            found |= {
                card: Derived(refusal=f"it brings {name} into play, which is unmodelled")
                for card, name in names.items()
            }
        # A token with keywords alone needs no definition.
        return {
            card: one
            for card, one in found.items()
            if card in self._written or not has_keywords_alone(self._cards[card])
        }


def definitions_of(derived: Mapping[str, Derived]) -> dict[str, Definition]:
    return {
        form: replace(read_definition(form, source, None, None), enchantments=one.enchantments if form == card else ())
        for card, one in derived.items()
        for form, source in one.sources.items()
    }
