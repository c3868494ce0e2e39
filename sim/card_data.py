"""Reading a CardDefs.xml into a cache folder, and telling whether that folder is whole."""

import re
import zlib
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import msgspec

from sim.errors import TapsterError
from sim.facts import Facts

__all__ = ["build_of"]

CARDS_FILE, NAMES_FOLDER, _CHECKSUMS_FILE = "cards.msgpack", "names", "checksums"
_NAME, _TEXT, _TIER, _SET, _BATTLEGROUNDS_SET = 185, 184, 1440, 183, 1453
_TAIL_BYTES, _CHUNK = 1024, 1 << 16
_TRANSLATED = re.compile(rb'<Tag enumID="(\d+)" name="\w*" type="LocString">')
_ENGLISH = re.compile(rb"<enUS>.*?</enUS>", re.DOTALL)


class StoredCardData(msgspec.Struct):
    build: int
    cards: dict[str, msgspec.Raw]
    ids: dict[int, str]
    battlegrounds: list[str]


def build_of(xml: Path) -> int:
    """Returns the build that a CardDefs.xml states. Refuses another kind of file, or one that was cut short."""
    from xml.etree import ElementTree

    with xml.open("rb") as file:
        _, root = next(ElementTree.iterparse(file, events=["start"]))
        file.seek(max(0, xml.stat().st_size - _TAIL_BYTES))
        is_whole = b"</CardDefs>" in file.read()
    if root.tag != "CardDefs" or not root.get("build", "").isdigit():
        raise TapsterError(f"{xml} is not a CardDefs.xml: it does not begin with <CardDefs build=...>")
    if not is_whole:
        raise TapsterError(f"{xml} is not a whole CardDefs.xml: it does not end with </CardDefs>")
    return int(root.attrib["build"])


def write_cache(xml: Path, build: int, folder: Path) -> None:
    """Reads a CardDefs.xml into `folder`. The checksums are written last, so they mark a whole cache."""
    stored, names = StoredCardData(build, {}, {}, []), dict[str, dict[str, str]]()
    ours = dict[str, None]()
    for card, translations in _cards(xml):
        stored.cards[card.id], stored.ids[card.dbf] = msgspec.Raw(msgspec.msgpack.encode(card)), card.id
        if card.id.startswith(("BG", "TB_Bacon")) or card.tag(_TIER) or card.tag(_SET) == _BATTLEGROUNDS_SET:
            ours[card.id] = None
            for name in translations:
                names.setdefault(name.tag, {})[card.id] = name.text or card.id
    if "enUS" not in names:
        raise TapsterError(f"{xml} holds no Battlegrounds card with an English name")
    stored.battlegrounds += ours
    (folder / NAMES_FOLDER).mkdir(parents=True, exist_ok=True)
    for locale, table in names.items():
        (folder / NAMES_FOLDER / f"{locale}.msgpack").write_bytes(msgspec.msgpack.encode(table))
    (folder / CARDS_FILE).write_bytes(msgspec.msgpack.encode(stored))
    (folder / _CHECKSUMS_FILE).write_bytes(_checksums(folder))


def is_whole(folder: Path) -> bool:
    try:
        return (folder / _CHECKSUMS_FILE).read_bytes() == _checksums(folder)
    except OSError:
        return False


def name_files(folder: Path) -> list[Path]:
    """Returns the cache's files of card names. Each is named after its locale."""
    return sorted((folder / NAMES_FOLDER).glob("[!.]*.msgpack"))


def _checksums(folder: Path) -> bytes:
    files = [folder / CARDS_FILE, *name_files(folder)]
    return msgspec.json.encode({file.name: zlib.crc32(file.read_bytes()) for file in files})


def _cards(xml: Path) -> Iterator[tuple[Facts, Any]]:
    """Yields each card, with the element that holds its name in each locale. Few cards are in memory at a time."""
    from lxml import etree

    parser = etree.XMLPullParser(tag="Entity", remove_blank_text=True, remove_comments=True, resolve_entities=False)
    with xml.open("rb") as file:
        while chunk := file.read(_CHUNK):
            *closed, rest = chunk.split(b"</Tag>")
            parser.feed(b"</Tag>".join([*map(_without_translations, closed), rest]))
            for _, entity in parser.read_events():
                yield _card(entity)
                entity.clear()
    parser.close()


def _without_translations(piece: bytes) -> bytes:
    """Keeps only the English of the text that this piece ends in, unless it is a name. That halves the parsing."""
    opening = _TRANSLATED.match(piece, max(piece.rfind(b"<Tag "), 0))
    if opening is None or int(opening[1]) == _NAME:
        return piece
    english = _ENGLISH.search(piece, opening.end())
    return piece[: opening.end()] + (english[0] if english else b"")


def _card(entity: Any) -> tuple[Facts, Any]:
    tags, texts = {}, {}
    for tag in entity.iterchildren("Tag"):
        number, kind = int(tag.attrib["enumID"]), tag.get("type")
        if kind == "LocString":
            texts[number] = tag
        elif kind != "String" and (value := int(tag.get("value") or 0)):
            tags[number] = 1 if kind == "Bool" else value
    card, name, text = entity.attrib["CardID"], _english(texts.get(_NAME)), _english(texts.get(_TEXT))
    return Facts(card, int(entity.get("ID", 0)), name or card, text, tags), texts.get(_NAME, ())


def _english(translations: Any) -> str:
    found = () if translations is None else translations.iterchildren("enUS")
    return next((english.text or "" for english in found), "")
