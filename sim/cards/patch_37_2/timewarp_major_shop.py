"""Minions of the Major Timewarp that act while recruiting."""

from sim.cards.core import DISCARDABLE, add_fodder
from sim.cards.families import BLOOD_GEMS, BOUNTIES
from sim.cards.minions.idioms import gilds, improved_buff
from sim.cards.patch_37_2.timewarp_spells import discover_gifted_of_common_type
from sim.cards.timewarp.major_shop import TIMEWARPED_BLOODBINDER
from sim.counters import Counter
from sim.language import card, do, golden, has, n, new, num, on, rule, who

_AZERITE_EMPOWERMENT = "BG28_169"
_SANCTIFY = "BG33_817"
_BALL_OF_MINIONS = "Timewarped Ball of Minions"
# Blood Gems and the like have no Tier.
_HAS_A_TIER = num.tier() >= 1

# Activate: minions

TIMEWARPED_BALL_OF_MINIONS = card(
    _BALL_OF_MINIONS,
    on.activate(do.give_stats_of(who.ME, who.TARGET, num.TWICE), target=who.OTHERS.where(~has.card(_BALL_OF_MINIONS))),
)
TIMEWARPED_BANDIT_37_2 = card(
    "BG34_PreMadeChamp_078",
    on.activate(do.discard(who.TARGET), do.gems(who.FRIENDS, n(0)), target=DISCARDABLE),
    since="37.2",
)
TIMEWARPED_ENGINEER = card(
    "Timewarped Engineer",
    on.activate(do.twice(do.trigger(who.FRIENDS.where(has.END_OF_TURN), on.turn_end))),
    approximate="read as the effects of minions alone, which cards such as Drakkari Enchanter do not repeat",
)
TIMEWARPED_GEM_SMUGGLER = card("Timewarped Gem Smuggler", on.battlecry(do.gems(who.OTHERS, n(0))).also(on.activate()))
TIMEWARPED_KTHIR = card(
    "Timewarped K'Thir", on.activate(do.each(DISCARDABLE, do.discard(who.IT), do.buff(who.FRIENDS, n(0), n(1))))
)
TIMEWARPED_MOSHER = card(
    "Timewarped Mosher",
    on.activate(
        do.buff(who.TARGET, 0, n(0)), do.give(who.TARGET, has.RESILIENT), target=who.ANOTHER_MINION.where(has.DEMON)
    ),
)
TIMEWARPED_NETHER_CONSTRUCT = card(
    "Timewarped Nether Construct", on.activate(do.multiply(who.SHOP_MINIONS, golden(2, 3), golden(2, 3)))
)

# Activate: cards

# What it did at the start of each turn, it now does when it is Activated.
TIMEWARPED_BLOODBINDER_37_2 = card(
    TIMEWARPED_BLOODBINDER.id, on.activate(*TIMEWARPED_BLOODBINDER.abilities[0].effects), since="37.2"
)
TIMEWARPED_CLUNKER = card(
    "Timewarped Clunker", on.activate(do.repeat(n(0), do.discover(new.minion(has.MAGNETIC & has.MECH))))
)
TIMEWARPED_DELIVERER = card("Timewarped Deliverer", on.activate(do.twice(do.discover(new.minion(tier=n(0)).golden()))))
TIMEWARPED_MIRROR_MAGE = card(
    "Timewarped Mirror Mage",
    on.activate(do.each(who.FRIENDS.where(~has.TIMEWARPED).random(), do.get(new.plain(who.IT), num.TWICE))),
)
TIMEWARPED_MUROZOND = card(
    "Timewarped Murozond",
    on.activate(do.twice(do.discover(new.drawn("major_timewarp", ~has.CASTS_WHEN_BOUGHT, cost=n(0))))),
)
TIMEWARPED_TICKATUS = card("Timewarped Tickatus", on.activate(do.twice(do.discover(new.drawn("prizes", tier=n(0))))))
TIMEWARPED_WALLOW = card(
    "Timewarped Wallow", on.activate(do.twice(discover_gifted_of_common_type((n(0), num.TIER.at_least(6)))))
)

# Playing cards

