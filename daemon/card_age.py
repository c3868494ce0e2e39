"""Tells the player that the game is newer than the card data, and what to do about it."""

import os

from sim import catalog
from sim.seasons import patch_named

__all__ = ["warning"]


def remedy() -> str:
    if os.environ.get("TAPSTER_CARD_DATA"):
        return "Give `card_data` or TAPSTER_CARD_DATA a newer file, then run `tapster stop` and `tapster`."
    return "Run `tapster cards update`."


def lag(build: int | None, patch: str | None) -> str | None:
    """Says how far the card data is behind a client of that build, and what that means for a match of that patch."""
    cards = catalog()
    if build is None or build <= cards.build:
        return None
    behind = f"The game (build {build}) is newer than the card data ({cards.build})"
    played = patch_named(patch) if patch else cards.data_patch
    if played.season.number > cards.data_patch.season.number:
        return f"{behind}, so the advice rests on previews of Season {played.season.number}."
    if played > cards.data_patch:
        return f"{behind}, so the advice rests on the notes of patch {played.name}."
    return f"{behind}, so new or changed cards may be misjudged."


def warning(build: int | None, patch: str | None) -> str | None:
    return (found := lag(build, patch)) and f"{found} {remedy()}"
