"""Minions with no type."""

from sim.cards.core import get_triple_reward
from sim.cards.trinkets.quilboar import DIVINE_SHIELD_BLOOD_GEM
from sim.language import card, do, golden, has, n, new, num, on, who

# Tiers 1 to 3
PATRON_GATHERER = card(
    "Patron Gatherer",
    on.summoned(do.buff(who.FRIENDS, n(0), n(1), "permanent"))
    .also(on.self_played())
    .when(num.BOARD_SPACE.equals(0))
    .mission(),
)
_DIED = 6
FREE_TRAVEL_WINNER = card(
    "BG30_103",
    on.self_died(do.set_number(_DIED, 1)).when(has.IN_COMBAT),
    on.combat_end(do.twice(get_triple_reward())).when(n(_DIED).equals(0)).mission(),
    on.combat_end(do.set_number(_DIED, 0)),
    since="37.2",
)
OBSESSIVE_ARTISAN = card(
    "Obsessive Artisan", on.bought(do.twice(do.discover(new.minion(tier=n(1))))).mission(n(0), left=2)
)
INTREPID_BOTANIST_37_2 = card(
    "BG32_237",
    on.choose_one(on.use(do.raise_bonus("spell", n(0), 0)), on.use(do.raise_bonus("spell", 0, n(1)))),
    since="37.2",
)

# Tier 4
_TYPES_LACKED = num.LOBBY_TYPES.without_flags(num.types(who.FRIENDS))
REEF_EXPLORER = card("BG23_016", on.battlecry(do.twice(do.discover(new.minion(types=_TYPES_LACKED)))))
SINDOREI_STRAIGHT_SHOT_37_2 = card("BG25_016", on.rally(do.strip(who.TARGET, has.BONUS_KEYWORD)), since="37.2")
TEMPLE_KEEPER = card(
    "Temple Keeper",
    on.activate(do.repeat(n(0), do.give_random_keyword(who.TARGET, "until_next_turn")), target=who.ANOTHER_MINION),
)

# Tiers 5 and 6
ECLECTIC_MUSICIAN = card(
    "Eclectic Musician", on.turn_end(do.buff(who.FRIENDS.one_per_type(), n(0), n(1)), do.improve(0, 1))
)
HOG_WATCHER = card("BG33_888", on.battlecry(do.get(DIVINE_SHIELD_BLOOD_GEM, num.TWICE)))
# Its "plain copies" lack buffs, but a golden Mech comes back golden.
KANGORS_APPRENTICE = card(
    "BGS_012",
    on.deathrattle(
        do.each(who.DEAD.where(has.MECH).leftmost(golden(2, 4)), do.summon(new.plain(who.IT).golden(has.GOLDEN)))
    ).when(has.IN_COMBAT),
)
MANTID_QUEEN = card(
    "BG22_402",
    on.combat_start(
        do.repeat(num.FRIENDLY_TYPES * num.TWICE, do.buff(who.ME, n(0), n(1)), do.give_random_keyword(who.ME))
    ),
    since="37.2",
)
