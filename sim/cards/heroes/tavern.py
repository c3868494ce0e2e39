"""Powers that change what the Tavern offers, or take from it."""

from sim.cards.heroes.idioms import (
    CHEAPEN,
    HAND_HAS_ROOM,
    HIGHEST_TAVERN_TIER,
    RESTORE_COST,
    TWICE_PER_TURN,
    each_new_turn,
)
from sim.language import card, do, has, n, new, num, on, rule, who

SAURFANG = card(
    "BG20_HERO_102p",
    rule.aura(n(1), n(1)).when(has.IN_SHOP),
    on.bought(do.improve(1)).when(has.MINION).every(num.printed(0), left=0),
)
SINDRAGOSA = card(
    "TB_BaconShop_HP_014",
    rule.price.to(2).when(has.MINION),
    rule.shop_minions(-1),
    on.turn_end(do.give(who.SHOP, has.FROZEN)),
)

# Refreshes

YSERA = card("TB_BaconShop_HP_062", on.refreshed(do.offer(new.minion(has.DRAGON))))
ENHANCE_O = card("BG24_HERO_204p", on.refreshed(do.repeat(2, do.give_random_keyword(who.SHOP_MINIONS.random()))))

_FREEZE = do.give(who.IT, has.FROZEN)
VARDEN = card(
    "BG22_HERO_004p",
    on.refreshed(
        do.each(
            who.SHOP_MINIONS.highest(num.tier()),
            _FREEZE,
            do.offer(new.exact(who.IT), then=[_FREEZE, do.announce("twice_as_nice", who.OUTER, who.IT)]),
        )
    ),
)
CHROMIE_POWER = card("BG34_HERO_001p", on.use(do.refresh(new.spell())))
TESS = card("TB_BaconShop_HP_077", on.use(do.refresh(new.plain(who.SHOWN.of("last_opponent")))).when(num.TURN > 1))
# The two are swapped in as they are dealt, so that what answers the Refresh sees them.
_A_TIER_HIGHER = new.minion(tier=(num.TIER + 1).at_most(HIGHEST_TAVERN_TIER))
_DEAL_THE_REST = do.let(n(6), 0, do.set_number(6, 0), do.offer(_A_TIER_HIGHER, num.VALUE))
# Her minions are the last in the row. They come with the spell, so that whatever answers the Refresh finds them.
TOKI = card(
    "TB_BaconShop_HP_028",
    on.use(do.set_number(6, 2), do.refresh(), _DEAL_THE_REST),
    rule.shop_minions(-n(6)),
    on.offered(_DEAL_THE_REST).when(has.SPELL & (n(6) > 0)),
)

_SILAS = "TB_BaconShop_HP_101"
_TICKETS_FOR_A_PRIZE = 3
SILAS_PRIZE = card("TB_BaconShop_HP_101t2", on.use(do.discover(new.minion(tier=num.either(n(0) > 0, n(0), num.TIER)))))
_TICKETS = num.number(who.IT, 0)
_COLLECT_TICKET = do.each(
    who.POWERS.where(has.card(_SILAS)),
    do.set_number(0, (_TICKETS + 1) % _TICKETS_FOR_A_PRIZE, who.IT),
    do.when(_TICKETS.equals(0), do.get(SILAS_PRIZE, then=do.set_number(0, num.TIER, who.IT))),
)
_TICKET = on.added_to_hand(_COLLECT_TICKET, do.EXPIRE).when(has.ME).works_in("hand")
SILAS = card(
    _SILAS,
    on.offered(do.when(num.roll(3).equals(1), do.grant(who.SUBJECT, _TICKET, enchantment="TB_BaconShop_HP_101e"))).when(
        has.MINION
    ),
    approximate="the chance that a minion has a Ticket is unpublished; it is 1 in 3 here",
)

# Replacing

GALAKROND = card(
    "TB_BaconShop_HP_011",
    on.use(
        do.discover(
            new.minion(tier=(num.tier(who.TARGET) + 1).at_most(HIGHEST_TAVERN_TIER)),
            do.offer(new.exact(who.IT), replacing=who.TARGET),
            keep=False,
            kind="option",
        ),
        target=who.SHOP_MINIONS,
    ),
)

_ALTERED_TIER = (
    (num.tier() + num.ruled("alteration_tiers")).at_most(HIGHEST_TAVERN_TIER).at_least(num.tier()).at_least(1)
)
MALYGOS = card(
    "TB_BaconShop_HP_052",
    on.use(
        do.when(
            who.TARGET.matches(has.MINION),
            do.transform(who.TARGET, new.minion(tier=_ALTERED_TIER, unlike=who.TARGET)),
            otherwise=do.transform(who.TARGET, new.drawn("spells", tier=_ALTERED_TIER, unlike=who.TARGET)),
        ),
        target=who.FRIENDS.plus(who.SHOP),
    ),
    TWICE_PER_TURN,
)
# Copies change places, since a full board and a full Tavern leave no room for a move.
JANDICE = card(
    "TB_BaconShop_HP_084",
    on.use(
        do.each(
            who.SHOP_MINIONS.random(),
            do.offer(new.exact(who.TARGET), replacing=who.IT),
            do.transform(who.TARGET, new.exact(who.OUTER)),
        ),
        target=who.FRIENDS.where(~has.GOLDEN),
    ).when(who.SHOP_MINIONS.exists()),
)

# Stealing

XYRELLA = card(
    "BG20_HERO_101p",
    on.use(do.move(who.TARGET, "hand", then=do.set_stats(who.IT, 2, 2)), target=who.SHOP_MINIONS).when(HAND_HAS_ROOM),
)
BAZHIAL = card(
    "TB_BaconShop_HP_049", on.use(do.move(who.TARGET, "hand"), do.hurt_hero(2), target=who.SHOP).when(HAND_HAS_ROOM)
)
PYRAMAD = card(
    "TB_BaconShop_HP_040",
    on.use(do.move(who.SHOP_MINIONS.random(), "hand", then=do.multiply(who.IT, 1, 2))).when(
        HAND_HAS_ROOM & who.SHOP_MINIONS.exists()
    ),
)
MAIEV = card(
    "TB_BaconShop_HP_068",
    on.use(do.move(who.TARGET, "hand", then=do.lock(who.IT, 2)), target=who.SHOP).when(HAND_HAS_ROOM),
)
TOGWAGGLE = card("BG23_HERO_305p", on.use(do.move(who.SHOP, "hand"), RESTORE_COST), each_new_turn(CHEAPEN))
