"""A card's definition as numbers, by which the value network knows what a card does without having met it."""

import zlib
from functools import cache
from typing import get_args

import numpy as np
from numpy.typing import NDArray

from sim import Rules
from sim.language import Ability, Definition, Effect
from sim.language.do import Inline
from sim.language.nodes import FLAGS, Name, Node
from sim.view import Tribe

# The words of a definition are hashed into this many numbers, so that a new word needs no new weights.
WORDS = 384
_WEIGHT = 0.5
# A definition that names more cards than this draws one of them, and is like none.
_FEW_CARDS = 5
# Control flow and arithmetic say nothing about what a card is for.
_SILENT = {"if", "repeat", "each", "let", "where", "math", "const", "number", "all", "any", "not", "named", "draw"}
_TRIBES = sum(FLAGS[tribe] for tribe in get_args(Tribe))


@cache
def _flags(mask: int) -> list[str]:
    return ["any_type"] if mask & _TRIBES == _TRIBES else [name for name, flag in FLAGS.items() if mask & flag]


class _Reading:
    """The words of one definition, and the cards that it names."""

    def __init__(self, definition: Definition) -> None:
        self.words, self.cards = set(_flags(definition.traits)), set[str]()
        self._seen = set[tuple[int, str]]()
        self._read(definition.abilities, "")

    def _read(self, part: object, within: str) -> None:
        """`within` is the hook or effect that the part belongs to."""
        if isinstance(part, list | tuple):
            for inner in part:
                self._read(inner, within)
        elif isinstance(part, dict):
            self.words.update(part.keys() - _SILENT if len(part) == 1 else ())
            self._read(list(part.values()), within)
        elif isinstance(part, str):
            self.words.update([f"{within} {part}"] if part not in ("normal", "it") else ())
        elif isinstance(part, Node | Ability | Name) and (id(part), within) not in self._seen:
            self._seen.add((id(part), within))
            self._read_node(part, within)

    def _read_node(self, part: Node | Ability | Name, within: str) -> None:
        match part:
            case Effect(data=dict(effect)):
                [(name, fields)] = effect.items()
                self.words.update(() if name in _SILENT else (name, f"{within} {name}"))
                self._read(list(fields.values()), within if name in _SILENT else name)
            case Node(data={"has": int(mask)}):
                self.words.update(word for flag in _flags(mask) for word in (flag, f"{within} {flag}"))
            case Node(data=data):
                self._read(data, within)
            case Ability():
                self.words.update(f"per {gate.per}" for gate in (part.period, part.cap) if gate)
                for hook in part.hooks:
                    self.words.add(f"on {hook}")
                    self._read([part.test, part.target, part.effects, part.amounts], hook)
            case Name(kind="inline", value=Inline(abilities=inner)) | Name(kind="sequel", value=tuple(inner)):
                self._read(inner, within)
            case Name(kind="card", value=str(card)):
                self.cards.add(card)
            case Name(kind="counter" | "hook" | "group", value=str(name)):
                self.words.add(name.removesuffix("_attack").removesuffix("_health"))


@cache
def _hashed(definition: Definition) -> tuple[list[int], set[str]]:
    reading = _Reading(definition)
    return [zlib.crc32(word.encode()) % WORDS for word in reading.words], reading.cards


def describe(definition: Definition | None, rules: Rules) -> NDArray[np.float32]:
    """Its triggers, effects, targets, types and counters, alone and in pairs; and those of the cards that it names."""
    numbers = np.zeros(WORDS, np.float32)
    if definition is not None:
        own, cards = _hashed(definition)
        for named in filter(None, map(rules.definition, cards if len(cards) <= _FEW_CARDS else ())):
            numbers[_hashed(named)[0]] = _WEIGHT / 2
        numbers[own] = _WEIGHT
    return numbers
