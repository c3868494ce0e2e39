"""Sorting final boards into builds: first by minion type, and then by the cards that go together."""

import math
from collections import Counter
from collections.abc import Collection, Sequence
from typing import NamedTuple

from policy.playbook.builds.model import MINIONS_OF_A_TYPE, type_counts
from sim import Rules, Side
from sim.view import Tribe

_MOST_PER_TYPE, _ROUNDS = 3, 4
# A build needs this share of all boards, and this many.
_LEAST_SHARE, _LEAST_BOARDS = 0.012, 12
# A card of a lower tier is in a final board by chance, or as filler.
_LEAST_KEY_TIER = 3
_LEAST_KEY_SHARE = 0.45


class Group(NamedTuple):
    tribe: Tribe | None
    # Indices of its boards.
    members: list[int]


def _main_type(side: Side, tribes: Collection[Tribe], rules: Rules) -> Tribe | None:
    counts = [(count, tribe) for tribe, count in type_counts(side, rules).items() if tribe in tribes]
    count, tribe = max(counts, default=(0, None))
    return tribe if count >= MINIONS_OF_A_TYPE else None


class Boards:
    """Final boards, each as the set of its Tavern minions."""

    def __init__(self, sides: Sequence[Side], lobbies: Sequence[Collection[Tribe]], rules: Rules) -> None:
        self._tiers = {card.id: card.tier for card in rules.minions(rules.types)}
        self.cards = [{rules.catalog.plain(card.card) for card in side.board} & self._tiers.keys() for side in sides]
        self._types = [_main_type(side, tribes, rules) for side, tribes in zip(sides, lobbies, strict=True)]
        self._overall = self.shares(range(len(sides)))
        self._least = max(_LEAST_SHARE * len(sides), _LEAST_BOARDS)

    def shares(self, members: Collection[int]) -> dict[str, float]:
        counts = Counter(card for member in members for card in self.cards[member])
        return {card: counts[card] / len(members) for card in sorted(counts)}

    def telling(self, members: Collection[int]) -> list[str]:
        """The cards that set these boards apart from the rest, most telling first."""
        shares = self.shares(members)
        scores = {card: share * math.log(share / self._overall[card]) for card, share in shares.items()}
        return sorted((card for card in scores if scores[card] > 0), key=lambda card: -scores[card])

    def keys(self, members: Collection[int]) -> list[str]:
        return [card for card in self.telling(members) if self._tiers[card] >= _LEAST_KEY_TIER]

    def groups(self) -> list[Group]:
        """The boards of a type that is too rare for a build count as of no type."""
        sizes = Counter(self._types)
        types = [tribe if sizes[tribe] >= _LEAST_BOARDS else None for tribe in self._types]
        return [
            Group(tribe, members)
            for tribe in sorted(set(types), key=str)
            for members in self._kept(self._split([at for at, own in enumerate(types) if own == tribe]))
        ]

    def key_card(self, members: Collection[int]) -> str | None:
        """The card that gives these boards their name, if enough of them have it."""
        shares = self.shares(members)
        return next((card for card in self.keys(members) if shares[card] >= _LEAST_KEY_SHARE), None)

    def _kept(self, parts: list[list[int]]) -> list[list[int]]:
        """The parts of one type that have no key card are one build."""
        rest = sorted(at for part in parts if not self.key_card(part) for at in part)
        return [*filter(self.key_card, parts), *([rest] if rest else [])]

    def _split(self, members: list[int]) -> list[list[int]]:
        """Each part begins as the holders of a key card. Boards then go to the part that they resemble most."""
        parts, rest = list[list[int]](), members
        while len(parts) < _MOST_PER_TYPE and len(rest) >= self._least and (keys := self.keys(rest)):
            parts.append([at for at in rest if keys[0] in self.cards[at]])
            rest = [at for at in rest if keys[0] not in self.cards[at]]
        for _ in range(_ROUNDS):
            parts = [part for part in parts if len(part) >= self._least / 2]
            if len(parts) < 2:
                return [members]
            parts = self._regrouped(members, parts)
        distinct = {
            self.keys(part)[0]: part for part in sorted(parts, key=len) if len(part) >= self._least and self.keys(part)
        }
        parts = self._regrouped(members, list(distinct.values())) if len(distinct) > 1 else [members]
        return [part for part in parts if part]

    def _regrouped(self, members: list[int], parts: list[list[int]]) -> list[list[int]]:
        """One step of hard EM, for a mixture in which each part has each card with a chance of its own."""
        cards, models = self.shares(members), []
        for part in parts:
            shares = self.shares(part)
            chances = {card: (shares.get(card, 0) * len(part) + 4 * cards[card]) / (len(part) + 4.1) for card in cards}
            none = math.log(len(part)) + sum(math.log(1 - chance) for chance in chances.values())
            models.append((none, {card: math.log(chance / (1 - chance)) for card, chance in chances.items()}))
        regrouped: list[list[int]] = [[] for _ in parts]
        for at in members:
            scores = [none + math.fsum(map(odds.__getitem__, self.cards[at])) for none, odds in models]
            regrouped[scores.index(max(scores))].append(at)
        return regrouped
