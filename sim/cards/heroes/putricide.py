"""Professor Putricide's Creations.

A Creation is kept as the Undead whose text it has, with a second Undead's stats and keywords added, so that it still
has its text when it is Reborn.
"""

from sim.cards.heroes.idioms import HAND_HAS_ROOM
from sim.language import Cards, Effect, card, do, has, n, new, num, on, who
from sim.language.nodes import Number, Who

PARTS_ARE_UNPUBLISHED = "the parts are unpublished: a Creation is a pool Undead joined to an Undead with keywords alone"

_BODIES = (
    "BG25_001",  # Risen Rider
    "BG_ULD_205",  # Candletaker
    "BG26_OG_248",  # Am'gam Rager
    "BG_ULD_275",  # Bone Wraith
    "BG26_CFM_636",  # Shadow Rager
    "BG26_361",  # Plagued Tidewalker
    "BG_ICC_032",  # Venomancer
    "BG26_ULD_274",  # Wasteland Assassin
    "BG25_050",  # Colossus of the Sun
)
# A lobby without Undead draws none, but a Timewarp card or a Discovered power can still ask for a Creation.
_BODY = new.drawn(_BODIES, tier=new.UP_TO_MY_TIER).otherwise(new.any_of(*_BODIES[:3]))
# Those that are Murlocs too have every type.
_MIND = new.minion(has.UNDEAD & ~has.MURLOC).otherwise(new.any_of("BG28_300", "BG25_011", "BG25_022"))


def _stitch(body: Who) -> tuple[Effect, ...]:
    keywords = num.flags(body, has.BONUS_KEYWORD.plus(has.POISONOUS))
    return (
        do.give_stats_of(body, who.IT),
        do.let(keywords, 0, do.give(who.IT, num.VALUE.plus_flags(num.const(has.NO_TRIPLE)))),
    )


def _with_new(minion: Cards, *effects: Effect) -> Effect:
    """Runs the effects with a new minion as IT. It enters no zone, since a player cannot gain a minion as an effect."""
    return do.gain(minion, prepare=effects)


def _with_creation(*effects: Effect) -> Effect:
    return _with_new(_BODY, _with_new(_MIND, *_stitch(who.OUTER), *effects))


def craft_undead() -> Effect:
    """Crafts an Undead in two picks, of which the second shows the finished Creations."""
    return do.discover(_BODY, do.discover(_MIND, kind="option", prepare=_stitch(who.OUTER)), keep=False, kind="option")


def get_creation(count: Number = 1) -> Effect:
    return do.repeat(count, _with_creation(do.get(new.exact(who.IT))))


def summon_and_get_creation(count: Number = 1) -> Effect:
    return do.repeat(count, _with_creation(do.summon(new.exact(who.IT)), do.get(new.exact(who.IT))))


PUTRICIDE = card(
    "BG25_HERO_100p",
    on.use(craft_undead()).when(HAND_HAS_ROOM).limit(n(0), "game", left=0),
    approximate=PARTS_ARE_UNPUBLISHED,
)
