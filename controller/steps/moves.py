"""Converts a block of the log into the move that it was, and the table after a move into a Frame."""

from collections.abc import Sequence
from typing import Any

from hearthstone.enums import BlockType, CardType, GameTag

from controller.game.buttons import button_kind
from controller.game.entities import Entities, Entity
from sim import Action, Card, Spot, View
from sim.replay import Figure, Frame, Place
from sim.view import Zone


def action_of(block: Any, entities: Entities, view: View) -> Action | None:
    """Returns the block's move without its position, or None if it is no move, such as a drag within the shop."""
    rows: dict[Zone, Sequence[Card]] = {"board": view.us.board, "shop": view.shop, "hand": view.us.hand}
    spots = {card.entity: Spot(zone=zone, index=i) for zone, row in rows.items() for i, card in enumerate(row)}
    own, target = spots.get(block.entity), spots.get(block.target)
    half = block.suboption if block.suboption in (0, 1) else None
    powers = [power.entity for power in view.us.hero_powers]
    if block.type == BlockType.MOVE_MINION:
        return Action(kind="move", index=own.index) if own and own.zone == "board" else None
    if kind := button_kind(entities[block.entity]):
        if kind in ("buy", "sell"):
            return Action(kind=kind, index=target.index) if target else None
        return Action(kind=kind)
    if block.entity in powers:
        return Action(kind="hero_power", index=powers.index(block.entity), target=target, option=half)
    if own and own.zone != "shop":
        return Action(kind="play" if own.zone == "hand" else "activate", index=own.index, target=target, option=half)
    return None


def placed(action: Action, entity: Entity, position: int | None, view: View) -> Action | None:
    """Adds to the action where its minion was dropped. Returns None for a minion that was dropped where it stood."""
    if action.kind == "move":
        return None if position in (None, action.index) else Action(kind="move", index=action.index, position=position)
    if action.kind != "play" or entity.type != CardType.MINION:
        return action
    target = action.target
    if entity[GameTag.MAGNETIC] and target is None and position is not None:
        # It merges into the minion on its right, if it can.
        host = Spot(zone="board", index=position)
        target = host if Action(kind="play", index=action.index, target=host) in view.legal else None
    return Action(kind="play", index=action.index, target=target, option=action.option, position=position)


def frame_after(action: Action, after: View, made: Sequence[Entity]) -> Frame:
    us = after.us
    rows: dict[Place, tuple[Card, ...]] = {"board": us.board, "hand": us.hand, "shop": after.shop, "choice": ()}
    figures: dict[Figure, int] = {"gold": after.gold, "tier": us.tier, "health": us.health, "armor": us.armor}
    figures |= {
        "refresh_cost": after.refresh_cost,
        "upgrade_cost": -1 if after.upgrade_cost is None else after.upgrade_cost,
    }
    if action.kind == "end_turn":
        rows, figures = {"board": us.board}, {"health": us.health, "armor": us.armor}
    elif after.choice:
        # The server stops in the middle of the move to ask. The pick's frame shows the rest.
        rows, figures = {"choice": after.choice.cards}, {}
    fresh = {entity.id for entity in made}
    shown = [card for row in rows.values() for card in row if card.entity in fresh]
    # The cards on show come first and in their order, which is the likeliest order of the draws.
    unshown = fresh - {card.entity for card in shown}
    hidden = dict.fromkeys(entity.card for entity in made if entity.id in unshown and entity.card)
    return Frame(rows=rows, figures=figures, made=(*(card.card for card in shown), *hidden))
