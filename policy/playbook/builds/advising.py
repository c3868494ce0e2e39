"""Builds in the advice: the likeliest ones, and how a pinned one bends the search."""

from functools import lru_cache

from policy.playbook.builds.model import Build, Builds, held
from sim import Rules, View
from sim.lookahead import BIAS_FEATURES, ValueBias, names
from sim.view import LikelyBuild

_SHOWN = 2
# What each minion of its type, and each of up to two copies of a core card, is worth beyond its value.
_TYPE_PULL, _CORE_PULL = 0.12, 0.3


@lru_cache(8)
def build_biases(build: Build, rules: Rules) -> list[ValueBias]:
    wanted = {card.of for card in build.core}
    # A golden card has the same name as its plain one, and a feature that always reads 0.
    core = [
        ValueBias(len(BIAS_FEATURES) + at, _CORE_PULL, 2) for at, card in enumerate(names(rules)[0]) if card in wanted
    ]
    return core + ([ValueBias(BIAS_FEATURES.index(build.tribe), _TYPE_PULL, 6)] if build.tribe else [])


def missing(build: Build, view: View, rules: Rules) -> tuple[str, ...]:
    """Its core cards that the seat lacks and that the Tavern still deals."""
    owned = held(view.us, rules)
    return tuple(card.of for card in build.core if card.of not in owned and rules.info(card.of).kind == "minion")


def likely_builds(
    builds: Builds, view: View, rules: Rules, pinned: Build | None = None, cost: float = 0
) -> tuple[LikelyBuild, ...]:
    """The likeliest two, of which a pinned one is the first."""
    chances = sorted(builds.chances(view.us, view.turn, view.tribes, rules), key=lambda one: one[0] != pinned)
    return tuple(
        LikelyBuild(
            name=build.name,
            chance=chance,
            missing=missing(build, view, rules),
            pinned_cost=cost if build == pinned else None,
        )
        for build, chance in chances[:_SHOWN]
    )
