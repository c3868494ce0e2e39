"""Mech trinkets, and the minion that only they give."""

from sim.cards.families import VOLUMIZERS
from sim.cards.trinkets.patterns import ends, friendly, get_after_deaths, now_and_each_turn, on_play, on_tavern_spell
from sim.counters import Counter
from sim.language import card, do, has, n, new, num, on, rule, who

_MECHS = who.FRIENDS.where(has.MECH)
_MAGNETIC_MECH = has.MAGNETIC & has.MECH
_REPAIR_JOB, _SATELLITE, _CZARINA = "BG36_624", "BG31_171t", "BG28_741"

ELECTRODE_ATTRACTOR = card(
    "BG35_MagicItem_743", rule.price.to(2).when(_MAGNETIC_MECH), on.refreshed(do.offer(new.minion(_MAGNETIC_MECH)))
)
EMERGENCY_GEARBLADE = card("BG36_MagicItem_812", on.turn_end(do.cast(_REPAIR_JOB, _MECHS.leftmost())))
FRIDGE_MAGNET = card("BG30_MagicItem_545", on.avenge(num.printed(0), do.get(new.minion(has.MAGNETIC))))
SCRAPER_STICKER = card("BG35_MagicItem_301", now_and_each_turn(do.get(new.minion(_MAGNETIC_MECH))))
SECRET_SCHEMATIC = card("BG36_MagicItem_840", on.bought(do.get(new.spell())).when(has.MECH))
SPELL_POWERED_WRENCH = card("BG32_MagicItem_170", on_play(has.MAGNETIC, do.cast(_REPAIR_JOB, _MECHS.random())))
STORMCOIL_STICKER = card("BG35_MagicItem_302", get_after_deaths(has.MECH))

_STEPS = num.counter(Counter.TAVERN_SPELLS_THIS_TURN) + 1
_GYROBLADE = on.turn_end(
    do.get(_SATELLITE, then=do.set_stats(who.IT, num.printed(0) * _STEPS, num.printed(1) * _STEPS))
)
INDUCTIVE_GYROBLADE_LESSER = card("BG36_MagicItem_810", _GYROBLADE)
INDUCTIVE_GYROBLADE_GREATER = card("BG36_MagicItem_810t", _GYROBLADE)
REUSABLE_BATTERIES = card(
    "BG32_MagicItem_278",
    on.bought(do.get(_SATELLITE, then=do.set_stats(who.IT, num.attack(who.SUBJECT), num.max_health(who.SUBJECT))))
    .when(has.MINION)
    .limit(1, "turn"),
)

# Its host was given the stats for the Magnetizations up to the merge, which number 6 keeps.
_MAGNETIZATIONS = num.counter(Counter.MAGNETIZATIONS)
_BOOM = (_MAGNETIZATIONS - num.either(has.among(who.HOLDER), 0, n(6))) * num.golden(2, 4)
DR_BOOMS_MONSTER = card(
    "BG31_176",
    rule.own_aura(_BOOM, _BOOM),
    on.self_played(do.set_number(6, _MAGNETIZATIONS)),
    enchantments=("BG31_176e", "BG31_176_Ge"),
)
BOOMS_MONSTER_PORTRAIT = card("BG32_MagicItem_172", now_and_each_turn(do.get(DR_BOOMS_MONSTER)))

ACCORD_O_TRON_PORTRAIT = card("BG35_MagicItem_742", on.turn_end(do.magnetize("BG26_147", ends(_MECHS))))
BEATBOXER_PORTRAIT = card("BG35_MagicItem_741", on.gained(do.get("BG26_149")))
CZARINA_PORTRAIT = card(
    "BG32_MagicItem_283",
    on.gained(do.get(_CZARINA)),
    on_tavern_spell(
        do.each(friendly(_CZARINA), do.buff(who.FRIENDS.where(has.DIVINE_SHIELD), 0, num.number(who.OUTER, 0))),
        trigger=on.casting,
    ),
)
# A log's enchantment comes without the trinket's numbers.
SKY_GOLEM_PORTRAIT = card(
    "BG35_MagicItem_740",
    on.gained(do.get("BG35_342")),
    on.combat_start(
        do.grant(
            who.FRIENDS, on.deathrattle(do.buff(who.FRIENDS, 2, 2, "permanent")), enchantment="BG35_MagicItem_740e2"
        )
    ),
)
VOLUMIZER_PORTRAIT_LESSER = card("BG36_MagicItem_423", now_and_each_turn(do.get(new.any_of(*VOLUMIZERS))))
VOLUMIZER_PORTRAIT_GREATER = card("BG36_MagicItem_423t", now_and_each_turn(do.get(new.any_of(*VOLUMIZERS), 2)))
