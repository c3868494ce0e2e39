"""Phrases that several hero powers share."""

from sim.language import Ability, Effect, Test, Who, do, has, n, new, num, on, rule, who
from sim.language.nodes import Number

HIGHEST_TAVERN_TIER = 6
HAND_HAS_ROOM = num.HAND_SPACE > 0
ENDS = who.FRIENDS.leftmost().plus(who.FRIENDS.rightmost())
HELD = who.ME.held()

# Inside a selection within a selection: the same card as the outer one's.
SAME_CARD = num.dbf().equals(num.dbf(who.OUTER))
_COULD_TRIPLE = who.FRIENDS.plus(who.HAND_MINIONS).where(~has.GOLDEN & ~has.NO_TRIPLE)
PAIRED = _COULD_TRIPLE.where(num.count(_COULD_TRIPLE.where(SAME_CARD)) >= 2)

TWICE_PER_TURN = rule.power_uses(1).when(has.ME)

# A power that is paid for now and acts later in the turn, or in the fight, does so `TIMES_ARMED` times.
# Its own count includes repeats; a log says only that it was used.
TIMES_ARMED = n(6).at_least(num.uses().at_most(1))
ARMS = (on.use(do.set_number(6, n(6) + 1)), on.turn_start(do.set_number(6, 0)))


_SPENT = 6


def once_per_game(use: Ability) -> tuple[Ability, ...]:
    """Limits a power to one use in a game. A log says only that the power is used, which must outlast the turn."""
    spend = do.set_number(_SPENT, 1)
    return (use.limit(1, "game", left=_SPENT), on.turn_end(spend).when(num.uses() > 0))


def restore_once_per_game(powers: Who) -> Effect:
    return do.set_number(_SPENT, 0, powers)


# A minion "to get later" waits in the hand.
_WITHHELD = has.UNPLAYABLE.plus(has.NO_TRIPLE)
WITHHOLD = do.give(who.IT, _WITHHELD)


def release(test: Test) -> Effect:
    return do.strip(who.HAND_MINIONS.where(has.UNPLAYABLE & test), _WITHHELD)


def each_new_turn(*effects: Effect) -> Ability:
    """Runs the effects as each turn after the first begins, since a power is as printed on turn 1."""
    return on.turn_start(*effects).when(num.TURN > 1)


def count_down(by: Number, *effects: Effect) -> Effect:
    """Lowers the "N left!" in number 0. At the end the count starts over, and the effects run."""
    start_over = do.set_number(0, n(0) + num.printed(0))
    return do.repeat(1, do.set_number(0, n(0) - by), do.when(n(0) <= 0, start_over, *effects))


def shows_turns_until(turn: Number) -> Ability:
    return on.turn_start(do.set_number(0, (turn - num.TURN).at_least(0)))


def when_due(effect: Effect) -> tuple[Ability, ...]:
    """Runs the effects on the turn that the text names. The printed countdown is that of turn 1."""
    turn = num.printed(0) + 1
    return (shows_turns_until(turn), on.turn_start(effect).when(num.TURN.equals(turn)))


CHEAPEN = do.set_cost(who.ME, num.cost(who.ME) - 1)
# Ends "your next Hero Power costs less". Only a fresh copy knows the printed cost.
RESTORE_COST = do.repeat(1, do.hold(new.plain(who.ME)), do.set_cost(who.ME, num.cost(HELD)), do.remove(HELD))
