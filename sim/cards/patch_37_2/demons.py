"""Demons, by tier."""

from sim.cards.minions.idioms import consume_from_tavern, has_stats_for_each
from sim.counters import Counter
from sim.language import card, do, has, n, new, num, on, who

_STAFF_OF_ENRICHMENT = "BG28_886"
_DEMONS = who.FRIENDS.where(has.DEMON)

# Tier 3
IMP_ERIAL = card(
    "Imp-erial",
    on.attacked(do.get(new.minion(has.DEMON, unlike=who.ME).golden(), num.TWICE)).when(has.ME).mission(n(0), left=1),
)

# Tier 4
PAIN_PROMOTER = card("Pain Promoter", has_stats_for_each(Counter.HERO_DAMAGE))
SHADOWDANCER = card("BG32_891", on.deathrattle(do.get(_STAFF_OF_ENRICHMENT, num.TWICE)))

# Tier 5
DREAM_INQUISITOR = card(
    "BG32_892", on.casting(do.twice(do.hurt_hero(1), do.buff(_DEMONS, 1, 1))).when(has.TAVERN_SPELL)
)
NONCHALANT_NAPPER = card("Nonchalant Napper", on.attacked(do.get(new.spell(), num.TWICE)).when(has.ME))
VOID_PUP_TRAINER = card("BG35_152", on.battlecry(do.raise_bonus("shop_low_tier", n(0), n(1))))

# Tier 6
BATTY_TERRORGUARD = card(
    "BG31_871", on.spell_cast(consume_from_tavern(_DEMONS.but(who.ME).random())).when(has.TAVERN_SPELL)
)
TICHONDRIUS_37_2 = card(
    "BG26_523", on.hero_damaged(do.buff(_DEMONS, n(0), n(1))), on.turn_end(do.improve(0, 1)), since="37.2"
)
