"""Removes players' names and account ids from a match's raw records, by keeping only what is known to be harmless."""

import gzip
import io
import re
from collections.abc import Iterable, Iterator
from functools import cache
from xml.etree import ElementTree

from hslog import tokens

from ledger import Ledger
from sim import TapsterError, catalog

__all__ = ["anonymous_records"]

_NUMBER = re.compile(r"-?[0-9]*")
_ACCOUNT = {"hi", "lo", "accountHi", "accountLo"}

_LINE = re.compile(r"([DWE] [\d:.]+ (?:GameState\.\w+|PowerTaskList\.DebugPrintPower)\(\) - +)(.*)")
_OPENING = re.compile(r"([A-Z_]+( - (Creating|Updating)?)?|Player|GameEntity|(option|subOption|target) \d+)? ?\[?")
_KEY = re.compile(r"(?<![^ \[])(\w+(?:\[\d+\])?(?: = |=))")
# Their values are the game's own words.
_LOG_WORDS = {
    *("tag", "value", "zone", "cardId", "CardID", "cardType", "BlockType", "EffectCardId", "TriggerKeyword", "Meta"),
    *("type", "error", "errorParam", "ChoiceType", "GameType", "FormatType", "Simulated", "SpellPrefabGUID"),
    "DefChange",
}
_XML_WORDS = {"cardID", "ts", "version", "error", "type"}


def anonymous_records(ledger: Ledger, match: str) -> dict[str, bytes]:
    """Returns gzip files, by name, that import as the same match: one for its Power.log and one for each XML."""
    logs = ledger.match(match).logs
    if not logs:
        raise TapsterError(f"Match {match} has no raw log yet; it is stored when the match ends or the daemon stops")
    files = {}
    if parts := [ledger.files.read(log.file) for log in logs if log.format == "log"]:
        with gzip.open(io.BytesIO(b"".join(parts)), "rt", encoding="utf-8", errors="replace") as lines:
            files[f"{match}.log.gz"] = "".join(anonymous_lines(lines)).encode()
    for number, file in enumerate(dict.fromkeys(log.file for log in logs if log.format == "xml"), 1):
        files[f"{match}-{number}.xml.gz"] = anonymous_xml(gzip.decompress(ledger.files.read(file)))
    return {name: gzip.compress(content, 6, mtime=0) for name, content in files.items()}


def anonymous_lines(lines: Iterable[str]) -> Iterator[str]:
    """Yields the game's lines of a Power.log, with an alias in place of each player's name."""
    aliases: dict[str, str] = {}

    def alias(name: str) -> str:
        # The reader tells our name from the others by its "#".
        return aliases.setdefault(name, f"Player{len(aliases) + 1}" + "#0000" * ("#" in name))

    def harmless(key: str, value: str) -> str:
        if key in _ACCOUNT:
            return _account(value)
        if key == "entityName":
            return value if value in _card_names() else "UNKNOWN ENTITY"
        if key in _LOG_WORDS and " " not in value and "#" not in value:
            return value
        is_entity = _NUMBER.fullmatch(value) or value in (tokens.GAME_ENTITY, tokens.UNKNOWN_HUMAN_PLAYER)
        return value if is_entity else alias(value)

    for line in filter(None, map(_LINE.search, lines)):
        opening, *pairs = _KEY.split(line[2])
        if _OPENING.fullmatch(opening):
            words = [line[1], opening]
            for key, rest in zip(pairs[::2], pairs[1::2], strict=True):
                value = rest.rstrip(" ,[]")
                words += [key, harmless(key.rstrip(" ="), value), rest[len(value) :]]
            yield "".join(words) + "\n"


def anonymous_xml(document: bytes) -> bytes:
    """Returns an HSReplay document without names. It must have been imported, which proves it free of XML entities."""
    root = ElementTree.fromstring(document, ElementTree.XMLParser(encoding="utf-8"))
    for element in root.iter():
        element.text, element.tail = None, "\n"
        element.attrib = {
            key: _account(value) if key in _ACCOUNT else value
            for key, value in element.attrib.items()
            if key in _XML_WORDS or key in _ACCOUNT or (key != "name" and _NUMBER.fullmatch(value))
        }
    return bytes(ElementTree.tostring(root, "utf-8"))


def _account(number: str) -> str:
    """Replaces an account id by 0 or 1, since the reader only needs to know whether there is one."""
    return "0" if number == "0" else "1"


@cache
def _card_names() -> frozenset[str]:
    """Returns every card's name in every language. They are kept because they show the client's language."""
    return frozenset(name for locale in catalog().locales() for name in catalog().names(locale).values())
