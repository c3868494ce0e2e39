"""Murloc trinkets, and the minions that only they give."""

from sim.cards.trinkets.patterns import (
    ends,
    friendly,
    improved_buff,
    now_and_every,
    on_play,
    on_tavern_spell,
    spellcraft,
)
from sim.counters import Counter
from sim.language import card, do, has, n, new, num, on, who

_FIRST_IN_HAND = who.HAND_MINIONS.leftmost()

BLUEGILL_FLIPPERS = card(
    "BG32_MagicItem_893",
    on_tavern_spell(do.buff(_FIRST_IN_HAND.plus(who.FRIENDS.leftmost()), n(0), n(1)), trigger=on.casting),
)
COOKIES_STIRRING_ROD = card("BG36_MagicItem_850", on_play(has.MURLOC, do.get(new.spell(), 2)).every(5, left=0))
DRAMALOC_STICKER = card(
    "BG35_MagicItem_754",
    on.combat_start(do.buff(who.FRIENDS.where(has.MURLOC), num.attack(who.HAND_MINIONS.highest(num.attack())), 0)),
)
MAGICFIN_STICKER = card(
    "BG35_MagicItem_750",
    on.bought(do.get("BG33_890t", then=do.set_number(0, num.dbf(who.SUBJECT), who.IT)))
    .when(has.TAVERN_SPELL)
    .limit(n(1), "turn", left=0),
)
MURKY_STICKER = card(
    "BG35_MagicItem_753", on.turn_end(improved_buff(who.FRIENDS.leftmost(2), num.counter(Counter.BATTLECRIES)))
)
NERGLISH_PHRASEBOOK_LESSER = card("BG30_MagicItem_914", on_play(has.MINION, do.buff(_FIRST_IN_HAND, 3, 3)))
NERGLISH_PHRASEBOOK_GREATER = card("BG30_MagicItem_914t", on_play(has.MINION, do.buff(_FIRST_IN_HAND, 6, 6)))
VIBRANT_BUBBLE_SPELL = card(
    "BG32_MagicItem_892t", on.use(do.give_random_keyword(who.TARGET), target=who.ANY_MINION.where(has.MURLOC))
)
VIBRANT_BUBBLE = card("BG32_MagicItem_892", spellcraft(VIBRANT_BUBBLE_SPELL))
YOUNG_MURK_EYE_STICKER = card("BG35_MagicItem_752", on.turn_end(do.trigger(ends(who.FRIENDS), on.battlecry)))

BASSGILL = card(
    "BG26_350",
    on.deathrattle(do.summon(new.exact(who.RESERVES.where(has.MURLOC).highest(num.health(), num.TWICE)))).when(
        has.IN_COMBAT
    ),
)
BASSGILL_PORTRAIT = card(
    "BG32_MagicItem_301",
    on.gained(do.get(BASSGILL)),
    on.summoned(do.give(who.SUBJECT, has.DIVINE_SHIELD)).when(has.MURLOC & has.IN_COMBAT),
)
TIDE_ORACLE_MORGL = card(
    "BG27_513",
    on.killed(do.give_stats_of(who.TARGET, who.HAND_MINIONS.random(), num.TWICE)).when(has.ME & (num.SECOND_VALUE > 0)),
)
MORGL_PORTRAIT = card("BG32_MagicItem_926", on.gained(do.get(TIDE_ORACLE_MORGL)))

_SCOUT, _HACKERFIN = "BG32_330", "BG31_148"
CONCH_PORTRAIT = card("BG35_MagicItem_305", now_and_every(n(1), do.get("BG28_601")))
FLIGHTY_PORTRAIT = card(
    "BG36_MagicItem_820",
    on.gained(do.get(_SCOUT)),
    on_tavern_spell(do.buff(who.HAND.plus(who.FRIENDS).where(has.card(_SCOUT)), n(0), n(1))),
)
HACKERFIN_PORTRAIT = card(
    "BG32_MagicItem_925", on.gained(do.get(_HACKERFIN)), on.turn_end(do.trigger(friendly(_HACKERFIN), on.battlecry))
)
