"""Minions."""

from sim.language import card, do, golden, has, n, num, on, who

_KODO = "BG34_322"

MURCULES = card("BG27_023", on.killed(do.buff(who.HAND_MINIONS.random(), golden(2, 4), golden(2, 4))).when(has.ME))
# "A different minion" is one of another name.
STALWART_KODO_37_0_2 = card(
    _KODO,
    on.summoned(do.give_stats_of(who.ME, who.SUBJECT, golden(2, 3)))
    .when(has.IN_COMBAT & ~has.card(_KODO))
    .limit(num.printed(0), "combat", left=0),
    since="37.0.2",
)
THE_LAST_ONE_STANDING_37_0_2 = card(
    "BG34_320",
    on.rally(do.twice(do.buff(who.FRIENDS.one_per_type(), n(0), n(1), "permanent"), do.improve(0, 1))),
    since="37.0.2",
)
