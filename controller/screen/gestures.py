"""Converts a move into clicks and drags."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from hearthstone.enums import CardType, GameTag

from controller.screen.layout import (
    BOARD_ROW,
    CHOICE_ROW,
    HALF_PITCH,
    HERO_PITCH,
    HERO_ROW,
    SHOP_ROW,
    Place,
    hand_card,
    slot,
)
from sim import Action, Card, Choice, Spot, TapsterError, View, catalog

__all__ = ["is_minion", "merges"]


class Click(NamedTuple):
    place: Place


class Drag(NamedTuple):
    path: tuple[Place, ...]


class PickHalf(NamedTuple):
    """A click on one half of a Choose One. The halves appear only once it is played, so they are looked for then."""

    half: int


Step = Click | Drag | PickHalf


def gesture(view: View, action: Action, choices: Sequence[float], places: Mapping[str, Place]) -> list[Step]:
    """Returns the steps that make a move. `choices` is the horizontal position of each card on offer, if any."""
    index, board = action.index or 0, len(view.us.board)
    match action.kind:
        case "buy":
            return [Drag((slot(SHOP_ROW, index, len(view.shop)), places["buy"]))]
        case "sell":
            return [Drag((slot(BOARD_ROW, index, board), places["sell"]))]
        case "move":
            return [Drag((slot(BOARD_ROW, index, board), slot(BOARD_ROW, action.position or 0, board)))]
        case "play":
            return _play(view, action, places)
        case "activate":
            return [Click(slot(BOARD_ROW, index, board)), *_aim(view, action)]
        case "hero_power":
            power = "hero_power" if len(view.us.hero_powers) == 1 else "second_power" if index else "first_power"
            return [Click(places[power]), *_aim(view, action)]
        case "choose":
            assert view.choice
            return _choose(view.choice, action.index, choices, places)
        case "end_turn":
            return []
    return [Click(places[action.kind])]


def marks(steps: Sequence[Step]) -> list[tuple[str, Place]]:
    """Returns a numbered label for each point that the mouse would visit."""
    points: list[tuple[str, Place]] = []
    for step in steps:
        if isinstance(step, Drag):
            points += [("take", step.path[0]), ("drop", step.path[-1])]
        else:
            points.append(
                ("click", step.place if isinstance(step, Click) else slot(CHOICE_ROW, step.half, 2, HALF_PITCH))
            )
    return [(f"{number} {verb}", place) for number, (verb, place) in enumerate(points, 1)]


def landing(view: View, action: Action) -> int | None:
    """Returns the gap in the board where the move leaves a minion, if any. A Magnetic one goes left of its host."""
    if action.kind == "move":
        return action.position
    if action.kind != "play" or not is_minion(view.us.hand[action.index or 0]):
        return None
    if action.target and merges(view, action):
        return action.target.index
    return len(view.us.board) if action.position is None else action.position


def merges(view: View, action: Action) -> bool:
    """Returns whether the move magnetizes a minion onto another."""
    facts = catalog().get(view.us.hand[action.index or 0].card) if action.kind == "play" else None
    return bool(facts and facts.type == CardType.MINION and facts.tag(GameTag.MAGNETIC) and action.target)


def is_minion(card: Card) -> bool:
    facts = catalog().get(card.card)
    return facts.type == CardType.MINION if facts else bool(card.health)


def _play(view: View, action: Action, places: Mapping[str, Place]) -> list[Step]:
    card, gap = hand_card(action.index or 0, len(view.us.hand)), landing(view, action)
    if gap is None:
        if action.target and action.option is None:
            return [Drag((card, places["cast"], _place(view, action, action.target)))]
        return [Drag((card, places["cast"])), *_aim(view, action)]
    drop = Drag((card, slot(BOARD_ROW, gap, len(view.us.board) + 1)))
    if merges(view, action):
        return [drop]
    onto_neighbour = Action(kind="play", index=action.index, target=Spot(zone="board", index=gap))
    if onto_neighbour in view.legal and merges(view, onto_neighbour):
        raise TapsterError("a Magnetic minion dropped there would merge with its neighbour")
    return [drop, *_aim(view, action)]


def _aim(view: View, action: Action) -> list[Step]:
    half = [] if action.option is None else [PickHalf(action.option)]
    return [*half, *([Click(_place(view, action, action.target))] if action.target else [])]


def _place(view: View, action: Action, target: Spot) -> Place:
    """Returns where the target is when it is aimed at, by when a played card has left the hand and joined the board."""
    if target.zone == "shop":
        return slot(SHOP_ROW, target.index, len(view.shop))
    if target.zone == "hand":
        if action.kind != "play":
            return hand_card(target.index, len(view.us.hand))
        return hand_card(target.index - (target.index > (action.index or 0)), len(view.us.hand) - 1)
    gap = landing(view, action)
    if gap is None:
        return slot(BOARD_ROW, target.index, len(view.us.board))
    return slot(BOARD_ROW, target.index + (target.index >= gap), len(view.us.board) + 1)


def _choose(choice: Choice, index: int | None, choices: Sequence[float], places: Mapping[str, Place]) -> list[Step]:
    if index is None:
        return [Click(places["timewarp_exit"])]
    if choice.kind == "hero":
        return [Click(slot(HERO_ROW, index, len(choice.cards), HERO_PITCH)), Click(places["hero_confirm"])]
    if not choices:  # a Timewarp laid out as a shop
        return [Drag((slot(SHOP_ROW, index, len(choice.cards)), places["buy"]))]
    pick = Click((choices[index], CHOICE_ROW))
    return [pick, Click(places["trinket_confirm"])] if choice.kind == "trinket" else [pick]
