"""What a teacher is asked. Its answers are data: a setting from a fixed list, or a text for the card parser."""

import ast
import inspect
import re
from collections.abc import Iterator, Sequence
from functools import cache
from pathlib import Path

from msgspec import Struct

import sim.cards
from daemon.research.knobs import DISPUTES, KNOBS, values_of
from ledger.research import ResearchMemory
from sim import Facts, Rules, catalog
from sim.counters import Counter
from sim.language import Ability, Amount, Cards, Who, do, has, new, num, on, rule, who
from sim.language.reading import read_definition

_RECENT, _EXAMPLES, _LONGEST_LINE = 20, 10, 200


class Idea(Struct):
    setting: str
    value: bool | float | str
    why: str = ""


class CardDefinition(Struct):
    definition: str


def one_line(text: str) -> str:
    return " ".join("".join(letter if letter.isprintable() else " " for letter in text).split())[:_LONGEST_LINE]


def _section(title: str, lines: Sequence[str]) -> str:
    return "\n".join([f"{title}:", *(f"- {line}" for line in lines or ["none"])])


def for_experiment(memory: ResearchMemory) -> str:
    settings = [f"{name}, {knob.least:g} to {knob.most:g}: {knob.meaning}" for name, knob in KNOBS.items()]
    settings += [f"{name}, one of {values_of(name)}: {dispute.question}" for name, dispute in DISPUTES.items()]
    tried = [f"{memory.planned[number].design}: {one.outcome}" for number, one in memory.ended.items()]
    return "\n\n".join(
        [
            "You help to improve a Hearthstone Battlegrounds agent and its simulator. Propose one new experiment.",
            f"The player's goal: {memory.goal.aim}. {memory.goal.note}",
            _section("Symptoms", [one.words for one in memory.hand_offs[-1].symptoms[:_RECENT]]),
            _section("Findings", [one.claim for one in memory.that_stand()[-_RECENT:]]),
            _section("Lessons", [one.text for one in memory.lessons[-_RECENT:]]),
            _section("Tried already", tried[-_RECENT:]),
            _section("Settings", settings),
            'Answer in JSON: {"setting": its name, "value": the value to try, "why": one sentence}',
        ]
    )


def for_definition(card: Facts, rules: Rules, refused: Sequence[str]) -> str:
    """It shows no logged step but those that refused an earlier answer."""
    texts = [_describe(card)]
    if (golden := rules.catalog.golden(card.id)) and (facts := rules.facts(golden)):
        texts.append(f"Golden: {_describe(facts)}")
    named = (one for one in rules.catalog.battlegrounds() if len(one.name) > 3 and one.name in card.plain_text)
    return "\n\n".join(
        [
            "Write a Hearthstone Battlegrounds card in a card language with Python's syntax: its abilities, with commas"
            " between them. Printed stats and keywords need none. n(0) is the text's {0}; golden(1, 2) is a plain"
            " number that the golden card changes. Cards are named by id, in quotes.",
            _vocabulary(),
            _section("Examples", [f"{_describe(other)}\n  {text}" for other, text in _nearest(card)]),
            _section("Cards that it names", [f"{one.name}: {one.id}" for one in named][:_RECENT]),
            _section("Refused before", refused),
            _section("The card", texts),
            'Answer in JSON: {"definition": the abilities}',
        ]
    )


def _describe(card: Facts) -> str:
    text = " ".join(re.sub(r"<[^>]*>|\[x\]", "", card.text).split())
    return f"{card.name} (numbers {list(card.numbers)}): {text}"


@cache
def _vocabulary() -> str:
    lines = []
    for owner in (on, rule, do, who, has, num, new, Ability, Who, Amount, Cards):
        words = []
        for word, value in vars(owner).items():
            foreign = getattr(value, "__module__", "") != getattr(owner, "__module__", owner.__name__)
            if word.startswith("_") or inspect.ismodule(value) or inspect.isclass(value):
                continue
            if inspect.isfunction(value) and not foreign:
                words.append(
                    f"{word}({', '.join(one for one in inspect.signature(value).parameters if one != 'self')})"
                )
            elif inspect.ismodule(owner) and type(value).__module__.startswith("sim.language"):
                words.append(word)
        name = owner.__name__.rpartition(".")[2]
        lines.append(
            f"{name}.: {' '.join(words)}" if inspect.ismodule(owner) else f"Methods of {name}: {' '.join(words)}"
        )
    return _section("The language", [*lines, f"Counter.: {' '.join(Counter.__members__)}"])


def _nearest(card: Facts) -> list[tuple[Facts, str]]:
    def words(facts: Facts) -> set[str]:
        return set(re.findall(r"[a-z]+", facts.plain_text.lower()))

    others = [(facts, text) for facts, text in _shipped_definitions() if facts.id != card.id]
    others.sort(key=lambda one: -len(words(one[0]) & words(card)) / (len(words(one[0]) | words(card)) or 1))
    return others[:_EXAMPLES]


@cache
def _shipped_definitions() -> list[tuple[Facts, str]]:
    return [found for path in sorted(Path(sim.cards.__file__).parent.rglob("*.py")) for found in _definitions_in(path)]


def _definitions_in(path: Path) -> Iterator[tuple[Facts, str]]:
    """Those that need nothing but the language."""
    for node in ast.walk(ast.parse(path.read_bytes())):
        match node:
            case ast.Call(func=ast.Name("card"), args=[ast.Constant(str(card)), *abilities], keywords=[]) if abilities:
                text = ", ".join(map(ast.unparse, abilities))
                try:
                    read_definition(card, text, None, catalog())
                except SyntaxError:
                    continue
                if card in catalog():
                    yield catalog()[card], text
