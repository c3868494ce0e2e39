"""Darkmoon Prizes. They are no Tavern spells, so they give no extra stats."""

from sim.cards.core import free_refreshes
from sim.cards.spells.buffs import TAVERN_DISH_BANANA
from sim.cards.spells.tavern import DISCOVER_NEW_POWER, OFFERED_POWERS_ARE_UNPUBLISHED
from sim.language import Ability, Effect, card, do, has, n, new, num, on, rule, who


def _on_a_friend(*effects: Effect) -> Ability:
    return on.use(*effects, target=who.FRIENDS)


# Tier 1

GACHA_GIFT_PRIZE = card("BGS_Treasures_004", on.use(do.discover(new.minion(tier=1))))
THE_GOOD_STUFF_PRIZE = card("BGS_Treasures_013", on.use(do.raise_bonus("shop", n(0), n(1))))
BANANA_BUNCH_PRIZE = card("BGS_Treasures_040", on.use(do.get(TAVERN_DISH_BANANA, 2)))
UNFURLED_CODEX_PRIZE = card("BGS_Treasures_100", on.use(do.get(new.spell(cost=(n(0), 99)))))
CRYSTALLIZATION_PRIZE = card("BGS_Treasures_110", on.use(do.raise_bonus("spell", n(0), n(1))))
ROCKING_AND_ROLLING_PRIZE = card(
    "BGS_Treasures_029", on.use(do.lasting(on.turn_start(free_refreshes(1)), enchantment="BGS_Treasures_029e"))
)
NEW_RECRUIT_PRIZE = card(
    "BGS_Treasures_033",
    on.use(
        do.offer(new.minion(), then=do.buff(who.IT, n(0), n(1))),
        do.lasting(
            rule.shop_minions(1),
            on.refreshed(do.buff(who.SHOP_MINIONS.rightmost(), n(0), n(1))),
            enchantment="BGS_Treasures_033e",
        ),
    ),
)

# Tier 2

_NEXT_TIER = (num.tier() + 1).at_most(6)
EVOLVING_TAVERN_PRIZE = card(
    "BGS_Treasures_006",
    on.use(
        do.each(who.SHOP_MINIONS, do.offer(new.minion(tier=_NEXT_TIER), replacing=who.IT)),
        do.each(who.SHOP.where(has.SPELL), do.offer(new.spell(tier=_NEXT_TIER), replacing=who.IT)),
    ),
)
GRUUL_RULES_PRIZE = card(
    "BGS_Treasures_009", _on_a_friend(do.grant(who.TARGET, on.turn_end(do.buff(who.ME, n(0), n(1)))))
)
TIME_THIEF_PRIZE = card("BGS_Treasures_010", on.use(do.discover(new.plain(who.SHOWN.of("last_opponent")))))
ON_THE_HOUSE_PRIZE = card("BGS_Treasures_012", on.use(do.discover(new.minion(tier=num.TIER))))
MAGEROYAL_BLOSSOM_PRIZE = card("BGS_Treasures_101", on.use(do.discover(new.spell(tier=num.TIER))))
THE_UNLIMITED_COIN_PRIZE = card(
    "BGS_Treasures_014",
    on.use(
        do.gold(1), do.lasting(on.turn_end(do.get("BGS_Treasures_014"), do.EXPIRE), enchantment="BGS_Treasures_014e")
    ),
)
RAT_IN_A_CAGE_PRIZE = card(
    "BGS_Treasures_018", on.use(do.buff(who.TARGET, 2, 0), do.multiply(who.TARGET, 2, 1), target=who.ANY_MINION)
)
THE_BOUNCER_PRIZE = card(
    "BGS_Treasures_026", _on_a_friend(do.give(who.TARGET, has.TAUNT), do.multiply(who.TARGET, 1, 2))
)
BIG_BRANN_PLAY_PRIZE = card(
    "BGS_Treasures_030",
    on.use(do.lasting(rule.battlecry_repeats(1), lasts="until_next_turn", enchantment="BGS_Treasures_030e")),
)

# Tier 3

TRAINING_SESSION_PRIZE = card(
    "BGS_Treasures_011", on.use(DISCOVER_NEW_POWER), approximate=OFFERED_POWERS_ARE_UNPUBLISHED
)
BUY_THE_HOLY_LIGHT_PRIZE = card(
    "BGS_Treasures_015", _on_a_friend(do.buff(who.TARGET, n(0), 0), do.give(who.TARGET, has.DIVINE_SHIELD))
)
BANANAS_PRIZE = card("BGS_Treasures_019", on.use(do.get(TAVERN_DISH_BANANA, num.HAND_SPACE)))
TOP_SHELF_PRIZE = card("BGS_Treasures_020", on.use(do.discover(new.minion(tier=(num.TIER + 1).at_most(7)))))
REPEAT_CUSTOMER_PRIZE = card(
    "BGS_Treasures_034",
    on.use(do.move(who.TARGET, "hand"), do.buff(who.TARGET, n(0), n(1)), target=who.FRIENDS.where(~has.GOLDEN)),
)
ALL_THAT_GLITTERS_PRIZE = card(
    "BGS_Treasures_037", on.use(do.make_golden(who.SHOP_MINIONS.where(~has.GOLDEN).random()))
)
MINDFLAYER_GOGGLES_PRIZE = card("BGS_Treasures_039", on.use(do.move(who.SHOP, "hand"), do.refresh()))
RESERVE_PRICES_PRIZE = card(
    "BGS_Treasures_104",
    on.use(
        do.lasting(rule.price(-n(0)).when(has.TAVERN_SPELL), lasts="until_next_turn", enchantment="BGS_Treasures_104pe")
    ),
)

# Tier 4

RAISE_THE_STAKES_PRIZE = card(
    "BGS_Treasures_016", _on_a_friend(do.make_golden(who.TARGET), do.move(who.TARGET, "hand"))
)
FRIENDS_AND_FAMILY_DISCOUNT_PRIZE = card(
    "BGS_Treasures_022", on.use(do.lasting(rule.price.to(2).when(has.MINION), enchantment="BGS_Treasures_022pe"))
)
OPEN_BAR_PRIZE = card(
    "BGS_Treasures_023",
    on.use(free_refreshes(n(0)), do.lasting(on.turn_start(free_refreshes(n(0))), enchantment="BGS_Treasures_023pe")),
)
FRESH_TAB_PRIZE = card("BGS_Treasures_025", on.use(do.gold(n(0))))
GIVE_A_DOG_A_BONE_PRIZE = card(
    "BGS_Treasures_028",
    _on_a_friend(do.give(who.TARGET, has.DIVINE_SHIELD.plus(has.WINDFURY)), do.buff(who.TARGET, n(0), n(1))),
)
BIG_WINNER_PRIZE = card(
    "BGS_Treasures_032", on.use(*(do.discover(new.drawn("prizes", tier=tier)) for tier in (1, 2, 3)))
)
GORGEOUS_GOBLET_PRIZE = card("BGS_Treasures_106", on.use(do.get(new.spell(), num.HAND_SPACE)))
