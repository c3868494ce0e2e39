"""Rules that every player is under, written in the card language."""

from sim.cards.core import DEMON_FODDER, SPENDS_FODDER, get_triple_reward
from sim.cards.families import AUTOMATON, BEETLE, VOLUMIZERS
from sim.cards.offers import timewarp_visit, trinket_choice
from sim.counters import Counter
from sim.language import Test, do, has, num, on, who

GREATER_TRINKET_TURN = num.setting("greater_trinket_turn")
_BARRAGE = (num.counter(Counter.BARRAGE_ATTACK), num.counter(Counter.BARRAGE_HEALTH))

# No earlier card reads these, and earlier releases refuse a View with a counter that they do not know.
_SEASON_15_TALLIES = (
    on.bought(do.count(Counter.MINIONS_BOUGHT_THIS_TURN)).when(has.MINION),
    # Giving a minion a type, even its own, brings its auras up to date at once.
    on.summoned(do.count(Counter.AUTOMATONS), do.give(who.FRIENDS.where(has.card(AUTOMATON)), has.MECH)).when(
        has.card(AUTOMATON)
    ),
    on.hero_damaged(do.count(Counter.HERO_DAMAGE, num.VALUE)),
    on.combat_end(do.count(Counter.HERO_DAMAGE, num.SECOND_VALUE)).when(num.setting("combat_damage_is_counted") > 0),
)

HOUSE_RULES = (
    on.played(do.count(Counter.ELEMENTALS_THIS_TURN), do.count(Counter.ELEMENTALS_PLAYED)).when(has.ELEMENTAL),
    on.sold(do.raise_bonus("sold_this_turn", num.attack(who.SUBJECT), num.max_health(who.SUBJECT))),
    on.played(get_triple_reward()).when(has.GOLDEN & has.MINION & ~has.NO_REWARD),
    on.turn_start(trinket_choice("lesser")).when(num.TURN.equals(num.setting("lesser_trinket_turn"))),
    on.turn_start(
        do.when(num.ruled("next_trinket_lesser") > 0, trinket_choice("lesser"), otherwise=trinket_choice("greater"))
    ).when(num.TURN.equals(GREATER_TRINKET_TURN) & num.ruled("greater_trinket_taken").equals(0)),
    on.turn_start(timewarp_visit("minor_timewarp")).when(num.TURN.equals(num.setting("minor_timewarp_turn"))),
    on.turn_start(timewarp_visit("major_timewarp")).when(num.TURN.equals(num.setting("major_timewarp_turn"))),
    *(tally.when(num.SEASON >= 15) for tally in _SEASON_15_TALLIES),
    on.refreshed(do.gem_stats(who.SHOP_MINIONS, *_BARRAGE)).when(_BARRAGE[0] + _BARRAGE[1] > 0),
    # A log gives the Fodder that waits as one number.
    on.refreshed(do.count(Counter.FODDER, -1), do.offer(DEMON_FODDER)).when(
        SPENDS_FODDER & (num.counter(Counter.FODDER) > 0)
    ),
    # A Fodder that found no Demon feeds the first to arrive.
    on.played(do.trigger(who.SHOP.where(has.card(DEMON_FODDER)), on.self_offered)).when(has.DEMON),
)

# Who has the stats of each pair of counters, such as "undead_attack" and "undead_health".
BONUSES: dict[str, Test] = {
    "undead": has.UNDEAD,
    "beetle": has.card(BEETLE),
    "volumizer": has.card(*VOLUMIZERS),
    "beast": has.BEAST & has.ON_BOARD,
    "beast_game": has.BEAST,
    "shop": has.IN_SHOP,
    "shop_low_tier": has.IN_SHOP & (num.tier() <= 3),
    "shop_this_turn": has.IN_SHOP,
    **{f"shop_{name}": has.IN_SHOP & tribe for name, tribe in has.TYPES.items()},
}
