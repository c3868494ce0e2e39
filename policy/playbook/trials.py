"""Paired games: the same seeds under two playbooks."""

from msgspec.structs import replace

from policy.evaluation.seeds import FIRST_PLAYBOOK_SEED
from policy.evaluation.sequential import UNTRIED, SequentialTest
from policy.playbook.arena import PlaybookArena
from policy.playbook.book import Playbook
from policy.playbook.lessons import Lesson, LessonVerdict
from policy.playbook.readings import Trace

# How often a lesson that gains nothing passes on fresh deals, and the paired games between two looks at it.
ERROR_RATE, _STEP = 0.025, 32


class SeedSource:
    """Hands out seeds that no game has had."""

    def __init__(self, used: int) -> None:
        self.used = used

    def fresh(self, count: int) -> range:
        self.used += count
        return range(FIRST_PLAYBOOK_SEED + self.used - count, FIRST_PLAYBOOK_SEED + self.used)


def with_lesson(book: Playbook, lesson: Lesson) -> Playbook:
    return replace(
        book, lessons=(*book.lessons, LessonVerdict(lesson=lesson, source="mutation", passed=True, same=UNTRIED))
    )


class Baseline:
    """Games under one playbook, played as they are needed. Every change that is tried on it meets the same ones."""

    def __init__(self, book: Playbook, arena: PlaybookArena, deals: SeedSource) -> None:
        self.book, self._arena, self._deals = book, arena, deals
        self._games: list[tuple[int, Trace]] = []

    def traces(self, start: int, end: int) -> list[Trace]:
        seeds = self._deals.fresh(max(end - len(self._games), 0))
        self._games += zip(seeds, (outing.trace for outing in self._arena.play(self.book, seeds)), strict=True)
        return [trace for _, trace in self._games[start:end]]

    def gains(self, change: Lesson | Playbook, start: int, end: int) -> list[float]:
        """Places gained in each of those games. One that a lesson never touches is not played again."""
        traces, lesson = self.traces(start, end), change if isinstance(change, Lesson) else None
        touched = [not lesson or any(lesson.applies(turn.readings) for turn in trace.turns) for trace in traces]
        seeds = [seed for (seed, _), hit in zip(self._games[start:end], touched, strict=True) if hit]
        after = iter(self._arena.play(with_lesson(self.book, change) if isinstance(change, Lesson) else change, seeds))
        return [
            (trace.place or 0) - next(after).place if hit else 0 for trace, hit in zip(traces, touched, strict=True)
        ]


def trial(games: int) -> SequentialTest:
    """The test that a lesson or a part faces, in at most so many paired games."""
    return SequentialTest(ERROR_RATE, games, least_games=_STEP, step=_STEP)


def verified(verdict: LessonVerdict, fresh: Baseline, games: int) -> LessonVerdict:
    """A lesson that did better on the deals that suggested it must surely do so on deals that it has not met."""
    if verdict.same.places <= 0:
        return verdict
    tally, decision, _ = trial(games).run(lambda start, end: fresh.gains(verdict.lesson, start, end), verdict.fresh)
    return replace(verdict, fresh=tally, passed=decision == "better")


def is_pending(verdict: LessonVerdict, games: int) -> bool:
    return verdict.same.places > 0 and trial(games).look(verdict.fresh).decision is None
