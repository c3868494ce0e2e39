"""Undead, by tier."""

from sim.language import card, do, has, n, num, on, who

SKELETON = "BG_ICC_026t"
_TOMB_TURNING = "BG34_888"
_UNHOLY_RITUAL = "Unholy Ritual"
_OTHER_UNDEAD = who.OTHERS.where(has.UNDEAD)

# Tiers 2 and 3
PATROLLING_GARGOYLE = card("Patrolling Gargoyle", on.battlecry(do.get(_UNHOLY_RITUAL, num.TWICE)))
CRYPT_CRAWLER = card("Crypt Crawler", on.died(do.raise_bonus("undead", n(1), 0)).mission(n(0), left=2))
GRAVEYARD_SKULKER = card("Graveyard Skulker", on.activate(do.destroy(who.TARGET), do.gold(n(0)), target=_OTHER_UNDEAD))

# Tier 4
OSSIFIER = card(
    "Ossifier",
    on.casting(do.summon_with_stats(SKELETON, n(0), n(1), num.TWICE))
    .when(who.TARGET.matches(has.ME))
    .limit(n(2), "turn", left=2),
)
SARONITE_COLOSSUS = card("Saronite Colossus", on.overflowed(do.buff(who.FRIENDS.highest(num.health()), n(0), n(1))))
SCARETAKER = card(
    "Scaretaker",
    on.activate(do.twice(do.cast(_UNHOLY_RITUAL, who.TARGET)), target=who.ANOTHER_MINION.where(has.UNDEAD)),
)

# Tier 5
SHACKLED_SHADE = card("Shackled Shade", on.died(do.raise_bonus("undead", n(0), 0)).when(has.DEATHRATTLE))
THUNDERING_ABOMINATION = card(
    "BG30_124",
    on.summoned(do.buff(who.ME, n(0), n(1), "permanent")).when(has.UNDEAD),
    on.overflowed(do.buff(who.ME, n(2), n(3), "permanent")).when(has.UNDEAD),
    since="37.2",
)
WINTERGRASP_GHOUL = card("BG34_694", on.deathrattle(do.get(_TOMB_TURNING, num.TWICE)))

# Tier 6
CATACOMB_CRASHER = card("BG30_129", on.overflowed(do.buff(who.FRIENDS, n(0), n(1), "permanent")), since="37.2")
