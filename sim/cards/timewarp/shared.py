"""Texts that Timewarped minions share with each other and with the Buddies that they are modelled on."""

from sim.language import Ability, Cards, Effect, do, has, new, num, on, who
from sim.language.nodes import Number


def summon_and_get(cards: Cards, count: Number) -> Effect:
    """Summons a minion and gets a copy. The copy comes to the hand even if the board is full."""
    return do.summon(cards, count, then=do.get(new.plain(who.IT)), no_room=do.get(cards))


def copy_second_kill() -> Ability:
    return on.killed(do.get(new.plain(who.TARGET), num.TWICE)).every(2, per="combat").limit(1, "combat")


def extra_frozen_elemental() -> Ability:
    return on.refreshed(do.offer(new.minion(has.ELEMENTAL), num.TWICE, then=do.give(who.IT, has.FROZEN)))


def extra_pirate() -> Ability:
    return on.refreshed(do.offer(new.minion(has.PIRATE), num.TWICE))
