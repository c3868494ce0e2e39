"""One row for each plain card that the rules know."""

from collections.abc import Sequence
from functools import lru_cache
from typing import get_args

import numpy as np
from numpy.typing import NDArray

from policy.cards.definitions import WORDS, describe
from policy.cards.texts import TEXT_SIZE, text_vectors
from sim import Facts, Rules, lookahead
from sim.seasons.previews import preview_id
from sim.view import Tribe

# Minion, spell, enchantment, hero power, reward, Tavern spell and trinket.
_TYPES = (4, 5, 6, 10, 40, 42, 44)
_WORDS = (
    *("Battlecry", "Deathrattle", "Rally", "Avenge", "Activate", "Magnetic", "Start of Combat", "end of your turn"),
    *("start of your turn", "Discover", "Gold", "Blood Gem", "Tavern spell", "this game", "Summon", "Refresh"),
)
_TRIBES: tuple[Tribe, ...] = get_args(Tribe)
FACTS = 5 + 7 + len(_TYPES) + len(_WORDS) + 2 * len(_TRIBES)
_NUMBERS = 4
DESCRIPTION = FACTS + _NUMBERS + WORDS
# Keeps the 32 text numbers from drowning out the few facts that are set.
_TEXT_WEIGHT = 0.3


def _facts(card: Facts | None, granted: bool) -> list[float]:
    if card is None:
        return [1.0] + [0.0] * (FACTS - 1)
    text, tribes = " ".join(card.text.replace("_", " ").split()), card.tribes
    lower = text.lower()
    return [
        *(1.0, granted, min(card.cost, 10) / 5, min(card.attack, 20) / 10, min(card.health, 20) / 10),
        *(card.tier >= tier for tier in range(1, 8)),
        *(card.type == kind for kind in _TYPES),
        *(word in text for word in _WORDS),
        *((tribe in tribes) / max(len(tribes), 1) ** 0.5 for tribe in _TRIBES),
        *(tribe in lower for tribe in _TRIBES),
    ]


def text_vector(card: str) -> NDArray[np.float32]:
    """The embedding of the text of a card, or of the card that grants it."""
    return _TEXT_WEIGHT * text_vectors().get(card.partition("#")[0], np.zeros(TEXT_SIZE, np.float32)).astype(np.float32)


def _identity(card: str, rules: Rules) -> str:
    """The name by which models know a card. Card data that gives it an id keeps it, and a rewording changes it."""
    owner, mark, text = card.partition("#")
    if (facts := rules.facts(owner)) and rules.catalog.resolve(facts.name) == owner:
        return preview_id(facts.name) + mark + text
    definition = rules.definition(owner)
    return f"{card}@{definition.since}" if definition and definition.since else card


class CardTable:
    def __init__(self, rules: Rules) -> None:
        in_kernel, self.counters = lookahead.names(rules)
        self.ids = sorted(set(in_kernel))
        row = {card: index for index, card in enumerate(self.ids)}
        # The row of each card as the kernel numbers them, golden ones too.
        self.rows = np.array([row[card] for card in in_kernel])
        # Text that a card grants, such as "BG20_100#1", is described as that card.
        owners = [card.partition("#")[0] for card in self.ids]
        facts = [rules.facts(owner) for owner in owners]
        self.texts = np.array([text_vector(card) for card in self.ids])
        printed = [_facts(fact, "#" in card) for card, fact in zip(self.ids, facts, strict=True)]
        numbers = (
            np.log1p(np.abs([[*rules.numbers(owner), *[0] * _NUMBERS][:_NUMBERS] for owner in owners])).clip(0, 4) / 3
        )
        words = [describe(rules.definition(owner), rules) for owner in owners]
        self.descriptions = np.hstack([np.array(printed, np.float32), numbers, words], dtype=np.float32)
        self._identities = [_identity(card, rules) for card in self.ids]
        dbfs = {fact.dbf: row[card] for card, fact in zip(self.ids, facts, strict=True) if fact and "#" not in card}
        self._dbfs, self._rows_of_dbfs = np.array(sorted(dbfs.items())).T
        self._unknown = row["?"]
        defined = {rules.catalog.plain(info.card) for info in rules.cards()}
        self.defined = tuple(card for card, owner in zip(self._identities, owners, strict=True) if owner in defined)

    def rows_by_dbf(self, dbfs: NDArray[np.int32]) -> NDArray[np.int64]:
        at = np.searchsorted(self._dbfs, dbfs).clip(max=len(self._dbfs) - 1)
        return np.where(self._dbfs[at] == dbfs, self._rows_of_dbfs[at], self._unknown)

    def identities(self, vocabulary: Sequence[str]) -> NDArray[np.int64]:
        """For each row, its place in a model's vocabulary counted from 1, or 0 for a card that is new to the model."""
        places = {card: place for place, card in enumerate(vocabulary, 1)}
        return np.array([places.get(card, 0) for card in self._identities], np.int64)


@lru_cache(maxsize=8)
def card_table(rules: Rules) -> CardTable:
    return rules._derived("card table", lambda: CardTable(rules))
