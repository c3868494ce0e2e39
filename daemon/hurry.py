"""Shortens a turn's plan to the moves that there is time for: fill the board, then order it, then improve it."""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from controller.overlay.tracking import TrackedTable
from controller.screen.gestures import is_minion, merges
from policy.ordering import moves_towards
from policy.phrasing import Phrasing
from sim import Action, Rules, View
from sim.view import PlannedMove

# A refresh is of no use without the time to buy and play what it finds.
_AFTER_REFRESH = 2
_FILLS = "Time is short, so fill the board first."
_ORDERS = "Time is short, so put the board in order first."
_NO_TIME = "There is no time for the rest of the plan."
_GAINS = "Of the moves that there is time for, this gains most."


class ShortenedPlan(NamedTuple):
    moves: tuple[PlannedMove, ...]
    # Why the first move comes first.
    reason: str


class _Group(NamedTuple):
    """Moves that are of use only together, such as a sale, a purchase and its play, each with its table."""

    steps: list[tuple[TrackedTable, Action]]
    gain: float | None
    fills: bool


def shorten_plan(
    view: View, plan: Sequence[PlannedMove], room: int, rules: Rules, order: Callable[[View], Sequence[int]]
) -> ShortenedPlan | None:
    """Returns the best part of a plan that fits in `room` moves, or None if all of it fits.

    `order` returns the best order of a View's board.
    """
    start, last = TrackedTable.now(view, rules), plan[-1].action.kind
    needed = len(plan) - (last == "end_turn") + _AFTER_REFRESH * (last == "refresh")
    # A plan that stops where chance decides has yet to fill and order the board.
    is_whole = last == "end_turn"
    if view.choice or needed + (0 if is_whole else len(view.us.hand) + len(view.us.board) // 2) <= room:
        return None
    groups = sorted(_groups(start, plan), key=lambda group: -(group.gain or 0))
    builder = _PlanBuilder(start, room)
    for group in (group for group in groups if group.fills):
        builder.add(group.steps, _FILLS)
    if not is_whole:
        while any(builder.add([(builder.table, play)], _FILLS) for play in _plays(builder.table.view)):
            pass
    for drag in () if builder.table.view.choice else moves_towards(order(builder.table.view)):
        builder.add([(builder.table, drag)], _ORDERS)
    others = [group for group in groups if not group.fills]
    # A group may need the Gold or the cards of one that gains less, so each is tried again once another is in.
    while group_added := next((group for group in others if builder.add(group.steps, _GAINS)), None):
        others = [group for group in others if group is not group_added]
    if last == "refresh":
        builder.add([(builder.table, plan[-1].action)], _GAINS)
    return (
        ShortenedPlan(tuple(builder.moves), builder.reason)
        if builder.moves
        else ShortenedPlan((_end_turn(view, rules),), _NO_TIME)
    )


def _end_turn(view: View, rules: Rules) -> PlannedMove:
    action = Action(kind="end_turn")
    return PlannedMove(action=action, text=Phrasing(view, rules.catalog).say(action))


def _groups(table: TrackedTable, plan: Sequence[PlannedMove]) -> Iterator[_Group]:
    """Splits a plan into groups of moves. A sale for which the plan shows no use is left out."""
    steps: list[tuple[TrackedTable, Action]] = []
    for move, following in zip(plan, [*plan[1:], None], strict=True):
        if move.action.kind in ("refresh", "end_turn", "move") or (after := table.after(move.action)) is None:
            return
        steps.append((table, move.action))
        table = after
        prepares = move.action.kind in ("sell", "buy")
        if not (prepares and following and following.action.kind not in ("refresh", "end_turn", "move", "freeze")):
            if move.action.kind != "sell":
                yield _Group(steps, move.gain, len(after.view.us.board) > len(steps[0][0].view.us.board))
            steps = []


def _plays(view: View) -> list[Action]:
    """Returns the moves that put a minion from the hand on the board, largest minion first."""
    hand = view.us.hand
    plays = [a for a in view.legal if a.kind == "play" and is_minion(hand[a.index or 0]) and not merges(view, a)]
    return sorted(plays, key=lambda play: -(hand[play.index or 0].attack or 0) - (hand[play.index or 0].health or 0))


class _PlanBuilder:
    """Builds the shortened plan, a group of moves at a time."""

    def __init__(self, table: TrackedTable, room: int) -> None:
        self.table, self._room = table, room
        self.moves: list[PlannedMove] = []
        self.reason, self._locale = "", table.view.locale

    def add(self, steps: Sequence[tuple[TrackedTable, Action]], reason: str) -> bool:
        """Adds all of these moves and returns True, or adds none if they do not fit or cannot be made."""
        if len(self.moves) + len(steps) > self._room:
            return False
        table, moves = self.table, list[PlannedMove]()
        for made_at, planned in steps:
            action = planned if made_at is table else table.same_move(planned, made_at)
            if action is None or (after := table.after(action)) is None:
                return False
            text = Phrasing(table.view, table.rules.catalog, self._locale).say(action)
            table, moves = after, [*moves, PlannedMove(action=action, text=text)]
        self.table, self.moves, self.reason = table, self.moves + moves, self.reason or reason
        return True
