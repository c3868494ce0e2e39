"""Kerrigan and the Zerg."""

from sim.cards.heroes.forms import become
from sim.cards.heroes.idioms import CHEAPEN, each_new_turn
from sim.language import Effect, card, do, has, n, new, num, on, rule, who
from sim.language.nodes import Number

_EVOLUTION_CHAMBER, _ULTRALISK_CAVERN = "BG31_HERO_811p2", "BG31_HERO_811p3"
_ZERG = tuple(f"BG31_HERO_811t{number}" for number in range(2, 11))
_SETTLED = 7

_UNLOCKED = num.ruled("zerg_tier").at_least(1)
_MORPH = do.transform(who.ME, new.exact(who.SUBJECT), keep_stats=True, keep_attached=True)
_MORPHS = on.turn_start(
    do.discover(new.drawn(_ZERG, tier=(1, _UNLOCKED)).like_me(), _MORPH, keep=False, kind="option")
).when(n(_SETTLED).equals(0))
_CHEAPENS = each_new_turn(CHEAPEN)


def discover_settled_zerg(attack: Number, health: Number) -> Effect:
    """Discovers a Zerg of any tier with these stats, which does not morph."""
    return do.discover(new.any_of(*_ZERG), do.set_stats(who.IT, attack, health), do.set_number(_SETTLED, 1, who.IT))


LARVA = card("BG31_HERO_811t", _MORPHS)
KERRIGAN = card("BG31_HERO_811p", on.gained(do.summon(LARVA)), _CHEAPENS, on.use(become(_EVOLUTION_CHAMBER)))
EVOLUTION_CHAMBER = card(
    _EVOLUTION_CHAMBER, rule.named("zerg_tier").to(2), _CHEAPENS, on.use(become(_ULTRALISK_CAVERN))
)
ULTRALISK_CAVERN = card(_ULTRALISK_CAVERN, rule.named("zerg_tier").to(3))

ZERGLING = card("BG31_HERO_811t2", _MORPHS, on.combat_start(do.summon(new.exact(who.ME), num.TWICE)))
ROACH = card("BG31_HERO_811t3", _MORPHS, on.turn_end(do.buff(who.ME, 0, num.TIER * num.TWICE)))
HYDRALISK = card("BG31_HERO_811t4", _MORPHS, on.rally(do.buff(who.ME, num.TIER * num.TWICE, 0, "permanent")))
BANELING = card(
    "BG31_HERO_811t5", _MORPHS, on.deathrattle(do.twice(do.damage(who.ENEMIES.random(), num.attack(who.ME))))
)
MUTALISK = card("BG31_HERO_811t6", _MORPHS, on.killed(do.buff(who.ME, 3 * num.TWICE, 0, "permanent")))
LURKER = card("BG31_HERO_811t7", _MORPHS, on.avenge(1, do.buff(who.ME, num.TWICE, num.TWICE, "permanent")))
VIPER = card("BG31_HERO_811t8", _MORPHS, traits=has.IMMUNE_ATTACKING)
INFESTOR = card("BG31_HERO_811t9", _MORPHS, on.playing(do.buff(who.FRIENDS, num.TWICE, num.TWICE)))
ULTRALISK = card(
    "BG31_HERO_811t10",
    _MORPHS,
    on.combat_start(do.multiply(who.ME, num.TWICE + 1, num.TWICE + 1)),
    traits=has.CLEAVE,
)
