"""The cards that the rules themselves, or cards of several kinds, reach for."""

from sim.cards.offers import dark_gift_choice
from sim.counters import Counter
from sim.language import Effect, card, do, has, n, new, num, on, rule, who
from sim.language.nodes import Number

BLOOD_GEM = card("BG20_GEM", on.use(do.gems(who.TARGET), target=who.ANY_MINION))
COIN_POUCH = card("BG27_Anomaly_574t2", on.use(do.gold(3)))
DARK_GIFT_BUTTON = card("BG36_Button_DarkGift", on.use(dark_gift_choice()))

_REWARD_MINION = new.minion(tier=num.either(n(0) > 0, n(0), (num.TIER + 1).at_most(6)))
TRIPLE_REWARD = card(
    "TB_BaconShop_Triples_01",
    on.use(do.discover(_REWARD_MINION.golden(num.ruled("golden_reward") > 0).otherwise(new.named(COIN_POUCH)))),
)

DEMON_FODDER = card(
    "BG35_150t",
    on.self_offered(
        do.each(
            who.FRIENDS.where(has.DEMON).random(),
            do.offer(new.minion(), replacing=who.ME),
            do.give_stats_of(who.ME, who.IT, num.TWICE),
            do.announce("consumed", who.IT, who.ME),
        )
    ),
)
SPENDS_FODDER = num.setting("turn_start_spends_fodder") >= num.SECOND_VALUE

LOCKBOX = card(
    "BG36_520t",
    on.turn_start(do.set_number(0, n(0) - 1), do.trigger(who.ME, "try_lockbox")).works_in("hand"),
    on.named("try_lockbox", do.remove(who.ME), do.get(new.minion(has.ANY_TYPE).golden())).when(n(0) <= 0),
    traits=has.UNPLAYABLE,
)
DISCARDABLE = who.HAND.where(~has.card(LOCKBOX) | (num.setting("lockbox_can_be_discarded") > 0))

# "The Tavern always has 7 cards": one that is bought, stolen or eaten is replaced at once. Between turns the shop is
# empty, and must stay so for the next turn's Refresh.
FILL_SHOP = do.offer(new.minion(), 7 - num.count(who.SHOP))
SHOP_STAYS_FULL = (
    rule.shop_always_full(),
    on.added_to_hand(FILL_SHOP)
    .also(on.consumed(), on.played(), on.sold(), on.power_used())
    .when(who.SHOP.exists() & ~has.IN_COMBAT),
)


def get_triple_reward() -> Effect:
    """Gets a Triple Reward, or the card whose dbf id a `rule.named("other_reward")` sets."""
    other = num.ruled("other_reward")
    usual = do.get(TRIPLE_REWARD, then=do.set_number(0, (num.TIER + 1).at_most(6), who.IT))
    return do.when(other > 0, do.get(new.by_dbf(other)), otherwise=usual)


def hasten_lockboxes(turns: Number) -> Effect:
    boxes = who.HAND.where(has.card(LOCKBOX))
    return do.each(boxes, do.set_number(0, num.number(who.IT, 0) - turns, who.IT), do.trigger(who.IT, "try_lockbox"))


def get_lockbox(turns_sooner: Number) -> Effect:
    """Gets a Lockbox or, if the player has one already, makes it open that many turns sooner."""
    return do.when(who.HAND.matches(has.card(LOCKBOX)), hasten_lockboxes(turns_sooner), otherwise=do.get(LOCKBOX))


def add_fodder(refreshes: Number, each: Number = 1) -> Effect:
    """Adds a Fodder to each of the next Refreshes. Several such effects overlap, as their texts say."""
    waiting = on.refreshed(do.offer(DEMON_FODDER, n(1)), do.set_number(0, n(0) - 1), do.when(n(0) <= 0, do.EXPIRE))
    return do.lasting(waiting.when(SPENDS_FODDER), numbers=[refreshes, each], enchantment="BG35_150pe")


# The player has one such effect, whose numbers are the total. The rule only marks it.
_WINDS_MARK = rule.named("refresh_buff")(0)
_WINDS = who.EFFECTS.where(has.ability(_WINDS_MARK))


def buff_each_refresh(attack: Number, health: Number) -> Effect:
    """Buffs a random minion in the Tavern after each Refresh this game. This card's bonus is added."""
    each_time = on.refreshed(do.buff(who.SHOP_MINIONS.random(), n(0), n(1)))
    first = do.lasting(each_time, _WINDS_MARK, numbers=(0,) * 6, enchantment="BG34_854pe")
    gains = enumerate((num.EXTRA_ATTACK + attack, num.EXTRA_HEALTH + health))
    grown = (do.set_number(index, num.number(who.IT, index) + gain, _WINDS.leftmost()) for index, gain in gains)
    return do.repeat(1, do.when(~_WINDS.exists(), first), *grown)


def free_refreshes(count: Number) -> Effect:
    return do.count(Counter.FREE_REFRESHES, count)
