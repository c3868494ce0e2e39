"""Wordings that many trinkets share."""

from sim.language import Ability, Cards, Definition, Effect, Who, do, has, n, new, num, on, who
from sim.language.nodes import Flags, Number

AIMED_AT_MINION = who.TARGET.matches(has.MINION)
FROM_HAND = num.VALUE > 0
PRESSED_REFRESH = num.VALUE > 0


def now_and_each_turn(*effects: Effect) -> Ability:
    return on.gained(*effects).also(on.turn_start())


def now_and_every(turns: Number, *effects: Effect) -> tuple[Ability, ...]:
    """Runs the effects now and then every few turns. The countdown is number 0."""
    return (on.gained(*effects), on.turn_start(*effects).every(turns, left=0))


def spellcraft(spell: Definition) -> Ability:
    return now_and_each_turn(do.get(spell))


def on_tavern_spell(*effects: Effect, trigger: on.Trigger = on.spell_cast) -> Ability:
    """Runs the effects after the player casts a Tavern spell or, with `on.casting`, as it is cast."""
    return trigger(*effects).when(has.TAVERN_SPELL)


def on_play(kind: Flags, *effects: Effect) -> Ability:
    return on.played(*effects).when(kind)


def get_after_deaths(tribe: Flags) -> Ability:
    """Gets cards each time that {1} friendly minions have died."""
    return on.died(do.get(new.minion(tribe))).every(n(1), left=0)


def ends(units: Who) -> Who:
    """Returns the left-most and the right-most of the units. A lone one counts once."""
    return units.leftmost().plus(units.rightmost())


def friendly(*cards: Definition | str) -> Who:
    return who.FRIENDS.where(has.card(*cards))


def improved_buff(units: Who, tally: Number) -> Effect:
    """Gives the printed buff, increased as the trinket's "(Improved by ...)" says."""
    return do.buff(units, num.printed(0) * (tally + 1), num.printed(1) * (tally + 1))


def become(trinket: Cards) -> Effect:
    """Replaces this trinket. The mark by which Mystery Cube knows its slot passes on."""
    return do.repeat(1, do.remove(who.ME), do.gain(trinket, prepare=do.give(who.IT, num.flags(who.ME, has.MARKED))))


def become_greater(tribe: Flags) -> Effect:
    return become(new.drawn("greater_trinkets", types=tribe, unlike=who.TRINKETS))
