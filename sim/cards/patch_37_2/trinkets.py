"""Trinkets, which only some heroes still find."""

from sim.language import card, do, has, on, who

MACAW_PORTRAIT = card(
    "BG32_MagicItem_803",
    on.gained(do.get("BGS_078")),
    on.named("macaw_rallied", do.trigger(who.FRIENDS.where(has.BATTLECRY).leftmost(), on.battlecry)),
)
