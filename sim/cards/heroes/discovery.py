"""Powers that offer a choice of cards."""

from sim.cards.deities import ANY_DEITY
from sim.cards.heroes.idioms import HAND_HAS_ROOM, HELD, count_down, when_due
from sim.cards.offers import dark_gift_choice, trinket_choice
from sim.language import Cards, Who, card, do, has, new, num, on, who

MILLIFICENT = card(
    "TB_BaconShop_HP_015",
    on.use(do.discover(new.minion(has.MAGNETIC & has.MECH))).when(HAND_HAS_ROOM & (num.TIER >= 4)),
)
ALEXSTRASZA = card(
    "TB_BaconShop_HP_064", on.use(do.discover(new.minion(has.DRAGON))).when(HAND_HAS_ROOM & (num.TIER >= 4))
)
ELISE = card(
    "TB_BaconShop_HP_047",
    on.use(do.discover(new.minion(tier=num.TIER))).when(HAND_HAS_ROOM),
    on.power_used(do.set_cost(who.ME, num.cost(who.ME) + 1)).when(has.ME),
)
HOOKTUSK = card(
    "TB_BaconShop_HP_075",
    on.use(
        do.remove(who.TARGET), do.discover(new.minion(tier=(num.tier(who.TARGET) - 1).at_least(1))), target=who.FRIENDS
    ),
)


def _of_its_type(ingredient: Who) -> Cards:
    return new.minion(types=num.types(ingredient)).otherwise(new.minion(~has.ANY_TYPE))


_STEW = new.several(*(_of_its_type(HELD.leftmost(place).rightmost()) for place in (1, 2, 3)))
COOKIE = card(
    "BG21_HERO_020p",
    on.use(
        do.hold(new.exact(who.TARGET)),
        do.remove(who.TARGET),
        count_down(1, do.discover(_STEW), do.remove(HELD)),
        target=who.ANY_MINION,
    ),
)

# From warbands

SCABBS = card(
    "BG21_HERO_010p", on.use(do.discover(new.plain(who.SHOWN.of("opponent")))).when(HAND_HAS_ROOM & (num.TURN > 1))
)

_FALLEN = who.DEAD.plus(who.DEAD.of("last_opponent")).where(~ANY_DEITY)
SYLVANAS = card("BG23_HERO_306p", on.use(do.discover(new.plain(_FALLEN))).when(HAND_HAS_ROOM & (num.TURN >= 3)))

BIGGLESWORTH_COIN = card("TB_BaconShop_HP_080t", on.use(do.gold(1)))
_ESTATE = who.SHOWN.of("named")
BIGGLESWORTH = card(
    "TB_BaconShop_HP_080",
    on.rival_died(do.when(_ESTATE.exists(), do.discover(new.exact(_ESTATE)), otherwise=do.get(BIGGLESWORTH_COIN))),
)

# On certain turns


MARIN = card("BG30_HERO_304p", when_due(trinket_choice("lesser")))
BUTTONS = card("BG32_HERO_002p", when_due(trinket_choice("greater")))
XAVIUS = card("BG36_HERO_105p", on.turn_start(dark_gift_choice()).every(num.printed(0), left=0))

PRIZE_TIER = (num.TURN // 4).at_least(1).at_most(4)
TICKATUS = card(
    "TB_BaconShop_HP_106",
    on.turn_start(do.discover(new.drawn("prizes", tier=PRIZE_TIER))).every(num.printed(0), left=0),
)
