"""Finding lessons: a bandit spends the tests, fresh deals have the last word, and sets are searched depth first."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from typing import NamedTuple

import numpy as np
from msgspec.structs import replace

from policy.evaluation.sequential import OutOfTime, Tally
from policy.playbook.arena import PlaybookArena
from policy.playbook.bandit import leader, priorities
from policy.playbook.book import CandidateLesson, Playbook
from policy.playbook.lessons import Lesson, LessonVerdict
from policy.playbook.prompts import PlaybookPrompts
from policy.playbook.readings import LEVERS
from policy.playbook.reflection import Reflection, crossed
from policy.playbook.trials import Baseline, SeedSource, is_pending, verified

__all__ = ["Effort"]

POPULATION = 10
_TESTS_KEPT, _MOST_LESSONS = 120, 12
# After every so many tests, this many candidates are pruned.
_GENERATION, _PRUNED = 5, 3
Lessons = tuple[LessonVerdict, ...]
_Gains = dict[Lesson, list[float]]


class Effort(NamedTuple):
    # The games of one test, the most tests of one candidate, and the tests before the leader is tried on fresh deals.
    batch: int = 64
    batches: int = 5
    tests: int = 15
    fresh: int = 2400
    # How many leaders are tried for each set of lessons, and how many lessons one search may add.
    breadth: int = 3
    depth: int = 3


def best_set(extensions: Callable[[Lessons], Iterable[LessonVerdict]], depth: int) -> Lessons:
    """Depth first. From a set that nothing improves it backs up to try another way, until the time runs out."""
    best: Lessons = ()

    def descend(found: Lessons) -> None:
        nonlocal best
        best = max(best, found, key=lambda lessons: sum(verdict.fresh.places for verdict in lessons))
        for verdict in extensions(found) if len(found) < depth else ():
            descend((*found, verdict))

    with suppress(OutOfTime):
        descend(())
    return best


class LessonSearch:
    def __init__(
        self,
        book: Playbook,
        arena: PlaybookArena,
        deals: SeedSource,
        effort: Effort,
        prompts: PlaybookPrompts | None = None,
    ) -> None:
        self._book, self._arena, self._deals, self._effort, self._prompts = book, arena, deals, effort, prompts
        self._chance = np.random.default_rng(deals.used)
        self._closed = {one.lesson.id for one in (*book.lessons, *book.refused, *book.pending)}
        self._population = {one.lesson: one.source for one in book.candidates if self._is_open(one.lesson)}
        self._tests = list(book.tests)
        # A trial that the clock cut short, and the set that it was being tried on.
        self._cut: tuple[Lessons, LessonVerdict] | None = None
        self.refused, self.tests_made = list[LessonVerdict](), 0

    def run(self) -> tuple[Playbook, Lessons]:
        """The book with the best set found, and that set."""
        book = self._book
        found = best_set(self._extensions, min(self._effort.depth, _MOST_LESSONS - len(book.advising_lessons())))
        return replace(
            book,
            lessons=(*book.lessons, *found),
            pending=(*book.pending, self._cut[1]) if self._cut and self._cut[0] == found else book.pending,
            candidates=tuple(CandidateLesson(*one) for one in self._population.items()),
            tests=tuple(self._tests[-_TESTS_KEPT:]),
        ), found

    def _is_open(self, lesson: Lesson) -> bool:
        return lesson.favour in LEVERS and lesson.id not in self._closed and not self._book.bars(lesson)

    def _extensions(self, found: Lessons) -> Iterator[LessonVerdict]:
        """The lessons that pass on top of these."""
        book, effort = replace(self._book, lessons=(*self._book.lessons, *found)), self._effort
        same, fresh, games = (
            *(Baseline(book, self._arena, self._deals) for _ in range(2)),
            effort.batch * effort.batches,
        )
        reflection = Reflection(same.traces(0, games), self._chance)
        gains: _Gains = defaultdict(list)
        for _ in range(effort.breadth):
            for _ in range(effort.tests):
                self._refill(reflection, gains, book.advising_lessons())
                if chosen := next((one for one in self._ranked() if len(gains[one]) < games), None):
                    self._test(chosen, same, gains[chosen])
                    if self.tests_made % _GENERATION == 0:
                        self._evolve(reflection, gains, chosen)
            if not (best := leader({one: gains[one] for one in self._population if gains[one]}, effort.batch)):
                return
            gains[best] += same.gains(best, len(gains[best]), games)
            verdict = LessonVerdict(
                lesson=best, source=self._population.pop(best), passed=False, same=Tally.of(gains[best])
            )
            verdict = verified(verdict, fresh, effort.fresh)
            self._closed.add(best.id)
            if is_pending(verdict, effort.fresh):
                self._cut = found, verdict
                raise OutOfTime
            if verdict.passed:
                yield verdict
            else:
                self.refused.append(verdict)

    def _test(self, lesson: Lesson, same: Baseline, gains: list[float]) -> None:
        batch = same.gains(lesson, len(gains), len(gains) + self._effort.batch)
        gains += batch
        self._tests.append((lesson, round(float(np.mean(batch)), 3)))
        self.tests_made += 1

    def _ranked(self) -> list[Lesson]:
        lessons = list(self._population)
        return [lessons[at] for at in np.argsort(-priorities(lessons, self._tests), kind="stable")] if lessons else []

    def _offer(self, candidate: CandidateLesson) -> None:
        if self._is_open(candidate.lesson):
            self._population.setdefault(candidate.lesson, candidate.source)

    def _refill(self, reflection: Reflection, gains: _Gains, in_force: Sequence[Lesson]) -> None:
        has_room = len(self._population) < POPULATION
        if self._prompts and has_room and (taught := self._prompts.reflected(reflection.hints, list(self._population))):
            self._offer(CandidateLesson(taught, "teacher"))
        for _ in range(5 * POPULATION):
            if len(self._population) < POPULATION:
                lesson = reflection.regenerated([*self._population, *in_force])
                if not gains[lesson]:
                    self._offer(CandidateLesson(lesson, "regeneration"))

    def _evolve(self, reflection: Reflection, gains: _Gains, tested: Lesson) -> None:
        """Drops the lowest. A mutation and a crossover take two of their places, and regeneration the rest."""
        ranked = self._ranked()
        # The bonus of a well-tested leader is small, which is no reason to lose it.
        best = leader({one: gains[one] for one in ranked if gains[one]}, self._effort.batch)
        for lesson in [one for one in ranked[_PRUNED:] if one != best][-_PRUNED:]:
            del self._population[lesson]
        if self._prompts and (taught := self._prompts.mutated(tested, gains[tested])):
            self._offer(CandidateLesson(taught, "teacher"))
        else:
            self._offer(CandidateLesson(reflection.mutated(tested, gains[tested]), "mutation"))
        by_gain = sorted((one for one in ranked if gains[one]), key=lambda one: -float(np.mean(gains[one])))
        if len(by_gain) >= 3:
            self._offer(CandidateLesson(crossed(by_gain[0], by_gain[1], by_gain[-1]), "crossover"))
