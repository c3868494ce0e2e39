"""Parsing one sentence by english.lark."""

import re
from collections.abc import Container, Iterator
from functools import cache
from itertools import product
from pathlib import Path
from threading import Lock
from typing import Any, NamedTuple

from lark import Lark, Token, Tree, UnexpectedInput
from lark.lexer import Lexer

from sim.grammar.words import number, stem, stems, words

# Each word's kind and value.
Tokens = tuple[tuple[str, str], ...]
_GRAMMAR = re.sub("//.*", "", Path(__file__).with_name("english.lark").read_text(encoding="utf-8"))
_LITERAL = re.compile(r'"([^"]+)"')
_VOCABULARY = {word for phrase in _LITERAL.findall(_GRAMMAR) for word in stems(phrase)}
_CAPITALIZED = {stem(word) for phrase in _LITERAL.findall(_GRAMMAR) for word in words(phrase) if word[0].isupper()}
_PHRASES = "|".join(f" {' '.join(stems(phrase))} " for phrase in _LITERAL.findall(_GRAMMAR))
_LONGEST_NAME = 7


class Unreadable(Exception):
    """The text says something that the grammar does not know, or cannot put into the card language."""


class Phrase(NamedTuple):
    """A rule of the grammar and its parts: phrases, words, numbers, or None for an optional one that is absent."""

    kind: str
    parts: tuple[Any, ...]

    @property
    def words(self) -> str:
        """Returns the words that it has kept, as an identifier such as divine_shield."""
        return "_".join(filter(None, (part.words if isinstance(part, Phrase) else part for part in self.parts)))

    def replaced(self, old: "Phrase", new: "Phrase") -> "Phrase":
        parts = (part.replaced(old, new) if isinstance(part, Phrase) else part for part in self.parts)
        return new if self == old else Phrase(self.kind, tuple(parts))

    def find(self, kind: str) -> Iterator["Phrase"]:
        """Yields the phrases of that kind within this one, outermost first."""
        if self.kind == kind:
            yield self
        yield from (one for part in self.parts if isinstance(part, Phrase) for one in part.find(kind))

    def contains(self, *kinds: str) -> bool:
        return self.kind in kinds or any(isinstance(part, Phrase) and part.contains(*kinds) for part in self.parts)


class _WordLexer(Lexer):
    """Passes on the tokens of a sentence that has been split already."""

    def __init__(self, conf: object) -> None:
        pass

    def lex(self, data: list[Token]) -> Iterator[Token]:  # type: ignore[override]
        return iter(data)


class _Parser:
    def __init__(self) -> None:
        def spelled_out(literal: re.Match[str]) -> str:
            return "(" + " ".join(f'"{word}"' for word in stems(literal[1])) + ")"

        self._lark = Lark(_LITERAL.sub(spelled_out, _GRAMMAR), lexer=_WordLexer, ambiguity="explicit")
        self._terminals = {terminal.pattern.value: terminal.name for terminal in self._lark.terminals}
        self._earley = self._lark.parser.parser
        self._predictions = {
            symbol: [(rule, {part.name for part in rule.expansion if part.is_term}) for rule in rules]
            for symbol, rules in self._earley.predictions.items()
        }
        self._lock = Lock()

    def parse(self, sentence: Tokens) -> Tree[Token]:
        words = [Token(self._terminals[value] if kind == "WORD" else kind, value) for kind, value in sentence]
        present = {word.type for word in words}
        with self._lock:
            # Earley's algorithm spends its time predicting rules, and most need a word that the sentence lacks.
            self._earley.predictions = {
                symbol: [rule for rule, needed in rules if needed <= present]
                for symbol, rules in self._predictions.items()
            }
            return self._lark.parse(words)


_parser = cache(_Parser)


def _name_length(rest: list[str], names: Container[tuple[str, ...]]) -> int:
    """Returns how many of the leading words are a card's name. A phrase of the grammar's own is not taken for one."""
    stemmed = tuple(map(stem, rest[:_LONGEST_NAME]))
    for length in range(len(stemmed), 0, -1):
        name = stemmed[:length]
        if name in names and not _VOCABULARY.issuperset(name):
            return length
        is_title = length > 1 and all(word[0].isupper() for word in rest[:length])
        if name in names and is_title and f" {' '.join(name)} " not in _PHRASES:
            return length
    return 0


def tokens(sentence: str, names: Container[tuple[str, ...]]) -> Tokens:
    """Splits a sentence into the parser's tokens. `names` holds the stems of card names."""
    rest, found = words(sentence), list[tuple[str, str]]()
    while rest:
        word, length = rest[0], rest[0][0].isupper() and _name_length(rest, names)
        # As in "a 2/1 Hand".
        follows_stats = len(found) > 1 and found[-2] == ("WORD", "/")
        if length:
            found.append(("NAME", " ".join(map(stem, rest[:length]))))
        elif (figure := number(word)) is not None:
            found.append(("NUMBER", figure))
        elif word[0] == '"':
            found.append(("QUOTE", word.strip('"')))
        elif word[0].isupper() and stem(word) not in (_CAPITALIZED if follows_stats else _VOCABULARY):
            found.append(("NAME", stem(word)))
        elif stem(word) in _VOCABULARY:
            found.append(("WORD", stem(word)))
        else:
            raise Unreadable(f'the word "{word}" is unknown')
        del rest[: length or 1]
    return tuple(found)


def _unambiguous(node: Any) -> list[Any]:
    if not isinstance(node, Tree):
        return [node and str(node)]
    choices = list(map(_unambiguous, node.children))
    if node.data == "_ambig":
        return [one for choice in choices for one in choice]
    return [Phrase(str(node.data), parts) for parts in product(*choices)]


@cache
def parses(sentence: Tokens) -> list[Phrase]:
    """Returns every way in which the grammar reads these tokens."""
    try:
        return list(dict.fromkeys(_unambiguous(_parser().parse(sentence))))
    except UnexpectedInput:
        return []
