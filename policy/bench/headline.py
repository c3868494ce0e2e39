"""The bench's headline: the advisor's own score, on the scenarios whose labels it did not make.

The `best` agent answers most questions by running the simulator that labelled them, and play-outs are labelled by the
advisor's own search. Neither says much about the advice. Here the networks choose, and no fight is run.
"""

from collections.abc import Sequence
from pathlib import Path
from statistics import fmean
from typing import NamedTuple

from msgspec.structs import replace

from ledger.interval import Interval
from policy.advisor import Advisor
from policy.bench.running import TaskResult
from policy.bench.scoring import is_correct
from policy.bench.tasks import Answer, Question, Task, TaskOption, seed_of
from policy.model import SHIPPED, Model
from sim import Game, Rules, View

__all__ = ["HEADLINE_SCENARIOS", "AdvisorAlone", "headline"]

# Positioning is left out, because the advisor orders a board by the same fights that label those tasks.
HEADLINE_SCENARIOS = ("E3", "O1", "O2", "O3", "O4", "O5", "T1", "T2", "T3", "T4", "T5", "D1", "D3", "D5")
_SOURCES = {"fights": "Simulated fights", "ladder": "The real ladder"}
_DRAWS = 4


class AdvisorAlone:
    """Answers decisions as the advice makes them. It does not answer questions about rules or fights."""

    def __init__(self, rules: Rules, model: Path | None = None) -> None:
        self._rules, self._advisor = rules, Advisor(model, rules)
        self._value_net = Model(model or SHIPPED).value_net(rules)

    def _value(self, view: View, option: TaskOption, seed: int) -> float:
        game = Game.from_view(view, seed, self._rules)
        for move in option.moves:
            game.step(view.seat, move)
        return self._value_net.predict(game, view.seat).value

    def __call__(self, question: Question, seed: int) -> Answer | None:
        view = question.state
        if question.ask == "best_place":
            keys = {option.moves[0]: option.key for option in question.options}
            return keys[self._advisor.best(replace(view, legal=tuple(keys)))]
        if question.ask != "best_fight":
            return None
        # It learns of the foe as it would in a game: as the next opponent's last seen board.
        shown = tuple(replace(rival, last_seen=question.foe, last_seen_turn=view.turn) for rival in view.rivals)
        view, seeds = replace(view, rivals=shown), [seed_of(seed, draw) for draw in range(_DRAWS)]
        return max(question.options, key=lambda option: fmean(self._value(view, option, one) for one in seeds)).key


class HeadlineRow(NamedTuple):
    labels: str
    tasks: int
    correct: Interval
    # The share that a random option would get right.
    chance: float


def headline(tasks: Sequence[Task], results: Sequence[TaskResult]) -> list[HeadlineRow]:
    """Scores the advisor's results on those tasks: on all of them, and then by the source of their labels."""
    right = {result.task for result in results if result.correct}
    groups = {"All": tasks} | {name: [t for t in tasks if t.label.source == key] for key, name in _SOURCES.items()}
    return [
        HeadlineRow(name, len(own), Interval.of_rate(sum(task.id in right for task in own), len(own)), _chance(own))
        for name, own in groups.items()
        if own
    ]


def _chance(tasks: Sequence[Task]) -> float:
    return fmean(fmean(is_correct(task.rule, task.label, one.key) for one in task.question.options) for task in tasks)
