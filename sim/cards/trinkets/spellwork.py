"""Neutral trinkets that give, repeat or improve spells."""

from sim.cards.trinkets.patterns import AIMED_AT_MINION, now_and_each_turn, now_and_every, spellcraft
from sim.cards.yogg_wheel import spin_the_wheel
from sim.counters import Counter
from sim.language import card, do, has, n, new, num, on, rule, who

BOOK_OF_MEDIVH_LESSER = card("BG30_MagicItem_420", now_and_each_turn(do.discover(new.spell())))
BOOK_OF_MEDIVH_GREATER = card("BG30_MagicItem_420t", now_and_each_turn(do.repeat(2, do.discover(new.spell()))))
TABLEWARE_PORTRAIT = card("BG36_MagicItem_611", now_and_each_turn(do.get("BG34_272")))
THE_EYE_OF_DALARAN = card("BG30_MagicItem_981", on.died(do.get(new.spell())).when(~has.ANY_TYPE))
_LAST_SPELL = num.counter(Counter.LAST_TAVERN_SPELL)
SPHERE_OF_MEMORY = card("BG36_MagicItem_372", on.turn_end(do.get(new.by_dbf(_LAST_SPELL), n(0))).when(_LAST_SPELL > 0))
YOGG_TASTIC_PASTRY = card(
    "BG30_MagicItem_994", now_and_each_turn(spin_the_wheel()), approximate="the Wheel's odds are unpublished"
)

_DISCOVER_PRIZE = do.discover(new.drawn("prizes", tier=3))
TRIPLE_PRIZE = card("BG35_MagicItem_812t", on.use(_DISCOVER_PRIZE))
CORRUPTED_TOME = card(
    "BG35_MagicItem_812", on.gained(do.get(TRIPLE_PRIZE)), rule.named("other_reward").to(num.dbf_of(TRIPLE_PRIZE))
)
TICKATUS_STICKER = card("BG30_MagicItem_707", now_and_every(3, _DISCOVER_PRIZE))

THE_GOLDENIZER = card("BG26_813t", on.use(do.make_golden(who.TARGET), target=who.FRIENDS.where(~has.GOLDEN)))
GOLDENIZER_SUPPLY = card("BG30_MagicItem_435", on.turn_end(do.get(THE_GOLDENIZER)).every(n(1), left=0))
DUPLICATING_LENS = card(
    "BG35_MagicItem_817t", on.use(do.get(new.plain(who.TARGET)), target=who.ANY_MINION.where(num.tier() <= 3))
)
LENS_CASE = card("BG35_MagicItem_817", now_and_every(n(1), do.get(DUPLICATING_LENS)))

FLOATING_CANDLE_SET_SPELL = card(
    "BG36_MagicItem_208t", on.use(do.trigger(who.TARGET, on.deathrattle), target=who.FRIENDS.where(has.DEATHRATTLE))
)
FLOATING_CANDLE_SET = card("BG36_MagicItem_208", spellcraft(FLOATING_CANDLE_SET_SPELL))
TOKEN_OF_THE_OLD_GODS_SPELL = card(
    "BG30_MagicItem_416t",
    on.use(
        do.discover(
            new.minion(tier=(num.tier(who.TARGET) + 1).at_most(6)),
            do.transform(who.TARGET, new.plain(who.SUBJECT)),
            keep=False,
            kind="option",
        ),
        target=who.ANY_MINION,
    ),
)
TOKEN_OF_THE_OLD_GODS = card("BG30_MagicItem_416", spellcraft(TOKEN_OF_THE_OLD_GODS_SPELL))

HONEYCOMB_RING = card(
    "BG36_MagicItem_371",
    rule.spell_attack(n(0)),
    rule.spell_health(n(1)),
    on.spell_cast(do.improve(0, 1)).when(AIMED_AT_MINION),
    on.combat_end(do.set_number(0, num.printed(0)), do.set_number(1, num.printed(1))),
)
MULTILAYERED_SHIELD = card(
    "BG36_MagicItem_373",
    rule.spell_attack(num.printed(0) * (num.FRIENDLY_TYPES + 1)),
    rule.spell_health(num.printed(1) * (num.FRIENDLY_TYPES + 1)),
)
REPLICA_CATHEDRAL = card(
    "BG30_MagicItem_434", rule.spell_repeats(1).also(rule.unaided_spell_repeats()).limit(1, "turn", left=0)
)

_RECAST = do.this_casts(new.exact(who.SUBJECT), who.FRIENDS.but(who.TARGET).random(7), half=num.SECOND_VALUE)
LOVELY_LOCKET = card("BG36_MagicItem_211", on.spell_cast(_RECAST).when(who.TARGET.matches(has.ON_BOARD)))
