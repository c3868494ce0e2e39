"""Murlocs, and the Apprentice that one of them teaches."""

from sim.cards.minions.idioms import improved_buff
from sim.language import card, do, golden, has, n, new, num, on, who

_SEAFOOD_STEW = "BG32_337"
_ANOTHER_MURLOC = new.minion(has.MURLOC, unlike=who.ME)
_RESERVE_MURLOCS = who.RESERVES.where(has.MURLOC)

# A spell that cannot take the Battlecry's target finds its own.
_TARGETS = who.TARGET.plus(who.FRIENDS.random(7)).plus(who.SHOP_MINIONS.random(7))
MAGICFIN_APPRENTICE = card(
    "BG33_890t",
    on.battlecry(do.this_casts(new.by_dbf(n(0)), _TARGETS), target=who.ANY_MINION),
    traits=has.NO_TRIPLE,
)

# Tiers 1 to 3
BUBBLE_GUNNER = card("BG31_149", on.battlecry(do.twice(do.give_random_keyword(who.ME))))
# `like_me` makes this a mere copy, so the Scout itself can still be summoned from the hand.
FLIGHTY_SCOUT = card(
    "BG32_330",
    on.combat_start(do.summon(new.exact(who.ME).like_me(), then=do.multiply(who.IT, num.TWICE, num.TWICE))).works_in(
        "hand"
    ),
)
EXPERT_AVIATOR = card(
    "BG34_140", on.rally(do.summon(new.exact(_RESERVE_MURLOCS.highest(num.attack(), num.TWICE)))).when(has.IN_COMBAT)
)
TAD = card("BG22_202", on.self_sold(do.get(_ANOTHER_MURLOC, num.TWICE)))
VERY_HUNGRY_WINTERFINNER = card(
    "BG29_300", on.damage_taken(do.buff(who.HAND_MINIONS.random(), golden(2, 4), golden(1, 2))).when(has.ME)
)
_FORAGE = do.summon(new.exact(_RESERVE_MURLOCS.highest(num.attack())))
# The player waits for the space and for a Murloc in hand, so that it comes even if the Forager has died.
_FORAGE_LATER = do.lasting(on.space(_FORAGE, do.EXPIRE).when(_RESERVE_MURLOCS.exists()), lasts="until_next_turn")
_FORAGES_AT_ONCE = (
    (num.BOARD_SPACE > 0) & _RESERVE_MURLOCS.exists() & num.setting("space_waits_for_start_of_combat").equals(0)
)
DIREMUCK_FORAGER = card(
    "BG27_556", on.combat_start(do.twice(do.when(_FORAGES_AT_ONCE, _FORAGE, otherwise=_FORAGE_LATER)))
)
SHOALFIN_MYSTIC = card("BG32_860", on.self_sold(do.raise_bonus("spell", n(0), n(1))))

# Tier 4
BREAM_COUNTER = card("BG26_137", on.played(do.buff(who.ME, n(0), n(1))).when(has.MURLOC).works_in("hand"))
GEARFIN = card("BG36_764", on.turn_end(do.get(new.spell(cost=1), golden(2, 4))))
GORMLING_GOURMET = card("BG32_336", on.battlecry(do.get(_SEAFOOD_STEW, num.TWICE)).also(on.deathrattle()))
_TRIGGER_BATTLECRY = do.twice(do.trigger(who.TARGET, on.battlecry))
KELP_KEEPER = card(
    "BG36_701",
    on.activate(
        do.when(num.setting("kelp_keeper_discovers") > 0, _TRIGGER_BATTLECRY, otherwise=do.unasked(_TRIGGER_BATTLECRY)),
        target=who.FRIENDS.where(has.BATTLECRY),
    ),
)
TWILIGHT_TIDEHUNTER = card(
    "BG36_703", on.casting(do.buff(who.HAND_MINIONS.leftmost(), n(0), n(1))).when(who.TARGET.matches(has.ME))
)

# Tier 5
BILE_SPITTER = card(
    "BG33_318", on.rally(do.give(who.OTHERS.where(has.MURLOC & ~has.VENOMOUS).random(num.TWICE), has.VENOMOUS))
)
COSTUME_ENTHUSIAST = card(
    "BG34_142", on.combat_start(do.buff(who.ME, num.attack(who.HAND_MINIONS.highest(num.attack())) * num.TWICE, 0))
)
HACKERFIN = card("BG31_148", on.battlecry(improved_buff(who.OTHERS, num.distinct(num.keywords(who.FRIENDS)))))
PRIMALFIN_LOOKOUT = card(
    "BGS_020", on.battlecry(do.twice(do.discover(_ANOTHER_MURLOC))).when(who.OTHERS.matches(has.MURLOC))
)
SEWER_ESCAPEE = card(
    "BG36_700",
    on.activate(
        do.buff(who.TARGET, n(0), n(1)),
        do.give_random_keyword(who.TARGET),
        target=who.ANOTHER_MINION.where(has.MURLOC),
    ),
)
SHAMANIC_TIDECALLER = card(
    "BG36_704",
    on.casting(do.buff(who.HAND_MINIONS.plus(who.FRIENDS).where(has.MURLOC), n(0), n(1))).when(
        who.TARGET.matches(has.MURLOC)
    ),
)

# Tiers 6 and 7
CHORAL_MRRRGLR = card("BG26_354", on.combat_start(do.twice(do.give_stats_of(who.HAND_MINIONS, who.ME))))
MAGICFIN_MYCOLOGIST = card(
    "BG33_891",
    on.bought(do.get(MAGICFIN_APPRENTICE, then=do.set_number(0, num.dbf(who.SUBJECT), who.IT)))
    .when(has.TAVERN_SPELL)
    .limit(num.TWICE, "turn", left=0),
)
YOUNG_MURK_EYE = card("BG22_403", on.turn_end(do.twice(do.trigger(who.ME.adjacent(), on.battlecry))))
FUTUREFIN = card("BG34_145", on.turn_end(do.give_stats_of(who.ME, who.HAND_MINIONS.leftmost(), num.TWICE)))
