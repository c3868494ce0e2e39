"""Reads from the log which move the player made. Views show only a move's effects, which two moves can share."""

import re
from pathlib import Path
from typing import NamedTuple

from controller.game.buttons import button_kind
from controller.game.entities import Entity
from controller.screen.gestures import landing, merges
from sim import Action, View

_OPTION = re.compile(r"GameState\.SendOption\(\) - .*selectedPosition=(\d+)")
_BLOCK = re.compile(
    r"GameState\.DebugPrintPower\(\) - BLOCK_START BlockType=(PLAY|MOVE_MINION) Entity=(.*) EffectCardId=.*"
    r" Target=(.*) SubOption=(-?\d+)"
)
_PICK = re.compile(r"GameState\.SendChoices\(\) - +m_chosenEntities\[0\]=(.*)|EntitiesChosen\(\) - .*EntitiesCount=0")
_ENTITY = re.compile(r" id=(\d+) zone=\w+ zonePos=\d+ cardId=(\S*)|^(\d+)\s*$")


class Receipt(NamedTuple):
    """A move as the log states it. A missing entity is 0, and a missing option or gap is None."""

    kind: str
    actor: int
    target: int = 0
    half: int | None = None
    gap: int | None = None


class Receipts:
    """Watches a log, from its present end, for the next move."""

    def __init__(self, log: Path) -> None:
        self._log, self._start = log, log.stat().st_size

    def first(self) -> Receipt | None:
        with self._log.open("rb") as file:
            file.seek(self._start)
            return first_receipt(file.read().rpartition(b"\n")[0].decode(errors="replace"))


def first_receipt(text: str) -> Receipt | None:
    """Returns the first move in these lines. A move counts once the server has begun it, not when it is sent."""
    position = None
    for line in text.splitlines():
        if pick := _PICK.search(line):
            return Receipt("choose", _entity(pick[1] or "0")[0])
        if sent := _OPTION.search(line):
            position = int(sent[1])
        elif position is not None and (block := _BLOCK.search(line)):
            (actor, card), half = _entity(block[2]), int(block[4])
            kind = "move" if block[1] == "MOVE_MINION" else _button(actor, card) or "use"
            return Receipt(
                kind, actor, _entity(block[3])[0], None if half < 0 else half, position - 1 if position else None
            )
    return None


def confirms(receipt: Receipt, view: View, action: Action) -> bool:
    """Returns whether the logged move is `action`."""
    index = action.index or 0
    if action.kind == "choose":
        picked = view.choice.cards[index].entity if view.choice and action.index is not None else 0
        return receipt == Receipt("choose", picked)
    if action.kind in ("buy", "sell"):
        traded = (view.shop if action.kind == "buy" else view.us.board)[index]
        return (receipt.kind, receipt.target) == (action.kind, traded.entity)
    actors = {"play": view.us.hand, "hero_power": view.us.hero_powers, "activate": view.us.board, "move": view.us.board}
    if action.kind not in actors:
        return receipt.kind == action.kind
    rows, gap = {"board": view.us.board, "shop": view.shop, "hand": view.us.hand}, landing(view, action)
    target = rows[action.target.zone][action.target.index].entity if action.target else 0
    return (
        receipt.kind == ("move" if action.kind == "move" else "use")
        and (receipt.actor, receipt.half) == (actors[action.kind][index].entity, action.option)
        # A merge is told by its gap.
        and (receipt.target == target or merges(view, action))
        and gap in (None, receipt.gap)
    )


def _entity(descriptor: str) -> tuple[int, str]:
    found = _ENTITY.search(descriptor)
    return (int(found[1] or found[3]), found[2] or "") if found else (0, "")


def _button(id: int, card: str) -> str | None:
    entity = Entity(id)
    entity.card = card
    return button_kind(entity)
