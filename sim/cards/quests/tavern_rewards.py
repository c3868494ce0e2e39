"""Rewards that change how the Tavern works, or answer the player's moves."""

from sim.cards.helpful import OCCASIONAL_HELP, OCCASIONAL_HELP_IS_UNPUBLISHED
from sim.cards.quests.turn_rewards import DRAWN_LATE, GILD_THE_BEST_IN_SHOP, OF_THE_TYPE, PICKS_A_TYPE
from sim.cards.trinkets.patterns import PRESSED_REFRESH
from sim.language import Definition, card, do, has, n, new, num, on, rule, who

_EXTRA_COPY = do.get(new.exact(who.SUBJECT))
_OTHERS = who.FRIENDS.but(who.SUBJECT)

EXQUISITE_CONCH = card("BG24_Reward_123", rule.battlecry_repeats(2).limit(1, "turn"))
MIRROR_SHIELD = card(
    "BG24_Reward_128",
    on.refreshed(do.each(who.SHOP_MINIONS.random(), do.buff(who.IT, 6, 6), do.give(who.IT, has.DIVINE_SHIELD))),
)
SECRET_SINSTONE = card("BG24_Reward_129", on.discovered(_EXTRA_COPY))
ANIMA_BRIBE = card("BG24_Reward_305", on.sold(do.give_stats_of(who.SUBJECT, who.SHOP_MINIONS.random())))
COOKED_BOOK = card("BG24_Reward_306", on.bought(do.buff(who.SUBJECT, n(0), n(1)), do.improve(0, 1)).when(has.MINION))
# A turn starts after its first shop is dealt, so that one does not count.
TEAL_TIGER_SAPPHIRE = card(
    "BG24_Reward_308",
    rule.aura(n(0), n(0)).when(has.IN_SHOP),
    on.refreshed(do.set_number(0, n(0) + 1)),
    on.turn_start(do.set_number(0, 0)),
)
WONDROUS_WISDOMBALL = card("BG24_Reward_313", OCCASIONAL_HELP, approximate=OCCASIONAL_HELP_IS_UNPUBLISHED)


def _alter_ego(card_id: str, remainder: int, other: str) -> Definition:
    favoured = has.IN_SHOP & (num.tier() % 2).equals(remainder)
    return card(card_id, rule.aura(7, 7).when(favoured), on.turn_start(do.transform(who.ME, other)))


ALTER_EGO_EVEN = _alter_ego("BG24_Reward_321", 0, "BG24_Reward_321t")
ALTER_EGO_ODD = _alter_ego("BG24_Reward_321t", 1, "BG24_Reward_321")
PILFERED_LAMPS = card("BG24_Reward_350", rule.triple_copies.to(2))
SINFALL_MEDALLION = card(
    "BG24_Reward_712",
    on.played(do.buff(_OTHERS.where(num.tier().equals(num.tier(who.SUBJECT))).random(2), 4, 4)).when(has.MINION),
)
INVIGORATING_CONCH = card(
    "BG27_Reward_503", on.bought(do.give_stats_of(who.SUBJECT, who.FRIENDS.random())).when(has.MINION)
)
MAP_OF_THE_UNKNOWN = card(
    "BG27_Reward_810",
    on.played(do.buff(who.FRIENDS.one_per_type(), 2, 2)).when(num.types().without_flags(num.types(_OTHERS)) > 0),
)
BLOODSOAKED_TOME = card("BG27_Reward_811", rule.price.to(2).when(has.MINION))
SCEPTER_OF_GUIDANCE = card(
    "BG27_Reward_812", PICKS_A_TYPE, on.refreshed(do.offer(OF_THE_TYPE, 2)), approximate=DRAWN_LATE
)
BEYOND_THE_MIRAGE = card("BG28_Reward_500", rule.price(-1).when(has.TAVERN_SPELL))
TEMPORAL_TAMPERING = card(
    "BG28_Reward_501", rule.spell_repeats().also(rule.unaided_spell_repeats()).when(has.TAVERN_SPELL)
)
SPLITTING_SCROLL = card("BG28_Reward_502", on.bought(_EXTRA_COPY).when(has.TAVERN_SPELL & (num.cost() >= 3)))
DOUBLE_HEADED_REWARD = card("BG28_Reward_506", on.bought(_EXTRA_COPY).limit(1, "turn"))
GIFT_OF_THE_GOLDEN_KOBOLD = card(
    "BG28_Reward_508", on.refreshed(GILD_THE_BEST_IN_SHOP).when(PRESSED_REFRESH).every(num.printed(0), left=0)
)
