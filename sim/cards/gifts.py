"""Dark Gifts. Each is attached to its minion, so ME is that minion; `on.gained` runs once, as the minion is picked."""

from functools import reduce

from sim.cards.core import BLOOD_GEM, add_fodder, free_refreshes
from sim.counters import Counter
from sim.language import Ability, Definition, Effect, Test, card, do, has, n, new, num, on, rule, who
from sim.language.nodes import Flags, Number

# The card data has no token for Golemancy. A Blood Golem has no type and no text either.
_GOLEM = "BG30_MagicItem_442t"

# Whom a gift is offered on. A minion that acts as it is played gets only the few gifts that repeat or improve that.
_ANYONE = has.MINION
_STAYS = ~has.BATTLECRY & ~has.CHOOSE_ONE
_WANTS_STATS = _STAYS & ~has.DEATHRATTLE
_ABERRATIONS_IN_LOBBY = num.LOBBY_TYPES.plus_flags(has.ABERRATION.mask).equals(num.LOBBY_TYPES)
_TALLIES = (Counter.BATTLECRIES, Counter.DEATHRATTLES, Counter.TAVERN_SPELLS_CAST)


def _gift(
    suffix: str,
    *abilities: Ability,
    fits: Test = _STAYS,
    shown_as: tuple[str, ...] = ("e",),
    traits: Flags | None = None,
    approximate: str | None = None,
) -> Definition:
    """Defines a Dark Gift. `shown_as` are the endings that make the gift's id that of the enchantment with its text."""
    gift = f"BG36_MidGameEffect_000t{suffix}"
    shown = tuple(gift + ending if ending.startswith("e") else ending for ending in shown_as)
    return card(gift, *abilities, traits=traits, approximate=approximate, enchantments=shown, fits=fits)


def _gain(attack: Number, health: Number) -> Effect:
    return do.buff(who.ME, attack, health)


def _stats_for_each(tally: Counter, stats: int) -> Ability:
    return rule.own_aura(num.counter(tally) * stats, num.counter(tally) * stats)


def _leads(tally: Counter) -> Test:
    no_lower = (num.counter(tally) >= num.counter(other) for other in _TALLIES if other is not tally)
    return reduce(Test.__and__, no_lower, num.counter(tally) > 0)


def _every_second_turn(effect: Effect) -> Ability:
    """Runs the effects every second turn.

    The turns left are in n(0), as on the enchantment; the gift prints 0 there, which stands for 2.
    """
    return on.turn_end(do.when(n(0).equals(1), effect, do.set_number(0, 2), otherwise=do.set_number(0, 1)))


# Stats

FORTITUDE_GIFT = _gift("73", on.gained(_gain(5, 5)), fits=_WANTS_STATS)
TITANIC_STRENGTH_GIFT = _gift("72", on.gained(_gain(1000, 0)), fits=_WANTS_STATS)
SHARPENED_SWORD_GIFT = _gift("74", on.playing(_gain(3, 0)))
TOUGHENED_SHIELD_GIFT = _gift("75", on.playing(_gain(0, 3)), fits=_WANTS_STATS)
DEXTERITY_GIFT = _gift("64", on.playing(_gain(2, 2)), fits=_WANTS_STATS)
LATE_DEXTERITY_GIFT = _gift("64t", on.playing(_gain(4, 4)), fits=_WANTS_STATS)
INCUBATION_GIFT = _gift(
    "4",
    on.gained(_gain(4, 4), do.set_number(0, 2)),
    on.turn_start(do.set_number(0, n(0) - 1), do.when(n(0).equals(0), do.multiply(who.ME, 2, 2))).when(n(0) > 0),
    fits=_WANTS_STATS,
    shown_as=("e2",),
)
STEADY_GROWTH_GIFT = _gift(
    "51",
    on.gained(do.set_number(0, num.TURN - 2), do.set_number(1, num.TURN - 2)),
    on.turn_end(_gain(n(0).at_least(1), n(1).at_least(2))),
    fits=_WANTS_STATS,
    approximate="the card data has no amount: +1/+2, +2/+2 or +3/+3 is assumed, if taken on turn 3, 4 or 5",
)

_FITS_BATTLE_SCARS = _WANTS_STATS & _leads(Counter.BATTLECRIES)
_FITS_DEATHS_EMBRACE = _STAYS & _leads(Counter.DEATHRATTLES)
_FITS_SPELL_SIPHON = _WANTS_STATS & _leads(Counter.TAVERN_SPELLS_CAST)
BATTLE_SCARS_GIFT = _gift("28t", _stats_for_each(Counter.BATTLECRIES, 2), fits=_FITS_BATTLE_SCARS)
LATE_BATTLE_SCARS_GIFT = _gift("28", _stats_for_each(Counter.BATTLECRIES, 3), fits=_FITS_BATTLE_SCARS)
DEATHS_EMBRACE_GIFT = _gift("29t", _stats_for_each(Counter.DEATHRATTLES, 1), fits=_FITS_DEATHS_EMBRACE)
LATE_DEATHS_EMBRACE_GIFT = _gift("29", _stats_for_each(Counter.DEATHRATTLES, 2), fits=_FITS_DEATHS_EMBRACE)
SPELL_SIPHON_GIFT = _gift("30t", _stats_for_each(Counter.TAVERN_SPELLS_CAST, 2), fits=_FITS_SPELL_SIPHON)
LATE_SPELL_SIPHON_GIFT = _gift("30", _stats_for_each(Counter.TAVERN_SPELLS_CAST, 3), fits=_FITS_SPELL_SIPHON)
DESECRATION_GIFT = _gift("88", _stats_for_each(Counter.DISCARDS, 3), fits=_WANTS_STATS & _ABERRATIONS_IN_LOBBY)

