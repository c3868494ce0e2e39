"""Works out the client's locale from the card names in its log."""

from sim import catalog


def locale_of(card_names: dict[str, str]) -> str | None:
    """Returns the locale that fits more of the names than any other, or None if there is a tie."""
    fits = {
        locale: sum(catalog().names(locale).get(card) == name for card, name in card_names.items())
        for locale in catalog().locales()
    }
    best = [locale for locale, count in fits.items() if count == max(fits.values())]
    return best[0] if len(best) == 1 else None
