"""Powers that bring cards without a choice."""

from sim.cards.core import BLOOD_GEM, DISCARDABLE, get_triple_reward
from sim.cards.heroes.idioms import (
    CHEAPEN,
    HAND_HAS_ROOM,
    HELD,
    PAIRED,
    RESTORE_COST,
    TWICE_PER_TURN,
    count_down,
    each_new_turn,
)
from sim.counters import Counter
from sim.language import card, do, has, n, new, num, on, who

# Spells

BLACKTHORN = card("BG20_HERO_103p", on.use(do.get(BLOOD_GEM, 2)).when(HAND_HAS_ROOM), TWICE_PER_TURN)
HOLLIDAE = card("BG28_HERO_801p", on.use(do.get(new.spell())).when(HAND_HAS_ROOM))
YOGG_SARON = card("TB_BaconShop_HP_039t", on.turn_start(do.cast(new.spell())).when(num.TURN >= 3))
GUFF = card("BG20_HERO_242p", on.bought(count_down(num.tier(who.SUBJECT), get_triple_reward())))

_LAST_SPELL = num.counter(Counter.LAST_TAVERN_SPELL)
NOBUNDO = card(
    "BG31_HERO_003p",
    on.use(do.get(new.by_dbf(_LAST_SPELL)), RESTORE_COST).when(HAND_HAS_ROOM & (_LAST_SPELL > 0)),
    each_new_turn(CHEAPEN),
)

BANANAS = card("BG_EX1_014t", on.use(do.buff(who.TARGET, 1, 1), target=who.ANY_MINION))
MUKLA = card("TB_BaconShop_HP_038", on.turn_start(do.get(BANANAS, 2), do.as_player("rivals", do.get(BANANAS))))

# Random minions

DRESTAGATH = card(
    "BG36_HERO_000p", on.use(do.discard(who.TARGET), do.get(new.minion(has.ABERRATION)), target=DISCARDABLE)
)
KITHIX = card("BG36_HERO_002p", on.use(do.get_twins(new.minion())).when(HAND_HAS_ROOM))
FLURGL = card("TB_BaconShop_HP_056", on.sold(do.get(new.minion(has.MURLOC))).every(num.printed(0), left=0))
EUDORA = card("TB_BaconShop_HP_074", on.use(count_down(1, do.get(new.minion().golden()))))
PATCHES = card(
    "TB_BaconShop_HP_072",
    on.use(do.get(new.minion(has.PIRATE)), RESTORE_COST).when(HAND_HAS_ROOM),
    on.bought(CHEAPEN).when(has.PIRATE),
)
JAILER = card(
    "TB_BaconShop_HP_702t",
    on.use(do.destroy(who.TARGET), do.get(new.minion(has.UNDEAD)), target=who.FRIENDS.where(has.UNDEAD)).when(
        num.TIER >= 2
    ),
)

# Copies and named minions

VOONE = card("BG26_HERO_104p", on.turn_end(do.get(new.plain(who.HAND.leftmost()))).every(num.printed(0), left=0))
KURTRUS = card(
    "BG20_HERO_280p5",
    on.bought(
        do.hold(new.plain(who.SUBJECT)),
        do.set_number(0, n(0) - 1),
        do.when(n(0) <= 0, do.get(new.plain(HELD.random()))),
    ).when(has.MINION & (n(0) > 0)),
    on.turn_start(do.remove(HELD), do.set_number(0, num.printed(0))),
)

ZEPHRYS = card(
    "TB_BaconShop_HP_102",
    on.use(do.get(new.plain(PAIRED.random())))
    .when(HAND_HAS_ROOM & PAIRED.exists())
    .limit(num.printed(0), "game", left=0),
)

# The countdown is printed as 0, and starts with the first purchase.
DINOTAMER_BRANN = card(
    "TB_BaconShop_HP_048",
    on.bought(
        do.set_number(0, num.either(n(0) > 0, n(0), 4) - 1),
        do.when(n(0) <= 0, do.set_number(6, 1), do.get("BG_LOE_077")),
    ).when(has.MINION & has.BATTLECRY & n(6).equals(0)),
)
