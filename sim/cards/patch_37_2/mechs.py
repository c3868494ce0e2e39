"""Mechs."""

from sim.cards.families import AUTOMATON
from sim.counters import Counter
from sim.language import card, do, golden, has, n, new, num, on, rule, who

_REPAIR_JOB = "BG36_624"
_SANCTIFY = "BG33_817"
_MAGNETIC_MECH = new.minion(has.MAGNETIC & has.MECH)
_SUMMONED_AUTOMATON = new.named(AUTOMATON).like_me()
# The house rules keep the count.
_OTHER_AUTOMATONS = (num.counter(Counter.AUTOMATONS) - num.count(who.ME.where(has.ON_BOARD))).at_least(0)

# Tiers 2 and 3
ANCESTRAL_AUTOMATON = card(AUTOMATON, rule.own_aura(golden(3, 6) * _OTHER_AUTOMATONS, golden(2, 4) * _OTHER_AUTOMATONS))
BOT_LAUNCHER = card("Bot Launcher", on.shield_lost(do.get(_MAGNETIC_MECH, golden(2, 4))).mission(n(0), left=1))
DEFLECT_O_BOT = card(
    "BGS_071", on.summoned(do.buff(who.ME, n(0), 0), do.give(who.ME, has.DIVINE_SHIELD)).when(has.MECH & has.IN_COMBAT)
)
PROTOTYPE_BUILDER = card(
    "Prototype Builder",
    on.space(do.summon(_SUMMONED_AUTOMATON, then=do.give(who.IT, num.keywords(who.ME)))).limit(1, "combat"),
)

# Tier 4
AUTO_ASSEMBLER = card(
    "BG32_172", on.deathrattle(do.summon(_SUMMONED_AUTOMATON)), enchantments=("BG32_172e", "BG32_172_Ge")
)
CLUNKER_JUNKER = card(
    "BG29_503",
    on.battlecry(
        do.twice(
            do.discover(
                _MAGNETIC_MECH, do.magnetize(new.exact(who.SUBJECT), who.TARGET.where(has.ON_BOARD)), keep=False
            )
        ),
        target=who.OTHERS.where(has.MECH),
    ),
)
DIVINE_SPARKBOT = card("BG33_809", on.deathrattle(do.get(_SANCTIFY, num.TWICE)))
HAMMER_HERO = card("Hammer Hero", on.shield_lost(do.buff(who.FRIENDS, n(0), n(1))), on.magnetizing(do.improve(0, 1)))
RESCUE_BOT_37_2 = card("BG36_854", on.battlecry(do.get(_REPAIR_JOB, num.TWICE)).also(on.deathrattle()), since="37.2")

# Tier 5
# "A different minion" is one of another name.
_UNSHIELDED = who.FRIENDS.where(~has.card("Defense Mechanism") & ~has.DIVINE_SHIELD)
DEFENSE_MECHANISM = card(
    "Defense Mechanism", on.attacked(do.give(_UNSHIELDED.random(num.TWICE), has.DIVINE_SHIELD)).when(has.ME)
)
JUNK_JOUSTER = card("BG34_175", on.magnetizing(do.buff(who.FRIENDS, n(0), n(1))))
SCRAP_SCRAPER = card("BG26_148", on.deathrattle(do.get(_MAGNETIC_MECH, num.TWICE)))

# Tier 6
LIGHT_GENERATOR = card("Light Generator", on.shield_lost(do.raise_bonus("spell", n(0), 0)))
SURGING_SANCTIFIER = card(
    "Surging Sanctifier", on.spell_cast(do.twice(do.cast(_SANCTIFY))).when(who.TARGET.matches(has.ME))
)
