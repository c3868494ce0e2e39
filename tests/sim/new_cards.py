"""Card data as a patch might bring it, with cards that nobody has defined."""

import shutil

import msgspec

from sim import Catalog, Facts, catalog
from sim.facts import GOLDEN_TAG, NUMBER_TAGS, PLAIN_TAG, RACE_TAG, TRIBE_TAGS

_BODY = {202: 4, 47: 2, 45: 2, 1440: 1}
_KINDS = {"minion": _BODY | {1456: 1}, "token": _BODY, "spell": {202: 42, 48: 1, 1440: 1, 3081: 1}}
_KINDS["trinket"] = {202: 44, 3407: 1, 1635: 11}


def new_card(name, text, *, golden=None, kind="minion", numbers=(), tribe=None, tags=None):
    """Its forms. Their dbf ids follow from the name, as its id does."""
    card, dbf = f"BG99_{name.replace(' ', '')}", dbf_of(name)
    tags = _KINDS[kind] | dict(zip(NUMBER_TAGS, numbers, strict=False)) | (tags or {})
    tags |= {RACE_TAG: TRIBE_TAGS[tribe][0]} if tribe else {}
    if golden is None:
        return [Facts(card, dbf, name, text, tags)]
    doubled = {tag: value for tag, value in tags.items() if tag != 1456} | {47: 4, 45: 4, PLAIN_TAG: dbf}
    return [
        Facts(card, dbf, name, text, tags | {GOLDEN_TAG: dbf + 1}),
        Facts(f"{card}_G", dbf + 1, name, golden, doubled),
    ]


def dbf_of(name):
    return 1_000_000 + 2 * (int.from_bytes(name.encode()) % 1_000_003)


def patched_catalog(folder, new=(), reworded=None):
    """The installed cards with these too, and with other texts for some ids."""
    shutil.copytree(catalog()._folder, folder)
    stored = msgspec.msgpack.decode((folder / "cards.msgpack").read_bytes())
    for card in (form for forms in new for form in forms):
        stored["cards"][card.id], stored["ids"][card.dbf] = card, card.id
        stored["battlegrounds"].append(card.id)
    for card, text in (reworded or {}).items():
        stored["cards"][card] = msgspec.structs.replace(catalog()[card], text=text)
    (folder / "cards.msgpack").write_bytes(msgspec.msgpack.encode(stored))
    return Catalog(folder)
