"""The phrases that a definition in text, derived or in a patch file, can use as `idiom.NAME`."""

from sim.cards.core import (
    DISCARDABLE,
    FILL_SHOP,
    SHOP_STAYS_FULL,
    add_fodder,
    buff_each_refresh,
    free_refreshes,
    get_lockbox,
    get_triple_reward,
)
from sim.cards.deities import YOUR_DEITY
from sim.cards.families import BLOOD_GEMS
from sim.cards.minions.aberrations import get_to_choose
from sim.cards.minions.demons import strike_hero
from sim.cards.offers import GIFTABLE
from sim.cards.trinkets.patterns import become_greater, ends
from sim.cards.yogg_wheel import spin_the_wheel
from sim.language import has

ANY_BLOOD_GEM = has.card(*BLOOD_GEMS)

__all__ = [
    "ANY_BLOOD_GEM",
    "DISCARDABLE",
    "FILL_SHOP",
    "GIFTABLE",
    "SHOP_STAYS_FULL",
    "YOUR_DEITY",
    "add_fodder",
    "become_greater",
    "buff_each_refresh",
    "ends",
    "free_refreshes",
    "get_lockbox",
    "get_to_choose",
    "get_triple_reward",
    "spin_the_wheel",
    "strike_hero",
]
