"""Minions of the Major Timewarp that act while recruiting."""

from sim.cards.core import BLOOD_GEM, DISCARDABLE
from sim.counters import Counter
from sim.language import card, do, golden, has, n, new, num, on, rule, who

_TEMPERATURE_SHIFT = "BG31_819"
_ASTROGILL = "BG34_Giant_801"
_PIRATES = who.FRIENDS.where(has.PIRATE)

# Playing cards

TIMEWARPED_MOLTEN_ROCK = card(
    "BG34_Giant_006", on.played(do.buff(who.ME, n(0), n(1)), do.improve(0, 1)).when(has.ELEMENTAL)
)
TIMEWARPED_NOMI = card("BG34_Giant_032", on.played(do.raise_bonus("shop", n(0), n(1))).when(has.ELEMENTAL))
TIMEWARPED_ICHORON = card("BG34_Giant_040", on.playing(do.give(who.SUBJECT, has.DIVINE_SHIELD)).when(has.MINION))
# A Mech that is Magnetized from hand is never on the board, so it counts once.
TIMEWARPED_INTERPRETER = card(
    "BG34_Giant_120",
    on.playing(do.buff(who.FRIENDS.where(has.MECH), n(0), n(1))).when(has.MECH & has.ON_BOARD),
    on.magnetizing(do.buff(who.FRIENDS.where(has.MECH), n(0), n(1))).when(has.MECH),
)
TIMEWARPED_WARGEAR = card("BG34_Giant_677", on.self_magnetized(do.multiply(who.TARGET, golden(2, 3), golden(2, 3))))
TIMEWARPED_SQUALLFIN = card(
    "BG34_PreMadeChamp_049", on.played(do.buff(who.FRIENDS.plus(who.HAND_MINIONS), n(0), n(1))).when(has.MURLOC)
)
TIMEWARPED_RAIDER = card(
    "BG34_PreMadeChamp_065", on.played(do.twice(do.buff(_PIRATES, n(0), n(1)))).when(num.tier() >= 4)
)
TIMEWARPED_ANUBARAK = card("BG34_PreMadeChamp_083", on.played(do.raise_bonus("undead", n(0), 0)).when(has.UNDEAD))

# Spells

TIMEWARPED_HOOKTAIL = card(
    "BG34_Giant_015", on.casting(do.twice(do.buff(who.FRIENDS, n(0), n(1)))).when(has.TAVERN_SPELL)
)
TIMEWARPED_NALAA = card("BG34_Giant_205", on.casting(do.buff(who.FRIENDS.one_per_type(), n(0), n(1))))
TIMEWARPED_CENTURION = card(
    "BG34_PreMadeChamp_200",
    on.spell_cast(do.get(new.plain(who.SUBJECT), num.TWICE)).when(has.TAVERN_SPELL).limit(n(1), "turn", left=0),
)

# Buying, selling and the Tavern

TIMEWARPED_NINE_FROGS = card(
    "BG34_Giant_309",
    on.bought(do.get(new.spell(tier=num.tier(who.SUBJECT)), num.TWICE)).when(has.MINION).limit(n(0), "game", left=0),
)
TIMEWARPED_BEHEMOTH = card(
    "BG34_Giant_777", on.bought(do.give_stats_of(who.SUBJECT, who.ME, num.TWICE)).when(has.ELEMENTAL)
)
TIMEWARPED_OVERFIEND = card("BG34_PreMadeChamp_011", on.bought(do.buff(who.FRIENDS.where(has.DEMON), n(0), n(1))))
TIMEWARPED_IMP_FILTRATOR = card(
    "BG34_PreMadeChamp_013", on.gold_spent(do.raise_bonus("shop", n(2), n(3))).every(n(4), left=0, by_value=True)
)
TIMEWARPED_MYSTIC = card(
    "BG34_Giant_320", on.sold(do.raise_bonus("spell", n(2), n(3))).when(has.MURLOC).every(n(1), left=0)
)
TIMEWARPED_TRUMPETER = card(
    "BG34_Giant_676", on.sold(do.get(new.minion(has.ELEMENTAL), num.TWICE)).when(has.ELEMENTAL).every(n(1), left=0)
)
TIMEWARPED_SCOUT = card("BG34_Giant_333", on.self_sold(do.get(new.minion(tier=7), n(0))), on.turn_start(do.improve(0)))
# It upgrades before the new turn's shop is dealt.
TIMEWARPED_KILJAEDEN = card(
    "BG34_Giant_313",
    on.refreshed(do.offer(new.minion(has.DEMON), 2, then=do.buff(who.IT, n(0), n(0)))),
    on.combat_end(do.improve(0)),
)

