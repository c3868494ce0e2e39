"""Places numbered markers for the next few moves on the table as it now stands."""

from collections.abc import Iterator, Mapping, Sequence

from msgspec.structs import replace

from controller.overlay.content import Marker
from controller.overlay.tracking import Identity, TrackedTable
from controller.screen.gestures import Click, Drag, PickHalf, gesture, landing, merges
from controller.screen.layout import BOARD_ROW, HALF_PITCH, SHOP_ROW, Place, hand_card, offer, slot
from sim import Action, Rules, Spot, TapsterError, View
from sim.view import is_shop_frozen

__all__ = ["markers"]

# More would hide the cards.
MARKED_MOVES = 4
_VERBS = {"hero_power": "Power", "dark_gift": "Gift", "choose": "Pick"}
_OPTIONS = ("left option", "right option")
# Between the shop and the board, where the two halves of a Choose One will also lie.
_OPTION_ROW = 0.46
# A later move's drop place is marked under the board, clear of the markers on the cards.
_LATER_DROP_ROW = 0.645


def markers(view: View, actions: Sequence[Action], rules: Rules, places: Mapping[str, Place]) -> tuple[Marker, ...]:
    """Returns the markers. A card that is yet to be bought is marked in the shop, and one yet to be made not at all."""
    found: list[Marker] = []
    table: TrackedTable | None = TrackedTable.now(view, rules)
    dragged: set[Identity | None] = set()
    for number, action in enumerate(actions[:MARKED_MOVES], 1):
        if table is None or action.kind == "end_turn" or (number > 1 and (view.choice or table.view.choice)):
            break
        dragged |= {table.card_of(action)} if action.kind == "move" else set()
        if number == 1:
            found += _next(view, action, places)
        elif later := list(_later(view, table, action, number, places)):
            found += [*later, *_later_drop(view, table, action, number, dragged)]
        table = table.after(action) if actions[number:] else None
    return tuple(found)


def _verb(view: View, action: Action) -> str:
    if action.kind == "choose" and action.index is None:
        return "Leave"
    if action.kind == "freeze" and is_shop_frozen(view):
        return "Unfreeze"
    return _VERBS.get(action.kind, action.kind.capitalize())


def _place(view: View, card: Identity | None) -> Place | None:
    if not isinstance(card, Spot):
        return None
    if card.zone == "hand":
        return hand_card(card.index, len(view.us.hand))
    row, cards = (SHOP_ROW, view.shop) if card.zone == "shop" else (BOARD_ROW, view.us.board)
    return slot(row, card.index, len(cards))


def _next(view: View, action: Action, places: Mapping[str, Place]) -> Iterator[Marker]:
    """Yields a marker for every point that the mouse visits in the next move."""
    choices = [across for across, _ in offer(len(view.choice.cards), view.choice.kind)] if view.choice else []
    try:
        first, *rest = gesture(view, action, choices, places)
    except TapsterError:
        # Only at the right end does a Magnetic minion stand by itself.
        first, *rest = gesture(view, replace(action, position=None), choices, places)
    if isinstance(first, Drag):
        yield Marker(1, "start", first.path[0], _verb(view, action))
        yield Marker(1, "drop", first.path[-1], "target" if len(first.path) > 2 else "drop")
    elif isinstance(first, Click):
        yield Marker(1, "start", first.place, _verb(view, action))
    for step in rest:
        if isinstance(step, PickHalf):
            yield Marker(1, "option", slot(_OPTION_ROW, step.half, 2, HALF_PITCH), _OPTIONS[min(step.half, 1)])
        elif isinstance(step, Click) and (now := _place(view, action.target)):
            # A dropped minion pushes its target aside. Halfway is on the target both before and after.
            yield Marker(1, "target", ((now[0] + step.place[0]) / 2, now[1] - 0.035), "target")
        elif isinstance(step, Click):
            yield Marker(1, "confirm", step.place, "confirm")


def _later(
    view: View, table: TrackedTable, action: Action, number: int, places: Mapping[str, Place]
) -> Iterator[Marker]:
    """Yields the markers of a later move's card and target, where those now lie."""
    card = table.card_of(action)
    if card is None:
        [click, *_] = gesture(table.view, action, (), places)
        assert isinstance(click, Click)
        yield Marker(number, "start", click.place, _verb(table.view, action))
    elif start := _place(view, card):
        yield Marker(number, "start", start, _verb(table.view, action))
    else:
        return
    if target := _place(view, table.target_of(action)):
        yield Marker(number, "target", target, "target")


def _later_drop(
    view: View, table: TrackedTable, action: Action, number: int, dragged: set[Identity | None]
) -> Iterator[Marker]:
    """Yields where a later move drops its minion: right of the nearest one on its left that has not been `dragged`."""
    if (gap := landing(table.view, action)) is not None and not merges(table.view, action):
        on_its_left = [other for other in table.rows["board"] if other != table.card_of(action)][:gap]
        staying = [
            other.index for other in set(on_its_left) - dragged if isinstance(other, Spot) and other.zone == "board"
        ]
        across = slot(_LATER_DROP_ROW, max(staying, default=-1) + 0.5, len(view.us.board))
        yield Marker(number, "drop", across, "drop")
