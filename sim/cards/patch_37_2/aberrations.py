"""Aberrations, by tier, with their tokens."""

from sim.cards.core import DISCARDABLE
from sim.cards.deities import YOUR_DEITY
from sim.cards.minions.aberrations import DRIFTING_SACRIFICE, get_to_choose
from sim.cards.minions.idioms import improved_buff
from sim.counters import Counter
from sim.language import card, do, golden, has, n, new, num, on, who

_TENTACLE = "Tentacle"
_GET_OOZES = do.get("Growing Ooze", num.TWICE)

# Tokens
GROWING_OOZE = card(
    "Growing Ooze",
    on.self_discarded(improved_buff(who.FRIENDS.plus(YOUR_DEITY), Counter.OOZES), do.count(Counter.OOZES)),
    traits=has.NO_TRIPLE,
    approximate="the text gives no step: each discard adds the printed buff to all later ones, those in hand too",
)

# Tier 1
ZOATROID_37_2 = card(
    "BG36_098", on.self_sold(do.get(_TENTACLE, num.TWICE, then=do.set_stats(who.IT, n(0), n(1)))), since="37.2"
)

# Tier 2
WANDERING_WILLBREAKER_37_2 = card("BG36_100", on.self_sold(get_to_choose(new.spell(), n(0))), since="37.2")
UNDERROT_SPAWN_37_2 = card(
    "BG36_116",
    on.deathrattle(do.summon_with_stats(_TENTACLE, n(0), n(1), num.TWICE), do.buff(who.FRIENDS, n(2), 0)),
    since="37.2",
)

# Tier 3
DRIFTING_SACRIFICE_37_2 = card("BG36_113", DRIFTING_SACRIFICE.abilities, since="37.2")
ERUPTING_EYESTALK = card(
    "Erupting Eyestalk", on.summoned(do.buff(who.ME.plus(YOUR_DEITY), n(0), n(1))).when(has.ABERRATION)
)
FACELESS_NECROMANCER = card(
    "Faceless Necromancer",
    on.activate(
        do.discard(who.TARGET),
        do.give(who.FRIENDS.where(has.ABERRATION).leftmost(num.TWICE), has.REBORN, "until_next_turn"),
        target=DISCARDABLE,
    ),
)
SICKLY_OOZE = card("Sickly Ooze", on.rally(_GET_OOZES))

# Tier 4
UNDERROT_INFESTOR = card(
    "Underrot Infestor",
    on.deathrattle(
        do.summon_with_stats(_TENTACLE, n(0), n(1), golden(2, 4), then=do.buff(who.IT, num.attack(who.ME), 0))
    ),
)
VINDICTIVE_PREACHER = card("Vindictive Preacher", on.avenge(n(0), do.buff(YOUR_DEITY, n(1), n(2))))

# Tier 5
OMINOUS_OOZE = card("Ominous Ooze", on.battlecry(_GET_OOZES).also(on.deathrattle()))
SHAMBLING_SHADOWFIEND = card(
    "Shambling Shadowfiend",
    on.activate(
        # A repeated Activate finds nothing to discard.
        do.when(
            who.TARGET.matches(has.IN_HAND),
            do.each(who.TARGET.adjacent().where(has.among(DISCARDABLE)), do.discard(who.IT), do.gold(n(0))),
            do.discard(who.TARGET),
            do.gold(n(0)),
        ),
        target=DISCARDABLE,
    ),
)
TAINTED_TORMENTOR = card(
    "Tainted Tormentor",
    on.summoned(do.buff(who.SUBJECT, num.printed(0) * (num.counter(Counter.DISCARDS) + 1), 0)).when(has.ABERRATION),
)

# Tier 6
MERCILESS_WARDEN = card(
    "Merciless Warden", on.avenge(n(0), do.twice(do.damage(who.ENEMIES.highest(num.health()), num.attack(who.ME))))
)
