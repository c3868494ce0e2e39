"""Hero powers."""

from dataclasses import replace

from sim.cards.heroes.combat import TAVISH, TERON
from sim.cards.heroes.idioms import HAND_HAS_ROOM, HELD, HIGHEST_TAVERN_TIER, WITHHOLD
from sim.cards.offers import timewarp_visit
from sim.cards.spells.buffs import TAVERN_DISH_BANANA
from sim.counters import Counter
from sim.language import Ability, Amount, Effect, Who, card, do, has, n, new, num, on, rule, who

_TENTACLE = "BG23_HERO_201pt"

_LOCKED = who.HAND.where(has.UNPLAYABLE & has.TIMEWARPED)
ETERNUS = card(
    "Dawn of the Infinite",
    rule.skip_turn().when(num.TURN.equals(1)),
    on.gained(timewarp_visit("major_timewarp", WITHHOLD)).when(num.TURN.equals(1)),
    on.gold_spent(do.strip(_LOCKED, has.UNPLAYABLE.plus(has.NO_TRIPLE))).mission(n(0), left=1, by_value=True),
    approximate="A spell that is cast when bought is not locked.",
)
_EDGE_TIER = (num.printed(0) + num.counter(Counter.MINIONS_BOUGHT_THIS_TURN)).at_most(HIGHEST_TAVERN_TIER)
VANESSA = card(
    "Strategic Edge",
    on.use(do.discover(new.minion(tier=_EDGE_TIER))).when(HAND_HAS_ROOM),
    approximate="The text gives no step and no limit: each minion adds one tier, up to Tier 6.",
)
MUKLA_37_2 = card(
    "TB_BaconShop_HP_038",
    on.turn_start(do.get(TAVERN_DISH_BANANA, n(0)), do.as_player("rivals", do.get(TAVERN_DISH_BANANA))),
    since="37.2",
)

# "Once you have space"


def _copy_highest(stat: Amount) -> Ability:
    copy = do.each(who.FRIENDS.highest(stat), do.summon(new.exact(who.IT), beside=who.IT))
    return on.space(copy).when((num.printed(0) <= num.TURN) & who.FRIENDS.exists()).limit(1, "combat")


DREKTHAR_37_2 = card("BG22_HERO_002p", _copy_highest(num.attack()), since="37.2")
VANNDAR_37_2 = card("BG22_HERO_003p", _copy_highest(num.health()), since="37.2")
TAVISH_37_2 = replace(TAVISH, since="37.2")
OZUMAT_37_2 = card(
    "BG23_HERO_201p",
    on.space(do.summon_with_stats(_TENTACLE, n(0), n(1))).limit(1, "combat"),
    on.sold(do.let(n(0) + n(2), n(1) + n(3), do.set_number(0, num.VALUE), do.set_number(1, num.SECOND_VALUE))),
    since="37.2",
)


def _resummon(room: Amount, place: Who) -> Effect:
    return do.each(HELD.leftmost(room), do.summon(new.exact(who.IT), beside=place), do.remove(who.IT))


# While the copy waits, a mark on the dead minion's left neighbour keeps its place.
_UNMARK = do.strip(who.FRIENDS, has.MARKED)
_KEEP_PLACE = do.when(
    who.SUBJECT.left().exists(),
    do.give(who.SUBJECT.left(), has.MARKED),
    otherwise=_resummon(num.BOARD_SPACE - num.either(has.REBORN, 1), who.SUBJECT),
)
TERON_37_2 = card(
    TERON.id,
    *(ability for ability in TERON.abilities if ability.hooks[0] not in (on.avenged.hook, on.space.hook)),
    on.avenged(_UNMARK, _KEEP_PLACE).when(HELD.exists()),
    on.space(_resummon(num.BOARD_SPACE, who.FRIENDS.where(has.MARKED)), _UNMARK).when(HELD.exists()),
    approximate="The copy of a left-most minion does not wait for the other Start of Combat effects.",
    since="37.2",
)
