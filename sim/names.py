"""Finding a card from what a person typed: an id or a name, in any case and in any of the client's languages."""

import difflib
import unicodedata
from collections.abc import Collection
from functools import cache

from sim.baseline import baseline
from sim.catalog import Catalog
from sim.errors import TapsterError

__all__ = ["find_card", "fold", "search"]

_ENCHANTMENT = 6


def fold(name: str) -> str:
    """Returns the name without case, accents, spacing and punctuation, none of which tell names apart."""
    return "".join(sign for sign in unicodedata.normalize("NFKD", name.casefold()) if sign.isalnum())


@cache
def _by_name(cards: Catalog, locale: str) -> dict[str, list[str]]:
    found: dict[str, list[str]] = {}
    for card, name in cards.names(locale).items():
        if cards[card].type != _ENCHANTMENT:
            found.setdefault(fold(name), []).append(card)
    return found


def _likeliest(cards: Catalog, namesakes: list[str]) -> list[str]:
    """Narrows cards of one name to the plain ones, and then to those in today's pool or with a definition."""
    plain = [card for card in namesakes if not cards[card].is_golden] or namesakes
    known = [card for card in plain if card in baseline()]
    return [card for card in known if baseline()[card][0] != "other"] or known or plain


def find_card(cards: Catalog, typed: str, types: Collection[int] = ()) -> str:
    """Returns the id that `typed` stands for. `types` are the CardTypes that make sense where it stands."""
    typed = typed.strip()
    # An announced card answers to its name as to an id, but a name may fit other cards better.
    if typed in cards and cards[typed].name != typed:
        return cards.resolve(typed)
    for card in cards.names("enUS"):
        if card.casefold() == typed.casefold():
            return card
    for locale in ("enUS", *cards.locales()):
        namesakes = [
            card for card in _by_name(cards, locale).get(fold(typed), ()) if not types or cards[card].type in types
        ]
        match _likeliest(cards, namesakes):
            case [card]:
                return card
            case [_, *_] as several:
                raise TapsterError(f"several cards are named {typed!r}; give its id: {', '.join(several)}")
    english = _by_name(cards, "enUS")
    if fold(typed) in english:
        raise TapsterError(f"{typed!r} is not the kind of card that belongs there")
    close = difflib.get_close_matches(fold(typed), english, n=1, cutoff=0.75)
    hint = f"; did you mean {cards.name(english[close[0]][0])!r}?" if close else ""
    raise TapsterError(f"there is no card {typed!r}{hint}")


def search(cards: Catalog, typed: str, preferred: Collection[str]) -> dict[str, str]:
    """Finds the cards whose name holds `typed`, or that have that id, each with the locale that matched.

    Cards outside `preferred` are listed only if none within it matches.
    """
    folded = fold(typed)
    found = {card: "enUS" for card in cards.names("enUS") if card.casefold() == typed.strip().casefold()}
    for locale in ("enUS", *cards.locales()) if folded and not found else ():
        for name, namesakes in _by_name(cards, locale).items():
            if folded in name:
                found |= {card: locale for card in namesakes if card not in found and not cards[card].is_golden}
        if any(card in preferred for card in found):
            return {card: matched for card, matched in found.items() if card in preferred}
    return found
