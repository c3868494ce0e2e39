"""Proposes habits from the player's matches: the mistakes that recur too often to be slips, and when they recur."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from itertools import groupby
from statistics import fmean

import numpy as np
from numpy.typing import NDArray
from scipy.special import rel_entr

from policy.playbook.habits.conditions import CONDITIONS, Condition, readings
from policy.playbook.habits.decisions import JudgedMove
from policy.playbook.habits.habit import Habit
from policy.playbook.habits.mistakes import Mistake

# A mistake that is made in no more than this share of its chances is a slip.
SLIP_RATE = 0.2
# A habit shows in this many matches, and its log likelihood ratio against that rate reaches this.
_FEWEST_MATCHES, _LEAST_EVIDENCE = 3, 4.0
# What a condition and a kind of card take from that ratio, since there are many to choose from.
_CONDITION_PENALTY, _CARDS_PENALTY = 4.0, 2.0
_MOST_CONDITIONS = 2
Shops = NDArray[np.bool_]


class Reflection:
    """Counts mistakes by shop. Conditions are read as the shop opens, and a move is known by its index in `moves`."""

    def __init__(self, matches: Sequence[Sequence[JudgedMove]]) -> None:
        shops = [
            (number, list(moves))
            for number, match in enumerate(matches)
            for _, moves in groupby(match, key=lambda move: move.shop)
        ]
        self.matches, self.moves = len(matches), [move for _, moves in shops for move in moves]
        self._match = np.array([number for number, _ in shops], int)
        self._shop = np.repeat(np.arange(len(shops)), [len(moves) for _, moves in shops])
        self._readings = [readings(moves[0].view) for _, moves in shops]
        self._holds: dict[Condition, Shops] = {}
        self._chances: dict[Mistake, Shops] = defaultdict(lambda: np.zeros(len(shops), bool))
        self._made: dict[Mistake, list[int]] = defaultdict(list)
        for index, move in enumerate(self.moves):
            for mistake in move.chances:
                self._chances[mistake][self._shop[index]] = True
            for mistake in move.made:
                self._made[mistake].append(index)

    def match_of(self, move: int) -> int:
        return int(self._match[self._shop[move]])

    def _within(self, when: Sequence[Condition]) -> Shops:
        shops = np.ones(len(self._match), bool)
        for condition in when:
            if condition not in self._holds:
                self._holds[condition] = np.array([condition.holds(one) for one in self._readings], bool)
            shops &= self._holds[condition]
        return shops

    def occurrences(self, habit: Habit, taken: Collection[int] = ()) -> list[int]:
        """The moves that show the habit, but for those that other habits have `taken`."""
        within = self._within(habit.when)
        return [move for move in self._made.get(habit.mistake, ()) if within[self._shop[move]] and move not in taken]

    def _shops(self, moves: Sequence[int]) -> Shops:
        return np.bincount(self._shop[list(moves)], minlength=len(self._match)) > 0

    def counts(self, habit: Habit) -> tuple[tuple[int, int], ...]:
        """For each match, the shops in which the habit showed, and those in which it could have."""
        shops = self._shops(self.occurrences(habit)), self._chances[habit.mistake] & self._within(habit.when)
        made, chances = (np.bincount(self._match[one], minlength=self.matches).tolist() for one in shops)
        return tuple(zip(made, chances, strict=True))

    def _evidence(self, habits: Sequence[Habit], made: Shops) -> NDArray[np.float64]:
        """For habits of one mistake, which was `made` in those shops."""
        mistake, within = habits[0].mistake, np.array([self._within(habit.when) for habit in habits])
        chances = within[:, self._chances[mistake]].sum(axis=1)
        by_match = within[:, made] @ np.eye(self.matches)[self._match[made]]
        rates = by_match.sum(axis=1) / np.maximum(chances, 1)
        ratios = chances * (rel_entr(rates, SLIP_RATE) + rel_entr(1 - rates, 1 - SLIP_RATE))
        ratios -= [_CONDITION_PENALTY * len(habit.when) + _CARDS_PENALTY * bool(mistake.cards) for habit in habits]
        return np.where((rates > SLIP_RATE) & ((by_match > 0).sum(axis=1) >= _FEWEST_MATCHES), ratios, -np.inf)

    def recurs(self, habit: Habit) -> bool:
        """Whether the matches show it too often for slips."""
        return bool(self._evidence([habit], self._shops(self.occurrences(habit)))[0] >= _LEAST_EVIDENCE)

    def _fitted(self, mistake: Mistake, taken: Collection[int]) -> tuple[float, Habit | None]:
        """The conditions that best tell when the mistake is made, and the evidence. None if it does not recur."""
        best = Habit(mistake)
        if len(moves := self.occurrences(best, taken)) < _FEWEST_MATCHES:
            return -np.inf, None
        made = self._shops(moves)
        for _ in range(_MOST_CONDITIONS):
            habits = [best, *narrower(best)]
            evidence = self._evidence(habits, made)
            best = habits[evidence.argmax()]
            if best is habits[0]:
                break
        return float(evidence.max()), best if evidence.max() >= _LEAST_EVIDENCE else None

    def _share(self, habit: Habit) -> float:
        """How much of its moves' fault the habit explains. A move that skips several things shares it out."""
        mistake = habit.mistake
        if mistake.way == "extra":
            return 1
        # A sale serves a purchase or a play, so they are skipped together.
        related = {mistake.move, "refresh", *{"sell": ("buy", "play"), "buy": ("sell",)}.get(mistake.move, ())}
        shares = []
        for move in (self.moves[index] for index in self.occurrences(habit)):
            others = {one.move for one in move.made if one.way == "skip"} - related
            # If the player took another card instead, that card may be the cause.
            shares.append(1 / (1 + len(others) + (move.played.kind == mistake.move)))
        return fmean(shares)

    def proposals(self, known: Sequence[Mistake] = ()) -> Iterator[tuple[Habit, list[int]]]:
        """Each habit with its moves: the `known` first, and then the best supported. No move is charged to two."""
        taken = set[int]()
        fits = {mistake: self._fitted(mistake, taken) for mistake in sorted(self._made, key=repr)}
        shares = {mistake: self._share(habit) for mistake, (_, habit) in fits.items() if habit}
        while fits := {mistake: fit for mistake, fit in fits.items() if fit[1]}:
            # Evidence only falls as moves are taken, so only the leader has to be fitted again.
            leader = max(fits, key=lambda mistake: (mistake in known, shares[mistake] * fits[mistake][0]))
            before, fits[leader] = fits[leader], self._fitted(leader, taken)
            if fits[leader] == before and (habit := fits.pop(leader)[1]):
                moves = self.occurrences(habit, taken)
                taken.update(moves)
                yield habit, moves


def narrower(habit: Habit) -> Iterator[Habit]:
    """The habit with each further condition that it can take."""
    used = {(one.reading, one.side) for one in habit.when}
    for condition in CONDITIONS:
        if (condition.reading, condition.side) not in used:
            yield Habit(habit.mistake, tuple(sorted((*habit.when, condition))))
