"""Undead trinkets."""

from sim.cards.heroes.putricide import PARTS_ARE_UNPUBLISHED, craft_undead
from sim.cards.trinkets.patterns import (
    become_greater,
    ends,
    friendly,
    get_after_deaths,
    now_and_each_turn,
    now_and_every,
    on_tavern_spell,
    spellcraft,
)
from sim.language import Ability, card, do, has, n, new, num, on, rule, who

_UNDEAD = who.FRIENDS.where(has.UNDEAD)

ARTISANAL_URN = card("BG30_MagicItem_989t", rule.aura(n(0), 0).when(has.UNDEAD & has.ON_BOARD))
COMFY_COFFIN_LESSER = card("BG30_MagicItem_547", on_tavern_spell(do.raise_bonus("undead", 1, 0), trigger=on.casting))
COMFY_COFFIN_GREATER = card("BG30_MagicItem_547t", on_tavern_spell(do.raise_bonus("undead", 2, 0), trigger=on.casting))
ENIGMATIC_HEADSTONE = card("BG32_MagicItem_276", on.turn_end(do.raise_bonus("undead", 2, 0)))
WICKED_TOME = card("BG32_MagicItem_270t", on.avenge(num.printed(0), do.raise_bonus("spell", n(1), n(2))))

BLEEDING_HEART = card("BG30_MagicItem_713", get_after_deaths(has.UNDEAD))
BUTCHERS_SICKLE = card("BG30_MagicItem_406", now_and_each_turn(do.get("BG28_604")))
PUTRICIDE_STICKER = card("BG32_MagicItem_300", now_and_every(2, craft_undead()), approximate=PARTS_ARE_UNPUBLISHED)


def _jail(count: int) -> Ability:
    return on.use(do.destroy(who.TARGET), do.get(new.minion(has.UNDEAD), count), target=_UNDEAD)


JAILER_STICKER_LESSER_SPELL = card("BG35_MagicItem_306t", _jail(1))
JAILER_STICKER_GREATER_SPELL = card("BG35_MagicItem_733t", _jail(2))
JAILER_STICKER_LESSER = card("BG35_MagicItem_306", spellcraft(JAILER_STICKER_LESSER_SPELL))
JAILER_STICKER_GREATER = card("BG35_MagicItem_733", spellcraft(JAILER_STICKER_GREATER_SPELL))

BALEFUL_INCENSE = card("BG32_MagicItem_360", on.combat_start(do.give(ends(_UNDEAD), has.REBORN)))
FUNERAL_WREATH = card(
    "BG36_MagicItem_217", on.reborn(do.get(new.plain(who.SUBJECT))).when(has.IN_COMBAT).limit(n(1), "combat", left=0)
)
REINFORCED_SHIELD = card(
    "BG30_MagicItem_886",
    on.summoned(do.give(who.SUBJECT, has.DIVINE_SHIELD))
    .when(has.IN_COMBAT & ~has.DIVINE_SHIELD)
    .limit(n(1), "combat", left=0),
)
SOUL_BATTERY = card("BG36_MagicItem_410", on.summoned(become_greater(has.UNDEAD)).every(n(1), left=0))
STAFF_OF_THE_SCOURGE = card(
    "BG30_MagicItem_437", on.avenge(5, do.give(_UNDEAD.where(~has.REBORN).random(), has.REBORN))
)

_SOULS = who.ME.held()
SOUL_FERMENTER = card(
    "BG35_MagicItem_732",
    on.combat_start(do.each(who.FRIENDS.leftmost(3), do.hold(new.exact(who.IT)), do.destroy(who.IT))),
    rule.uncounted_start().when(has.ME),
    # After the last one's Deathrattle, and before its Reborn.
    on.avenged(do.summon(new.exact(_SOULS)), do.remove(_SOULS)).when(~who.FRIENDS.exists() & _SOULS.exists()),
    on.combat_end(do.remove(_SOULS)),
)

_KNIGHT, _PLAGUERUNNER = "BG25_008", "BG34_690"
ETERNAL_PORTRAIT_LESSER = card(
    "BG30_MagicItem_301",
    on.gained(do.get(_KNIGHT)),
    on.combat_start(do.give(friendly(_KNIGHT), has.TAUNT.plus(has.REBORN))),
)
# Number 6 counts the deaths.
ETERNAL_PORTRAIT_GREATER = card(
    "BG36_MagicItem_216",
    on.gained(do.get(new.named(_KNIGHT).golden())),
    on.died(do.set_number(6, n(6) + 1)).when(has.UNDEAD),
    rule.aura(n(0) * n(6), n(1) * n(6)).when(has.card(_KNIGHT)),
)
MAW_CASTER_PORTRAIT = card(
    "BG32_MagicItem_205", on.gained(do.get("BG32_340")), on.died(do.gold(n(0))).when(~has.IN_COMBAT)
)
PLAGUERUNNER_PORTRAIT = card(
    "BG36_MagicItem_204",
    on.gained(do.get(_PLAGUERUNNER)),
    on.died(do.get(_PLAGUERUNNER)).when(has.card(_PLAGUERUNNER) & ~has.IN_COMBAT),
)
