"""Mechs, and the Satellite that they Magnetize."""

from sim.cards.families import VOLUMIZERS
from sim.cards.minions.idioms import has_stats_for_each
from sim.counters import Counter
from sim.language import Ability, Amount, Effect, Who, card, do, golden, has, n, new, num, on, rule, who
from sim.language.nodes import Number

_MICROBOT = "BG_BOT_312t"
_REPAIR_JOB = "BG36_624"
_BEATBOXER = "BG26_149"
_VOLUMIZER = new.any_of(*VOLUMIZERS)

SATELLITE = card("BG31_171t", enchantments=("BG31_171te", "BG31_171_Gte"))


def _magnetize_satellite(host: Who, attack: Amount, health: Amount) -> Effect:
    return do.magnetize(SATELLITE, host, prepare=do.set_stats(who.IT, attack, health))


def _magnetize_volumizer(copies: Number) -> Effect:
    return do.magnetize(_VOLUMIZER, who.ME, prepare=do.get(new.plain(who.IT), copies))


def _volumize(attack: Number, health: Number) -> Ability:
    # A triple adds up its parts' marks, and the golden card has a first time of its own.
    mark = golden(1, 100)
    return on.self_played(do.set_number(6, mark), do.raise_bonus("volumizer", attack, health)).when(n(6) < mark)


# Tiers 1 and 2
CORD_PULLER = card("BG29_611", on.deathrattle(do.summon(new.named(_MICROBOT).like_me())))
LULLABOT = card("BG26_146", on.turn_end(do.buff(who.ME, 0, num.TWICE)), enchantments=("BG26_146e2", "BG26_146_Ge2"))
RED_VOLUMIZER = card("BG34_170t", _volumize(n(1), 0), enchantments=("BG34_170te", "BG34_170_Gte"))
BLUE_VOLUMIZER = card("BG34_170t2", _volumize(0, n(1)), enchantments=("BG34_170t2e", "BG34_170t2_Ge"))
GREEN_VOLUMIZER = card("BG34_170t3", _volumize(n(1), n(2)), enchantments=("BG34_170t3e", "BG34_170t3_Ge"))
MECHAGNOME_INTERPRETER = card(
    "BG31_177",
    on.playing(do.buff(who.SUBJECT, n(0), n(1))).when(has.MECH),
    on.magnetizing(do.buff(who.SUBJECT, n(0), n(1))).when(has.MECH & num.VALUE.equals(0)),
)

# Tier 3
ACCORD_O_TRON = card("BG26_147", on.turn_start(do.gold(num.TWICE)), enchantments=("BG26_147e",))
ANNOY_O_MODULE = card("BG_BOT_911", enchantments=("BG_BOT_911e",))
AUTO_ACCELERATOR = card("BG34_170", on.battlecry(do.get(_VOLUMIZER, num.TWICE)))
# A Magnetic minion merges with any of its own types.
PROSTHETIC_HAND = card("BG_DEEP_015", enchantments=("BG_DEEP_015e", "BG_DEEP_015_Ge"))
RELENTLESS_DEFLECTOR = card("BG34_405", on.avenge(n(0), do.give(who.ME, has.DIVINE_SHIELD)), traits=has.SHIELD_TAUNTS)
RESCUE_BOT = card("BG36_854", on.deathrattle(do.get(_REPAIR_JOB, num.TWICE)))

# Tier 4
CONVEYOR_CONSTRUCT = card("BG34_171", on.deathrattle(do.get(_VOLUMIZER, num.TWICE)))
DRONE_DUPLICATOR = card(
    "BG36_506",
    on.activate(do.grant(who.ME, rule.magnetize_repeats(num.TWICE, do.EXPIRE).when(has.ME), lasts="until_next_turn")),
)
ENCHANTED_SENTINEL = card("BG35_341", rule.spell_attack(n(1)), rule.spell_health(n(2)), enchantments=("BG35_341e",))
GLAMBOT = card(
    "BG36_853", on.casting(do.twice(_magnetize_satellite(who.TARGET, n(0), n(1)))).when(who.TARGET.matches(has.MECH))
)

# Tier 5
CHARGING_CZARINA = card(
    "BG28_741", on.casting(do.buff(who.FRIENDS.where(has.DIVINE_SHIELD), n(0), 0)).when(has.TAVERN_SPELL)
)
RESOURCEFUL_ROBOT = card("BG36_366", on.turn_end(do.twice(_magnetize_volumizer(1))))
# A Magnetic Mech takes the Satellite before it merges.
SPARK_SNAPPER = card(
    "BG36_851", on.playing(_magnetize_satellite(who.SUBJECT, n(1), n(2)), do.improve(1, 2)).when(has.MECH)
)

# Tiers 6 and 7
AUTO_REVEILLE = card("BG36_367", on.bought(_magnetize_volumizer(num.TWICE)).every(n(2), left=0))
FALLING_SKY_GOLEM = card("BG35_342", has_stats_for_each(Counter.DEATHRATTLES))
UTILITY_DRONE = card(
    "BG26_152", on.turn_end(do.buff(who.FRIENDS, n(0) * num.magnetizations(), n(1) * num.magnetizations()))
)
# "A different minion" is one of another name.
POLARIZING_BEATBOXER = card(
    _BEATBOXER,
    on.magnetizing(do.twice(do.magnetize(new.exact(who.SUBJECT), who.ME, quiet=True))).when(
        ~who.TARGET.matches(has.card(_BEATBOXER))
    ),
)
