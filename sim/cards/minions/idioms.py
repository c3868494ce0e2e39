"""Phrases that minions of several types share."""

from sim.counters import Counter
from sim.language import Ability, Amount, Effect, Test, Who, do, golden, has, num, on, rule, who

BLOOD_GOLEM = "BG30_MagicItem_442t"


def improved_buff(units: Who, by: Counter | Amount) -> Effect:
    """Gives the printed buff once, and again for each thing counted, as "(Improved by each ...!)" says."""
    steps = (num.counter(by) if isinstance(by, Counter) else by) + 1
    return do.buff(units, num.printed(0) * steps, num.printed(1) * steps)


def has_stats_for_each(tally: Counter) -> Ability:
    """Gives this minion its printed stats for each point of the counter, wherever it is."""
    return rule.own_aura(num.printed(0) * num.counter(tally), num.printed(1) * num.counter(tally))


def consume_from_tavern(eaters: Who) -> Effect:
    """Has each eater consume a random minion in the Tavern, for double its stats if golden.

    In combat it does nothing.
    """
    return do.when(~has.IN_COMBAT, do.consume(eaters, times=num.TWICE))


def gilds(test: Test, among: Who = who.OTHERS) -> Ability:
    """Makes a chosen minion Golden as a Battlecry. A move has one target, so chance picks a golden card's second."""
    candidates = among.where(~has.GOLDEN & test)
    return on.battlecry(do.make_golden(who.TARGET), do.make_golden(candidates.random(golden(0, 1))), target=candidates)
