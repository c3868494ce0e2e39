"""Neutral trinkets that give minions."""

from sim.cards.core import free_refreshes, get_triple_reward
from sim.cards.offers import GIFTABLE
from sim.cards.trinkets.patterns import now_and_each_turn, now_and_every
from sim.catalog import TRIBE_TAGS
from sim.language import Ability, Amount, card, do, has, n, new, num, on, who

AZEROTH_MODEL_GLOBE = card(
    "BG30_MagicItem_425", on.turn_start(do.gold(n(1)), do.discover(new.minion(tier=6))).every(2, left=0)
)
EXPLORERS_BINOCULARS = card("BG32_MagicItem_858", on.gained(do.get(new.minion(tier=4), 3)))
INNKEEPERS_HEARTH = card(
    "BG32_MagicItem_362t", on.gained(do.repeat(2, do.discover(new.minion(tier=6), do.set_stats(who.IT, n(0), n(0)))))
)
MAGICIANS_TOP_HAT = card("BG35_MagicItem_815", on.gained(*(do.get(new.minion(tier=tier), 2) for tier in (1, 2, 3))))
PAGLES_FISHING_ROD = card("BG30_MagicItem_993", now_and_each_turn(do.get(new.minion(tier=7))))
ROCKIN_MUSIC_BOX = card("BG30_MagicItem_430", now_and_each_turn(do.get(new.minion(has.BATTLECRY))))
SHRINE_OF_EVOLUTION = card("BG32_MagicItem_400", on.gained(do.transform(who.FRIENDS, new.minion(tier=4))))
TIMEWORN_CANDELABRA_LESSER = card(
    "BG35_MagicItem_823", on.gained(do.discover(new.drawn("minor_timewarp", has.MINION, cost=2)))
)
TIMEWORN_CANDELABRA_GREATER = card(
    "BG35_MagicItem_823t", on.gained(do.discover(new.drawn("major_timewarp", has.MINION, cost=2)))
)
CURATOR_STICKER = card(
    "BG32_MagicItem_807",
    on.gained(
        do.get(new.named("TB_BaconShop_HERO_33_Buddy").golden()),
        do.get("TB_BaconShop_HP_033t", then=do.set_stats(who.IT, n(0), n(0))),
    ),
)


def _sum(parts: list[Amount]) -> Amount:
    return sum(parts[1:], parts[0])


# A Compass names its type in number 0, as a CARDRACE. Unless a log has set it, it is the player's most common type.
_RACES = [(TRIBE_TAGS[name][0], tribe.mask) for name, tribe in has.TYPES.items()]
_NAMED_TYPE = _sum([num.either(n(0).equals(race), mask) for race, mask in _RACES])
_NAME_A_TYPE = on.gained(
    do.let(
        num.COMMON_TYPE, 0, do.set_number(0, _sum([num.either(num.VALUE.equals(mask), race) for race, mask in _RACES]))
    )
).when(n(0).equals(num.printed(0)))

COLORFUL_COMPASS_LESSER = card(
    "BG30_MagicItem_426", _NAME_A_TYPE, now_and_each_turn(do.get(new.minion(types=_NAMED_TYPE)))
)
COLORFUL_COMPASS_GREATER = card(
    "BG30_MagicItem_426t", _NAME_A_TYPE, now_and_each_turn(do.get(new.minion(types=_NAMED_TYPE), 2))
)
GOLD_PLATED_COMPASS = card(
    "BG32_MagicItem_901",
    _NAME_A_TYPE,
    on.gained(free_refreshes(5)),
    on.bought(do.make_golden(who.SUBJECT)).when(has.any_of(_NAMED_TYPE) & ~has.GOLDEN).limit(1, "game"),
)

MALDRAXXUS_DAGGER = card(
    "BG36_MagicItem_370",
    now_and_every(2, do.discover(new.plain(who.FRIENDS), kind="dark_gift")),
    approximate="read as a copy that comes with a new Dark Gift, not as a copy of a minion that has one",
)
OMINOUS_STONE = card(
    "BG36_MagicItem_206",
    on.gained(do.let(num.COMMON_TYPE, 0, do.discover(new.minion(GIFTABLE, tier=4, types=num.VALUE), kind="dark_gift"))),
)
SINISTER_INVITATION = card(
    "BG36_MagicItem_610",
    on.gained(
        do.let(
            num.COMMON_TYPE,
            0,
            do.discover(
                new.minion(GIFTABLE, types=num.VALUE).golden(), kind="dark_gift", prepare=do.give(who.IT, has.NO_REWARD)
            ),
        )
    ),
)
WAX_LANCE = card("BG36_MagicItem_309", on.gained(do.discover(new.minion(GIFTABLE, tier=7), kind="dark_gift")))


def _factory(tier: int) -> tuple[Ability, ...]:
    return (
        on.gained(do.discover(new.minion(has.ANY_TYPE, tier=tier), do.set_number(0, num.dbf(who.SUBJECT)))),
        on.turn_start(do.get(new.by_dbf(n(0)))).when(n(0) > 0),
    )


PORTABLE_FACTORY_LESSER = card("BG32_MagicItem_361", _factory(4))
PORTABLE_FACTORY_GREATER = card("BG32_MagicItem_361t", _factory(5))
REFLECTIVE_PENDANT = card("BG30_MagicItem_706", now_and_each_turn(do.get(new.plain(who.FRIENDS.random()))))
SINSTONE_STICKER = card("BG30_MagicItem_801", on.discovered(do.get(new.exact(who.SUBJECT))).limit(n(1), "turn", left=0))
_TYPEWRITER = on.bought(do.get(new.exact(who.SUBJECT))).when(has.MINION).limit(n(1), "game", left=0)
TRANSCRIBING_TYPEWRITER_LESSER = card("BG35_MagicItem_931", _TYPEWRITER)
TRANSCRIBING_TYPEWRITER_GREATER = card("BG35_MagicItem_931t", _TYPEWRITER)

# The Triple Reward goes by what was played, not by what it becomes. A Tavern minion's bonuses stay on the copy.
FACELESS_MANIPULATOR = card(
    "BG_EX1_564",
    on.battlecry(
        do.when(who.ME.matches(has.GOLDEN & ~has.NO_REWARD), get_triple_reward()),
        do.let(
            num.attack(who.TARGET),
            num.max_health(who.TARGET),
            do.transform(
                who.ME,
                new.exact(who.TARGET),
                then=[
                    do.when(has.GOLDEN, do.give(who.IT, has.NO_REWARD)),
                    do.buff(
                        who.IT,
                        (num.VALUE - num.attack()).at_least(0),
                        (num.SECOND_VALUE - num.max_health()).at_least(0),
                        extra=False,
                    ),
                ],
            ),
        ),
        target=who.ANOTHER_MINION,
    ),
)
MANIPULATOR_PORTRAIT = card("BG30_MagicItem_876", on.gained(do.get(FACELESS_MANIPULATOR)))
