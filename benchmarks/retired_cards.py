"""Counts how many retired minions are modelled when they are put back in the pool, as a guide to an unseen season.

It prints totals only. Nobody who works on the grammar may read the texts of the minions that it counts:

- By default these are a random sixth of the older retired minions, chosen by a hash of the name.
- With --held-out they are the retired minions whose ids begin BG32_ to BG35_, which stand in for Season 13.
"""

import io
import json
import re
import zlib
from contextlib import redirect_stderr

import typer
from hearthstone.enums import CardType, GameTag

from sim import Facts, Rules, default_rules
from sim.seasons import PATCHES

HELD_OUT = re.compile(r"BG3[2-5]_")
TOKEN = re.compile(r"\dt\d*(_|$)|HERO|_HP_|DUO")
NOT_IN_SHOPS = (GameTag.BACON_BUDDY, GameTag.BACON_TIMEWARPED, GameTag.IS_BACON_DUOS_EXCLUSIVE)


def retired_minions() -> list[Facts]:
    """Returns the minions that a solo shop could deal, and that no patch which Tapster knows has in its pool."""
    cards = default_rules().catalog
    live = {info.card for patch in PATCHES for info in default_rules().at(patch.name).cards() if info.kind != "other"}
    return [
        card
        for card in cards.battlegrounds()
        if card.type == CardType.MINION and card.tier and cards.golden(card.id) and card.id not in live
        if not (TOKEN.search(card.id) or any(map(card.tag, NOT_IN_SHOPS)))
    ]


def is_unread(card: Facts) -> bool:
    name = card.name.encode()
    return not HELD_OUT.match(card.id) and zlib.crc32(b"x" + name) % 3 == 0 and not zlib.crc32(b"y" + name) & 128


def main(held_out: bool = False) -> None:
    ids = [card.id for card in retired_minions() if (HELD_OUT.match(card.id) if held_out else is_unread(card))]
    with redirect_stderr(io.StringIO()):
        rules = Rules(rulings=[f"pool.add = {json.dumps(ids)}"])
        modelled = sum(rules.fidelity(card) in ("exact", "approximate", "derived") for card in ids)
    print(f"{len(ids)} minions, {modelled} modelled")


if __name__ == "__main__":
    typer.run(main)
