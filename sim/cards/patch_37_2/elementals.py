"""Elementals."""

from sim.cards.families import INVOCATIONS
from sim.cards.minions.idioms import improved_buff
from sim.counters import Counter
from sim.language import card, do, golden, has, n, new, num, on, who

_ELEMENTAL_OF_SURPRISE = "BG26_175"
_ELEMENTALS = who.FRIENDS.where(has.ELEMENTAL)
_GET_INVOCATION = do.get(new.any_of(*INVOCATIONS), num.TWICE)

# Tiers 3 and 4
DRIFTAWAY_DJINNI = card("Driftaway Djinni", on.keyword_gained(do.twice(do.buff(who.ME, n(0), n(1)))))
TSUNAMI_SURFER = card("Tsunami Surfer", on.turn_end(_GET_INVOCATION))
CRAFTY_COOKFIRE = card(
    "Crafty Cookfire", on.keyword_gained(do.get(_ELEMENTAL_OF_SURPRISE, num.TWICE)).mission(n(0), left=1)
)
EFFUSIVE_DANCER = card("Effusive Dancer", on.battlecry(_GET_INVOCATION).also(on.deathrattle()))

# Tier 5
GENTLE_DJINNI = card(
    "BGS_121", on.deathrattle(do.get(new.minion(has.ELEMENTAL, unlike=who.ME), num.TWICE)), since="37.2"
)
THUNDER_KNIGHT = card("Thunder Knight", on.self_sold(do.get("Command the Elements", num.TWICE)))
WAVE_WATCHER = card(
    "Wave Watcher",
    on.turn_end(do.repeat(num.distinct(num.keywords(who.FRIENDS)) + 1, do.twice(do.buff(_ELEMENTALS, n(0), n(1))))),
)

# Tiers 6 and 7
DESERT_DUELIST = card("Desert Duelist", on.keyword_gained(do.twice(do.buff(who.FRIENDS, n(0), n(1)))))
LAND_UPHEAVER = card("Land Upheaver", on.deathrattle(do.twice(improved_buff(_ELEMENTALS, Counter.ELEMENTALS_PLAYED))))
# The player waits for the purchase, so the Slab may be sold first.
_GROW_NEXT_PURCHASE = on.bought(
    do.buff(who.SUBJECT, n(0), n(1)), do.multiply(who.SUBJECT, golden(2, 3), golden(2, 3)), do.EXPIRE
).when(has.MINION)
STONE_AGE_SLAB_37_2 = card(
    "BG34_950",
    on.activate(
        do.lasting(
            _GROW_NEXT_PURCHASE, lasts="until_next_turn", numbers=[n(0) + num.EXTRA_ATTACK, n(1) + num.EXTRA_HEALTH]
        )
    ),
    since="37.2",
)
