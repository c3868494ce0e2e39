"""Converts the client's Options into legal Actions."""

from collections.abc import Iterator, Sequence
from typing import Any

from hearthstone.enums import CardType, GameTag

from controller.game.buttons import BUY_BUTTON_CARD, button_kind
from controller.game.cards import tribes
from controller.game.entities import FULL_BOARD, Entities, Entity
from sim import Action, Spot
from sim.view import ActionKind, Zone


def legal_actions(entities: Entities, options: list[Any]) -> tuple[Action, ...]:
    return (*dict.fromkeys(_Moves(entities).read(options)), Action(kind="end_turn"))


class _Moves:
    def __init__(self, entities: Entities) -> None:
        self._entities = entities
        self._board = entities.board(entities.us)
        self._powers = [power.id for power in entities.powers(entities.us)]
        # Places come from the entities; the descriptors on Options lines can be out of date.
        rows: dict[Zone, list[Entity]] = {"board": self._board, "shop": entities.shop(), "hand": entities.hand()}
        self._spots = {e.id: Spot(zone=zone, index=i) for zone, row in rows.items() for i, e in enumerate(row)}

    def read(self, options: list[Any]) -> Iterator[Action]:
        by_entity: dict[int, list[Any]] = {}
        for option in options:
            if option.entity and option.error is None:
                by_entity.setdefault(option.entity, []).append(option)
        for id, own in by_entity.items():
            entity, spot = self._entities[id], self._spots.get(id)
            if kind := button_kind(entity):
                yield from self._press(kind, entity, own[0])
            elif id in self._powers:
                yield from self._uses("hero_power", self._powers.index(id), own[0])
            elif spot and spot.zone == "hand":
                yield from self._plays(spot.index, entity, own)
            elif spot and spot.zone == "board":
                yield from self._board_moves(spot.index, entity, own)
            # A shop card's own option only reorders the shop.

    def _press(self, kind: ActionKind, button: Entity, option: Any) -> Iterator[Action]:
        if kind not in ("buy", "sell"):
            yield Action(kind=kind)
            return
        # Firestone's XML drops the targets' errors, so a buy button is held to its own card.
        own = self._spots.get(button[BUY_BUTTON_CARD]) if kind == "buy" else None
        for spot in self._targets(option):
            if spot.zone == ("shop" if kind == "buy" else "board") and own in (None, spot):
                yield Action(kind=kind, index=spot.index)

    def _plays(self, index: int, card: Entity, options: list[Any]) -> Iterator[Action]:
        magnetic = card.type == CardType.MINION and card[GameTag.MAGNETIC]
        if not (magnetic and len(self._board) >= FULL_BOARD):
            # In Duos a second option, without targets, passes the card.
            yield from self._uses("play", index, max(options, key=lambda option: len(option.options)))
        if magnetic:
            # The client merges by where the minion is dropped, so it lists no targets.
            for host in self._board:
                if tribes(host) & (tribes(card) | {"mech"}):
                    yield Action(kind="play", index=index, target=self._spots[host.id])

    def _board_moves(self, index: int, minion: Entity, options: list[Any]) -> Iterator[Action]:
        # One option is the move; a ready Activate adds another.
        fullest = max(options, key=lambda option: len(option.options))
        if minion[GameTag.INTERACTABLE_OBJECT] and (len(options) > 1 or fullest.options):
            yield from self._uses("activate", index, fullest)
        yield from (Action(kind="move", index=index, position=to) for to in range(len(self._board)) if to != index)

    def _uses(self, kind: ActionKind, index: int, option: Any) -> Iterator[Action]:
        halves = [(part.id, part) for part in option.options if part.optype == "subOption"]
        for half, part in halves or [(None, option)]:
            if part.error is None:
                targets: Sequence[Spot | None] = self._targets(part) or self._targets(option)
                for target in targets or [None]:
                    yield Action(kind=kind, index=index, target=target, option=half)

    def _targets(self, option: Any) -> list[Spot]:
        allowed = (part.entity for part in option.options if part.optype == "target" and part.error is None)
        return [self._spots[id] for id in allowed if id in self._spots]
