"""Aberrations, by tier."""

from sim.cards.core import DISCARDABLE
from sim.cards.deities import YOUR_DEITY
from sim.cards.minions.idioms import improved_buff
from sim.counters import Counter
from sim.language import Ability, Cards, Effect, card, do, golden, has, n, new, num, on, who
from sim.language.nodes import Number

_TENTACLE = "BGFYM_002t"
_SLUDGE_CORROSION = "BG36_301t"
_ENERGIZING_CHAMBER = "BG36_371"
_ANOTHER_ABERRATION = new.minion(has.ABERRATION, unlike=who.ME)
_FEED_DEITY = do.buff(YOUR_DEITY, n(0), n(1))


def _discard_to(*effects: Effect) -> Ability:
    return on.activate(do.discard(who.TARGET), *effects, target=DISCARDABLE)


def get_to_choose(cards: Cards, count: Number) -> Effect:
    """Gets cards of which one can be played, or two if golden: the first played then makes twins of the rest."""
    first_played = on.use(do.give(who.ME.linked().where(has.IN_HAND), has.TWIN), do.EXPIRE)
    linked = do.get(cards, count, then=[do.link(who.ME.plus(who.IT)), do.grant(who.IT, first_played)])
    return do.when(num.TWICE > 1, linked, otherwise=do.get_twins(cards, count))


# Tier 1
ZOATROID = card("BG36_098", on.self_sold(do.get(_TENTACLE, num.TWICE)))
JOYOUS = card("BG36_110", on.battlecry(_FEED_DEITY))

# Tier 2
BRAIN_ROTTER = card("BG36_099", _discard_to(_FEED_DEITY))
WANDERING_WILLBREAKER = card("BG36_100", on.self_sold(get_to_choose(new.spell(), golden(2, 4))))
UNDERROT_SPAWN = card("BG36_116", on.deathrattle(do.summon(_TENTACLE, num.TWICE), do.buff(who.FRIENDS, n(0), 0)))

# Tier 3
UNWILLING_SLACKER = card("BG36_101", on.deathrattle(do.get(new.spell(cost=1), num.TWICE)))
VICIOUS_MINDSLASHER = card("BG36_108", on.casting(do.buff(who.ME, n(0), n(1)), _FEED_DEITY).when(has.TAVERN_SPELL))
FETID_CORRODER = card("BG36_112", on.battlecry(do.get(_SLUDGE_CORROSION, num.TWICE)))
DRIFTING_SACRIFICE = card("BG36_113", on.deathrattle(_FEED_DEITY))
ABYSSAL_ENVOY = card("BG36_311", _discard_to(do.get(new.spell(), num.TWICE)))

# Tier 4
CUTTHROAT_KTHIR = card("BG36_106", on.discarded(do.buff(who.ME, n(0), n(1)), _FEED_DEITY))
PARASITIC_FLESHLING = card("BG36_114", on.turn_end(improved_buff(who.FRIENDS.leftmost(), Counter.DISCARDS)))
NIGHTMARE_CORRODER = card("BG36_115", on.turn_end(do.get(_SLUDGE_CORROSION, num.TWICE)))
FACELESS_OPERATIVE = card("BG36_308", on.self_sold(get_to_choose(_ANOTHER_ABERRATION, golden(2, 4))))
MINDBENDING_RECRUITER = card("BG36_312", _discard_to(do.get(_ANOTHER_ABERRATION, num.TWICE)))

# Tier 5
MINDBENDER_GHURSHA = card("BG36_097", on.discarded(do.buff(who.OTHERS, n(0), n(1))))
DE_VOLITION_IST = card(
    "BG36_102",
    on.after_attack(do.damage(who.ENEMIES.highest(num.health()), num.attack(who.ME) * num.TWICE)).when(has.ME),
)
NRAQI_SAPPER = card("BG36_103", on.battlecry(do.get(_ENERGIZING_CHAMBER, num.TWICE)).also(on.deathrattle()))
NRAQI_FROSTCALLER = card("BG36_300", _discard_to(do.raise_bonus("spell", n(0), n(1))))
FACELESS_CONVERTER = card("BG36_318", on.deathrattle(improved_buff(YOUR_DEITY, Counter.TAVERN_SPELLS_CAST)))
MYSTERIOUS_KTHIR = card(
    "BG36_320",
    on.turn_end(
        do.each(who.HAND.where(has.TAVERN_SPELL).leftmost(n(2)), do.discard(who.IT), do.buff(who.ME, n(0), n(1)))
    ),
)

# Tier 6
DARK_PUPPETEER = card("BG36_104", on.deathrattle(do.raise_bonus("spell", 0, n(0))))
THE_SHADOW_OF_DOUBT = card("BG36_109", on.added_to_hand(_FEED_DEITY))
HARBINGER_APHLASS = card("BGFYM_005", on.discarded(_FEED_DEITY, do.improve(0, 1)))

# Tier 7
SHA_OF_FEAR = card("BG36_111", on.casting(do.buff(who.FRIENDS, n(0), n(1)), _FEED_DEITY).when(has.TAVERN_SPELL))