TIMEWARPED_HUHURAN = card(
    "Timewarped Huhuran",
    on.playing(do.twice(do.trigger(who.SUBJECT, on.deathrattle), do.trigger(who.SUBJECT, on.rally))).when(
        has.MINION & (has.DEATHRATTLE | has.RALLY)
    ),
)
TIMEWARPED_SLINGER = card("Timewarped Slinger", gilds(has.MURLOC, who.ANOTHER_MINION))
TIMEWARPED_TOUR_GROUP = card(
    "Timewarped Tour Group",
    on.playing(do.buff(who.FRIENDS.where(num.tier() >= num.tier(who.SUBJECT)), n(0), n(1))).when(_HAS_A_TIER),
)
TIMEWARPED_VOIDPRIEST = card(
    "Timewarped Voidpriest", on.discarded(do.get(new.exact(who.SUBJECT))).limit(n(0), "turn", left=0)
)

# Spells

TIMEWARPED_ENDURER = card(
    "Timewarped Endurer",
    on.spell_cast(do.give(who.TARGET, has.RESILIENT, "until_next_turn"))
    .when(has.card(*BLOOD_GEMS) & who.TARGET.matches(~has.RESILIENT))
    .limit(n(0), "turn", left=0),
)
TIMEWARPED_TERRORGUARD = card("Timewarped Terrorguard", on.spell_cast(add_fodder(1, n(0))).when(has.TAVERN_SPELL))
_SUMMONING = on.use(
    do.let(num.types(who.TARGET), 0, do.transform(who.SHOP_MINIONS, new.minion(tier=num.tier(), types=num.VALUE))),
    target=who.ANY_MINION.where(has.ANY_TYPE),
)
TIMEWARPED_SUMMONING = card("BG34_Giant_324t", _SUMMONING, traits=has.SPELLCRAFT)
TIMEWARPED_SUMMONING_GOLDEN = card("BG34_Giant_324_Gt", _SUMMONING, traits=has.SPELLCRAFT)
TIMEWARPED_SUMMONER = card(
    "BG34_Giant_324",
    on.self_played(
        do.when(num.TWICE > 1, do.get(TIMEWARPED_SUMMONING_GOLDEN), otherwise=do.get(TIMEWARPED_SUMMONING))
    ).also(on.turn_start()),
)

# Gold and the Tavern

TIMEWARPED_CONCIERGE = card("Timewarped Concierge", rule.price(-n(0)).when(has.TAVERN_SPELL & has.GIVES_STATS))
TIMEWARPED_FUTURE_FIGHTER = card("Timewarped Future Fighter", rule.price(-n(0)).when(has.MINION & has.BATTLECRY))
TIMEWARPED_FLAT_TUSK = card(
    "Timewarped Flat Tusk",
    on.gold_spent(do.gems(who.FRIENDS.where(has.QUILBOAR), num.TWICE)).every(n(0), left=1, by_value=True),
)
# It waits until the shop is dealt, or a Bounty would take the place of the usual Tavern spell.
TIMEWARPED_LOOTER = card(
    "Timewarped Looter",
    on.refreshed(
        do.each(who.SHOP_MINIONS.where(num.tier() <= n(0)), do.offer(new.any_of(*BOUNTIES), replacing=who.IT))
    ),
    approximate="it replaces minions as the Tavern is Refreshed, and not those that a card adds afterwards",
)

# End of turn

TIMEWARPED_NALAA_37_2 = card(
    "BG34_Giant_205",
    on.turn_end(improved_buff(who.FRIENDS.one_per_type(), Counter.TAVERN_SPELLS_THIS_TURN)),
    since="37.2",
)
TIMEWARPED_PAINTER_37_2 = card(
    "BG34_Giant_319",
    on.turn_end(do.buff(who.FRIENDS, n(0), n(1))),
    on.played(do.improve(0, 1)).when(_HAS_A_TIER & (num.tier() <= n(2))),
    since="37.2",
)
TIMEWARPED_PRISMSCALE_37_2 = card(
    "BG34_PreMadeChamp_022", on.turn_end(do.repeat(golden(2, 4), do.cast(_AZERITE_EMPOWERMENT))), since="37.2"
)
TIMEWARPED_SANCTIFIER = card(
    "Timewarped Sanctifier",
    on.turn_end(do.repeat(num.count(who.FRIENDS.where(has.DIVINE_SHIELD)) + 1, do.twice(do.cast(_SANCTIFY)))),
)
