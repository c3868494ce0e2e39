"""Beast trinkets."""

from sim.cards.core import free_refreshes
from sim.cards.families import BEETLE
from sim.cards.trinkets.patterns import friendly, get_after_deaths, spellcraft
from sim.language import Ability, card, do, has, n, new, on, rule, who

ALL_PURPOSE_KIBBLE = card(
    "BG32_MagicItem_200", on.attacking(do.buff(who.SUBJECT, n(0), 0), do.improve(0)).when(has.BEAST)
)
HERDING_HORN = card("BG36_MagicItem_200", on.attacking(free_refreshes(1)).when(has.RALLY))
LIGHTFEATHER_STICKER = card(
    "BG36_MagicItem_213", on.combat_start(do.give(who.FRIENDS.where(has.RALLY), has.DIVINE_SHIELD))
)
OPHIDIAN_STAFF_SPELL = card(
    "BG35_MagicItem_872t",
    on.use(do.buff(who.TARGET, 2, 2), do.give(who.TARGET, has.REBORN), target=who.ANY_MINION.where(has.BEAST)),
)
OPHIDIAN_STAFF = card("BG35_MagicItem_872", spellcraft(OPHIDIAN_STAFF_SPELL))


def _beetle_band(deaths: int, beetles: int) -> Ability:
    return on.avenge(deaths, do.summon(BEETLE, beetles, at_left=True, then=do.give(who.IT, has.TAUNT)))


BEETLE_BAND_LESSER = card("BG32_MagicItem_860", _beetle_band(5, 1))
BEETLE_BAND_GREATER = card("BG32_MagicItem_860t", _beetle_band(7, 2))
FANG_ANKLET = card(
    "BG35_MagicItem_701",
    on.combat_start(do.raise_bonus("beast", n(0), n(1))),
    on.summoned(do.improve(0, 1)).when(has.BEAST),
)
MAMA_BEAR_STICKER = card("BG35_MagicItem_871", on.summoned(do.buff(who.SUBJECT, n(0), n(1))).when(has.BEAST))
SLAMMA_STICKER = card("BG30_MagicItem_540", on.summoned(do.multiply(who.SUBJECT, 2, 1)).when(has.BEAST & has.IN_COMBAT))
WILDFEATHER_DUSTER = card(
    "BG35_MagicItem_700", on.summoned(do.get(new.minion(has.BEAST))).when(has.BEAST).every(n(1), left=0)
)

_DEATHRATTLES = who.FRIENDS.where(has.DEATHRATTLE)
DEATHLY_PHYLACTERY = card(
    "BG30_MagicItem_700",
    on.gained(do.discover(new.minion(has.DEATHRATTLE))),
    rule.deathrattle_repeats(1).when(has.IN_COMBAT).limit(1, "combat"),
)
HERALD_STICKER = card("BG32_MagicItem_306", on.combat_start(do.trigger(_DEATHRATTLES, on.deathrattle)))
LUCKY_TABBY = card("BG30_MagicItem_931", get_after_deaths(has.BEAST))
WOLFHEAD_FLAIL = card("BG36_MagicItem_212", on.turn_end(do.trigger(_DEATHRATTLES.leftmost(2), on.deathrattle)))

_TITUS = "BG25_354"
FISH_PORTRAIT = card("BG30_MagicItem_821", on.gained(do.get("TB_BaconShop_HP_105t")))
LIONFISH_PORTRAIT = card(
    "BG36_MagicItem_201", on.gained(do.get("BG36_201")), on.attacking(do.buff(who.SUBJECT, n(0), n(1))).when(has.BEAST)
)
RIVENDARE_PORTRAIT = card(
    "BG30_MagicItem_310", on.gained(do.get(_TITUS)), on.combat_start(do.multiply(friendly(_TITUS), 1, 2))
)
SNARKY_PORTRAIT = card(
    "BG36_MagicItem_450",
    on.gained(do.get("BG36_206", 2)),
    on.named("fishbait_died", do.buff(who.FRIENDS.where(has.BEAST), n(0), n(1)), do.improve(0, 1)),
)
