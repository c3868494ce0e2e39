"""Murlocs."""

from sim.cards.minions.idioms import improved_buff
from sim.counters import Counter
from sim.language import card, do, has, n, new, num, on, who

_BIG_BRANN_PLAY = "BGS_Treasures_030"
_DEEPWATER_CLAN = "BG35_149"
_HELD_SPELLS = who.HAND.where(has.TAVERN_SPELL)

# Tier 3
_FORAGES = on.space(do.summon(new.exact(who.RESERVES.where(has.MURLOC).highest(num.attack())))).limit(1, "combat")
# A golden one's second Murloc waits for a space of its own.
DIREMUCK_FORAGER_37_2 = card("BG27_556", _FORAGES, _FORAGES.when(num.TWICE > 1), since="37.2")
GREYMIST_INFILTRATOR = card(
    "Greymist Infiltrator",
    on.damage_taken(do.get(_BIG_BRANN_PLAY, num.TWICE)).when(has.ME).mission(n(0), left=1, by_value=True),
)
SQUIRKY = card("Squirky", on.activate(do.boost(who.TARGET, n(0), n(1)), target=_HELD_SPELLS.where(has.GIVES_STATS)))

# Tier 4
AMBITIOUS_RECRUIT = card(
    "Ambitious Recruit",
    on.battlecry(improved_buff(who.HAND_MINIONS.random(), Counter.TAVERN_SPELLS_THIS_TURN)),
    approximate="The text does not say who picks the minion: chance does.",
)
APPRENTICE_OF_SEFIN = card(
    "BG32_332", on.turn_end(do.buff(who.ME, n(0), n(1)), do.twice(do.give_random_keyword(who.ME)))
)
DEEPWATER_CHIEFTAIN = card("BG35_143", on.battlecry(do.get(_DEEPWATER_CLAN, num.TWICE)).also(on.deathrattle()))

# Tier 5
BLOODFIN_SCHOLAR = card(
    "Bloodfin Scholar", on.turn_end(do.twice(do.cast_if_possible_on(new.exact(_HELD_SPELLS.leftmost()), who.ME)))
)
GORLOC_GARDENER = card(
    "Gorloc Gardener", on.played(do.get(new.spell(tier=n(1)), num.TWICE)).when(has.MINION).every(n(0), left=2)
)
HACKERFIN_37_2 = card(
    "BG31_148",
    on.battlecry(do.repeat(num.distinct(num.keywords(who.FRIENDS)) + 1, do.buff(who.OTHERS, n(0), n(1)))),
    since="37.2",
)

# Tier 6
# A Blood Gem or a Triple Reward is from no tier.
PRIMITIVE_PAINTER = card(
    "BG33_893",
    on.played(do.buff(who.FRIENDS.where(has.MURLOC), n(1), n(2))).when((num.tier() > 0) & (num.tier() <= n(0))),
    since="37.2",
)