# Keywords and traits

HARPYS_TALONS_GIFT = _gift("13", traits=has.DIVINE_SHIELD.plus(has.WINDFURY), shown_as=("e", "EDR_100t13e"))
TOXICITY_GIFT = _gift("69", traits=has.VENOMOUS, fits=_STAYS & has.MURLOC & ~has.VENOMOUS)
FURTIVENESS_GIFT = _gift("79", traits=has.STEALTH, fits=_STAYS & has.AVENGE)
PERSISTING_HORROR_GIFT = _gift("12", traits=has.REBORN.plus(has.FULL_REBORN))
INVULNERABILITY_GIFT = _gift("60", traits=has.IMMUNE_ATTACKING)
AMALGAMATION_GIFT = _gift("22", traits=has.ANY_TYPE, fits=_STAYS & ~has.ANY_TYPE)
TORETHS_BLESSING_GIFT = _gift("15", rule.shield_hits.to(3).when(has.ME), fits=_STAYS & has.DIVINE_SHIELD)
TARECGOSAS_BLESSING_GIFT = _gift("50", rule.keep_gains.to(2).when(has.ME), fits=_STAYS & has.DRAGON)
EFFICIENCY_GIFT = _gift("78", rule.activate_repeats.to(2).when(has.ME), fits=_STAYS & has.ACTIVATE)
SUNKEN_PERSISTENCE_GIFT = _gift(
    "62",
    on.added_to_hand(do.give(who.SUBJECT, has.LASTING)).when(has.SPELLCRAFT & has.SPELL & who.TARGET.matches(has.ME)),
    fits=_STAYS & has.SPELLCRAFT,
)

# Recruiting

GILDING_GIFT = _gift("14", on.gained(do.make_golden(who.ME)), traits=has.NO_REWARD, fits=~has.GOLDEN)
DOUBLE_VISION_GIFT = _gift("11", on.gained(do.get(new.exact(who.ME))), fits=_ANYONE, shown_as=("e", "e2"))
REPLICATION_GIFT = _gift("18", _every_second_turn(do.get(new.plain(who.ME))), fits=_ANYONE)
AFFINITY_GIFT = _gift("82", _every_second_turn(do.get(new.minion(types=num.types(who.ME)))), fits=_STAYS & has.ANY_TYPE)
ECHOING_VOICE_GIFT = _gift("10", on.turn_end(do.trigger(who.ME, on.battlecry)), fits=has.BATTLECRY, shown_as=("e2",))
TIME_TURNING_GIFT = _gift("21", on.turn_start(do.trigger(who.ME, on.turn_end)), fits=_STAYS & has.END_OF_TURN)
POLARIZATION_GIFT = _gift(
    "65", on.turn_end(do.magnetize(new.minion(has.MECH & has.MAGNETIC), who.ME)), fits=_STAYS & has.MECH
)

# Start of combat

RESISTANCE_GIFT = _gift("7", on.combat_start(do.multiply(who.ME, 1, 2)), fits=_WANTS_STATS, shown_as=("e2",))
HOSTILITY_GIFT = _gift("71", on.combat_start(do.multiply(who.ME, 2, 1)), fits=_WANTS_STATS)
TRANSCENDENCE_GIFT = _gift("81", on.combat_start(do.multiply(who.ME, 3, 3)), fits=_WANTS_STATS & ~has.ANY_TYPE)
ADMIRATION_GIFT = _gift("9", on.combat_start(_gain(num.attack(who.ME.left()), 0)), fits=_WANTS_STATS, shown_as=("e2",))
WORSHIP_GIFT = _gift(
    "89", on.combat_start(do.give_stats_of(who.DEITY, who.ME)), fits=_WANTS_STATS & _ABERRATIONS_IN_LOBBY
)
DOPPELGANGER_GIFT = _gift("90", on.combat_start(do.summon(new.exact(who.ME))), rule.uncounted_start().when(has.ME))
JAWS_OF_DEATH_GIFT = _gift("16", on.combat_start(do.trigger(who.ME, on.deathrattle)), fits=_STAYS & has.DEATHRATTLE)

# Rally

CHARISMA_GIFT = _gift("3", on.rally(do.get(new.minion(types=num.COMMON_TYPE))), shown_as=("e2",))
CONSANGUINITY_GIFT = _gift("80", on.rally(do.get(BLOOD_GEM, 2)), fits=_STAYS & has.QUILBOAR)
DEMONOLOGY_GIFT = _gift("66", on.rally(add_fodder(3)), fits=_STAYS & has.DEMON)

# Deathrattle

OFFENSIVE_SACRIFICE_GIFT = _gift(
    "",
    on.gained(_gain(10, 0)),
    on.deathrattle(do.buff(who.OTHERS.random(), num.attack(who.ME), 0)),
    shown_as=("e2",),
)
DEFENSIVE_SACRIFICE_GIFT = _gift(
    "2",
    on.gained(_gain(0, 10)),
    on.deathrattle(do.buff(who.OTHERS.random(), 0, num.max_health(who.ME))),
    shown_as=("e2",),
)
MYSTIC_ESSENCE_GIFT = _gift("5", on.deathrattle(do.get(new.spell())), shown_as=("e2",))
FRESH_PERSPECTIVE_GIFT = _gift("52", on.deathrattle(free_refreshes(2)))
GOLEMANCY_GIFT = _gift("61", on.deathrattle(do.summon_with_stats(_GOLEM, num.attack(who.ME), num.max_health(who.ME))))
