"""How trinkets, Dark Gifts and the Timewarp are offered."""

from functools import reduce
from typing import Literal

from sim.counters import Counter
from sim.language import Amount, Cards, Effect, Test, do, has, new, num, on, rule, who

_OWNED = who.FRIENDS.plus(who.HAND_MINIONS)
_OFF_TYPE_DISCOUNT = 2


def _types_owned(at_least: int) -> Amount:
    """Returns the types of which the player has that many minions, on the board and in hand."""
    each = (num.either(num.count(_OWNED.where(tribe)) >= at_least, tribe.mask) for tribe in has.TYPES.values())
    return reduce(Amount.plus_flags, each)


def trinket_choice(size: Literal["lesser", "greater"], *then: Effect) -> Effect:
    """Offers four trinkets: a cheap neutral one, one of the most common type, one of any type owned, and a stray.

    The stray is neutral or tagged as discountable, and costs less if the player has not built its type. The true
    weights are unpublished.
    """
    group: new.Group = "lesser_trinkets" if size == "lesser" else "greater_trinkets"
    neutral = new.drawn(group, ~has.ANY_TYPE, unlike=who.TRINKETS)
    owned = num.VALUE
    options = new.several(
        new.drawn(group, ~has.ANY_TYPE, cost=(0, 2), unlike=who.TRINKETS).otherwise(neutral),
        new.drawn(
            group, types=num.COMMON_TYPE.without_flags(num.LOBBY_TYPES.without_flags(owned)), unlike=who.TRINKETS
        ).otherwise(neutral),
        new.drawn(group, types=owned, unlike=who.TRINKETS).otherwise(neutral),
        new.drawn(group, ~has.ANY_TYPE | has.DISCOUNTABLE, unlike=who.TRINKETS),
    )
    discount = do.when(has.ANY_TYPE & ~has.any_of(owned), do.set_cost(who.IT, num.cost() - _OFF_TYPE_DISCOUNT))
    choice = do.discover(options, *then, size=4, kind="trinket", prepare=discount)
    return do.let(_types_owned(2 if size == "lesser" else 3), 0, choice)


def timewarp_visit(group: Literal["minor_timewarp", "major_timewarp"], *then: Effect) -> Effect:
    """Offers minions and spells to buy with Chronum. As with trinkets, at most one is of a type not built.

    `then` runs on each card that is bought and kept.
    """
    anyone = new.drawn(group, has.MINION)
    built = _types_owned(2 if group == "minor_timewarp" else 3)
    suited = new.drawn(group, has.MINION, types=built).otherwise(new.drawn(group, has.MINION & ~has.ANY_TYPE))
    minions, spells = num.setting("timewarp_minions"), num.setting("timewarp_spells")
    cards = new.several(
        suited.times(minions - 1), anyone.times(minions.at_most(1)), new.drawn(group, has.SPELL).times(spells)
    )
    shop = do.discover(cards, *then, size=minions + spells, kind="timewarp")
    return do.repeat(1, do.count(Counter.CHRONUM, num.setting("timewarp_chronum")), shop)


# A Dark Gift is never offered on a minion that is meant to be merged, sold, kept in hand or traded for a kill.
_MEANT_FOR_SALE = has.ability(on.self_sold()) | has.ability(rule.sell_value())
_NEVER_GIFTED = has.card(
    "BG32_330",  # Flighty Scout
    "BG26_137",  # Bream Counter
    "BG23_318",  # Leeroy the Reckless
    "BGS_131",  # Deadly Spore
)
GIFTABLE: Test = ~(has.MAGNETIC | _MEANT_FOR_SALE | _NEVER_GIFTED)


def _gift_minion(types: Amount | None = None) -> Cards:
    # Turn 3: tier 2; 4: 2-3; 5: 3; 6: 3-4; 7: 4; 8: 4-5; 9: 4-6; then 5-6.
    lowest = num.either(num.TURN >= 10, 5, ((num.TURN + 1) // 2).at_most(4).at_least(2))
    highest = num.either(num.TURN >= 9, 6, (num.TURN // 2 + 1).at_least(2))
    early = num.either(num.TURN < 5, highest)
    late = num.either(num.TURN >= 5, highest)
    quiet = new.minion(GIFTABLE & ~has.BATTLECRY & ~has.CHOOSE_ONE, tier=(lowest, early), types=types)
    return quiet.otherwise(new.minion(GIFTABLE, tier=(lowest, late), types=types))


def dark_gift_choice(*then: Effect) -> Effect:
    """Offers three minions of this turn's tiers, each with a gift. From turn 6 one is of the most common type."""
    anyone = _gift_minion()
    suited = new.several(_gift_minion(num.COMMON_TYPE).otherwise(anyone), anyone, anyone)
    return do.when(
        num.TURN >= 6,
        do.discover(suited, *then, kind="dark_gift"),
        otherwise=do.discover(anyone, *then, kind="dark_gift"),
    )
