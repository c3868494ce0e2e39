"""Deriving the definitions of some cards, with their golden forms and the cards that they bring into the game."""

import sys
from collections.abc import Collection, Mapping

from rich.console import Console
from rich.progress import track

from sim.catalog import Catalog, Facts
from sim.grammar.abilities import read_card
from sim.grammar.lexicon import Lexicon
from sim.grammar.parsing import Unreadable
from sim.language import Definition
from sim.language.reading import read_definition
from sim.rules.derived import Derived, can_be_derived
from sim.rules.library import LibraryBuilder

_QUIET_UP_TO = 30


def _enchantments(card: Facts, cards: Catalog) -> tuple[str, ...]:
    """Returns the ids by which logs show a Magnetic minion on its host: they extend its own, and have its name."""
    forms = filter(None, (card.id, cards.golden(card.id))) if card.opens_with("Magnetic") else ()
    ids = (f"{form}{suffix}" for form in forms if form == card.id or "_G" in form for suffix in ("e", "e2"))
    return tuple(one for one in ids if one in cards and cards[one].name == card.name)


def _derive(card: Facts, lexicon: Lexicon, written: Definition | None) -> Derived:
    cards = lexicon.cards
    forms = [card, *filter(None, [cards.get(cards.golden(card.id) or "")])]
    try:
        readings = {form.id: read_card(form, lexicon) for form in forms}
        for form, reading in readings.items():
            LibraryBuilder.check(cards, read_definition(form, reading.source, None, None))
    except Unreadable as fault:
        return Derived(refusal=str(fault))
    # A text that nobody has seen may lead the readers astray in any way, and must not keep the coach from starting.
    except Exception as fault:
        return Derived(refusal=f"the grammar failed on it ({type(fault).__name__}: {fault})")
    plain = readings[card.id].source
    return Derived(
        sources={form: one.source for form, one in readings.items() if form == card.id or one.source != plain},
        enchantments=(written.enchantments if written else ()) or _enchantments(card, cards),
        needs=frozenset(cards.plain(other) for one in readings.values() for other in one.needs),
        mentions=frozenset(cards.plain(other) for one in readings.values() for other in one.mentions),
    )


def derive(
    ids: Collection[str],
    cards: Catalog,
    pool: Collection[str],
    written: Mapping[str, Definition],
    standing: Collection[str],
) -> dict[str, Derived]:
    """Derives each of these cards, and each other card that they mention.

    Args:
        ids: Plain minions, spells and trinkets.
        cards: The card data.
        pool: The cards in play, which a name means rather than their namesakes.
        written: The written definitions.
        standing: The cards whose written definition still answers to their text.
    """
    lexicon, found = Lexicon(cards, pool, written), dict[str, Derived]()

    def visit(card: str) -> None:
        found[card] = _derive(cards[card], lexicon, written.get(card))
        for other in sorted(found[card].mentions):
            if other not in found and other not in standing and can_be_derived(cards[other]):
                visit(other)

    words = f"Reading the texts of {len(ids)} new or changed cards; this happens once."
    if (is_long := len(ids) > _QUIET_UP_TO) and not sys.stderr.isatty():
        print(words, file=sys.stderr)
    shown = is_long and sys.stderr.isatty()
    for card in track(ids, words, console=Console(stderr=True), transient=True, disable=not shown):
        if card not in found:
            visit(card)
    return found
