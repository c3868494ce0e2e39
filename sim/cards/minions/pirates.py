"""Pirates."""

from sim.cards.core import get_lockbox
from sim.cards.families import BOUNTIES
from sim.cards.minions.idioms import gilds, has_stats_for_each, improved_buff
from sim.counters import Counter
from sim.language import card, do, golden, has, n, new, num, on, rule, who

_GOLDEN_TOUCH = "BG28_830"
_GET_BOUNTY = do.get(new.any_of(*BOUNTIES), num.TWICE)

# Tiers 1 and 2
AUREATE_LAUREATE = card("BG32_236", traits=has.GOLDEN.plus(has.NO_REWARD))
SOUTHSEA_BUSKER = card("BG26_135", on.battlecry(do.count(Counter.GOLD_NEXT_TURN, num.TWICE)))
BILGEWATER_BREAKOUT = card("BG36_520", on.battlecry(get_lockbox(n(0))))
CLEVER_CASTAWAY = card("BG36_342", on.activate(do.twice(do.discover(new.spell()))))
SURFING_SYLVAR = card(
    "BG32_235",
    on.turn_end(do.repeat(num.count(who.FRIENDS.where(has.GOLDEN)) + 1, do.buff(who.ME.adjacent(), n(0), n(1)))),
)

# Tier 3
AZSHARAN_CUTLASSIER = card("BG33_830", on.battlecry(do.raise_bonus("spell", num.TWICE, 0)))
GREEDY_CONNIVER = card("BG36_369", on.self_sold(do.discover(new.minion(tier=7))).when(has.GOLDEN))
LOCKED_UP_MUTINEER = card("BG36_521", on.deathrattle(get_lockbox(n(0))))
TIMECAPN_HOOKTAIL = card("BG27_005", on.casting(do.twice(do.buff(who.FRIENDS, n(0), n(1)))).when(has.TAVERN_SPELL))
TREASURE_PARROT = card(
    "BG36_763",
    on.damage_dealt(
        do.set_number(0, (n(0) - num.VALUE).at_least(0)), do.when(n(0) <= 0, do.get(_GOLDEN_TOUCH, num.TWICE))
    ).when(has.ME & (n(0) > 0)),
    # A triple starts afresh if one of its parts was done.
    on.self_played(do.set_number(0, n(1))).when(n(0) <= 0),
    traits=has.KEEPS_BEST_NUMBERS,
)

# Tier 4
BIGWIG_BANDIT = card("BG33_822", on.rally(_GET_BOUNTY))
BLADE_COLLECTOR = card("BG26_817", traits=has.CLEAVE)
_COURIER_GOLD = 5
GUNPOWDER_COURIER = card(
    "BG26_810",
    # The card data starts the countdown above the amount in the text.
    on.gold_spent(do.set_number(0, _COURIER_GOLD)).when(n(0) > _COURIER_GOLD),
    on.gold_spent(do.twice(do.buff(who.FRIENDS.where(has.PIRATE), n(2), n(3)))).every(
        _COURIER_GOLD, left=0, by_value=True
    ),
)
LOVESICK_BALLADIST = card(
    "BG26_814",
    on.battlecry(
        do.twice(improved_buff(who.TARGET, Counter.GOLD_SPENT_THIS_TURN)),
        target=who.ANOTHER_MINION.where(has.PIRATE),
    ),
)
MARITIME_EXTORTIONIST = card("BG36_524", has_stats_for_each(Counter.GOLDENS_PLAYED))

# Tier 5
ELITE_NAVIGATOR = card("BG32_231", gilds(has.PIRATE & (num.tier() <= 4)))
ENTERPRISING_ESCAPEE = card("BG36_523", on.gold_spent(get_lockbox(n(3))).every(n(2), left=0, by_value=True))
PROUD_PRIVATEER = card(
    "BG33_825", rule.spell_repeats.to(golden(2, 3)).also(rule.unaided_spell_repeats()).when(has.card(*BOUNTIES))
)
SHIP_MASTER_EUDORA = card(
    "BG33_828",
    on.deathrattle(
        do.twice(
            do.buff(who.FRIENDS.where(has.GOLDEN), n(0), n(1), "permanent"),
            do.buff(who.FRIENDS.where(~has.GOLDEN), n(0), n(1)),
        )
    ),
)
SHIPWRECKED_RASCAL = card("BG33_821", on.battlecry(_GET_BOUNTY).also(on.deathrattle()))

# Tiers 6 and 7
HOOKTUSK_MASTER_MARAUDER = card(
    "BG36_344", on.discovered(improved_buff(who.OTHERS.where(has.PIRATE), Counter.GOLDENS_PLAYED))
)
SILENT_DELIVERER = card(
    "BG36_343", on.battlecry(do.get(new.minion(tier=n(0)).golden(), num.TWICE, then=do.give(who.IT, has.NO_REWARD)))
)
SKY_ADMIRAL_ROGERS = card("BG33_823", on.gold_spent(_GET_BOUNTY).every(n(2), left=0, by_value=True))
CAPTAIN_SANDERS = card("BG25_034", gilds(num.tier() <= 6))
