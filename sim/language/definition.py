"""A card's definition."""

from collections.abc import Iterable
from dataclasses import dataclass

from sim.language.nodes import Ability, Flags, Test


@dataclass(frozen=True, slots=True, eq=False)
class Definition:
    id: str
    abilities: tuple[Ability, ...]
    traits: int
    approximate: str | None
    enchantments: tuple[str, ...]
    fits: Test | None
    since: str | None = None


def flatten(abilities: Iterable[Ability | tuple[Ability, ...]]) -> tuple[Ability, ...]:
    return tuple(one for part in abilities for one in (part if isinstance(part, tuple) else (part,)))


def card(
    card_id: str,
    *abilities: Ability | tuple[Ability, ...],
    traits: Flags | None = None,
    approximate: str | None = None,
    enchantments: tuple[str, ...] = (),
    fits: Test | None = None,
    since: str | None = None,
) -> Definition:
    """Defines a card and its golden form.

    `traits` are flags that the card data lacks, such as `has.CLEAVE`. `approximate` says what the text leaves open or
    the definition leaves out. `enchantments` are the ids by which logs show this card attached to another. `fits` says
    which minions a Dark Gift is offered on. `since` is the patch that gave an older card the text that this is for.
    A card that has only been announced has its English name for an id.
    """
    mask = traits.mask if traits is not None else 0
    return Definition(card_id, flatten(abilities), mask, approximate, enchantments, fits, since)


def card_id(card: Definition | str) -> str:
    return card if isinstance(card, str) else card.id
