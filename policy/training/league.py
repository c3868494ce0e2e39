"""Chooses who sits in each lobby of self-play, and under which rules it is played."""

import random
from collections import Counter, deque
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from msgspec import json

from policy.opponents.curves import LADDER_TIERS
from policy.training.config import SelfPlayConfig, between
from policy.training.cores import BestCores, CoreArchive, draw_cores
from policy.training.focus import Focus
from policy.training.tuning import nudge
from sim import Rules
from sim.seasons import PATCHES, patch_in_season
from sim.selfplay import SEATS, HeadStart, Lobby, Seat, SeatRecord
from sim.view import Tribe

LEARNER, SNAPSHOT = 0, 1
_SHUFFLES = 2
# The share of the newest season's minions that a shuffled pool swaps for those of the season before.
_SWAPPED = 0.4
_HEAD_START_TURNS, _RESTART_TURNS = (5, 9), (7, 10)
# The scripted bot takes this share of the ladder seats, so that the forecast also knows weak boards.
_SCRIPTED_SHARE = 0.1
# A type that the last so many free seats end as more often than this is forced less often, in proportion.
_FREE_SEATS, _NEGLECTED_BELOW = 2000, 0.05
_GIFTS, _FROM_CORES = (0, 1, 2, 2, 3, 3, 4), 0.6


class Variant(NamedTuple):
    """Rules to train under: a patch, or with None the one in play, and an overlay."""

    share: float
    patch: str | None = None
    overlay: str = ""

    def of(self, rules: Rules) -> Rules:
        return _with_overlay(rules.at(self.patch), self.overlay) if self.overlay else rules.at(self.patch)


@lru_cache(maxsize=_SHUFFLES)
def _with_overlay(rules: Rules, overlay: str) -> Rules:
    return rules.with_ruling(overlay)


def _shuffled_pool(rules: Rules, seed: int) -> str:
    rng = random.Random(seed)
    older, newer = (
        {card.id for card in rules.at(patch.name).minions(rules.types)} for patch in (PATCHES[0], PATCHES[-1])
    )
    swapped = min(round(_SWAPPED * len(newer)), len(older - newer))
    added, removed = rng.sample(sorted(older - newer), swapped), rng.sample(sorted(newer), swapped)
    return f"[pool]\nadd = {json.encode(added).decode()}\nremove = {json.encode(removed).decode()}"


def variants(plan: SelfPlayConfig, rules: Rules, seed: int) -> list[Variant]:
    """Lists the plan's seasons, each in the patch nearest to the one in play, and its shuffled pools."""
    in_play = next(patch for patch in PATCHES if patch.name == rules.patch)
    seasons = [Variant(share, patch_in_season(season, in_play).name) for season, share in plan.seasons.items()]
    pools = [_shuffled_pool(rules, _SHUFFLES * seed + number) for number in range(_SHUFFLES if plan.shuffled else 0)]
    return (seasons or [Variant(1)]) + [Variant(plan.shuffled / _SHUFFLES, PATCHES[-1].name, pool) for pool in pools]


def _head_start(cores: BestCores, rng: random.Random) -> HeadStart:
    turn = rng.randint(*_HEAD_START_TURNS)
    tier = round(LADDER_TIERS[turn - 1] + rng.uniform(-1, 1))
    minions = rng.choice(_GIFTS)
    # Most gifts come from a good core. The random rest bring new cards into the cores.
    inherited = sum(rng.random() < _FROM_CORES for _ in range(minions))
    return HeadStart(turn=turn, tier=tier, minions=minions, cores=draw_cores(cores, inherited, rng))


@dataclass(frozen=True)
class Seating:
    """Says who sits in the lobbies of one round."""

    plan: SelfPlayConfig
    noise: float = 0
    # So many seats of each lobby replay recorded boards.
    ladder_seats: int = 0
    cores: BestCores = field(default_factory=dict)
    # The share of free seats that end as each type. The popular types are forced less often.
    popularity: Mapping[Tribe, float] = field(default_factory=dict)
    focus: Focus = field(default_factory=Focus)
    # The learner holds every seat and does not explore. Such lobbies teach the place that the advice shows.
    among_equals: bool = False

    def _learner(self, rules: Rules, rng: random.Random) -> Seat:
        plan, shares = self.plan, self.popularity
        forced = rng.random() < plan.forced_builds
        neglected = tuple(tribe for tribe in rules.types if rng.random() * shares.get(tribe, 0) < _NEGLECTED_BELOW)
        return Seat(
            net=SNAPSHOT if rng.random() < plan.snapshots else LEARNER,
            noise=self.noise * rng.uniform(0, 2),
            nudge=nudge(rng) if any(plan.tuning) else (),
            build=neglected if forced else (),
            build_bonus=plan.build_bonus * rng.uniform(0.3, 1.7),
            tier_bonus=rng.uniform(0, 2 * plan.tier_bonus) if rng.random() < plan.fast_levellers else 0,
            head_start=_head_start(self.cores, rng) if rng.random() < plan.gifts else None,
        )

    def lobby(self, seed: int, rules: Rules) -> Lobby:
        if self.among_equals:
            return Lobby(seed=seed, seats=(Seat(net=LEARNER),) * SEATS)
        plan, rng = self.plan, random.Random(seed)
        seats = [self._learner(rules, rng) for _ in range(SEATS - self.ladder_seats)]
        seats += [Seat(replays=rng.random() > _SCRIPTED_SHARE) for _ in range(self.ladder_seats)]
        rng.shuffle(seats)
        restart = rng.randint(*_RESTART_TURNS) if rng.random() < plan.restarts else 0
        armor = rng.randint(0, plan.extra_armor)
        lobby = Lobby(seed=seed, seats=tuple(seats), replayed_from_turn=restart, extra_armor=armor)
        return self.focus.apply(lobby, rules)


class League:
    """Seats the rounds that are played under one set of rules, by what the earlier ones have shown."""

    def __init__(self, plan: SelfPlayConfig, rules: Rules, focus: Focus) -> None:
        self._plan, self._focus, self._archive = plan, focus, CoreArchive(rules)
        self._free_builds: deque[Tribe | None] = deque(maxlen=_FREE_SEATS)
        self.rounds = 0

    def add(self, seats: Sequence[SeatRecord]) -> None:
        self._archive.add(seats)
        self._free_builds.extend(seat.build for seat in seats if not seat.forced)

    def next_round(self, done: float, rng: np.random.Generator) -> Seating:
        plan, builds = self._plan, Counter(self._free_builds)
        self.rounds += 1
        if int(self.rounds * plan.rounds_among_equals) > int((self.rounds - 1) * plan.rounds_among_equals):
            return Seating(plan, among_equals=True)
        ladder_seats = int(rng.integers(min(plan.ladder_seats), max(plan.ladder_seats), endpoint=True))
        popularity = {tribe: count / builds.total() for tribe, count in builds.items() if tribe}
        return Seating(plan, between(plan.taste, done), ladder_seats, self._archive.best(), popularity, self._focus)
