"""Powers that strengthen minions between fights."""

from sim.cards.heroes.idioms import ARMS, ENDS, TIMES_ARMED, TWICE_PER_TURN, each_new_turn, once_per_game
from sim.language import Effect, Who, card, do, has, n, new, num, on, rule, who
from sim.language.nodes import FLAGS, Flags, Number

EDWIN = card(
    "TB_BaconShop_HP_001",
    on.use(do.buff(who.TARGET, n(1), n(1)), target=who.ANY_MINION),
    on.bought(do.improve(1)).every(num.printed(0), left=0),
)
GEORGE = card("TB_BaconShop_HP_010", on.use(do.give(who.TARGET, has.DIVINE_SHIELD), target=who.ANY_MINION))
LICH_KING = card(
    "TB_BaconShop_HP_024",
    on.use(do.give(who.TARGET, has.REBORN, "until_next_turn"), target=who.ANY_MINION.where(~has.REBORN)),
)
RAKANISHU = card(
    "TB_BaconShop_HP_085t",
    rule.spell_attack(n(1)),
    rule.spell_health(n(1)),
    on.turn_start(do.improve(1)).every(num.printed(0), left=0),
)
CTHUN_POWER = card(
    "TB_BaconShop_HP_104",
    ARMS,
    on.turn_end(do.repeat((n(0) + 1) * TIMES_ARMED, do.buff(who.FRIENDS.random(), 1, 1))),
    each_new_turn(do.set_number(0, n(0) + 1)),
)
SULFURAS = card("TB_BaconShop_HP_087t", on.turn_end(do.buff(ENDS, 8, 8)))
RAGNAROS = card("TB_BaconShop_HP_087", on.bought(do.transform(who.ME, SULFURAS)).every(num.printed(0), left=0))

INGE = card(
    "BG26_HERO_102p",
    on.use(do.buff(who.TARGET, num.TIER, 0), target=who.ANY_MINION),
    TWICE_PER_TURN,
    each_new_turn(do.transform(who.ME, "BG26_HERO_102p2")),
)
MINOR_HYMN = card(
    "BG26_HERO_102p2",
    on.use(do.buff(who.TARGET, 0, num.TIER), target=who.ANY_MINION),
    TWICE_PER_TURN,
    on.turn_start(do.transform(who.ME, INGE)),
)

MUTANUS = card(
    "BG20_HERO_301p",
    on.use(
        do.let(
            1 + num.ruled("devour_extra", who.TARGET),
            0,
            do.sell(who.TARGET),
            do.each(who.FRIENDS.random(num.VALUE), do.give_stats_of(who.TARGET, who.IT)),
        ),
        target=who.FRIENDS,
    ),
)
SHUDDERWOCK = card(
    "TB_BaconShop_HP_022",
    on.use(do.trigger(who.TARGET, on.battlecry), target=who.FRIENDS.where(has.BATTLECRY)).when(num.TURN >= 3),
)
RENO = card(
    "TB_BaconShop_HP_046",
    once_per_game(on.use(do.make_golden(who.TARGET), target=who.FRIENDS.where(~has.GOLDEN & ~has.TIMEWARPED))),
)
_CLONE = on.use(do.summon(new.exact(who.TARGET), beside=who.TARGET), target=who.FRIENDS.where(~has.TIMEWARPED))
ZEREK = card("BG31_HERO_005p", once_per_game(_CLONE.when(num.BOARD_SPACE > 0)))

# Each of the two minions takes a move. The first is marked, and earns the use that picks the second.
_FIRST = who.ANY_MINION.where(has.MARKED).but(who.TARGET)
_SPIRIT_SWAP = (
    on.use(
        do.when(
            _FIRST.exists(),
            do.let(
                num.attack(_FIRST),
                num.attack(who.TARGET),
                do.buff(who.TARGET, num.VALUE, 0, "until_next_turn"),
                do.buff(_FIRST, num.SECOND_VALUE, 0, "until_next_turn"),
            ),
            otherwise=[do.strip(who.HAND, has.MARKED), do.give(who.TARGET, has.MARKED, "until_next_turn")],
        ),
        target=who.ANY_MINION.where(~has.MARKED),
    ).when(num.count(who.ANY_MINION) >= 2),
    on.power_used(do.when(_FIRST.exists(), do.strip(_FIRST, has.MARKED), otherwise=do.set_number(6, n(6) + 1))).when(
        has.ME
    ),
    rule.power_uses(n(6)).when(has.ME),
    on.turn_start(do.set_number(6, 0)),
)
VOLJIN = card("BG20_HERO_201p", _SPIRIT_SWAP)
# What a log shows between the two picks.
VOLJIN_SECOND_PICK = card("BG20_HERO_201p2", _SPIRIT_SWAP)

_HAT = "TB_BaconShop_HP_042e"


def give_hats(units: Who, count: Number = 1) -> Effect:
    """Gives +1/+1 hats that pass to a friendly minion when their wearer is sold."""
    return do.each(units, do.buff(who.IT, count, count, extra=False), do.repeat(count, do.attach(who.IT, _HAT)))


# Hats stack, so that a minion can wear any number of them.
HAT = card(_HAT, on.self_sold(give_hats(who.FRIENDS.random())), traits=Flags(FLAGS["stacks"]))
DERYL = card("TB_BaconShop_HP_042", on.playing(give_hats(who.SUBJECT)).when(has.MINION))
