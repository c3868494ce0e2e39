"""Scene files as people write them: one scene in a .json file, or one on each line of a .jsonl file."""

import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any, get_args

import msgspec

from sim import _kernel
from sim.catalog import Catalog
from sim.counters import Counter
from sim.documents import blaming, json_decoder, read_text, respelled
from sim.errors import TapsterError
from sim.names import find_card, fold
from sim.rules import Rules, default_rules
from sim.rules.pool import ENCHANTMENT, HERO, HERO_POWER, MINION, REWARD, SPELL, TAVERN_SPELL, TRINKET
from sim.seasons import patch_named
from sim.view import Keyword, Scene, Side

MAX_FILE_BYTES, MAX_SCENE_CHARACTERS = 200_000_000, 200_000
_SPELLS = (SPELL, TAVERN_SPELL)
# What each of a side's rows may hold, and how many.
_ROWS: dict[str, tuple[tuple[int, ...], int]] = {
    "board": ((MINION,), 7),
    "hand": ((MINION, *_SPELLS), 10),
    "hero_powers": ((HERO_POWER,), 2),
    "trinkets": ((TRINKET,), 8),
    "effects": ((*_SPELLS, REWARD, ENCHANTMENT), 20),
}
_KEYWORDS = {fold(keyword): keyword for keyword in get_args(Keyword)}
_COUNTERS = {fold(counter): counter.value for counter in Counter}


def _known(word: Any, words: dict[str, str], what: str) -> str:
    if not isinstance(word, str) or fold(word) not in words:
        raise TapsterError(f"there is no {what} {word!r}; there are {', '.join(words.values())}")
    return words[fold(word)]


class _Speller:
    """Turns names into ids. It passes over a value of the wrong type, which msgspec then names."""

    def __init__(self, cards: Catalog) -> None:
        self._cards = cards

    def id(self, name: Any, types: tuple[int, ...]) -> Any:
        # An id with "#" is text that a card has granted, as the simulator's own Views hold.
        if not isinstance(name, str) or (name.partition("#")[0] in self._cards and "#" in name):
            return name
        card = find_card(self._cards, name, types)
        if self._cards[card].type not in types:
            raise TapsterError(f"{name!r} is not the kind of card that belongs there")
        return card

    def card(self, given: Any, types: tuple[int, ...]) -> Any:
        card = {"card": given} if isinstance(given, str) else given
        if not isinstance(card, dict) or "card" not in card:
            return card
        card = card | {"card": self.id(card["card"], types)}
        if isinstance(card.get("keywords"), list):
            card["keywords"] = [_known(keyword, _KEYWORDS, "keyword") for keyword in card["keywords"]]
        if isinstance(card.get("attached"), list):
            card["attached"] = [self.id(name, (MINION, ENCHANTMENT, *_SPELLS)) for name in card["attached"]]
        return card

    def side(self, given: Any) -> Any:
        if not isinstance(given, dict):
            return given
        side = {key: value for key, value in given.items() if value is not None}
        for row, (types, most) in _ROWS.items():
            if isinstance(side.get(row), list):
                if len(side[row]) > most:
                    raise TapsterError(f"{row} holds at most {most} cards, not {len(side[row])}")
                side[row] = [self.card(card, types) for card in side[row]]
        if "deity" in side:
            side["deity"] = self.card(side["deity"], (MINION,))
        if "hero" in side:
            side["hero"] = self.id(side["hero"], (HERO,))
        if isinstance(side.get("counters"), dict):
            side["counters"] = {_known(name, _COUNTERS, "counter"): value for name, value in side["counters"].items()}
        return side


def _check_range(what: str, value: int | None, lowest: int, highest: int) -> None:
    if value is not None and not lowest <= value <= highest:
        raise TapsterError(f"{what} must be from {lowest} to {highest:,}, not {value:,}")


def _check_side(side: Side) -> None:
    limit = _kernel.STAT_LIMIT
    _check_range("tier", side.tier, 1, 7)
    _check_range("a hero's health", side.health, -limit, limit)
    _check_range("armor", side.armor, 0, limit)
    for card in (*side.board, *side.hand, *filter(None, [side.deity])):
        _check_range(f"the attack of {card.card}", card.attack, 0, limit)
        _check_range(f"the health of {card.card}", card.health, 1, limit)


def parse_scene(document: object, rules: Rules | None = None) -> Scene:
    """Builds a scene from its JSON value. A card may be a name or an id, alone or as `card`."""
    speller = _Speller((rules or default_rules()).catalog)
    try:
        if isinstance(given := respelled(document, Scene), dict):
            given |= {side: speller.side(given[side]) for side in ("us", "them") if side in given}
        scene = msgspec.convert(given, Scene, strict=False)
    except ValueError as fault:
        raise TapsterError(str(fault)) from None
    _check_range("turn", scene.turn, 1, 999)
    _check_range("alive", scene.alive, 2, 8)
    if scene.patch is not None:
        patch_named(scene.patch)
    _check_side(scene.us)
    _check_side(scene.them)
    return scene


def _documents(text: str) -> Iterator[tuple[int, object]]:
    """Yields each JSON value in the text, however it is laid out, with its first line. A list stands for its items."""
    decoder, at, line = json_decoder(), 0, 1
    while True:
        start = at
        while start < len(text) and text[start].isspace():
            start += 1
        if start == len(text):
            return
        document, end = decoder.raw_decode(text, start)
        line += text.count("\n", at, start)
        yield from ((line, one) for one in (document if isinstance(document, list) else [document]))
        line, at = line + text.count("\n", start, end), end


def read_scenes(path: Path, rules: Rules | None = None) -> list[Scene]:
    scenes = []
    with blaming(path):
        for line, document in _documents(read_text(path, MAX_FILE_BYTES)):
            try:
                if len(json.dumps(document)) > MAX_SCENE_CHARACTERS:
                    raise TapsterError(f"this scene is longer than the limit of {MAX_SCENE_CHARACTERS:,} characters")
                scenes.append(parse_scene(document, rules))
            except TapsterError as fault:
                raise TapsterError(f"{path}, line {line}: {fault}") from None
    if not scenes:
        raise TapsterError(f"{path}: holds no scene")
    return scenes
