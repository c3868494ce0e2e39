"""Who sits in a lobby of self-play, and under which rules."""

import random
from functools import lru_cache
from typing import NamedTuple

from msgspec import json

from policy.training.plan import Practice
from policy.training.tuning import nudge
from sim import Rules
from sim.seasons import PATCHES, patch_in_season
from sim.selfplay import SEATS, Lobby, Seat

LEARNER, SNAPSHOT = 0, 1
_SHUFFLES = 2
# The share of the newest season's minions that a shuffled pool swaps for those of the season before.
_SWAPPED = 0.4
_GIFT_TURNS, _RESTART_TURNS = (5, 7), (7, 10)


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


def variants(plan: Practice, rules: Rules, seed: int) -> list[Variant]:
    """The plan's seasons, each in the patch nearest to the one in play, and its shuffled pools."""
    in_play = next(patch for patch in PATCHES if patch.name == rules.patch)
    seasons = [Variant(share, patch_in_season(season, in_play).name) for season, share in plan.seasons.items()]
    pools = [_shuffled_pool(rules, _SHUFFLES * seed + number) for number in range(_SHUFFLES if plan.shuffled else 0)]
    return (seasons or [Variant(1)]) + [Variant(plan.shuffled / _SHUFFLES, PATCHES[-1].name, pool) for pool in pools]


def lobby(seed: int, plan: Practice, noise: float, rules: Rules, real: bool) -> Lobby:
    """Mostly the learner, with some snapshots of it, and some seats that are made to play one type.

    With `real`, one seat of every second lobby replays the boards of a real opponent.
    """
    rng = random.Random(seed)

    def seat() -> Seat:
        forced = rng.random() < plan.forced_builds
        return Seat(
            net=SNAPSHOT if rng.random() < plan.snapshots else LEARNER,
            noise=noise * rng.uniform(0, 2),
            nudge=nudge(rng) if any(plan.tuning) else (),
            build=rules.types if forced else (),
            build_bonus=plan.build_bonus * rng.uniform(0.3, 1.7),
            tier_bonus=rng.uniform(0, 2 * plan.tier_bonus) if rng.random() < plan.fast_levellers else 0,
            gift_turn=rng.randint(*_GIFT_TURNS) if forced and rng.random() < plan.gifts else 0,
        )

    seats = [seat() for _ in range(SEATS)]
    if real and rng.random() < 0.5:
        seats[rng.randrange(SEATS)] = Seat(replays=True)
    restart = rng.randint(*_RESTART_TURNS) if rng.random() < plan.restarts else 0
    return Lobby(seed=seed, seats=tuple(seats), replayed_from_turn=restart)
