"""Deriving a definition from a card's English text.

`english.lark` parses each sentence, and `abilities.read_card` turns the sentences into the card language's source. A
text is read whole or not at all: whatever a reader does not understand raises `Unreadable`.
"""

from sim.grammar.deriving import derive

__all__ = ["derive"]
