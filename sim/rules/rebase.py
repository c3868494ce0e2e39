"""Records that the definitions now answer to the card data's texts, so that none of them is stale."""

from sim.baseline import baseline, write_baseline
from sim.rules import Rules
from sim.seasons.notes import notes

if __name__ == "__main__":
    rules = Rules()
    # The pool stays that of the first patch, and a card with a patch note answers to that note.
    noted = {rules.catalog.previews.card_of(note) for note in notes() if note.text or note.card is None}
    kinds = {info.card: "other" for info in rules.cards()} | {card: kind for card, (kind, _) in baseline().items()}
    write_baseline(rules.catalog, kinds, noted)
