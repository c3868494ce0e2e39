"""Reads an open choice, and the picks that it allows."""

from typing import Any, Literal

from hearthstone.enums import CardType, ChoiceType, GameTag

from controller.game.cards import hero_id, to_card
from controller.game.entities import Entities, Entity
from sim import Action, Card, Choice

_ROW_STRIDE = 100


def open_choice(entities: Entities, packet: Any, gold: int) -> tuple[Choice, tuple[Action, ...]]:
    """Returns the choice and its legal picks.

    The cards come from the entities, since a reroll does not reprint them.
    """
    offered = [entities[id] for id in packet.choices]
    source = entities[int(packet.source or 0)].card or None
    if packet.type == ChoiceType.MULLIGAN:
        heroes = tuple(Card(card=hero_id(hero), entity=hero.id) for hero in offered)
        unlocked = [not hero[GameTag.BACON_LOCKED_MULLIGAN_HERO] for hero in offered]
        return Choice(kind="hero", cards=heroes), _picks(unlocked)
    # A card that is cast when bought can open a Discover within the Timewarp.
    if entities.in_timewarp() and any(map(_is_for_sale, offered)):
        cards = _priced(entities, offered, GameTag.BACON_OVERRIDE_BG_COST)
        picks = _picks([entity[GameTag.BACON_OVERRIDE_BG_COST] <= entities.resources() for entity in offered])
        return Choice(kind="timewarp", cards=cards, source=source), (*picks, Action(kind="choose"))
    if any(entity.type == CardType.BATTLEGROUND_TRINKET for entity in offered):
        cards = _priced(entities, offered, GameTag.COST)
        # Where none can be paid for, the offer is a gift: a choice never lacks an answer.
        picks = _picks([entity[GameTag.COST] <= gold for entity in offered]) or _picks([True] * len(cards))
        return Choice(kind="trinket", cards=cards, source=source), picks
    cards = tuple(to_card(entities, entity) for entity in offered)
    gifted = any(entity[GameTag.DARK_GIFT_ENTITY] for entity in offered)
    kind: Literal["dark_gift", "discover"] = "dark_gift" if gifted else "discover"
    return Choice(kind=kind, cards=cards, source=source, memory=_aim(entities, source)), _picks([True] * len(cards))


def _is_for_sale(card: Entity) -> bool:
    return bool(card[GameTag.IS_A_SHOP_CHOICE_CARD] or card[GameTag.BACON_OVERRIDE_BG_COST])


def _aim(entities: Entities, source: str | None) -> dict[str, int]:
    """Returns where the target of the move that opened the choice now stands, in the simulator's notation."""
    aimed = (move for move in entities.moves[-2:] if move.card.card == source and move.turn == entities.turn)
    target = next((move.target.id for move in aimed if move.target.id), None)
    rows = entities.board(entities.us), entities.shop(), entities.hand()
    places = {
        card.id: _ROW_STRIDE * number + index for number, row in enumerate(rows) for index, card in enumerate(row)
    }
    return {"target": places[target]} if target in places else {}


def _priced(entities: Entities, offered: list[Entity], price_tag: int) -> tuple[Card, ...]:
    return tuple(to_card(entities, entity, entity[price_tag]) for entity in offered)


def _picks(allowed: list[bool]) -> tuple[Action, ...]:
    return tuple(Action(kind="choose", index=index) for index, is_allowed in enumerate(allowed) if is_allowed)
