"""Dragons, by tier, with the Chromadrakes."""

from sim.cards.families import CHROMADRAKES
from sim.language import card, do, golden, has, n, new, num, on, rule, who

_SHINY_RING = "BG28_168"
_MIGHTY_DRAGONBREATH = "BG36_246"
_DRAGONS = who.FRIENDS.where(has.DRAGON)
_OTHER_DRAGONS = _DRAGONS.but(who.ME)
_GET_CHROMADRAKES = do.get(new.any_of(*CHROMADRAKES), num.TWICE)

# Tokens
BLUE_CHROMADRAKE = card(
    "BG34_634t", on.battlecry(do.get(new.spell(cost=n(0)).otherwise(new.spell(cost=n(0), tier=(1, 6))), num.TWICE))
)
BLACK_CHROMADRAKE = card("BG34_635t", on.battlecry(do.raise_bonus("spell", 0, n(0))))
GREEN_CHROMADRAKE = card("BG34_636t", on.battlecry(do.buff(_OTHER_DRAGONS, n(0), n(1))))
BRONZE_CHROMADRAKE = card("BG34_637t", on.battlecry(do.buff(_OTHER_DRAGONS, n(0), n(1))))
RED_CHROMADRAKE = card("BG34_638t", on.battlecry(do.raise_bonus("spell", n(0), 0)))

# Tier 1
GLIM_GUARDIAN = card("BG29_888", on.rally(do.buff(who.ME, n(0), 0)))
# In combat only the gain that crosses the line counts, so a broken shield stays broken.
SCARLET_SURVIVOR = card(
    "BG35_814",
    on.stats_gained(do.give(who.ME, has.DIVINE_SHIELD))
    .also(on.self_played())
    .when(has.ME & (num.attack() >= n(0)) & (~has.LOST_SHIELD | (num.attack() - num.VALUE < n(0)))),
)

# Tier 2
TARECGOSA = card("BG21_015", rule.keep_gains.to(num.TWICE).when(has.ME))
ELECTRIC_SYNTHESIZER = card(
    "BG26_963", on.battlecry(do.buff(_OTHER_DRAGONS, num.TWICE, num.TWICE)).also(on.combat_start())
)

# Tier 3
AMBER_GUARDIAN = card(
    "BG24_500",
    on.combat_start(
        do.each(
            # Those without a shield come first.
            _OTHER_DRAGONS.lowest(num.either(has.DIVINE_SHIELD, 1), num.TWICE),
            do.buff(who.IT, n(0), n(1)),
            do.give(who.IT, has.DIVINE_SHIELD),
        )
    ),
)
ROARING_RECRUITER = card("BG29_816", on.attacking(do.buff(who.SUBJECT, n(0), n(1))).when(has.DRAGON & ~has.ME))
BLUE_WHELP = card("BG33_924", on.rally(do.raise_bonus("spell", 0, n(0))))
HIRED_MOUNT = card("BG36_240", on.activate(_GET_CHROMADRAKES))

# Tier 4
PERSISTENT_POET = card("BG29_813", rule.keep_gains.to(num.TWICE).when(has.DRAGON & has.among(who.ME.adjacent())))
BRONZE_TIMEWALKER = card("BG36_242", on.rally(_GET_CHROMADRAKES))
SKY_HATCH_RUNAWAY = card(
    "BG36_243",
    on.activate(
        do.twice(do.trigger(who.TARGET, on.rally)), target=who.FRIENDS.where(has.RALLY & ~has.RALLY_NEEDS_ATTACK)
    ),
)
RUNIC_ARCANIST = card("BG36_245", on.combat_start(do.repeat(golden(2, 4), do.cast(_SHINY_RING))))

# Tier 5
FIRESCALE_HOARDER = card("BG32_820", on.battlecry(do.get(_SHINY_RING, num.TWICE)).also(on.deathrattle()))
DRACONIC_WARDEN = card("BG34_633", on.battlecry(_GET_CHROMADRAKES).also(on.deathrattle()))
HOPEBRINGER = card("BG36_364", on.combat_start(do.buff(who.FRIENDS, n(0), n(1))), on.shield_lost(do.improve(0, 1)))
KALECGOS_ARCANE_ASPECT = card("BGS_041", on.battlecry_triggered(do.buff(_DRAGONS, n(0), n(1))))

# Tier 6
CRIMSON_VINDICATOR = card("BG36_241", on.rally(do.twice(do.cast(_MIGHTY_DRAGONBREATH))))
HEROIC_BROODMOTHER = card(
    "BG36_849", on.rally(do.give(who.ME, has.DIVINE_SHIELD)), on.combat_start(do.twice(do.attack_now(who.ME)))
)

# Tier 7
OBSIDIAN_RAVAGER = card(
    "BG27_017", on.rally(do.damage(who.TARGET.plus(who.TARGET.adjacent().random(num.TWICE)), num.attack(who.ME)))
)
