"""Minions of the Minor Timewarp that act while recruiting."""

from sim.cards.core import BLOOD_GEM, DISCARDABLE
from sim.cards.families import CHROMADRAKES, INVOCATIONS
from sim.cards.heroes.guessers import GUESSED_RIGHT, guess_minion
from sim.cards.minions.idioms import has_stats_for_each
from sim.cards.patch_37_2.timewarp_spells import discover_gifted
from sim.counters import Counter
from sim.language import Effect, Who, card, do, golden, has, n, new, num, on, rule, who

_ECHOING_ROAR = "BG28_814"
_REPAIR_JOB = "BG36_624"
_TAVERN_DISH_BANANA = "BG28_897"
_MAGICFIN_APPRENTICE = "BG33_890t"
_SATELLITE = "BG31_171t"
_AIMED_AT_ME = who.TARGET.matches(has.ME)
# A repeated Activate finds its target gone.
_STANDING_TARGET = who.TARGET.where(has.ON_BOARD & has.ALIVE)


def _gain_keywords_and_stats(source: Who) -> Effect:
    return do.repeat(1, do.give_stats_of(source, who.ME, num.TWICE), do.give(who.ME, num.keywords(source)))


# Activate: minions

TIMEWARPED_AVALANCHE_CALLER = card(
    "Timewarped Avalanche Caller",
    on.activate(
        do.each(_STANDING_TARGET, do.sell(who.TARGET), _gain_keywords_and_stats(who.TARGET)), target=who.OTHERS
    ),
)
TIMEWARPED_CLAN_TRAINER = card(
    "Timewarped Clan Trainer", on.activate(do.multiply(who.FRIENDS.lowest(num.attack(), 2), golden(2, 3), golden(2, 3)))
)
_CONSUME_FRIEND = Effect(do.consume(who.ME, who.TARGET, num.TWICE).data, harms_target=True)
TIMEWARPED_DEVOURER_37_2 = card(
    "BG34_Giant_583",
    on.activate(do.each(_STANDING_TARGET, _CONSUME_FRIEND, do.gold(n(0))), target=who.OTHERS),
    since="37.2",
)
# The granted text's numbers are the minion's dbf id, and 1 if it was golden.
_SUMMON_THE_ROBBED = do.grant(
    who.ME,
    on.deathrattle(do.summon(new.by_dbf(n(0)).golden(n(1) > 0), num.TWICE)),
    numbers=[num.dbf(who.TARGET), num.count(who.TARGET.where(has.GOLDEN))],
    lasts="until_next_turn",
)
TIMEWARPED_GRAVEROBBER = card(
    "Timewarped Graverobber",
    on.activate(do.each(_STANDING_TARGET, do.destroy(who.TARGET), _SUMMON_THE_ROBBED), target=who.OTHERS),
    approximate="the text does not say whether the summoned minion keeps its enchantments: here it does not",
)
TIMEWARPED_NECROMANCER = card(
    "Timewarped Necromancer",
    on.activate(
        do.discard(who.TARGET),
        do.give(who.FRIENDS.where(has.ABERRATION).leftmost(num.TWICE), has.REBORN),
        target=DISCARDABLE,
    ),
)
TIMEWARPED_PICKY_EATER = card(
    "Timewarped Picky Eater",
    on.activate(do.consume(who.ME, who.TARGET, num.TWICE, keywords=True), target=who.SHOP_MINIONS),
)
TIMEWARPED_REVERBER_DRAKE = card(
    "Timewarped Reverber Drake",
    on.activate(do.twice(do.cast(_ECHOING_ROAR, who.ME.plus(who.TARGET))), target=who.OTHERS),
)

# Activate: cards and Gold

