"""Lining up two templates of one card text, so that a definition finds its numbers whichever slots hold them."""

import re
from difflib import SequenceMatcher
from functools import cache
from typing import NamedTuple

from sim.facts import Facts, wording

__all__ = ["bind"]

_NUMBER = "#"
_SLOTS = 6


class Template(NamedTuple):
    """A text as its words, in which each number is a `#`, and what stands at each of those: a slot, or a figure."""

    words: tuple[str, ...]
    slots: dict[int, int]
    figures: dict[int, int]


class Binding(NamedTuple):
    """A card's numbers in the slots that its definition reads."""

    numbers: tuple[int, ...]
    # For each of them, the slot in which the card data and logs have it. None where they have it as plain text.
    slots: tuple[int | None, ...]
    # Whether the card says something else than the definition was written for.
    reworded: bool

    @property
    def is_moved(self) -> bool:
        return self.slots != tuple(range(_SLOTS))


@cache
def templates(text: str) -> list[Template]:
    """Returns the text's alternatives. Markup, punctuation, plurals and an Activate's price are no part of them."""
    text = (
        re.sub(r"</?[bi]>|\[x\]|\|4\([^,]*,", "", text)
        .replace("_", " ")
        .replace("\N{RIGHT SINGLE QUOTATION MARK}", "'")
    )
    text = re.sub(r"Activate\s*\([^)]*\)", "Activate", text)
    found = []
    for alternative in re.split(r"(?<=[.)])\s*@(?=\s*[A-Z])", text):
        tokens = re.findall(r"\{\d\}|\d+|[a-z']+", alternative.replace("@", "{0}").lower())
        slots = {at: int(token[1]) for at, token in enumerate(tokens) if token[0] == "{"}
        figures = {at: int(token) for at, token in enumerate(tokens) if token.isdigit()}
        words = (
            _NUMBER if at in slots | figures else "a" if token == "an" else token.rstrip("s")
            for at, token in enumerate(tokens)
        )
        found.append(Template(tuple(words), slots, figures))
    return found


def _words(template: Template) -> list[str]:
    return [word for word in template.words if word != _NUMBER]


def matching_places(one: Template, other: Template) -> dict[int, int]:
    """Maps the position of each word of one text to its position in the other."""
    if one.words == other.words:
        return {at: at for at in range(len(one.words))}
    blocks = SequenceMatcher(None, one.words, other.words, autojunk=False).get_matching_blocks()
    return {block.a + step: block.b + step for block in blocks for step in range(block.size)}


def bind(text: str, numbers: tuple[int, ...], card: Facts) -> Binding:
    """Reads `card` by the template `text`. A number that the card does not show keeps its value in `numbers`."""
    if card.wording == wording(text):
        return Binding(card.numbers, tuple(range(_SLOTS)), False)
    ours, choices = templates(text)[0], templates(card.text)
    theirs = next((one for one in choices if _words(one) == _words(ours)), choices[0])
    shown = theirs.figures | {at: card.numbers[slot] for at, slot in theirs.slots.items() if slot < _SLOTS}
    places = {at: there for at, there in matching_places(ours, theirs).items() if there in shown}
    values = [*numbers, *[0] * (_SLOTS - len(numbers))]
    slots: list[int | None] = [None] * _SLOTS
    # Where one slot shows twice, its first place counts.
    for at, slot in reversed(ours.slots.items()):
        if at in places:
            values[slot], slots[slot] = shown[places[at]], theirs.slots.get(places[at])
    other_figure = any(shown[places[at]] != figure for at, figure in ours.figures.items() if at in places)
    return Binding(tuple(values), tuple(slots), other_figure or _words(theirs) != _words(ours))
