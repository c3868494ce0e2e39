"""The pool and the card texts that the definitions were written against, as checksums.

Run `python -m sim.rules.rebase` once the definitions have been checked against newer card data.
"""

import zlib
from collections.abc import Collection, Mapping
from functools import cache
from pathlib import Path

from sim.catalog import Catalog

_FILE = Path(__file__).with_name("baseline.tsv")


def _checksum(cards: Catalog, card: str) -> str:
    """Returns a checksum of the plain and the golden text, which ignores markup, line breaks and templated numbers."""
    texts = (cards[form].wording for form in (card, cards.golden(card)) if form)
    return f"{zlib.crc32('|'.join(texts).encode()):08x}"


@cache
def baseline() -> dict[str, tuple[str, str]]:
    """Returns each card's kind and checksum."""
    rows = (line.split("\t") for line in _FILE.read_text(encoding="utf-8").splitlines())
    return {card: (kind, checksum) for card, kind, checksum in rows}


def is_reworded(cards: Catalog, card: str) -> bool:
    return card in baseline() and card in cards and baseline()[card][1] != _checksum(cards, card)


def write_baseline(cards: Catalog, kinds: Mapping[str, str], untouched: Collection[str]) -> None:
    """Rewrites the baseline from the card data.

    The rows of the `untouched` cards, and of those that the data has dropped, stay as they are.
    """
    fresh = {
        card: (kind, _checksum(cards, card)) for card, kind in kinds.items() if card in cards and card not in untouched
    }
    rows = sorted(f"{card}\t{kind}\t{checksum}\n" for card, (kind, checksum) in (baseline() | fresh).items())
    _FILE.write_text("".join(rows), encoding="utf-8", newline="\n")
