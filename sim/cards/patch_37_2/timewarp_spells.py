"""The Timewarp's spells, and the Discovers with a Dark Gift that they share with its minions."""

from sim.cards.helpful import OCCASIONAL_HELP, OCCASIONAL_HELP_IS_UNPUBLISHED
from sim.cards.offers import GIFTABLE
from sim.cards.timewarp.spells import second_power
from sim.language import Effect, card, do, has, n, new, num, on, who


def discover_gifted(tier: new.Range) -> Effect:
    """Discovers a minion of that Tier with a Dark Gift."""
    return do.discover(new.minion(GIFTABLE, tier=tier), kind="dark_gift")


def discover_gifted_of_common_type(tier: new.Range = new.UP_TO_MY_TIER) -> Effect:
    """Discovers a minion of the most common type with a Dark Gift. A tie is broken once, for all the options."""
    return do.let(num.COMMON_TYPE, 0, do.discover(new.minion(GIFTABLE, tier=tier, types=num.VALUE), kind="dark_gift"))


# The Minor Timewarp

POWER_OF_BUTTONS = second_power("Power of Buttons", "BG32_HERO_002p")
POWER_OF_CLOCKSWORTH = second_power("Power of Clocksworth", "BG34_HERO_002p")
POWER_OF_MUROZOND = second_power("Power of Murozond", "BG34_HERO_000p")
POWER_OF_SNAKE_EYES = second_power("Power of Snake Eyes", "BG28_HERO_400p")
POWER_OF_ZEREK = second_power("Power of Zerek", "BG31_HERO_005p")

TIMEWARPED_PIGGY_BANK = card(
    "Timewarped Piggy Bank",
    on.use(do.gold(n(0))),
    on.turn_start(do.improve(0)).works_in("hand"),
    approximate="the text does not say by how much it improves: here by its printed Gold",
)
TIMEWARPED_TELESCOPE = card("Timewarped Telescope", on.use(discover_gifted_of_common_type()))

# Whatever the Scroll has become goes on changing until it is played.
_NEXT_FORM = new.drawn("minor_timewarp", ~has.CASTS_WHEN_BOUGHT, cost=2)
_KEEP_CHANGING = do.grant(
    who.IT,
    on.turn_start(do.transform(who.ME, _NEXT_FORM, keep_attached=True)).works_in("hand"),
    on.self_played(do.EXPIRE),
)
TIMEWARPED_SCROLL = card(
    "BG34_Treasure_610", on.turn_start(do.transform(who.ME, _NEXT_FORM, then=_KEEP_CHANGING)).works_in("hand")
)

# The Major Timewarp

TIMEWARPED_FUEL = card("Timewarped Fuel", on.use(do.repeat(2, discover_gifted(n(0)))))
TIMEWARPED_RITE_OF_ATROCITY = card(
    "Timewarped Rite of Atrocity",
    on.use(do.discover(new.plain(who.TARGET), size=1, kind="dark_gift"), target=who.ANY_MINION),
    approximate="the copy comes with a random Dark Gift that fits it, and not with a choice of them",
)
TIMEWARPED_STORY = card("Timewarped Story", on.use(do.give(who.TARGET, num.BONUS_KEYWORDS), target=who.ANY_MINION))
TIMEWARPED_WISDOMBALL = card(
    "Timewarped Wisdomball",
    on.use(do.lasting(OCCASIONAL_HELP, lasts="until_next_turn")),
    approximate=OCCASIONAL_HELP_IS_UNPUBLISHED,
)

_LAST_GAME_IS_UNKNOWN = "the last game's warband is unknown, so random minions from Tiers 4 to 6 stand in for it"
_LAST_GAMES_MINION = new.minion(tier=(4, 6))
TIMEWARPED_THIEF = card(
    "BG34_Treasure_966",
    on.use(do.discover(_LAST_GAMES_MINION, do.set_stats(who.IT, n(0), n(1)))),
    approximate=_LAST_GAME_IS_UNKNOWN,
)
_WARBAND_SIZE = num.count(who.FRIENDS)
TIMEWARPED_MASTER_THIEF = card(
    "BG34_Treasure_902",
    on.use(
        do.discover(
            _LAST_GAMES_MINION,
            prepare=do.set_stats(
                who.IT,
                num.attack().at_least(num.attack(who.FRIENDS) // _WARBAND_SIZE),
                num.health().at_least(num.health(who.FRIENDS) // _WARBAND_SIZE),
            ),
        )
    ),
    approximate=f"{_LAST_GAME_IS_UNKNOWN}, with at least the average stats of this game's",
)
