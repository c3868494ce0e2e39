"""The search for habits. Reflection proposes them, the bandit spends the tests, and the replays have the last word."""

from collections.abc import Callable, Collection, Iterator, Sequence
from statistics import fmean
from typing import get_args

import numpy as np
from numpy.typing import NDArray

from ledger.interval import Interval
from policy.evaluation.sequential import Tally
from policy.phrasing import Phrasing
from policy.playbook.habits.bandit import Arm, priorities
from policy.playbook.habits.decisions import JudgedMove
from policy.playbook.habits.habit import Drill, Habit, PricedHabit, Source
from policy.playbook.habits.mistakes import CARDS, Mistake, Move
from policy.playbook.habits.pricing import LEAST_PRICE, MOST_REPLAYS, HabitTrial, MoveReplayer
from policy.playbook.habits.reflection import SLIP_RATE, Reflection, narrower
from sim import catalog

__all__ = ["HabitSearch"]

POPULATION = 10
# A habit is over once this many of the latest matches show it surely less often than a slip.
_CURED_AFTER = 10
# The share of the value network's own estimate that the bandit expects the replays to confirm.
_TRUST = 0.5
_DRILLS = 3
_ENDINGS = {"end_turn": "End the turn", "freeze": "Freeze the shop and end the turn"}
# Gets a refused habit and its replays' results, and may give a better one.
Mutator = Callable[[Habit, Sequence[float]], Habit | None]


class HabitSearch:
    """Call `step` while there is time and a `population`. Every decided trial joins `costly` or `harmless`.

    The `known` mistakes keep their moves, so that a habit keeps its name. The `retired` ones are never tested.
    """

    def __init__(
        self,
        matches: Sequence[Sequence[JudgedMove]],
        replayer: MoveReplayer,
        known: Sequence[Mistake] = (),
        retired: Collection[Mistake] = (),
        teacher: Mutator | None = None,
        most_replays: int = MOST_REPLAYS,
    ) -> None:
        self._reflection, self._replayer, self._teacher = Reflection(matches), replayer, teacher
        self._most_replays = most_replays
        self.waiting = [
            self._trial(habit, "regeneration", [self._reflection.moves[move] for move in moves])
            for habit, moves in self._reflection.proposals([*retired, *known])
            if habit.mistake not in retired and not self._is_cured(habit)
        ]
        self.population, self.costly, self.harmless = list[HabitTrial](), list[HabitTrial](), list[HabitTrial]()
        self.tests = 0
        self._refill()

    def _trial(self, habit: Habit, source: Source, moves: Sequence[JudgedMove]) -> HabitTrial:
        return HabitTrial(habit, source, moves, self._reflection.matches)

    def _is_cured(self, habit: Habit) -> bool:
        made, chances = np.sum(self.counts(habit)[-_CURED_AFTER:], axis=0)
        return bool(chances) and Interval.of_rate(made, chances).high < SLIP_RATE

    def _refill(self) -> None:
        while self.waiting and len(self.population) < POPULATION:
            self.population.append(self.waiting.pop(0))

    def counts(self, habit: Habit) -> tuple[tuple[int, int], ...]:
        return self._reflection.counts(habit)

    def choose(self) -> HabitTrial:
        """The bandit's choice. Decided trials still teach it which kinds of habit are costly."""
        if len(self.population) == 1:
            return self.population[0]
        scores = priorities([_arm(trial) for trial in (*self.population, *self.costly, *self.harmless)])
        return self.population[scores[: len(self.population)].argmax()]

    def step(self, trial: HabitTrial | None = None) -> None:
        """Make one test, by default of the bandit's choice."""
        trial = trial or self.choose()
        trial.test(self._replayer)
        self.tests += 1
        if verdict := trial.verdict(self._most_replays):
            self.population.remove(trial)
            (self.costly if verdict == "costly" else self.harmless).append(trial)
            if verdict == "harmless" and trial.source == "regeneration" and (child := self._offspring(trial)):
                self.population.append(child)
            self._refill()

    def _variants(self, trial: HabitTrial) -> Iterator[tuple[Habit, Source]]:
        habit = trial.habit
        if self._teacher and (taught := self._teacher(habit, trial.costs)) and taught.mistake == habit.mistake:
            yield taught, "teacher"
        for strong in self.costly:
            yield Habit(habit.mistake, strong.habit.when), "crossover"
        for mutant in narrower(habit):
            yield mutant, "mutation"

    def _offspring(self, trial: HabitTrial) -> HabitTrial | None:
        """A refused habit may be costly under other conditions. Give the variant that its replays most point to."""
        replayed, best, best_price = trial.costs_by_move(), None, LEAST_PRICE
        for habit, source in self._variants(trial):
            inside = {id(self._reflection.moves[move]) for move in self._reflection.occurrences(habit)}
            child = self._trial(habit, source, [move for move in trial.moves if id(move) in inside])
            tally = Tally.of([cost for move, costs in replayed if id(move) in inside for cost in costs])
            price = tally.low * child.frequency
            if price > best_price and len(child.moves) < len(trial.moves) and self._reflection.recurs(habit):
                best, best_price = child, price
        return best

    def priced(self, trial: HabitTrial) -> PricedHabit:
        return PricedHabit(
            habit=trial.habit,
            source=trial.source,
            price=trial.price(),
            replays=len(trial.costs),
            counts=self.counts(trial.habit),
            drills=_drills(trial),
        )


def _arm(trial: HabitTrial) -> Arm:
    prior = _TRUST * trial.frequency * fmean(move.loss for move in trial.moves)
    mistake = trial.habit.mistake
    embedding: NDArray[np.float64] = np.array(
        [
            *(mistake.move == move for move in get_args(Move)),
            *(mistake.cards == cards for cards in CARDS),
            mistake.way == "skip",
            np.log1p(trial.frequency) / 2,
            np.log1p(prior),
        ],
        float,
    )
    return Arm(embedding, prior, trial.rewards)


def _drills(trial: HabitTrial) -> tuple[Drill, ...]:
    """The clearest cases, from different matches: those that both the replays and the value network hold worst."""
    worst: dict[str, JudgedMove] = {}
    lost = [(min(fmean(costs), move.loss or np.inf), move) for move, costs in trial.costs_by_move()]
    for cost, move in sorted(lost, key=lambda one: -one[0]):
        if cost > 0:
            worst.setdefault(move.match, move)
    return tuple(_drill(move, trial.habit.mistake) for move in list(worst.values())[:_DRILLS])


def _drill(move: JudgedMove, mistake: Mistake) -> Drill:
    view = move.view
    phrasing = Phrasing(view, catalog().at(view.patch) if view.patch else catalog())
    # Only a move that is open in the position can be named.
    skipped = (one for one in move.plan if mistake.way == "skip" and one.kind == mistake.move and one in view.legal)
    played, better = (_ENDINGS.get(one.kind) or phrasing.say(one) for one in (move.played, next(skipped, move.plan[0])))
    return Drill(match=move.match, move=move.move, turn=view.turn, played=played, better=better)
