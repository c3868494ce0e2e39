"""Minions of the Minor Timewarp that act in a fight."""

from sim.cards.core import BLOOD_GEM, add_fodder, get_lockbox
from sim.cards.deities import YOUR_DEITY
from sim.language import card, do, has, n, new, num, on, who

_KEYWORD_GEM = new.any_of("BG20_GEM_Taunt", "BG20_GEM_DivineShield", "BG20_GEM_Reborn")

# Rallies

TIMEWARPED_ASSISTANT = card("Timewarped Assistant", on.battlecry(add_fodder(n(0), num.TWICE)).also(on.rally()))
TIMEWARPED_BREAKOUT = card("Timewarped Breakout", on.battlecry(get_lockbox(n(0))).also(on.deathrattle(), on.rally()))
TIMEWARPED_CONTORTIONIST = card("Timewarped Contortionist", on.rally(do.raise_bonus("spell", n(0), n(1))))
TIMEWARPED_VAELASTRASZ = card("BG34_Giant_585", on.rally(do.get(new.minion(has.DRAGON), num.TWICE)))

# Deaths

TIMEWARPED_CUB = card("Timewarped Cub", on.deathrattle(do.get("Goldrinn's Blessing", num.TWICE)))
TIMEWARPED_RYLAK = card("Timewarped Rylak", on.deathrattle(do.twice(do.trigger(who.ME.adjacent(), on.battlecry))))
TIMEWARPED_SCRAPSMITH = card(
    "Timewarped Scrapsmith", on.battlecry(do.get(_KEYWORD_GEM, num.TWICE)).also(on.deathrattle())
)
TIMEWARPED_GEOMANCER_37_2 = card(
    "BG34_Giant_305", on.avenge(n(0), do.get(BLOOD_GEM, num.TWICE), do.raise_bonus("gem", n(1), n(2))), since="37.2"
)

# Whatever the phase

TIMEWARPED_SOLDIER = card(
    "Timewarped Soldier",
    on.stats_gained(
        do.buff(YOUR_DEITY, num.VALUE.at_least(0) * num.TWICE, num.SECOND_VALUE.at_least(0) * num.TWICE, extra=False)
    ).when(has.ME),
)
