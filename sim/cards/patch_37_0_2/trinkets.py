"""Trinkets."""

from dataclasses import replace

from sim.cards.trinkets.mechs import REUSABLE_BATTERIES
from sim.cards.trinkets.patterns import AIMED_AT_MINION, on_play
from sim.language import card, do, has, n, new, num, on, rule, who

BOB_BLEHEAD_37_0_2 = card(
    "BG30_MagicItem_998", on.gained(do.gold(n(0))), rule.shop_lowest_tier.to(num.printed(2) + 1), since="37.0.2"
)
JAR_O_GEMS_37_0_2 = card(
    "BG30_MagicItem_546",
    on.after_attack(do.gems(who.FRIENDS.where(has.QUILBOAR))).when(has.QUILBOAR & has.IN_COMBAT),
    since="37.0.2",
)
_PHRASEBOOK = on_play(has.MINION, do.buff(who.HAND_MINIONS.leftmost(), num.printed(0), num.printed(1)))
NERGLISH_PHRASEBOOK_LESSER_37_0_2 = card("BG30_MagicItem_914", _PHRASEBOOK, since="37.0.2")
NERGLISH_PHRASEBOOK_GREATER_37_0_2 = card("BG30_MagicItem_914t", _PHRASEBOOK, since="37.0.2")
# The pick's dbf id takes the tier's place in number 0, where the lesser Factory has it too.
PORTABLE_FACTORY_GREATER_37_0_2 = card(
    "BG32_MagicItem_361t",
    on.gained(do.discover(new.minion(has.ANY_TYPE, tier=num.printed(0)), do.set_number(0, num.dbf(who.SUBJECT)))),
    on.turn_start(do.get(new.by_dbf(n(0)))).when(n(0) > num.printed(0)),
    since="37.0.2",
)
REUSABLE_BATTERIES_37_0_2 = replace(
    REUSABLE_BATTERIES,
    abilities=tuple(ability.limit(2, "turn") for ability in REUSABLE_BATTERIES.abilities),
    since="37.0.2",
)
SECRET_SCHEMATIC_37_0_2 = card(
    "BG36_MagicItem_840", on.bought(do.get(new.spell(cost=(num.printed(0), 99)))).when(has.MECH), since="37.0.2"
)
WAND_OF_DIVINATION_37_0_2 = card(
    "BG36_MagicItem_307", on.spell_cast(do.gold(n(1))).when(AIMED_AT_MINION).every(n(0), left=2), since="37.0.2"
)
