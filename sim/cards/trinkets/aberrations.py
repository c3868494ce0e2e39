"""Aberration trinkets."""

from sim.cards.deities import YOUR_DEITY
from sim.cards.trinkets.patterns import friendly, now_and_each_turn, on_tavern_spell, spellcraft
from sim.counters import Counter
from sim.language import card, do, has, n, new, num, on, rule, who

_BATON = on_tavern_spell(do.buff(YOUR_DEITY, n(0), n(1)))
CORRUPTED_BATON_LESSER = card("BG36_MagicItem_404", _BATON)
CORRUPTED_BATON_GREATER = card("BG36_MagicItem_404t", _BATON)
EVIL_EXPERIMENT = card("BG36_MagicItem_416", on.named("deity_awakened", do.give(who.SUBJECT, has.REBORN)))
MASK_OF_ANCIENT_ONES = card("BG36_MagicItem_602", on.gained(do.make_golden(who.DEITY)))
_FRIENDS_ONLY = "the spell cannot be aimed at a minion in the Tavern"
MAKESHIFT_MASTER_SPELL = card(
    "BG36_MagicItem_417t",
    on.use(
        do.grant(
            who.TARGET,
            on.stats_gained(do.buff(YOUR_DEITY, num.VALUE, num.SECOND_VALUE)).when(has.ME & ~has.IN_COMBAT),
            lasts="until_next_turn",
            enchantment="BG36_MagicItem_417te",
        ),
        target=who.FRIENDS,
    ),
    approximate=_FRIENDS_ONLY,
)
MAKESHIFT_MASTER = card("BG36_MagicItem_417", spellcraft(MAKESHIFT_MASTER_SPELL), approximate=_FRIENDS_ONLY)

_STEPS = num.counter(Counter.DISCARDS) + 1
_HAMMER = rule.aura(num.printed(0) * _STEPS, num.printed(1) * _STEPS).when(has.ON_BOARD)
HAMMER_OF_TWILIGHT_LESSER = card("BG36_MagicItem_403", _HAMMER)
HAMMER_OF_TWILIGHT_GREATER = card("BG36_MagicItem_403t", _HAMMER)
SHATHYAR_SHRINE = card("BG36_MagicItem_406", on.discarded(do.get(new.minion(has.ABERRATION))).when(has.SPELL))
TOME_OF_THE_ANCIENTS = card("BG36_MagicItem_418", on.discarded(do.raise_bonus("spell", n(2), n(2))).every(n(1), left=0))
WILLBREAKER_STICKER = card("BG36_MagicItem_852", now_and_each_turn(do.get_twins(new.spell())))
WRITHING_TENTACLES = card(
    "BG36_MagicItem_606",
    on.discarded(do.get(new.exact(who.SUBJECT), then=do.multiply(who.IT, 2, 2)))
    .when(has.MINION)
    .limit(1, "turn", left=0),
)

_CONVERTER, _MINDSLASHER, _SLUDGE = "BG36_318", "BG36_108", "BG36_301t"
CONVERTER_PORTRAIT = card(
    "BG36_MagicItem_600", on.gained(do.get(_CONVERTER)), on.combat_start(do.give(friendly(_CONVERTER), has.REBORN))
)
CORRUPTED_COIN_PORTRAIT = card("BG36_MagicItem_400", on.gained(do.get("BG36_303", 2)))
MINDSLASHER_PORTRAIT = card(
    "BG36_MagicItem_402",
    on.gained(do.get(_MINDSLASHER)),
    on_tavern_spell(
        do.each(friendly(_MINDSLASHER), do.buff(who.IT.adjacent(), num.number(who.OUTER, 0), num.number(who.OUTER, 1))),
        trigger=on.casting,
    ),
)
SLUDGE_PORTRAIT = card("BG36_MagicItem_430", on.gained(do.get(_SLUDGE)), on.discarded(do.get(_SLUDGE)).when(has.SPELL))
