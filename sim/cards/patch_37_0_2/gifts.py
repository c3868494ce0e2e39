"""Dark Gifts. They read printed numbers, because a log shows a gift by an enchantment with numbers of its own."""

from dataclasses import replace

from sim.cards import gifts
from sim.cards.minions.idioms import has_stats_for_each
from sim.counters import Counter
from sim.language import Ability, Definition, do, num, on, who


def _reworded(gift: Definition, *abilities: Ability) -> Definition:
    return replace(gift, abilities=abilities, since="37.0.2")


DESECRATION_GIFT_37_0_2 = _reworded(gifts.DESECRATION_GIFT, has_stats_for_each(Counter.DISCARDS))
HOSTILITY_GIFT_37_0_2 = _reworded(
    gifts.HOSTILITY_GIFT, on.gained(do.buff(who.ME, num.printed(0), 0)), *gifts.HOSTILITY_GIFT.abilities
)
RESISTANCE_GIFT_37_0_2 = _reworded(
    gifts.RESISTANCE_GIFT, on.gained(do.buff(who.ME, 0, num.printed(0))), *gifts.RESISTANCE_GIFT.abilities
)
# The turns left stay in number 0, as on the enchantment.
INCUBATION_GIFT_37_0_2 = _reworded(
    gifts.INCUBATION_GIFT,
    on.gained(do.buff(who.ME, num.printed(0), num.printed(1)), do.set_number(0, num.printed(2))),
    *(ability for ability in gifts.INCUBATION_GIFT.abilities if on.turn_start.hook in ability.hooks),
)
TOUGHENED_SHIELD_GIFT_37_0_2 = _reworded(gifts.TOUGHENED_SHIELD_GIFT, on.playing(do.buff(who.ME, 0, num.printed(0))))
