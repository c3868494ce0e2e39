"""Minions of the Major Timewarp that act in a fight."""

from sim.cards.core import DISCARDABLE
from sim.cards.deities import YOUR_DEITY
from sim.cards.minions.idioms import improved_buff
from sim.counters import Counter
from sim.language import card, do, golden, has, n, new, num, on, rule, who

_PLANT = "UNG_999t2t1"
_CORRUPTED_COIN = "BG36_303"
_GOLDRINNS_BLESSING = "Goldrinn's Blessing"
_NIGHTMARE = "Timewarped Nightmare"
_REPLICATOR = "Timewarped Replicator"

# Start of Combat

_HARDEN_SHIELD = do.grant(who.IT, rule.shield_hits(n(0)).when(has.ME), on.shield_lost(do.EXPIRE).when(has.ME))
TIMEWARPED_BUBBLEBOT = card(
    "Timewarped Bubblebot",
    on.combat_start(
        do.each(
            who.ME.adjacent(), do.when(has.DIVINE_SHIELD, _HARDEN_SHIELD, otherwise=do.give(who.IT, has.DIVINE_SHIELD))
        )
    ),
)
TIMEWARPED_EYE_OF_GORATH = card(
    "Timewarped Eye of Go'rath", on.combat_start(do.give_stats_of(who.DEITY, who.ME, num.TWICE))
)

# Attacks and Divine Shields

TIMEWARPED_CAGE_GNAWER = card(
    "Timewarped Cage Gnawer", on.attacking(do.twice(do.cast(_GOLDRINNS_BLESSING))).when(has.BEAST & ~has.ME)
)
TIMEWARPED_COLLECTOR_37_2 = card(
    "BG34_Giant_680",
    on.rally(do.give(who.ME, has.DIVINE_SHIELD)).when(who.OTHERS.matches(has.GOLDEN)),
    traits=has.CLEAVE,
    since="37.2",
)
TIMEWARPED_HARDLIGHT = card("Timewarped Hardlight", on.shield_hit(do.buff(who.ME, num.VALUE * num.TWICE, 0)))
TIMEWARPED_MECHEREL = card("Timewarped Mecherel", on.shield_lost(do.give(who.ME, has.DIVINE_SHIELD)).when(~has.ME))

# Deathrattles that summon

TIMEWARPED_AMALGADON = card(
    "Timewarped Amalgadon", on.deathrattle(do.summon_with_stats(_PLANT, n(0), n(1), golden(2, 4)))
)
TIMEWARPED_NIGHTMARE = card(
    _NIGHTMARE,
    on.deathrattle(
        do.grant(
            who.OTHERS.where(has.UNDEAD & ~has.card(_NIGHTMARE)).random(),
            on.deathrattle(do.summon(new.named(_NIGHTMARE).like_me())),
        )
    ),
)
TIMEWARPED_REPLICATOR = card(
    _REPLICATOR,
    on.deathrattle(do.discard(DISCARDABLE.rightmost(n(0))), do.summon(new.named(_REPLICATOR).like_me())).when(
        num.count(DISCARDABLE) >= n(0)
    ),
)

# Deathrattles that give stats

TIMEWARPED_CONVERTER = card("Timewarped Converter", on.deathrattle(improved_buff(YOUR_DEITY, Counter.DISCARDS)))
TIMEWARPED_GOLDRINN_37_2 = card(
    "BG34_Giant_362", on.deathrattle(do.repeat(golden(2, 4), do.cast(_GOLDRINNS_BLESSING))), since="37.2"
)
TIMEWARPED_PHALANX = card(
    "Timewarped Phalanx",
    on.deathrattle(do.buff(who.FRIENDS.one_per_type(), n(0), n(1), "permanent")),
    on.played(do.improve(0, 1)).when(has.MINION & ~has.ANY_TYPE),
)
TIMEWARPED_SERGEANT = card(
    "Timewarped Sergeant",
    on.deathrattle(do.buff(who.OTHERS, 0, n(0))),
    on.stats_gained(do.improve(0)).when(has.ME & (num.VALUE > 0)),
    approximate='the text does not say whether "your Undead have +1 Attack" improves it: here it does not',
)
TIMEWARPED_SPAWN_OF_NZOTH = card(
    "Timewarped Spawn of N'Zoth", on.deathrattle(do.give_stats_of(who.ME, YOUR_DEITY, num.TWICE))
)

# Deathrattles that give cards

TIMEWARPED_MOUNT = card(
    "Timewarped Mount", on.battlecry(do.get("Dragonstorm", num.TWICE)).also(on.deathrattle(), on.rally())
)
TIMEWARPED_SWEET_TOOTH = card(
    "Timewarped Sweet Tooth", on.battlecry(do.get(_CORRUPTED_COIN, num.TWICE)).also(on.deathrattle())
)
TIMEWARPED_THUNDER_KNIGHT = card(
    "Timewarped Thunder Knight", on.battlecry(do.get("Command the Elements", num.TWICE)).also(on.deathrattle())
)

# Other minions' deaths

TIMEWARPED_SABERCAT = card("Timewarped Sabercat", on.died(do.raise_bonus("spell", n(0), 0)).when(has.DEATHRATTLE))