TIMEWARPED_AMALGAM_OF_THE_DEEP = card(
    "Timewarped Amalgam of the Deep",
    on.activate(do.twice(do.discover(new.minion(types=num.types(who.TARGET)))), target=who.OTHERS.where(has.ANY_TYPE)),
)
TIMEWARPED_FRUIT_VENDOR = card("Timewarped Fruit Vendor", on.activate(do.get(_TAVERN_DISH_BANANA, n(0))))
TIMEWARPED_HOLMES = card(
    "Timewarped Holmes",
    on.activate(guess_minion(do.when(GUESSED_RIGHT, do.get(new.plain(who.SUBJECT), num.TWICE)))),
    approximate="the text does not say what is shown: here two minions, as with Detective for Hire, for a plain copy",
)
TIMEWARPED_MORCHIE = card(
    "Timewarped Morchie",
    on.activate(do.twice(do.discover(new.drawn("minor_timewarp", has.MINION, cost=n(0), unlike=who.ME)))),
)
_GET_PUPIL = do.get(
    _MAGICFIN_APPRENTICE, then=[do.set_number(0, num.dbf(who.SUBJECT), who.IT), do.set_stats(who.IT, n(0), n(1))]
)
TIMEWARPED_MYCOLOGIST = card(
    "Timewarped Mycologist", on.activate(do.twice(do.discover(new.spell(), _GET_PUPIL, keep=False)))
)
TIMEWARPED_TIPPER_37_2 = card("BG34_Giant_604", on.activate(do.count(Counter.EXTRA_MAX_GOLD, n(0))), since="37.2")
# A golden one's spells become twins only once the first of them has been cast.
_ALLOW_A_SECOND = do.each(
    who.HAND.where(has.TWIN).rightmost(num.VALUE),
    do.strip(who.IT, has.TWIN),
    do.grant(who.IT, on.use(do.give(who.ME.linked(), has.TWIN), do.EXPIRE)),
)
TIMEWARPED_WILLBREAKER = card(
    "Timewarped Willbreaker",
    on.activate(
        do.let(
            n(0).at_most(num.HAND_SPACE), 0, do.get_twins(new.spell(), n(0)), do.when(num.TWICE > 1, _ALLOW_A_SECOND)
        )
    ),
)

# Playing cards

TIMEWARPED_OUTPOURER = card(
    "Timewarped Outpourer", on.playing(do.twice(do.cast(new.any_of(*INVOCATIONS), who.SUBJECT))).when(has.ELEMENTAL)
)
TIMEWARPED_PROPHET_OF_THE_BOAR = card(
    "Timewarped Prophet of the Boar",
    on.played(do.get(BLOOD_GEM, num.TWICE), do.gems(who.ME, num.TWICE)).when(has.QUILBOAR),
)
TIMEWARPED_REFLECTOR = card(
    "Timewarped Reflector",
    on.spell_cast(do.twice(do.this_casts(new.exact(who.SUBJECT), who.TARGET.left(), half=num.SECOND_VALUE))).when(
        has.TAVERN_SPELL & who.TARGET.matches(has.ON_BOARD)
    ),
)
TIMEWARPED_ROT = card(
    "Timewarped Rot", on.spell_cast(do.get("Growing Ooze", num.TWICE)).when(_AIMED_AT_ME).limit(n(0), "turn", left=0)
)

# Missions

TIMEWARPED_CUTLASSIER = card(
    "Timewarped Cutlassier", on.added_to_hand(do.raise_bonus("spell", n(1), n(2))).mission(n(0), left=3)
)
# The last Mech has yet to merge, and its stats are multiplied too.
TIMEWARPED_MUSCLE_O_TRON = card(
    "Timewarped Muscle-o-Tron",
    on.magnetizing(do.give_stats_of(who.ME.plus(who.SUBJECT), who.ME, num.TWICE))
    .when(has.MECH & _AIMED_AT_ME)
    .mission(n(0), left=1),
)

# Selling and discarding

TIMEWARPED_RECYCLEBOT = card(
    "Timewarped Recyclebot",
    on.self_sold(
        do.get(
            _SATELLITE,
            num.TWICE,
            then=[
                do.set_stats(who.IT, num.attack(who.ME), num.max_health(who.ME)),
                do.give(who.IT, num.keywords(who.ME)),
            ],
        )
    ),
)
TIMEWARPED_SR_SCOUT = card(
    "Timewarped Sr. Scout",
    on.self_sold(do.twice(discover_gifted(n(0)))),
    on.turn_start(do.set_number(0, (n(0) + 1).at_most(6))),
    traits=has.KEEPS_BEST_NUMBERS,
)
TIMEWARPED_DUKE = card("Timewarped Duke", has_stats_for_each(Counter.DISCARDS))
TIMEWARPED_TUMOR = card("Timewarped Tumor", on.discarded(_gain_keywords_and_stats(who.SUBJECT)).when(has.MINION))

# End of turn

TIMEWARPED_SENSEI_37_2 = card(
    "BG34_Giant_209", on.turn_end(do.twice(do.cast(_REPAIR_JOB, who.ME.adjacent().where(has.MECH)))), since="37.2"
)
TIMEWARPED_TRAVERSER = card(
    "Timewarped Traverser",
    on.turn_end(do.get(new.any_of(*CHROMADRAKES), num.TWICE, then=do.trigger(who.IT, on.battlecry))),
)

# The Tavern

TIMEWARPED_LUBBER_37_2 = card(
    "BG34_Giant_066", rule.shop_spells(n(0)), rule.spell_attack(n(1)), rule.spell_health(n(2)), since="37.2"
)
