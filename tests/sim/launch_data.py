"""Card data as Season 15's launch might bring it: new ids, and numbers in other slots or in plain text."""

import re
import shutil
from xml.etree.ElementTree import Element, ElementTree, SubElement

import msgspec

from sim import Catalog, Facts, catalog
from sim.facts import GOLDEN_TAG, NUMBER_TAGS, PLAIN_TAG, PREVIEW_TAG
from sim.rules.pool import POWER_TAG
from sim.seasons.notes import notes

_FIRST_DBF = 200_000
_POOL_TAGS = {
    "minion": (1456,),
    "tavern_spell": (3081,),
    "timewarp_minion": (4408, 4503),
    "timewarp_spell": (4408, 4503),
    "hero": (1491,),
    "trinket": (3407,),
    "deity": (4744,),
}


def retemplated(card, text, numbers):
    tags = card.tags | dict(zip(NUMBER_TAGS, (*numbers, 0, 0, 0, 0, 0, 0), strict=False))
    return msgspec.structs.replace(card, text=text, tags=tags)


def with_slots_reversed(card):
    return retemplated(card, re.sub(r"\{(\d)\}", lambda slot: f"{{{5 - int(slot[1])}}}", card.text), card.numbers[::-1])


def in_plain_text(card):
    return retemplated(card, re.sub(r"\{(\d)\}", lambda slot: str(card.numbers[int(slot[1])]), card.text), ())


def _announced_cards(cards):
    """Each card that a note is about, plain and golden, with the tags that put it in the pool or take it out."""
    found = {}
    for note in notes():
        if plain := cards.get(cards.previews.card_of(note)):
            pool_tags = () if note.change == "changed" else _POOL_TAGS.get(note.kind, ())
            tags = found.get(plain.id, plain).tags | dict.fromkeys(pool_tags, int(note.change != "removed"))
            found[plain.id] = msgspec.structs.replace(plain, tags=tags)
            if golden := cards.golden(plain.id):
                found[golden] = cards[golden]
    return found.values()


def launch_data(folder, reprint=with_slots_reversed, edits=None):
    """The cached cards with every note applied. `edits` change the plain cards of those names, or drop them by None."""
    announced = catalog().at("37.2")
    shutil.copytree(announced._folder, folder)
    stored = msgspec.msgpack.decode((folder / "cards.msgpack").read_bytes())
    names = announced._read_names("enUS")
    dbfs = {card.dbf: _FIRST_DBF + index for index, card in enumerate(announced.previews.new_cards)}
    for card in _announced_cards(announced):
        links = {tag: dbfs[card.tag(tag)] for tag in (GOLDEN_TAG, PLAIN_TAG, POWER_TAG) if card.tag(tag) in dbfs}
        dbf, is_new = dbfs.get(card.dbf, card.dbf), card.dbf in dbfs
        real = Facts(f"BG99_{dbf}" if is_new else card.id, dbf, card.name, card.text, card.tags | links)
        real = reprint(real) if card.is_preview else real
        if not card.is_golden and card.name in (edits or {}):
            real = edits[card.name](real)
        if real is None:
            continue
        tags = {tag: value for tag, value in real.tags.items() if value and tag != PREVIEW_TAG}
        stored["cards"][real.id] = msgspec.structs.replace(real, tags=tags)
        if is_new:
            stored["ids"][dbf], names[real.id] = real.id, real.name
            stored["battlegrounds"].append(real.id)
    stored["build"] = 260_000
    (folder / "cards.msgpack").write_bytes(msgspec.msgpack.encode(stored))
    (folder / "names" / "enUS.msgpack").write_bytes(msgspec.msgpack.encode(names))
    return Catalog(folder)


def write_card_defs(cards, path):
    """The Battlegrounds cards of a Catalog, as a CardDefs.xml in English."""
    root = Element("CardDefs", build=str(cards.build))
    for card in cards.battlegrounds():
        entity = SubElement(root, "Entity", CardID=card.id, ID=str(card.dbf), version="2")
        for tag, words in ((185, card.name), (184, card.text)):
            SubElement(SubElement(entity, "Tag", enumID=str(tag), type="LocString"), "enUS").text = words
        for tag, value in card.tags.items():
            SubElement(entity, "Tag", enumID=str(tag), type="Int", value=str(value))
    ElementTree(root).write(path, encoding="utf-8")
