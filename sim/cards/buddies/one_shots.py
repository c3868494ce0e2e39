"""Buddies that act once, as they are played or sold."""

from sim.cards.heroes.discovery import PRIZE_TIER
from sim.cards.heroes.idioms import SAME_CARD
from sim.cards.heroes.kerrigan import discover_settled_zerg
from sim.cards.quests.arrival_rewards import COIN_POUCH_OF_8, HEFTY_COIN_POUCH
from sim.cards.quests.offers import GOALS_ARE_UNPUBLISHED, discover_quest
from sim.language import card, do, golden, has, n, new, num, on, who

# Changing the Tavern

_HIGHER_TIER = (num.tier() + num.TWICE).at_most(6)
APOSTLE_OF_GALAKROND = card(
    "TB_BaconShop_HERO_02_Buddy",
    on.battlecry(
        do.each(who.SHOP_MINIONS, do.offer(new.minion(tier=_HIGHER_TIER), replacing=who.IT)),
        do.each(who.SHOP.where(has.SPELL), do.offer(new.spell(tier=_HIGHER_TIER), replacing=who.IT)),
    ),
)
SPARKFIN_SOOTHSAYER = card(
    "TB_BaconShop_HERO_55_Buddy",
    on.battlecry(do.transform(who.SHOP_MINIONS, new.minion(has.MURLOC, tier=(num.tier() + golden(0, 1)).at_most(6)))),
)
BABY_KODO = card(
    "BG20_HERO_242_Buddy", on.battlecry(do.refresh(new.several(*(new.minion(tier=tier) for tier in range(1, 7)))))
)
WAXADRED = card("BG23_HERO_305_Buddy", on.battlecry(do.refresh(new.plain(who.SHOWN.highest(num.tier()).of("rivals")))))

# Getting cards

OUTLAND_SUNBEAM = card("BG31_HERO_003_Buddy", on.battlecry(do.twice(do.discover(new.spell(tier=(1, 6), cost=(3, 99))))))
MUCKSLINGER = card("TB_BaconShop_HERO_23_Buddy", on.battlecry(do.get(new.minion(has.BATTLECRY), num.TWICE)))
SUBMERSIBLE_CHEF = card(
    "BG22_HERO_201_Buddy", on.battlecry(*(do.get(new.minion(tier=tier), num.TWICE) for tier in (1, 3, 5)))
)
CLOCKWORK_ASSISTANT = card(
    "TB_BaconShop_HERO_28_Buddy", on.battlecry(do.twice(do.discover(new.minion(tier=(num.TIER + 1).at_most(6)))))
)

# Changing minions

MINI_ZEREK = card(
    "BG31_HERO_005_Buddy", on.battlecry(do.transform(who.ME, new.exact(who.TARGET).like_me()), target=who.SHOP_MINIONS)
)
_NEIGHBORS = who.TARGET.adjacent()
NATHANOS_BLIGHTCALLER = card(
    "BG23_HERO_306_Buddy",
    on.battlecry(
        do.buff(
            _NEIGHBORS,
            num.attack(who.TARGET) * num.TWICE // num.count(_NEIGHBORS),
            num.max_health(who.TARGET) * num.TWICE // num.count(_NEIGHBORS),
        ),
        do.sell(who.TARGET),
        target=who.OTHERS,
    ).when(~has.IN_COMBAT),
)
_PLAIN_DEATHRATTLES = who.FRIENDS.where(has.DEATHRATTLE & ~has.GOLDEN)
BABY_NZOTH = card(
    "TB_BaconShop_HERO_93_Buddy",
    on.battlecry(do.make_golden(who.TARGET), target=_PLAIN_DEATHRATTLES).when(num.TWICE.equals(1)),
    on.battlecry(do.make_golden(_PLAIN_DEATHRATTLES)).when(num.TWICE > 1),
)
_PLAIN_BUDDIES = who.ANOTHER_MINION.where(has.BUDDY & ~has.GOLDEN)
TALENT_SCOUT = card(
    "BG25_HERO_105_Buddy",
    on.battlecry(
        do.make_golden(who.TARGET), do.make_golden(_PLAIN_BUDDIES.random(golden(0, 1))), target=_PLAIN_BUDDIES
    ),
)
PROBIUS = card("BG31_HERO_802_Buddy", on.self_magnetized(do.make_golden(who.TARGET.where(has.MECH))))

# When sold

CRAZY_MONKEY = card(
    "TB_BaconShop_HERO_38_Buddy",
    on.self_sold(do.repeat(n(2), do.buff(who.FRIENDS, 1, 1))),
    on.spell_cast(do.improve(2)).every(num.printed(0), left=0),
    approximate="feeding is taken to give each minion +1/+1 a Banana, with no spell cast",
)
BROKEN_HORN = card("BG31_HERO_811_Buddy", on.self_sold(do.twice(discover_settled_zerg(6, 6))))
SHADY_ARISTOCRAT = card(
    "BG24_HERO_100_Buddy",
    on.self_sold(do.when(num.TWICE > 1, discover_quest(HEFTY_COIN_POUCH), otherwise=discover_quest(COIN_POUCH_OF_8))),
    approximate=GOALS_ARE_UNPUBLISHED,
)
TICKET_COLLECTOR = card(
    "TB_BaconShop_HERO_94_Buddy",
    on.self_sold(do.twice(do.discover(new.drawn("prizes", tier=(PRIZE_TIER + 1).at_most(4))))),
)

_OWNED = who.FRIENDS.plus(who.HAND_MINIONS)
_SINGLES = _OWNED.where(
    ~has.GOLDEN & ~has.card("TB_BaconShop_HERO_91_Buddy") & num.count(_OWNED.where(~has.GOLDEN & SAME_CARD)).equals(1)
)
_DISCOVER_SINGLE = do.discover(new.plain(_SINGLES))
PHYRESZ = card(
    "TB_BaconShop_HERO_91_Buddy",
    # The second Discover waits for the first, whose pick is no longer single.
    on.self_sold(do.discover(new.plain(_SINGLES), do.when(num.TWICE > 1, _DISCOVER_SINGLE))),
)
