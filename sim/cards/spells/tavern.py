"""Tavern spells that change the Tavern, the player's Gold or the hero."""

from sim.cards.core import buff_each_refresh, free_refreshes
from sim.cards.heroes.borrowers import midgame_power
from sim.counters import Counter
from sim.language import card, do, has, n, new, num, on, rule, who

_TYPED_MINION = who.ANY_MINION.where(has.ANY_TYPE)

# Gold

TAVERN_COIN_SPELL = card("BG28_810", on.use(do.gold(1)))
CONSOLATION_COIN = card("BG28_521t", on.use(do.gold(1)))
HASTY_EXCAVATION = card("BG28_571", on.use(do.gold(1)), traits=has.COSTS_HEALTH)
WEALTHY_BOUNTY = card("BG33_815", on.use(do.gold(2)))
CAREFUL_INVESTMENT = card("BG28_800", on.use(do.count(Counter.GOLD_NEXT_TURN, 2)))
STRIKE_OIL = card("BG28_805", on.use(do.count(Counter.EXTRA_MAX_GOLD)))
CORRUPTED_COIN = card("BG36_303", on.use(do.gold(2)), on.self_discarded(do.count(Counter.EXTRA_MAX_GOLD, 2)))

_WINNINGS = num.either(num.VALUE.equals(num.WON), 3, num.either(num.VALUE.equals(num.TIED), 1))
OVERCONFIDENCE = card(
    "BG28_884", on.use(do.lasting(on.combat_end(do.gold(_WINNINGS), do.EXPIRE), enchantment="BG28_884e"))
)

# The Tavern

LEAF_THROUGH_THE_PAGES = card("BG28_827", on.use(free_refreshes(2)))
THEM_APPLES = card("BG28_966", on.use(do.buff(who.SHOP_MINIONS, n(0), n(1))))
STAFF_OF_ENRICHMENT = card("BG28_886", on.use(do.raise_bonus("shop", n(0), n(1), extra=True)))
EASTERLY_WINDS = card("BG34_444", on.use(buff_each_refresh(n(0), n(1))))
_GEM_ATTACK, _GEM_HEALTH = (
    num.counter(bonus) * num.setting("barrage_takes_gem_bonus") for bonus in (Counter.GEM_ATTACK, Counter.GEM_HEALTH)
)
BLOOD_GEM_BARRAGE = card(
    "BG34_689", on.use(do.raise_bonus("barrage", n(0) + _GEM_ATTACK, n(1) + _GEM_HEALTH, extra=True))
)
GOLDEN_TOUCH = card("BG28_830", on.use(do.make_golden(who.SHOP_MINIONS.where(~has.GOLDEN).random())))
SALOONS_FINEST = card("BG28_849", on.use(do.refresh(new.spell())))
LOST_STAFF_OF_HAMUUL = card(
    "EBG_Spell_038", on.use(do.refresh(new.minion(types=num.types(who.TARGET))), target=_TYPED_MINION)
)

_FAVOR_ONE_TYPE = [
    do.when(who.TARGET.matches(tribe), do.raise_bonus(f"shop_{name}", n(0), n(1), extra=True))
    for name, tribe in has.TYPES.items()
]
# A minion that has several of those types still gains the stats once.
_FAVOR_SEVERAL_TYPES = do.lasting(
    rule.aura(n(0), n(1)).when(has.IN_SHOP & has.any_of(n(2))),
    numbers=[n(0) + num.EXTRA_ATTACK, n(1) + num.EXTRA_HEALTH, num.types(who.TARGET)],
)
EONARS_FAVOR = card(
    "BG35_912",
    on.use(
        do.when(num.distinct(num.types(who.TARGET)) > 1, _FAVOR_SEVERAL_TYPES, otherwise=_FAVOR_ONE_TYPE),
        target=_TYPED_MINION,
    ),
)

# The hero

ARMOR_STASH = card("BG28_500", on.use(do.set_hero(armor=5)))

DISCOVER_NEW_POWER = do.discover(midgame_power(), do.remove(who.POWERS.leftmost()))
OFFERED_POWERS_ARE_UNPUBLISHED = (
    "which powers are left out is unpublished: here, those that act at the start of the game"
)
UNMASKED_IDENTITY = card("EBG_Spell_037", on.use(DISCOVER_NEW_POWER), approximate=OFFERED_POWERS_ARE_UNPUBLISHED)