# End of turn

_MURKY_STEPS = num.counter(Counter.BATTLECRIES) + 1
TIMEWARPED_MURKY = card(
    "BG34_Giant_206", on.turn_end(do.buff(who.ME, num.printed(0) * _MURKY_STEPS, num.printed(1) * _MURKY_STEPS))
)
TIMEWARPED_MURK_EYE = card("BG34_Giant_318", on.turn_end(do.twice(do.trigger(who.FRIENDS, on.battlecry))))
TIMEWARPED_PAINTER = card(
    "BG34_Giant_319",
    on.turn_end(do.buff(who.ME.adjacent(), n(0), n(1))),
    on.played(do.improve(0, 1)).when((num.tier() >= 1) & (num.tier() <= 3)),
)
TIMEWARPED_SUBSTRATE = card("BG34_PreMadeChamp_032", on.turn_end(do.get(_TEMPERATURE_SHIFT, num.TWICE)))

# Start of turn

TIMEWARPED_LUCKY_EGG = card(
    "BG34_Giant_683",
    on.turn_start(
        do.discover(
            new.minion(tier=7).golden(), do.transform(who.ME, new.exact(who.SUBJECT)), keep=False, kind="option"
        )
    ).every(num.printed(0), left=0),
)
# As a Tavern spell, such a gem also gives what the player's Tavern spells give extra.
_COUNT_AS_TAVERN_SPELL = (
    do.give(who.IT, has.TAVERN_SPELL),
    do.grant(who.IT, on.use(do.gem_stats(who.TARGET, num.EXTRA_ATTACK, num.EXTRA_HEALTH)), traits=has.TAVERN_SPELL),
)
TIMEWARPED_BLOODBINDER = card(
    "BG34_PreMadeChamp_076", on.turn_start(do.get(BLOOD_GEM, n(0), then=_COUNT_AS_TAVERN_SPELL))
)
TIMEWARPED_BANDIT = card(
    "BG34_PreMadeChamp_078",
    on.turn_start(do.each(DISCARDABLE.where(has.SPELL).random(), do.discard(who.IT), do.gems(who.FRIENDS, n(0)))),
)

# Whatever the phase

TIMEWARPED_SHIVARRA = card("BG34_Giant_311", on.consumed(do.give_stats_of(who.TARGET, who.ME, num.TWICE)))
TIMEWARPED_PEGGY = card("BG34_Giant_327", on.added_to_hand(do.twice(do.buff(_PIRATES, n(0), n(1)))))
TIMEWARPED_ARCHIMONDE = card(
    "BG34_Giant_596", rule.rewind(), on.hero_damaged(do.count(Counter.NEXT_SPELL_DISCOUNT, num.TWICE))
)
TIMEWARPED_SWIRLER = card("BG34_Giant_686", rule.elemental_attack(n(0)), rule.elemental_health(n(1)))
TIMEWARPED_ASTROGILL = card(
    _ASTROGILL,
    on.stats_gained(do.buff(who.ME, n(0), n(1)))
    .when(has.MURLOC & ~has.IN_SHOP & ~has.card(_ASTROGILL))
    .works_in("hand"),
)
