"""Demons, by tier."""

from sim.cards.core import add_fodder
from sim.cards.minions.idioms import consume_from_tavern
from sim.counters import Counter
from sim.language import Effect, card, do, golden, has, n, new, num, on, rule, who
from sim.language.nodes import Number

_METHODICAL_MADNESS = "BG36_880"
_CORRUPTED_CUPCAKES = "BG28_607"
_DEMONS = who.FRIENDS.where(has.DEMON)
_FATTEN_TAVERN = do.raise_bonus("shop", n(0), n(1))


def strike_hero(points: Number) -> Effect:
    """Damages the player's own hero. It counts as damage that this minion dealt, with no minion as its victim."""
    nobody = who.ME.but(who.ME)
    return do.repeat(1, do.hurt_hero(points), do.announce(on.damage_dealt.hook, who.ME, nobody, points))


# Tier 1
OMINOUS_SEER = card("BG31_330", on.battlecry(do.count(Counter.NEXT_SPELL_DISCOUNT, num.TWICE)))
WRATH_WEAVER = card("BGS_004", on.played(do.twice(strike_hero(1), do.buff(who.ME, n(0), n(1)))).when(has.DEMON))

# Tier 2
MIND_MUCK = card("BG23_357", on.battlecry(consume_from_tavern(who.TARGET), target=_DEMONS.but(who.ME)))
SOUL_REWINDER = card("BG26_174", rule.rewind(), on.hero_damaged(do.buff(who.ME, 0, n(2))))
LABORATORY_ASSISTANT = card("BG35_150", on.battlecry(add_fodder(n(0), num.TWICE)))

# Tier 3
MALCHEZAAR_PRINCE_OF_DANCE = card("BG26_524", rule.refresh_with_health().limit(golden(2, 4), "turn", left=0))
DEVOUT_HELLCALLER = card(
    "BG33_155", on.damage_dealt(do.buff(who.ME, n(0), n(1), "permanent")).when(has.DEMON & ~has.ME)
)
TRAPPED_CLAPPER = card("BG36_730", on.deathrattle(add_fodder(n(0), num.TWICE)))

# Tier 4
IMPOSING_PERCUSSIONIST = card(
    "BG26_525", on.battlecry(do.twice(do.discover(new.minion(has.DEMON, unlike=who.ME), strike_hero(num.tier()))))
)
ASHEN_CORRUPTOR = card("BG32_873", rule.rewind(), on.hero_damaged(do.raise_bonus("shop_this_turn", n(0), n(1))))
FLAMING_ENFORCER = card(
    "BG34_500",
    on.turn_end(
        do.each(
            who.SHOP_MINIONS.highest(num.health()),
            do.consume(who.ME, who.OUTER, num.TWICE),
            do.announce("enforcer_fed", who.ME, who.IT, num.TWICE),
        )
    ),
)
SACRIFICIAL_WRATHGUARD = card("BG36_362", on.deathrattle(_FATTEN_TAVERN), on.activate(do.improve(0, 1)))
SOULKEEPING_JAILER = card("BG36_503", on.activate(consume_from_tavern(_DEMONS)))
IMP_LUSIONIST = card("BG36_731", on.deathrattle(do.get(_METHODICAL_MADNESS, n(0))))

# Tier 5
INSATIABLE_URZUL = card("BG21_004", on.played(consume_from_tavern(who.ME)).when(has.DEMON))
TICHONDRIUS = card("BG26_523", on.hero_damaged(do.buff(_DEMONS, n(0), n(1))))
FELFIRE_CONJURER = card("BG32_821", on.turn_end(do.raise_bonus("spell", n(0), n(1))))
_DEFT_KEYWORD = num.one_of(num.const(has.TAUNT.plus(has.DIVINE_SHIELD, has.WINDFURY)).without_flags(num.keywords()))
DEFT_DESERTER = card(
    "BG36_621", on.activate(do.buff(who.SHOP_MINIONS, n(1), n(2)), do.give(who.SHOP_MINIONS, _DEFT_KEYWORD))
)
DEVILISH_DISTRACTOR = card("BG36_762", on.casting(_FATTEN_TAVERN).when(who.TARGET.matches(has.ME)))

# Tier 6
TWISTED_WRATHGUARD = card("BG35_155", on.sold(add_fodder(1, num.TWICE)))
EREDAR_ESCAPIST = card(
    "BG36_733", on.hero_damaged(do.get(_CORRUPTED_CUPCAKES, num.TWICE)).every(n(1), left=0, by_value=True)
)

# Tier 7
CHAMPION_OF_SARGERAS = card("BG27_016", on.battlecry(_FATTEN_TAVERN).also(on.deathrattle()))
