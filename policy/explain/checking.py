"""Checks a reason with a separate search, which shares no random draw or shortcut with the one that found it."""

from msgspec.structs import replace

from policy.explain.reasons import Explanation
from sim import Action, Game, View
from sim.lookahead import ValueNet

_VALUES = 10_000


def lead(view: View, explanation: Explanation, net: ValueNet, seed: int = 1) -> float | None:
    """Returns the advised move's lead in this View by a full search, or None if the move is not legal there.

    A refresh or a freeze is compared with the best other move. Any other move is compared with its runner-up, or else
    with ending the turn.
    """
    view = replace(view, legal=Game.from_view(view, 0, net.rules).legal(view.seat))
    move, rival = explanation.move, explanation.runner_up or Action(kind="end_turn")
    values = {one.action: one.value for one in net.weigh(view, [move, rival] if move else [], _VALUES, seed)}
    if move is None or move not in values:
        return None
    own = values.pop(move)
    if move.kind in ("refresh", "freeze") or rival not in values:
        return own - max(values.values(), default=own)
    return own - values[rival]
