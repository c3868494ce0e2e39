"""Phrases that minions of several types share."""

from sim.counters import Counter
from sim.language import Ability, Amount, Effect, Test, Who, do, golden, has, num, on, rule, who

BLOOD_GOLEM = "BG30_MagicItem_442t"


def improved_buff(units: Who, by: Counter | Amount) -> Effect:
    """ "Give them +{0}/+{1}. (Improved by each ...!)": each one counted adds the printed buff again."""
    steps = (num.counter(by) if isinstance(by, Counter) else by) + 1
    return do.buff(units, num.printed(0) * steps, num.printed(1) * steps)


def has_stats_for_each(tally: Counter) -> Ability:
    """ "Has +{0}/+{1} for each ... this game (wherever this is)." """
    return rule.own_aura(num.printed(0) * num.counter(tally), num.printed(1) * num.counter(tally))


def consume_from_tavern(eaters: Who) -> Effect:
    """A random minion each, for double its stats if golden. A frozen Tavern is out of reach in combat."""
    return do.when(~has.IN_COMBAT, do.consume(eaters, times=num.TWICE))


def gilds(test: Test, among: Who = who.OTHERS) -> Ability:
    """ "Battlecry: Make another minion Golden." A move has one target, so chance picks a golden card's second."""
    candidates = among.where(~has.GOLDEN & test)
    return on.battlecry(do.make_golden(who.TARGET), do.make_golden(candidates.random(golden(0, 1))), target=candidates)
