"""Compares a card in a match's own card data with the same card today."""

from sim import Catalog, Facts
from sim.replay import PrintedCard
from sim.rules.pool import MINION
from sim.seasons.templates import bind


def old_facts(cards: Catalog, card: str) -> Facts | None:
    """Looks a card up in older card data. Early builds had some cards under the main game's id."""
    return cards.get(card) or cards.get(card.removeprefix("BG_"))


def is_reworded(then: Facts, now: Facts) -> bool:
    """Returns whether the card's text has changed. Different numbers do not count as a change."""
    return bind(now.text, now.numbers, then).reworded


def old_print(card: str, then: Facts, now: Facts | None) -> PrintedCard:
    """Returns the card as that build printed it, with its text's numbers in the slots that today's text has them in."""
    minion = then.type == MINION
    return PrintedCard(
        card=card,
        minion=minion,
        tier=then.tier,
        attack=then.attack if minion else None,
        health=then.health if minion else None,
        cost=None if minion else then.cost,
        keywords=then.keywords if minion else None,
        tribes=then.tribes,
        golden=then.is_golden,
        numbers=bind(now.text, now.numbers, then).numbers if now and not is_reworded(then, now) else None,
    )
