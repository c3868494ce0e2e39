"""Builds as data, and how likely a seat is to end the game with each."""

import hashlib
import lzma
from collections import Counter
from collections.abc import Collection, Sequence
from functools import cache, lru_cache
from pathlib import Path

import msgspec
import numpy as np
from msgspec import Struct
from numpy.typing import NDArray

from sim import Rules, Side
from sim.view import Tribe

__all__ = ["NAMING_TURN", "Share", "held", "pool_fingerprint", "possible_types"]

SHIPPED_FILE = Path(__file__).with_name("shipped.json.xz")
# The turn on which the likeliest build is compared with the final one.
NAMING_TURN = 8
# The turns in which a build is still being chosen, and the minions that make a board one of their type.
CHOOSING_TURNS, MINIONS_OF_A_TYPE = range(4, NAMING_TURN + 1), 3


class Share(Struct, frozen=True, array_like=True):
    """A card's id or a build's name, with a share from 0 to 1."""

    of: str
    share: float


class Build(Struct, frozen=True, kw_only=True):
    name: str
    # None for a board of no one type.
    tribe: Tribe | None
    # With the share of its final boards that have each.
    core: tuple[Share, ...]
    # Cards held before it came together, with the share of their holders that ended in it.
    enablers: tuple[Share, ...]
    # The core card that best foretells it, with the share of its holders that ended in it; and the turn by which half
    # of its players had that card.
    commit_card: Share
    commit_turn: int
    # Of the seats that ended the game with it.
    seats: int
    place: float
    # What else the seats that seemed to be on it on `NAMING_TURN` ended with.
    turns_into: tuple[Share, ...] = ()

    def fits(self, tribes: Collection[Tribe], rules: Rules) -> bool:
        return self.tribe is None or self.tribe in possible_types(tribes, rules)


class Accuracy(Struct, frozen=True, kw_only=True):
    """How often what was named on `NAMING_TURN` was the final build, in lobbies that the fit had not seen."""

    seats: int
    first: float
    either: float
    tribe: float
    # Of always naming the commonest build that the lobby allows.
    commonest: float


class Builds(Struct, frozen=True, kw_only=True):
    """One season's builds, as one model plays them."""

    season: int
    # Fingerprints of the model's weights and of the Tavern's pool.
    model: str
    pool: str
    seats: int
    builds: tuple[Build, ...]
    # Of a multinomial logistic regression from `clues` to the final build: one for each build.
    weights: dict[str, tuple[float, ...]]
    accuracy: Accuracy

    def named(self, name: str | None) -> Build | None:
        return next((build for build in self.builds if build.name == name), None)

    def of_types(self, tribes: Collection[Tribe]) -> "Builds":
        """Returns only the builds of these types, and those of no type."""
        kept = [at for at, build in enumerate(self.builds) if build.tribe is None or build.tribe in tribes]
        weights = {clue: tuple(row[at] for at in kept) for clue, row in self.weights.items()}
        return msgspec.structs.replace(self, builds=tuple(self.builds[at] for at in kept), weights=weights)

    def chances(self, side: Side, turn: int, tribes: Collection[Tribe], rules: Rules) -> list[tuple[Build, float]]:
        """The builds that the lobby allows, likeliest first."""
        logits = np.zeros(len(self.builds))
        for clue, value in clues(side, turn, rules).items():
            logits += value * np.array(self.weights.get(clue, 0))
        odds = np.exp(logits - logits.max(initial=0)) * allowed(self.builds, tribes, rules)
        found = [(build, float(one / odds.sum())) for build, one in zip(self.builds, odds, strict=True) if one]
        return sorted(found, key=lambda one: -one[1])


def possible_types(known: Collection[Tribe], rules: Rules) -> Collection[Tribe]:
    """Until all of the lobby's types are known, any may still be in it."""
    return known if len(known) >= rules.settings.lobby_types else rules.types


def allowed(builds: Sequence[Build], tribes: Collection[Tribe], rules: Rules) -> NDArray[np.bool_]:
    return np.array([build.fits(tribes, rules) for build in builds], bool)


def held(side: Side, rules: Rules) -> set[str]:
    """The plain ids of the cards on the board and in hand, and of the trinkets."""
    return {rules.catalog.plain(card.card) for card in (*side.board, *side.hand, *side.trinkets)}


@lru_cache(4096)
def _tribes_of(card: str, rules: Rules) -> tuple[Tribe, ...]:
    facts = rules.facts(card)
    # A minion of all types says nothing about the board's.
    return facts.tribes if facts and len(facts.tribes) <= 2 else ()


def type_counts(side: Side, rules: Rules) -> Counter[Tribe]:
    return Counter(tribe for card in side.board for tribe in _tribes_of(card.card, rules))


def clues(side: Side, turn: int, rules: Rules) -> dict[str, float]:
    """The regression's inputs. What a seat holds counts for more as the game goes on."""
    lateness = min(turn, 13) / NAMING_TURN
    found = dict.fromkeys(held(side, rules), lateness**2)
    found |= {tribe: count / 2 * lateness**2 for tribe, count in type_counts(side, rules).items()}
    return found | {"always": 1.0, "turn": lateness} | ({rules.catalog.base_hero(side.hero): 0.5} if side.hero else {})


def pool_fingerprint(rules: Rules) -> str:
    return hashlib.sha256(" ".join(sorted(rules.shop_pool())).encode()).hexdigest()[:12]


@cache
def shipped_builds() -> tuple[Builds, ...]:
    return msgspec.json.decode(lzma.decompress(SHIPPED_FILE.read_bytes()), type=tuple[Builds, ...])


def builds_for(mined: Sequence[Builds], rules: Rules) -> Builds | None:
    """Of those that the nights have mined and the shipped ones, the first of this pool, or else of this season."""
    pool, own = pool_fingerprint(rules), [one for one in (*mined, *shipped_builds()) if one.season == rules.season]
    return min(own, key=lambda one: one.pool != pool, default=None)
