"""Buddies that work with a hero power."""

from sim.cards.heroes.borrowers import POWER_SHIFTS
from sim.cards.heroes.brukan import REMEMBERS_ELEMENTS, call_remembered_elements
from sim.cards.heroes.buffs import RENO, ZEREK
from sim.cards.heroes.cariel import improve_conviction
from sim.cards.heroes.economy import KRAGG
from sim.cards.heroes.idioms import restore_once_per_game
from sim.cards.heroes.rat_king import KINGS_TYPE
from sim.cards.heroes.raynor import IS_UPGRADE, RANDOM_UPGRADE
from sim.language import Effect, Who, card, do, golden, has, n, new, num, on, rule, who

_LOCK_AND_LOAD = "BG22_HERO_000p_Alt"
_LEAD_EXPLORER = "TB_BaconShop_HP_047"
_TRASH_FOR_TREASURE = "TB_BaconShop_HP_075"

# Any power

SOUS_CHEF = card("BG21_HERO_020_Buddy", rule.power_uses(num.TWICE))
KARL_THE_LOST = card(
    "TB_BaconShop_HERO_15_Buddy", on.power_used(do.buff(who.FRIENDS.where(has.DIVINE_SHIELD), golden(2, 4), 0))
)
_AIMED_AT_MINION = who.TARGET.matches(has.MINION)
# Number 6 is 1 on the turns when it gives Health. Half is rounded up.
SOLEMN_SERENADER = card(
    "BG26_HERO_102_Buddy",
    on.power_used(
        do.when(
            n(6) > 0,
            do.buff(who.TARGET, 0, (num.health(who.ME) * num.TWICE + 1) // 2),
            otherwise=do.buff(who.TARGET, (num.attack(who.ME) * num.TWICE + 1) // 2, 0),
        )
    ).when(_AIMED_AT_MINION),
    on.turn_start(do.set_number(6, 1 - n(6).at_most(1))),
    approximate="it starts on Attack, and a log does not tell it which stat is next",
)
_GILDS_TARGETS = on.power_used(do.make_golden(who.TARGET), do.set_number(0, n(0) - 1), do.when(n(0) <= 0, do.EXPIRE))
SHADOW_WARDEN = card(
    "TB_BaconShop_HERO_62_Buddy",
    on.battlecry(
        do.lasting(
            _GILDS_TARGETS.when(_AIMED_AT_MINION), numbers=[num.TWICE], enchantment="TB_BaconShop_HERO_62_Buddy_e"
        )
    ),
)
SHARKBAIT = card(
    "TB_BaconShop_HERO_68_Buddy",
    on.self_sold(do.ready(who.POWERS), restore_once_per_game(who.POWERS.where(has.card(KRAGG, RENO, ZEREK)))),
)

# One hero's power

FLIGHT_TRAINER = card("BG20_HERO_283_Buddy", rule.named("flightpath_repeats").to(golden(2, 3)))
NIGHTMARE_ECTOPLASM = card("BG20_HERO_301_Buddy", rule.named("devour_extra")(num.TWICE).when(has.ME))
STREET_MAGICIAN = card("TB_BaconShop_HERO_21_Buddy", rule.named("better_secrets").to(num.TWICE))
NEXUS_LORD = card("TB_BaconShop_HERO_58_Buddy", rule.named("alteration_tiers")(num.TWICE))
SPIRIT_RAPTOR = card("BG22_HERO_001_Buddy", REMEMBERS_ELEMENTS, on.deathrattle(do.twice(call_remembered_elements())))
VARDENS_AQUARRIOR = card(
    "BG22_HERO_004_Buddy",
    on.named("twice_as_nice", do.twice(do.buff(who.SUBJECT.plus(who.TARGET), num.TIER, num.TIER))),
)
PIGEON_LORD = card(
    "TB_BaconShop_HERO_12_Buddy",
    rule.refresh_price.to(0).when((KINGS_TYPE > 0) & ~who.SHOP_MINIONS.matches(has.any_of(KINGS_TYPE))),
)
CAPTAIN_FAIRMOUNT = card("BG21_HERO_000_Buddy", on.turn_end(do.twice(improve_conviction())))
WATFIN = card("BG23_HERO_303_Buddy", on.named("guessed_minion", do.get(new.plain(who.SUBJECT), num.TWICE)))
CRIMSON_HAND_CENTURION = card(
    "TB_BaconShop_HERO_60_Buddy", on.named("verdant_spheres", do.give_stats_of(who.SUBJECT, who.ME, num.TWICE))
)
CRABBY = card(
    "BG22_HERO_000_Buddy", on.power_used(do.get(new.plain(who.TARGET), num.TWICE)).when(has.card(_LOCK_AND_LOAD))
)
TYCHUS_FINDLAY = card(
    "BG31_HERO_801_Buddy",
    on.spell_cast(do.get(RANDOM_UPGRADE, num.TWICE)).when(has.TAVERN_SPELL & ~IS_UPGRADE).every(num.printed(0), left=0),
    approximate="Upgrades do not count as casts here, or the golden card would feed itself without end",
)
JR_NAVIGATOR = card(
    "TB_BaconShop_HERO_42_Buddy",
    on.battlecry(do.set_cost(who.POWERS.where(has.card(_LEAD_EXPLORER)), num.cost() - golden(2, 4))),
)
RAGING_CONTENDER = card(
    "TB_BaconShop_HERO_67_Buddy",
    on.power_used(do.twice(do.gold(num.tier(who.TARGET)))).when(has.card(_TRASH_FOR_TREASURE)),
)

# The Buddy of a power


def _get_buddy(power: Who) -> Effect:
    return do.get(new.by_dbf(num.buddy(power)), num.TWICE)


MAXWELL = card("TB_BaconShop_HERO_40_Buddy", on.self_sold(_get_buddy(who.POWERS.leftmost())))
LEI_FLAMEPAW = card(
    "BG20_HERO_202_Buddy",
    # Master Nguyen picks his power after the turn has begun, and the Buddy waits for it.
    on.turn_start(do.when(POWER_SHIFTS, do.set_number(6, num.TURN), otherwise=_get_buddy(who.POWERS.leftmost()))),
    on.effect_gained(do.set_number(6, 0), _get_buddy(who.SUBJECT)).when(has.among(who.POWERS) & n(6).equals(num.TURN)),
)
HUNTER_OF_OLD = card("TB_BaconShop_HERO_50_Buddy", on.turn_start(_get_buddy(who.POWERS.leftmost().of("last_opponent"))))
WARDEN_THELWATER = card("BG21_HERO_010_Buddy", on.turn_start(_get_buddy(who.POWERS.leftmost().of("opponent"))))
