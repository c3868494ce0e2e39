"""Tavern spells."""

from sim.cards.families import INVOCATIONS
from sim.cards.patch_37_2.undead import SKELETON
from sim.language import Definition, Effect, Who, card, do, has, n, new, on, who
from sim.language.nodes import Flags

_BUFF_TARGET = do.buff(who.TARGET, n(0), n(1))


def _invocation(element: str, keyword: Flags) -> Definition:
    bestow = do.give(who.TARGET.where(has.ELEMENTAL), keyword, "until_next_turn")
    return card(f"Invocation of {element}", on.use(_BUFF_TARGET, bestow, target=who.ANY_MINION), traits=has.GIVES_STATS)


def _grow_each_turn(units: Who, enchantment: str | None = None) -> Effect:
    """Gains stats at each turn's end, with no bonus, since the data does not tag Echoing Roar as giving stats."""
    return do.grant(units, on.turn_end(do.buff(who.ME, n(0), n(1))), enchantment=enchantment)


# Elemental Invocations
INVOCATION_OF_EARTH = _invocation("Earth", has.TAUNT)
INVOCATION_OF_FIRE = _invocation("Fire", has.REBORN)
INVOCATION_OF_AIR = _invocation("Air", has.WINDFURY)
INVOCATION_OF_WATER = _invocation("Water", has.DIVINE_SHIELD)
COMMAND_THE_ELEMENTS = card("Command the Elements", on.use(*map(do.get, INVOCATIONS)))

# Stats
DEEPWATER_CLAN = card(
    "BG35_149", on.use(_BUFF_TARGET, do.buff(who.FRIENDS.where(has.MURLOC), n(0), n(1)), target=who.ANY_MINION)
)
SANCTIFY = card("BG33_817", on.use(do.buff(who.FRIENDS.where(has.DIVINE_SHIELD), n(0), 0)), since="37.2")
GOLDRINNS_BLESSING = card(
    "Goldrinn's Blessing", on.use(do.raise_bonus("beast_game", n(0), n(1), extra=True)), traits=has.GIVES_STATS
)

# Texts
ECHOING_ROAR = card("BG28_814", on.use(_grow_each_turn(who.TARGET, "BG28_814e"), target=who.FRIENDS), since="37.2")
DRAGONSTORM = card("Dragonstorm", on.use(_grow_each_turn(who.FRIENDS.where(has.DRAGON))))
UNHOLY_RITUAL = card(
    "Unholy Ritual",
    on.use(
        do.grant(who.TARGET, on.deathrattle(do.summon_with_stats(SKELETON, n(0), n(1), 2))),
        target=who.ANY_MINION.where(has.UNDEAD),
    ),
)

# Other spells
_ANOTHER_SPELL = new.spell(~has.card("Tumultuous Growth"))
TUMULTUOUS_GROWTH = card(
    "Tumultuous Growth",
    on.use(do.repeat(n(0), do.cast_if_possible_on(_ANOTHER_SPELL, who.TARGET)), target=who.ANY_MINION),
    approximate="the text does not say which spells: any other one of the player's tier or lower",
)
