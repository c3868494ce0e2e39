"""What the game calls "helpful". No text defines it, so these follow what players have seen it do."""

from sim.cards.heroes.idioms import PAIRED
from sim.cards.trinkets.patterns import PRESSED_REFRESH
from sim.language import Cards, Effect, do, has, new, num, on, who

HELPFUL_IS_UNPUBLISHED = "what counts as helpful, and the odds of each kind of help, are unpublished"

_SHOP_SLOTS = 7
_OF_COMMON_TYPE = new.minion(types=num.COMMON_TYPE).otherwise(new.minion())
_A_TIER_HIGHER = new.minion(tier=(num.TIER + 1).at_most(6)).otherwise(new.minion())


def _restock(cards: Cards) -> Effect:
    return do.repeat(1, do.remove(who.SHOP_MINIONS), do.offer(cards, _SHOP_SLOTS - num.count(who.SHOP)))


def helpful_refresh() -> Effect:
    """Makes the shop that has just been dealt a helpful one. It is no second Refresh: run it in `on.refreshed`."""
    return do.one_of(
        _restock(_A_TIER_HIGHER),
        do.let(num.COMMON_TYPE, 0, _restock(new.minion(types=num.VALUE).otherwise(new.minion()))),
        do.let(num.dbf(who.SHOP_MINIONS.highest(num.tier())), 0, _restock(new.by_dbf(num.VALUE))),
        do.when(
            who.FRIENDS.exists(),
            do.remove(who.SHOP_MINIONS),
            do.offer(new.plain(who.FRIENDS)),
            otherwise=_restock(_A_TIER_HIGHER),
        ),
        do.make_golden(who.SHOP_MINIONS.where(~has.GOLDEN).random()),
        (do.buff(who.SHOP_MINIONS, num.TIER, num.TIER, extra=False), do.give(who.SHOP_MINIONS, has.DIVINE_SHIELD)),
        _restock(new.spell()),
    )


# "Your Refreshes will occasionally be helpful."
OCCASIONAL_HELP = on.refreshed(do.when(num.roll(4).equals(1), helpful_refresh())).when(PRESSED_REFRESH)
OCCASIONAL_HELP_IS_UNPUBLISHED = f"{HELPFUL_IS_UNPUBLISHED}; one Refresh in four is helpful"


def get_helpful_card() -> Effect:
    """Gets the third copy of a pair, a minion of the most common type, or a Tavern spell."""
    return do.one_of(
        do.get(new.plain(PAIRED.random()).otherwise(_OF_COMMON_TYPE)), do.get(_OF_COMMON_TYPE), do.get(new.spell())
    )
