"""Chooses the definition that was written for a card's text, and finds where that text keeps its numbers."""

from collections.abc import Iterable

from sim.baseline import baseline, is_reworded
from sim.catalog import Catalog, Facts
from sim.language import Definition
from sim.seasons import PATCHES, patch_named
from sim.seasons.notes import Note, notes
from sim.seasons.templates import Binding, bind


class Wordings:
    """A definition is written for the text of a patch note, or else for the text that the baseline records."""

    def __init__(self, cards: Catalog) -> None:
        self._cards = cards
        self._notes: dict[str, Note] = {}
        for note in notes():
            card = cards.previews.card_of(note)
            due = note.card is None or patch_named(note.patch) <= cards.patch
            if due and note.text and note.kind != "hero" and card in cards and not self._never_came(card, note):
                self._notes[card] = note

    def _never_came(self, card: str, note: Note) -> bool:
        """Returns whether the card data, although it has the patch, still has the wording from before it."""
        unchanged = card in baseline() and not is_reworded(self._cards, card)
        return unchanged and bind(note.text or "", note.numbers, self._cards[card]).reworded

    def note(self, card: str) -> Note | None:
        return self._notes.get(self._cards.plain(card))

    def choose(self, definitions: Iterable[Definition]) -> dict[str, Definition]:
        """Returns, by card id, the latest definition that each card's text has reached."""
        chosen = {}
        for definition in sorted(definitions, key=lambda one: patch_named(one.since or PATCHES[0].name)):
            card = self._cards.resolve(definition.id)
            note = self._notes.get(card)
            if definition.since is None or (note and patch_named(definition.since) <= patch_named(note.patch)):
                chosen[card] = definition
        return chosen

    def binding(self, card: Facts) -> Binding | None:
        """Returns where the card's numbers are, or None if its definition reads the card data's own slots."""
        if (note := self.note(card.id)) is None or note.text is None:
            return None
        if not card.is_golden:
            return bind(note.text, note.numbers, card)
        binding = bind(note.golden_text or note.text, note.golden_numbers, card)
        return binding if note.golden_text else binding._replace(reworded=False)

    def is_reworded(self, card: str) -> bool:
        """Returns whether the card, plain or golden, says something else than its definition was written for."""
        if self.note(card) is None:
            return is_reworded(self._cards, card)
        forms = (self._cards[form] for form in (self._cards.plain(card), self._cards.golden(card)) if form)
        return any(binding.reworded for binding in map(self.binding, forms) if binding)
