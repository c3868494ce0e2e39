"""Quilboar, and the Gem Day that they make."""

from sim.cards.core import BLOOD_GEM, DISCARDABLE, free_refreshes
from sim.cards.families import BLOOD_GEMS
from sim.cards.minions.idioms import BLOOD_GOLEM, consume_from_tavern
from sim.counters import Counter
from sim.language import card, do, golden, has, n, new, num, on, rule, who

_BLOOD_GEM_BARRAGE = "BG34_689"
_GEM_CONFISCATION = "BG28_698"
_ROOGUG = "BG28_583"

GEM_DAY = card("BG31_893", on.choose_one(on.use(do.raise_bonus("gem", 1, 0)), on.use(do.raise_bonus("gem", 0, 1))))

# Tiers 1 and 2
RAZORFEN_GEOMANCER = card("BG20_100", on.battlecry(do.get(BLOOD_GEM, golden(2, 4))))
TUSKED_CAMPER = card("BG33_886", on.rally(do.gems(who.ME, num.TWICE)))
CRATER_MINER = card("BG31_320", on.choose_one(on.use(do.get(BLOOD_GEM, n(0))), on.use(do.get(GEM_DAY, num.TWICE))))
PRODIGIOUS_TUSKER = card("BG33_430", on.attacking(do.gems(who.SUBJECT, num.TWICE)).when(~has.ME))
ROADBOAR = card("BG20_101", on.rally(do.get(BLOOD_GEM, num.TWICE)))

# Tier 3
FEARLESS_FOODIE = card(
    "BG30_123", on.choose_one(on.use(do.raise_bonus("gem", n(0), n(1))), on.use(do.get(BLOOD_GEM, n(2))))
)
GEM_RAT = card("BG31_326", on.turn_end(do.get(GEM_DAY, num.TWICE)))
MANGLED_BANDIT = card("BG28_582", on.activate(do.discard(who.TARGET), do.get(BLOOD_GEM, n(0)), target=DISCARDABLE))
SLY_INFILTRATOR = card("BG36_330", on.choose_one(on.use(free_refreshes(n(0))), on.use(do.get(BLOOD_GEM, n(1)))))
THORNED_TRAILBLAZER = card("BG31_327", rule.both_options().limit(num.TWICE, "turn", left=0))
TRENCH_FIGHTER = card("BG34_684", on.turn_end(do.get(_GEM_CONFISCATION, num.TWICE)))

# Tier 4
BONKER = card("BG20_104", on.rally(do.gems(who.OTHERS, n(0))))
BRAMBLE_TUNNELER = card(
    "BG36_331", on.rally(do.get(new.drawn("cards", has.CHOOSE_ONE, tier=new.UP_TO_MY_TIER), num.TWICE))
)
# "A different minion" is one of another name.
GEOMAGUS_ROOGUG = card(
    _ROOGUG, on.gem_played(do.gems(who.OTHERS.where(~has.card(_ROOGUG)).random(), num.TWICE)).when(has.ME)
)
HOT_AIR_SURVEYOR = card("BG30_121", rule.spell_repeats(num.TWICE).when(has.card(*BLOOD_GEMS)))
RAZORFEN_FLAPPER = card("BG34_682", on.battlecry(do.get(_BLOOD_GEM_BARRAGE, num.TWICE)).also(on.deathrattle()))
SNARE_TRAPPER = card(
    "BG36_332",
    on.choose_one(
        on.use(do.get(new.minion(has.QUILBOAR, unlike=who.ME), num.TWICE)),
        on.use(do.count(Counter.EXTRA_MAX_GOLD, n(0))),
    ),
)

# Tier 5
FELBOAR = card("BG28_633", on.spell_cast(consume_from_tavern(who.ME)).every(n(1), left=0))
RAZORFEN_VINEWEAVER = card("BG33_883", on.rally(do.gems(who.ME, n(0), "permanent")))
SANGUINE_REFINER = card("BG33_885", on.rally(do.raise_bonus("gem", n(0), n(1))))

# Tiers 6 and 7
SANGUINE_CHAMPION = card("BG23_017", on.battlecry(do.raise_bonus("gem", n(0), n(1))).also(on.deathrattle()))
TURBO_HOGRIDER = card("BG31_323", on.played(do.gems(who.FRIENDS.where(has.QUILBOAR), n(0))).when(has.CHOOSE_ONE))
VETERAN_BRIGAND = card(
    "BG36_341", on.choose_one(on.use(do.gems(who.FRIENDS, n(0))), on.use(do.repeat(n(1), do.cast(_BLOOD_GEM_BARRAGE))))
)
VICTORIOUS_GEOMANT = card(
    "BG36_370",
    on.activate(
        do.repeat(
            n(1), do.when(num.HAND_SPACE > 0, do.get(BLOOD_GEM), otherwise=do.cast(BLOOD_GEM, who.FRIENDS.leftmost()))
        )
    ),
)
JAILBIRD_JUGGERNAUT = card(
    "BG36_333",
    on.rally(
        do.summon_with_stats(
            new.named(BLOOD_GOLEM).like_me(),
            num.attack(who.ME) * num.TWICE,
            num.max_health(who.ME) * num.TWICE,
            then=do.attack_now(who.IT, who.TARGET),
        )
    ),
)
