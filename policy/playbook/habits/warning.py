"""The live warning that a habit is about to recur."""

from collections.abc import Sequence

from policy.playbook.habits.conditions import readings
from policy.playbook.habits.decisions import POOR_ORDER
from policy.playbook.habits.habit import PricedHabit
from policy.playbook.habits.mistakes import LEAVING, Mistake, Tagger
from sim import Action, TapsterError, View
from sim.hindsight import plan_shop
from sim.lookahead import ValueNet


def habit_warning(habits: Sequence[PricedHabit], view: View, advised: Sequence[Action], net: ValueNet) -> str | None:
    """Name the costliest habit that could show in this decision, if the `advised` moves go against it too."""
    if not (habits and advised and view.phase == "recruit"):
        return None
    read = readings(view)
    if not (open_ := [one for one in habits if one.habit.applies(read) and _contradicts(advised, one.habit.mistake)]):
        return None
    try:
        chances = Tagger(view, net.rules).chances(plan_shop(net, view).moves) | {POOR_ORDER}
    except TapsterError:
        return None
    worst = max((one for one in open_ if one.habit.mistake in chances), key=lambda one: one.price.value, default=None)
    return f"{worst.habit.mistake.remedy()}. {worst.habit.sentence()}" if worst else None


def _contradicts(advised: Sequence[Action], mistake: Mistake) -> bool:
    """The advice comes from a deeper search than the plan that finds a habit's chances, and may differ from it."""
    kinds = [move.kind for move in advised]
    if mistake == POOR_ORDER:
        return kinds[0] == "move"
    if mistake.way == "skip":
        return mistake.move in kinds
    if mistake.move in LEAVING:
        return mistake.move not in (kinds if mistake.move == "freeze" else kinds[:1]) and kinds[0] != "move"
    return bool(mistake.cards) or mistake.move not in kinds
