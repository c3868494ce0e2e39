"""Trinkets, which only some heroes still find."""

from sim.language import card, do, has, num, on, who

_MACAW = "BGS_078"
_LEFTMOST_BATTLECRY = who.FRIENDS.where(has.BATTLECRY).leftmost()

MACAW_PORTRAIT = card(
    "BG32_MagicItem_803",
    on.gained(do.get(_MACAW)),
    on.attacking(do.repeat(num.either(has.GOLDEN, 2, 1), do.trigger(_LEFTMOST_BATTLECRY, on.battlecry))).when(
        has.card(_MACAW)
    ),
    approximate="The Battlecry comes with each attack of a Macaw, and not with a Rally that another card sets off.",
)
