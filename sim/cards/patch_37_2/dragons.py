"""Dragons, by tier."""

from sim.cards.families import CHROMADRAKES
from sim.language import card, do, golden, has, n, new, num, on, rule, who

_ECHOING_ROAR = "BG28_814"
_DRAGONS = who.FRIENDS.where(has.DRAGON)
_BUFF_DRAGONS = do.buff(_DRAGONS, n(0), n(1))

# Tier 1
EMERALD_PROTO_WHELP = card("Emerald Proto-Whelp", on.turn_end(do.buff(who.ME, n(0), n(1))))
# A log does not show that the Mission is done, so in combat only the gain that crosses the line counts.
SCARLET_SURVIVOR_37_2 = card(
    "BG35_814",
    on.stats_gained(do.give(who.ME, has.DIVINE_SHIELD, "permanent"))
    .also(on.self_played())
    .when(has.ME & (num.attack() >= n(0)) & (~has.IN_COMBAT | (num.attack() - num.VALUE < n(0))))
    .mission(),
    since="37.2",
)

# Tier 2
# Its second number is how many purchases it is still good for.
_DISCOUNT = rule.price(-n(0), do.set_number(1, n(1) - 1), do.when(n(1) <= 0, do.EXPIRE))
FUTURE_FIGHTER = card(
    "Future Fighter", on.turn_end(do.lasting(_DISCOUNT.when(has.MINION & has.BATTLECRY), numbers=[n(0), num.TWICE]))
)

# Tier 3
REVERBER_DRAKE = card(
    "BG31_300", on.battlecry(do.twice(do.cast(_ECHOING_ROAR, who.TARGET)), target=_DRAGONS.but(who.ME))
)

# Tier 4
TIMELESS_MOUNT = card("Timeless Mount", on.deathrattle(do.get(_ECHOING_ROAR, num.TWICE)).also(on.rally()))
TWILIGHT_TRAVERSER = card("Twilight Traverser", on.turn_end(do.get(new.any_of(*CHROMADRAKES), num.TWICE)))

# Tier 5
EFFICIENT_ENGINEER = card(
    "BG31_301",
    on.activate(do.twice(do.trigger(who.TARGET, on.turn_end)), target=who.OTHERS.where(has.END_OF_TURN)),
    since="37.2",
)
IGNITION_SPECIALIST = card("BG28_595", on.turn_end(do.get(new.spell(), golden(2, 4))))
NETHER_DRAKE = card("BG24_003", on.turn_end(_BUFF_DRAGONS, do.improve(0, 1)), since="37.2")

# Tier 6
FIRE_FORGED_EVOKER = card(
    "BG32_822", on.combat_start(_BUFF_DRAGONS), on.spell_cast(do.improve(0, 1)).when(has.TAVERN_SPELL)
)
SCALED_SOVEREIGN = card(
    "Scaled Sovereign", on.activate(do.twice(do.cast("Dragonstorm"))), on.played(do.ready(who.ME)).when(has.DRAGON)
)
