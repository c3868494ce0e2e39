"""Checks a reason by a search of its own, which shares no draw and no shortcut with the one that found the reason."""

from msgspec.structs import replace

from policy.explain.reasons import Explanation
from sim import Action, Game, View
from sim.lookahead import ValueNet

_VALUES = 10_000


def lead(view: View, explanation: Explanation, net: ValueNet, seed: int = 1) -> float | None:
    """The advised move's lead in this View, by the whole root search. None if the move cannot be made there.

    A refresh or a freeze leads the best other move. Any other move leads its runner-up, or else ending the turn.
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
