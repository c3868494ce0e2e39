"""Lists the rest of the turn's moves, up to the point where chance decides."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from policy.ordering import moves_towards
from policy.phrasing import Phrasing
from sim import Action, Game, View
from sim.lookahead import ValueNet
from sim.view import PlannedMove

_LONGEST, _DRAWS = 12, 3
_END_TURN = Action(kind="end_turn")
# These only prepare the next move: they pay for it, make room for it, or put its card in hand.
_PREPARING = ("sell", "buy")
_LEAVING = ("refresh", "freeze", "move", "end_turn")


class _Step(NamedTuple):
    action: Action
    text: str
    # The places that it gains, if that is known.
    change: float | None


def _cards(view: View) -> list[list[str]]:
    rows = (view.us.board, view.us.hand, view.shop, view.choice.cards if view.choice else ())
    return [[card.card for card in row] for row in rows]


def planned_moves(
    view: View, line: Sequence[Action], net: ValueNet, order: Callable[[View], Sequence[int]]
) -> tuple[PlannedMove, ...]:
    """Returns the moves of `line` for as long as a few random draws agree on the cards.

    The drags that order the board are inserted before End Turn.
    """
    rules, seat = net.rules, view.seat
    games = [Game.from_view(view, seed, rules) for seed in range(_DRAWS)]
    coming, steps, now = list(line[: _LONGEST + 1]), list[_Step](), view
    is_ordered = any(action.kind == "move" for action in line)
    while coming:
        action = coming.pop(0)
        if action == _END_TURN and steps and not is_ordered:
            is_ordered, coming = True, [*moves_towards(order(now)), action]
            continue
        if steps and action not in now.legal:
            break
        text = Phrasing(now, rules.catalog, view.locale).say(action)
        if action.kind in ("refresh", "end_turn") or view.phase != "recruit" or action not in games[0].legal(seat):
            steps.append(_Step(action, text, None))
            break
        before = sum(net.predict(game, seat).value for game in games)
        for game in games:
            game.step(seat, action)
        after = sum(net.predict(game, seat).value for game in games)
        change = net.params.places_per_value * (after - before) / _DRAWS
        now, *others = (game.view(seat) for game in games)
        # The network does not see what an open pick will bring.
        steps.append(_Step(action, text, None if now.choice or action.kind in ("move", "freeze") else change))
        if any(_cards(other) != _cards(now) or not {*coming[:1]} <= {*other.legal} for other in others):
            break
        if action.kind == "freeze" and not coming:
            coming = [_END_TURN]
    return tuple(
        PlannedMove(action=step.action, text=step.text, gain=gain)
        for step, gain in zip(steps, _gains(steps), strict=True)
    )


def _gains(steps: Sequence[_Step]) -> list[float | None]:
    """Returns each step's gain. Moves that only work together, such as a sale, a purchase and its play, share one."""
    gains: list[float | None] = []
    changes: list[float] = []
    for step, following in zip(steps, [*steps[1:], None], strict=True):
        changes.append(step.change or 0)
        prepares = step.action.kind in _PREPARING or sum(changes) < 0
        if step.change is None or not (prepares and following and following.action.kind not in _LEAVING):
            # The search makes no move for nothing, so a loss means that the gain lies beyond the plan.
            gains += [None if step.change is None or sum(changes) < 0 else sum(changes)] * len(changes)
            changes = []
    return gains
