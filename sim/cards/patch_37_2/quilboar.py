"""Quilboar."""

from sim.cards.trinkets.quilboar import REBORN_BLOOD_GEM, TAUNT_BLOOD_GEM
from sim.language import card, do, golden, has, n, num, on, who

# Tiers 2 and 3
BRISTLEBACK_BULLY = card("BG35_432", on.deathrattle(do.get(TAUNT_BLOOD_GEM, num.TWICE)))
MOON_BACON_JAZZER = card("BG26_159", on.battlecry(do.raise_bonus("gem", 0, num.TWICE)))
PRICKLY_PIPER = card("BG26_160", on.deathrattle(do.raise_bonus("gem", num.TWICE, 0)))
TENACIOUS_THORN_WITCH = card(
    "Tenacious Thorn-witch",
    on.any_spell_cast(do.raise_bonus("gem", n(1), n(2))).when(who.TARGET.matches(has.ME)).mission(n(0), left=3),
    approximate="The text does not say whether Blood Gems that other cards play on it count. Here they do not.",
)

# Tier 4
BRUTAL_BRISTLETHORN = card(
    "Brutal Bristlethorn",
    on.gold_spent(do.twice(do.give_random_keyword(who.ME, "until_next_turn"))).every(n(0), left=1, by_value=True),
)
REDTUSK_THORNRAISER = card("BG35_433", on.turn_end(do.get(REBORN_BLOOD_GEM, num.TWICE)))

# Tier 5
DAUNTLESS_ADVENTURER = card(
    "Dauntless Adventurer",
    on.battlecry(
        do.gems(who.TARGET, num.printed(0) * (num.distinct(num.keywords(who.FRIENDS)) + 1)),
        target=who.OTHERS.where(has.QUILBOAR),
    ),
)
THREE_LIL_QUILBOAR = card("BG26_867", on.deathrattle(do.gems(who.FRIENDS.where(has.QUILBOAR), golden(3, 6))))
VOIDTOUCHED_GEOPRIESTESS = card("Voidtouched Geopriestess", on.keyword_gained(do.gems(who.FRIENDS, n(0))))

# Tier 6
BLOODSNOUT_WARLORD = card("BG33_884", on.attacking(do.gems(who.FRIENDS, n(0))).when(has.RALLY), since="37.2")
EARTHSONG_SHAMAN = card(
    "BG35_431", on.turn_end(do.repeat(num.distinct(num.keywords(who.ME)) + 1, do.gems(who.FRIENDS, num.TWICE)))
)
