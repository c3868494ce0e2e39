"""Elementals, and the spells that they make."""

from sim.cards.core import buff_each_refresh, free_refreshes
from sim.cards.minions.idioms import improved_buff
from sim.counters import Counter
from sim.language import Definition, card, do, golden, has, n, new, num, on, who

_WATER_DROPLET = "BGS_115t"
_EASTERLY_WINDS = "BG34_444"
_HEALTHIEST_IN_SHOP = who.SHOP_MINIONS.highest(num.health())
_BUFF_SHOP_ELEMENTALS = do.twice(do.raise_bonus("shop_elemental", num.printed(0), num.printed(1), extra=True))
_BUFF_EACH_REFRESH = do.twice(buff_each_refresh(num.printed(0), num.printed(1)))


def _baller(card_id: str) -> Definition:
    attack, health = (
        num.either(num.printed(index) > 0, num.printed(index) + num.counter(bonus))
        for index, bonus in enumerate((Counter.BALLER_ATTACK, Counter.BALLER_HEALTH))
    )
    return card(
        card_id,
        on.self_sold(do.buff(who.FRIENDS, attack, health), do.raise_bonus("baller", num.TWICE, num.TWICE)),
        approximate="The step is unpublished: each sale adds 1, or 2 if golden, to the stats that any Baller gives.",
    )


CONFLAGRATION = card("BG35_910", on.use(improved_buff(who.TARGET, Counter.ELEMENTALS_THIS_TURN), target=who.ANY_MINION))
# Halves round up.
ARCANE_ABSORPTION = card(
    "BG35_911",
    on.use(
        do.each(
            _HEALTHIEST_IN_SHOP,
            do.buff(who.TARGET, (num.attack(who.OUTER) + 1) // 2, (num.health(who.OUTER) + 1) // 2),
        ),
        target=who.FRIENDS.where(has.ELEMENTAL),
    ),
)

# Tiers 1 to 3
DUNE_DWELLER = card("BG31_815", on.battlecry(_BUFF_SHOP_ELEMENTALS))
FIRE_BALLER = _baller("BG31_816")
SNOW_BALLER = _baller("BG31_818")
SELLEMENTAL = card("BGS_115", on.self_sold(do.get(_WATER_DROPLET, num.TWICE)))
WAVELING = card("BG34_856", on.deathrattle(_BUFF_EACH_REFRESH))
WILDFIRE_ELEMENTAL = card(
    "BGS_126",
    on.killed(do.damage(who.TARGET.adjacent().random(num.TWICE), num.VALUE)).when(has.ME & (num.SECOND_VALUE > 0)),
)

# Tier 4
AIR_BALLER = _baller("BG36_181")
EN_DJINN_BLAZER = card("BG34_865", on.battlecry(_BUFF_EACH_REFRESH))
ICHORON_THE_PROTECTOR = card(
    "BG31_812",
    on.playing(
        do.when(
            who.ME.matches(has.GOLDEN),
            do.give(who.SUBJECT, has.DIVINE_SHIELD),
            otherwise=do.give(who.SUBJECT, has.DIVINE_SHIELD, "until_next_turn"),
        )
    ).when(has.ELEMENTAL),
)
LEYLINE_SURFACER = card("BG35_881", on.battlecry(do.get(ARCANE_ABSORPTION, num.TWICE)).also(on.deathrattle()))
LIVING_PRISON = card(
    "BG36_180",
    on.activate(
        do.grant(
            who.ME,
            on.bought(do.give_stats_of(who.SUBJECT, who.ME, num.TWICE), do.EXPIRE).when(has.MINION),
            lasts="until_next_turn",
        )
    ),
)
REFRESHING_ANOMALY = card("BGS_116", on.battlecry(free_refreshes(golden(2, 4))))
TAVERN_TEMPEST = card("BGS_123", on.battlecry(do.get(new.minion(has.ELEMENTAL, unlike=who.ME), num.TWICE)))

# Tier 5
AIR_REVENANT = card("BG34_858", on.gold_spent(do.twice(do.cast(_EASTERLY_WINDS))).every(n(2), left=0, by_value=True))
FIRELANDS_FUGITIVE = card("BG35_882", on.battlecry(do.get(CONFLAGRATION, num.TWICE)))
LIVING_AZERITE = card("BG28_707", on.casting(_BUFF_SHOP_ELEMENTALS).when(has.TAVERN_SPELL))

# Tiers 6 and 7
ELEMENTAL_OF_SURPRISE = card("BG26_175", traits=has.WILD_TRIPLE)
ULTRAVIOLET_ASCENDANT = card(
    "BG31_810",
    on.combat_start(do.buff(who.OTHERS.where(has.ELEMENTAL), n(0), n(1))),
    on.played(do.improve(0, 1)).when(has.ELEMENTAL),
)
UNBOUND_TEMPEST = card(
    "BG36_352",
    on.played(do.each(_HEALTHIEST_IN_SHOP, do.give_stats_of(who.IT, who.ME, num.TWICE)))
    .when(has.ELEMENTAL)
    .every(n(1), left=0),
)
STONE_AGE_SLAB = card(
    "BG34_950",
    on.bought(
        do.buff(who.SUBJECT, num.printed(0), num.printed(1)), do.multiply(who.SUBJECT, golden(2, 3), golden(2, 3))
    )
    .when(has.MINION)
    .limit(1, "turn", left=2),
)
