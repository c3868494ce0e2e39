"""Elemental trinkets, and the minions that only they give."""

from sim.cards.core import free_refreshes
from sim.cards.trinkets.patterns import PRESSED_REFRESH, friendly, now_and_each_turn, on_play, on_tavern_spell
from sim.counters import Counter
from sim.language import card, do, has, n, new, num, on, rule, who

_ELEMENTALS = who.FRIENDS.where(has.ELEMENTAL)

FRIGID_BLOSSOM = card("BG36_MagicItem_300", on.refreshed(do.count(Counter.UPGRADE_DISCOUNT)).when(PRESSED_REFRESH))
LAVA_LAMP = card("BG30_MagicItem_951", on.sold(do.get(new.minion(has.ELEMENTAL))).every(n(1), left=0))
RECYCLING_STICKER = card("BG32_MagicItem_888", on_play(has.ELEMENTAL, free_refreshes(1)))
UPSTART_EMBERS = card(
    "BG35_MagicItem_862", on.refreshed(do.multiply(who.SHOP_MINIONS.highest(num.health()), 2, 2)).when(PRESSED_REFRESH)
)
WATER_WHEEL = card("BG35_MagicItem_851", on_play(has.ELEMENTAL, do.get(new.spell())).limit(2, "turn", left=0))

_NOMI = on_play(has.ELEMENTAL, do.raise_bonus("shop_elemental", n(0), n(1)))
NOMI_STICKER_LESSER = card("BG30_MagicItem_544", _NOMI)
NOMI_STICKER_GREATER = card("BG30_MagicItem_544t", _NOMI)

_CAST_WINDS = do.cast("BG34_444")
POCKET_CYCLONE_LESSER = card("BG35_MagicItem_850", now_and_each_turn(_CAST_WINDS))
POCKET_CYCLONE_GREATER = card(
    "BG35_MagicItem_850t", on.gained(do.repeat(4, _CAST_WINDS)), on.turn_start(do.repeat(2, _CAST_WINDS))
)

_PLAYED = num.counter(Counter.ELEMENTALS_PLAYED)
FLOURISHING_FROSTLING = card("BG26_537", rule.own_aura(num.printed(0) * _PLAYED, num.printed(1) * _PLAYED))
JARRED_FROSTLING = card(
    "BG30_MagicItem_952",
    on.combat_start(
        do.grant(
            _ELEMENTALS.random(3), on.deathrattle(do.summon(FLOURISHING_FROSTLING)), enchantment="BG30_MagicItem_952e"
        )
    ),
)

ARCANE_BEHEMOTH = card("BG31_360", on.sold(do.give_stats_of(who.SUBJECT, who.ME, num.TWICE)).when(has.ELEMENTAL))
BEHEMOTH_PORTRAIT = card("BG32_MagicItem_998", on.gained(do.get(ARCANE_BEHEMOTH)))

_AZERITE, _SURPRISE, _TEMPERATURE_SHIFT = "BG28_707", "BG26_175", "BG31_819"
# The stats are the Azerite's, so they take the bonus for Elementals.
_AZERITES_GIFT = do.buff(
    _ELEMENTALS,
    num.number(who.OUTER, 0) + num.counter(Counter.ELEMENTAL_ATTACK) + num.ruled("elemental_attack", who.OUTER),
    num.number(who.OUTER, 1) + num.counter(Counter.ELEMENTAL_HEALTH) + num.ruled("elemental_health", who.OUTER),
)
AZERITE_PORTRAIT = card(
    "BG30_MagicItem_431",
    on.gained(do.get(_AZERITE)),
    on_tavern_spell(
        do.each(friendly(_AZERITE), do.repeat(num.either(has.GOLDEN, 2, 1), _AZERITES_GIFT)), trigger=on.casting
    ),
)
BALLER_PORTRAIT_LESSER = card("BG36_MagicItem_390", now_and_each_turn(do.get(new.any_of("BG31_816", "BG31_818"))))
BALLER_PORTRAIT_GREATER = card(
    "BG35_MagicItem_861",
    on.gained(do.get(_TEMPERATURE_SHIFT)),
    on_play(has.ELEMENTAL, do.get(_TEMPERATURE_SHIFT)).every(n(1), left=0),
)
SELLEMENTAL_PORTRAIT = card("BG32_MagicItem_831", now_and_each_turn(do.get("BGS_115")))
SURPRISE_PORTRAIT = card(
    "BG30_MagicItem_555",
    on.gained(do.get(_SURPRISE)),
    on.refreshed(do.offer(_SURPRISE)).when(num.roll(100) <= n(2)),
    approximate="how more appear is unpublished: one shop in ten has one",
)
