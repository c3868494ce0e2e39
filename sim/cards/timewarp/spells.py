"""The Timewarp's spells. The data tags none as `has.GIVES_STATS`, so they give no extra stats."""

from sim.cards.core import FILL_SHOP, SHOP_STAYS_FULL
from sim.cards.spells.buffs import SHINY_RING, TAVERN_DISH_BANANA
from sim.cards.spells.prizes import EVOLVING_TAVERN_PRIZE
from sim.cards.spells.recruits import ENCHANTED_LASSO
from sim.cards.spells.tavern import THEM_APPLES
from sim.counters import Counter
from sim.language import Definition, Effect, card, do, has, n, new, num, on, who


def second_power(spell: str, power: str) -> Definition:
    """Defines a spell that is cast when bought, and gives a second hero power."""
    return card(spell, on.use(do.gain(power)), traits=has.CASTS_WHEN_BOUGHT)


def _get_each_turn(spell: Definition, enchantment: str) -> Effect:
    return do.repeat(1, do.get(spell), do.lasting(on.turn_start(do.get(spell)), enchantment=enchantment))


# The Minor Timewarp

POWER_OF_ALAKIR = second_power("BG34_HeroPowerSpell_003", "TB_BaconShop_HP_086")
POWER_OF_ELISE = second_power("BG34_HeroPowerSpell_005", "TB_BaconShop_HP_047")
POWER_OF_GEORGE = second_power("BG34_HeroPowerSpell_006", "TB_BaconShop_HP_010")
POWER_OF_SHUDDERWOCK = second_power("BG34_HeroPowerSpell_008", "TB_BaconShop_HP_022")
POWER_OF_TERON = second_power("BG34_HeroPowerSpell_009", "BG25_HERO_103p")
POWER_OF_THE_LICH_KING = second_power("BG34_HeroPowerSpell_010", "TB_BaconShop_HP_024")
POWER_OF_ZEPHRYS = second_power("BG34_HeroPowerSpell_012", "TB_BaconShop_HP_102")
POWER_OF_GUFF = second_power("BG34_HeroPowerSpell_015", "BG20_HERO_242p")
POWER_OF_FLURGL = second_power("BG34_HeroPowerSpell_016", "TB_BaconShop_HP_056")
POWER_OF_SYLVANAS = second_power("BG34_HeroPowerSpell_017", "BG23_HERO_306p")

# The Chronum waits a turn, so that it cannot be spent on this visit.
TIMEWARPED_INVESTMENT = card(
    "BG34_Treasure_300", on.use(do.next_turn(do.count(Counter.CHRONUM))), traits=has.CASTS_WHEN_BOUGHT
)
TIMEWARPED_BEANSTALK = card(
    "BG34_Treasure_301",
    on.use(do.discover(new.drawn("major_timewarp", ~has.CASTS_WHEN_BOUGHT, cost=1), do.lock(who.IT, n(0)))),
)
_PRIZE = do.discover(new.drawn("prizes", tier=3))
TIMEWARPED_BIG_WINNER = card(
    "BG34_Treasure_606",
    on.use(_PRIZE, do.lasting(on.turn_start(_PRIZE).every(3, left=0), numbers=[3], enchantment="BG34_Treasure_606pe")),
)
TIMEWARPED_TRAINEE = card("BG34_Treasure_607", on.use(*(do.get(new.minion(tier=tier)) for tier in (1, 2, 3))))
TIMEWARPED_RING = card("BG34_Treasure_608", on.use(_get_each_turn(SHINY_RING, "BG34_Treasure_608pe")))
TIMEWARPED_LASSO = card("BG34_Treasure_609", on.use(_get_each_turn(ENCHANTED_LASSO, "BG34_Treasure_609pe")))
TIMEWARPED_EVOLVING_TAVERN = card(
    "BG34_Treasure_900", on.use(_get_each_turn(EVOLVING_TAVERN_PRIZE, "BG34_Treasure_900e"))
)
TIMEWARPED_APPLES = card(
    "BG34_Treasure_620", on.use(do.lasting(on.refreshed(do.cast(THEM_APPLES)), enchantment="BG34_Treasure_620e"))
)
TIMEWARPED_NEW_RECRUIT = card(
    "BG34_Treasure_917",
    on.use(
        do.raise_bonus("shop", n(0), n(1)),
        do.lasting(SHOP_STAYS_FULL, enchantment="BG34_Treasure_917e"),
        FILL_SHOP,
    ),
)

# The Major Timewarp

_CLONE = do.summon(new.exact(who.TARGET), beside=who.TARGET)
TIMEWARPED_CLONING_DEVICE = card("BG34_Treasure_302", on.use(_CLONE, target=who.FRIENDS).when(num.BOARD_SPACE > 0))
TIMEWARPED_CONCH = card(
    "BG34_Treasure_951", on.use(_CLONE, target=who.FRIENDS.where(has.MURLOC)).when(num.BOARD_SPACE > 0)
)
TIMEWARPED_SECRECY = card("BG34_Treasure_625", on.use(do.discover(new.minion(tier=7).golden())))
TIMEWARPED_RITUAL = card("BG34_Treasure_919", on.use(do.repeat(2, do.discover(new.minion(tier=7)))))
TIMEWARPED_ON_THE_HOUSE = card("BG34_Treasure_903", on.use(do.repeat(n(0), do.discover(new.minion(tier=num.TIER)))))
TIMEWARPED_RAT_IN_A_CAGE = card(
    "BG34_Treasure_905",
    on.use(do.buff(who.TARGET, n(0), n(1), extra=False), do.multiply(who.TARGET, 2, 2), target=who.ANY_MINION),
)
TIMEWARPED_BANANAS = card(
    "BG34_Treasure_912", on.use(do.get(TAVERN_DISH_BANANA, num.HAND_SPACE), do.raise_bonus("spell", n(0), n(1)))
)
TIMEWARPED_STRIKE_OIL = card("BG34_Treasure_932", on.use(do.count(Counter.EXTRA_MAX_GOLD, n(0)), do.gold(n(0))))
TIMEWARPED_EVOLUTION = card(
    "BG34_Treasure_933",
    on.use(
        do.discover(
            new.minion(tier=6),
            do.transform(who.TARGET, new.plain(who.SUBJECT), then=do.set_stats(who.IT, 30, 30)),
            keep=False,
        ),
        target=who.ANY_MINION,
    ),
)
TIMEWARPED_ARMOR_STASH = card(
    "BG34_Treasure_934", on.use(do.set_hero(armor=num.ARMOR + n(0))), traits=has.CASTS_WHEN_BOUGHT
)
TIMEWARPED_CORPSE = card(
    "BG34_Treasure_937",
    on.use(do.discover(new.minion(has.DEATHRATTLE, tier=(5, num.TIER.at_least(6))), do.give(who.IT, has.REBORN))),
)
TIMEWARPED_CHEFS_CHOICE = card(
    "BG34_Treasure_940",
    on.use(
        *(do.get(new.minion(tier=tier, types=num.types(who.TARGET))) for tier in (4, 5, 6)),
        target=who.ANY_MINION.where(has.ANY_TYPE),
    ),
)
TIMEWARPED_REVELATION = card(
    "BG34_Treasure_953", on.use(*(do.discover(new.drawn("minor_timewarp", has.MINION, cost=cost)) for cost in (1, 2)))
)
TIMEWARPED_GOLDENIZER = card(
    "BG34_Treasure_955", on.use(do.make_golden(who.TARGET), target=who.ANY_MINION.where(~has.GOLDEN))
)
