"""Patch day: the player's consent to fetching card data, and what real matches say of derived definitions."""

from msgspec import Struct

from ledger.event import Event

__all__ = ["CardFetchingChosen", "DerivedCardsChecked", "Evidence"]


class CardFetchingChosen(Event, frozen=True, kw_only=True, tag="cards.fetching_chosen"):
    """Whether the daemon may download a newer build's card data by itself. The latest holds."""

    allowed: bool


class Evidence(Struct, frozen=True, kw_only=True):
    """The fights and moves that speak for a derived definition, and those that speak against it."""

    confirmed: int = 0
    contradicted: int = 0


class DerivedCardsChecked(Event, frozen=True, kw_only=True, tag="cards.derived_checked"):
    """One night's replay of the real matches. The latest holds, for as long as the card data is of that build."""

    build: int
    cards: dict[str, Evidence]
