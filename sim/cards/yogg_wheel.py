"""The Wheel of Yogg-Saron. Its outcomes are the texts of TB_BaconShop_HERO_35_Buddy_t2 to t8."""

from sim.language import Effect, do, has, n, new, num, on, who
from sim.language.nodes import Number

_PYROBUFF = 10
_MOST_PYROBUFFS = 60
_STOPPED = 6

_HAND_OF_FATE = do.get(new.drawn("prizes"), 2)
_CURSE_OF_FLESH = do.each(
    who.FRIENDS.random(), do.each(who.FRIENDS.but(who.OUTER).random(), do.give_stats_of(who.IT, who.OUTER))
)
_DEVOURING_HUNGER = (do.each(who.SHOP_MINIONS, do.consume(who.FRIENDS.random(), who.OUTER)), do.refresh())
_MYSTERYBOX = do.make_golden(who.SHOP_MINIONS.where(~has.GOLDEN).random())
_MINDFLAYER_GOGGLES = do.repeat(4, do.cast(new.spell()))

# The hero and the bartender are as likely to be hit as any one minion.
_ONE_PYROBUFF = do.when(
    num.roll(num.count(who.ANY_MINION) + 2) <= 2,
    do.set_number(_STOPPED, 1),
    otherwise=do.buff(who.ANY_MINION.random(), _PYROBUFF, _PYROBUFF),
)
# A passing effect of its own, so that the card that spins lends it no number.
_ROD_OF_ROASTING = do.lasting(
    on.gained(do.repeat(_MOST_PYROBUFFS, do.when(n(_STOPPED).equals(0), _ONE_PYROBUFF)), do.EXPIRE)
)


def spin_the_wheel(times: Number = 1) -> Effect:
    """Spins the wheel once, and repeats the outcome `times` over.

    The odds are those of the Constructed card: 5% for the Rod.
    """
    usual = do.one_of(
        do.repeat(times, _HAND_OF_FATE),
        do.repeat(times, _CURSE_OF_FLESH),
        do.repeat(times, *_DEVOURING_HUNGER),
        do.repeat(times, _MYSTERYBOX),
        do.repeat(times, _MINDFLAYER_GOGGLES),
    )
    return do.when(num.roll(20).equals(1), do.repeat(times, _ROD_OF_ROASTING), otherwise=usual)
