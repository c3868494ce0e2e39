"""Minions of no type or of all types, by tier."""

from sim.cards.minions.idioms import BLOOD_GOLEM, has_stats_for_each
from sim.counters import Counter
from sim.language import card, do, golden, has, n, new, num, on, rule, who

_FORTIFY = "BG28_503"
_TAVERN_DISH_BANANA = "BG28_897"
_MISPLACED_TEA_SET = "BG28_888"
_ANOTHER_MINION = who.ANOTHER_MINION

# Tier 1
# Its text says "another", but the client offers the minion itself too.
SUSPICIOUS_PRISONGUARD = card("BG36_345", on.activate(do.buff(who.TARGET, n(0), n(1)), target=who.ANY_MINION))

# Tier 2
PATIENT_SCOUT = card(
    "BG24_715",
    on.self_sold(do.twice(do.discover(new.minion(tier=n(0), unlike=who.ME)))),
    on.turn_start(do.set_number(0, (n(0) + 1).at_most(6))),
    traits=has.KEEPS_BEST_NUMBERS,
)
INTREPID_BOTANIST = card(
    "BG32_237",
    on.choose_one(on.use(do.raise_bonus("spell", num.TWICE, 0)), on.use(do.raise_bonus("spell", 0, num.TWICE))),
)
DECOY_CONJURER = card("BG36_354", on.activate(do.move(who.SHOP_MINIONS.highest(num.attack(), num.TWICE), "hand")))

# Tier 3
IRON_GROUNDSKEEPER = card("BG27_000", on.battlecry(do.get(_FORTIFY, n(0))))
DISGUISED_GRAVEROBBER = card(
    "BG28_303",
    on.battlecry(do.destroy(who.TARGET), do.get(new.plain(who.TARGET), num.TWICE), target=who.OTHERS.where(has.UNDEAD)),
)
FRUIT_VENDOR = card("BG36_346", on.activate(do.get(_TAVERN_DISH_BANANA, n(1))))

# Tier 4
TORTOLLAN_BLUE_SHELL = card(
    "BG24_018", rule.sell_value.to(golden(5, 10)).when(has.ME & num.counter(Counter.LAST_RESULT).equals(num.LOST))
)
SINDOREI_STRAIGHT_SHOT = card("BG25_016", on.rally(do.strip(who.TARGET, has.REBORN.plus(has.TAUNT))))
HUMONGOZZ = card("BG32_341", rule.spell_attack(golden(1, 2)), rule.spell_health(golden(2, 4)))
HEROIC_UNDERDOG = card("BG34_604", on.rally(do.buff(who.ME, num.attack(who.TARGET) * num.TWICE, 0)))
HOLY_VANGUARD = card("BG36_372", rule.own_aura(n(0), n(1)).when(n(2) >= num.HERO_HEALTH))
BOOM_IN_A_BOX = card("BG36_620", on.combat_start(do.twice(do.damage(who.OTHERS.plus(who.ENEMIES), n(0)))))

# Tier 5
LEEROY_THE_RECKLESS = card("BG23_318", on.deathrattle(do.destroy(who.TARGET)))
TITUS_RIVENDARE = card("BG25_354", rule.deathrattle_repeats(num.TWICE))
DRAKKARI_ENCHANTER = card("BG26_ICC_901", rule.turn_end_repeats.to(golden(2, 3)))
RODEO_PERFORMER = card("BG28_550", on.battlecry(do.twice(do.discover(new.spell()))))
NIGHTMARE_PAR_TEA_GUEST = card("BG32_111", on.battlecry(do.get(_MISPLACED_TEA_SET, num.TWICE)).also(on.deathrattle()))
CATACLYSMIC_HARBINGER = card(
    "BG35_123", on.turn_end(do.get(new.by_dbf(num.counter(Counter.LAST_TAVERN_SPELL)), num.TWICE))
)
BRANN_BRONZEBEARD = card("BG_LOE_077", rule.battlecry_repeats.to(golden(2, 3)))

# Tier 6
BALINDA_STONEHEARTH = card(
    "BG35_883",
    rule.spell_repeats.to(golden(2, 3)).also(rule.unaided_spell_repeats()).when(who.TARGET.matches(has.ON_BOARD)),
)
TYRAEL = card("BG36_356", on.activate(do.set_stats(who.TARGET, n(0), n(1)), target=_ANOTHER_MINION))
GATEKEEPER_AMALGAM = card(
    "BG36_640", on.casting(do.twice(do.this_casts(_MISPLACED_TEA_SET))).when(who.TARGET.matches(has.ME))
)
NADINA_THE_RED = card(
    "BGS_040",
    on.deathrattle(do.give(who.FRIENDS.where(has.DRAGON & ~has.DIVINE_SHIELD).random(golden(3, 6)), has.DIVINE_SHIELD)),
)

# Tier 7
HIGHKEEPER_RA = card("BG34_319", on.battlecry(do.get(new.minion(tier=6), num.TWICE)).also(on.deathrattle(), on.rally()))
THE_LAST_ONE_STANDING = card(
    "BG34_320", on.rally(do.twice(do.buff(who.FRIENDS.one_per_type(), n(0), n(1), "permanent")))
)

# Dark Paradox has one of these forms in each lobby.
DARK_PARADOX_TIER_2 = card("BG36_360t3", on.playing(do.buff(who.ME, n(0), n(1))))
DARK_PARADOX_TIER_3 = card("BG36_360t6", has_stats_for_each(Counter.BATTLECRIES))
DARK_PARADOX_TIER_4 = card("BG36_360t5", on.rally(do.get(new.minion(types=num.COMMON_TYPE, unlike=who.ME), num.TWICE)))
DARK_PARADOX_TIER_5 = card("BG36_360t4", rule.shield_hits.to(n(0)).when(has.ME))
DARK_PARADOX_TIER_6 = card(
    "BG36_360t9",
    on.deathrattle(
        do.summon_with_stats(BLOOD_GOLEM, num.attack(who.ME) * num.TWICE, num.max_health(who.ME) * num.TWICE)
    ),
)

# These have left the pool, but recorded boards still show them.
ROT_HIDE_GNOLL = card("BG25_013", rule.own_aura(num.count(who.DEAD) * num.TWICE, 0).when(has.IN_COMBAT))
MINI_TRIDENT = card("BG23_000t", on.use(do.buff(who.TARGET, 2, 0, "until_next_turn"), target=who.ANY_MINION))
GOLDEN_MINI_TRIDENT = card("BG23_000_Gt", on.use(do.buff(who.TARGET, 4, 0, "until_next_turn"), target=who.ANY_MINION))
MINI_MYRMIDON = card(
    "BG23_000",
    on.turn_start(do.when(num.TWICE > 1, do.get(GOLDEN_MINI_TRIDENT), otherwise=do.get(MINI_TRIDENT))).also(
        on.self_played()
    ),
)
