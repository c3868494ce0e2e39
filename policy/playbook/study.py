"""One sitting of the playbook's learning, within a time budget. Each step that ends in time leaves a whole book."""

import math
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress

from msgspec.structs import replace

from policy.evaluation.sequential import OutOfTime, Tally
from policy.llm import LlmClient
from policy.playbook.arena import PlaybookArena
from policy.playbook.book import Playbook
from policy.playbook.habits import RealGame, find_habits, priced, trace_of
from policy.playbook.lessons import LessonVerdict
from policy.playbook.prompts import PlaybookPrompts
from policy.playbook.search import Effort, LessonSearch
from policy.playbook.trials import Baseline, SeedSource, is_pending, trial, verified

__all__ = ["Study"]

_REFUSALS_KEPT, _HABITS_A_SITTING = 40, 2


class Study:
    """After its steps, `book` is the result, and the other public fields tell what changed."""

    def __init__(self, book: Playbook, arena: PlaybookArena, effort: Effort | None = None) -> None:
        self._book, self._arena, self._effort, self._deals = book, arena, effort or Effort(), SeedSource(book.seeds)
        self._games_before = book.games - arena.games
        self._prompts: PlaybookPrompts | None = None
        self.verdicts: list[LessonVerdict] = []
        # Lessons that have lapsed, and why.
        self.dropped: list[tuple[LessonVerdict, str]] = []
        self.teacher_failures: list[str] = []
        self.tests = 0

    @property
    def book(self) -> Playbook:
        return replace(self._book, seeds=self._deals.used, games=self._games_before + self._arena.games)

    def run(
        self,
        seconds: float,
        new: Sequence[RealGame] = (),
        recent: Sequence[RealGame] = (),
        teacher: LlmClient | None = None,
    ) -> None:
        """`new` are the real games that it has not yet read, and `recent` the player's latest."""
        clock = self._arena.clock
        end = clock() + seconds
        self._prompts = (
            PlaybookPrompts(teacher, lambda: end - clock(), self.teacher_failures.append) if teacher else None
        )
        self.read(new, recent)
        if new or any(verdict.habit for verdict in self._book.pending):
            with self.until(end, 0.3):
                self.price_habits(recent)
        with self.until(end, 0.25):
            self.retry_lesson()
        with self.until(end, 1):
            while self.search():
                pass

    @contextmanager
    def until(self, end: float, share: float = 1) -> Iterator[None]:
        """The steps within get this share of the time that is left."""
        now = self._arena.clock()
        self._arena.deadline = now + share * (end - now)
        with suppress(OutOfTime):
            yield
        self._arena.deadline = math.inf

    def read(self, new: Sequence[RealGame], recent: Sequence[RealGame]) -> None:
        """If there are new games, the beliefs are checked on the recent ones, and then fitted to them."""
        book, rules = self._book, self._arena.value_net.rules
        if new:
            real = [trace_of(game, book.beliefs, rules) for game in recent]
            beliefs = replace(book.beliefs.fitted(real), real_check=book.beliefs.checked(real))
            self._book = replace(book, beliefs=beliefs, real_games=book.real_games + len(new))

    def _retried(self, without: Playbook, within: Playbook, known: Tally) -> Tally:
        """New games, and what was known before as at most one trial's worth, since the model may have moved on."""
        baseline, gains = Baseline(without, self._arena, self._deals), list[float]()

        def noted(start: int, end: int) -> list[float]:
            gains.extend(baseline.gains(within, start, end))
            return gains[start:]

        trial(self._effort.fresh).run(noted)
        if not gains:
            raise OutOfTime
        return known.plus(gains, most=self._effort.fresh)

    def retry_lesson(self) -> None:
        """The longest untried of the lessons in force, which lapses if it shows no gain."""
        book = self._book
        if oldest := next((verdict for verdict in book.lessons if verdict.habit is None), None):
            rest = tuple(verdict for verdict in book.lessons if verdict is not oldest)
            gain = self._retried(replace(book, lessons=rest), book, oldest.fresh)
            self._book = replace(book, lessons=(*rest, replace(oldest, fresh=gain)) if gain.places > 0 else rest)
            self.dropped += [] if gain.places > 0 else [(oldest, f"it now gives {gain}")]

    def _take(self, verdict: LessonVerdict) -> None:
        book = self._book
        book = replace(book, pending=tuple(one for one in book.pending if one.lesson != verdict.lesson))
        if is_pending(verdict, self._effort.fresh):
            self._book = replace(book, pending=(*book.pending, verdict))
            return
        self.verdicts.append(verdict)
        if verdict.passed:
            self._book = replace(book, lessons=(*book.lessons, verdict))
        else:
            self._book = replace(book, refused=(*book.refused, verdict)[-_REFUSALS_KEPT:])

    def search(self) -> bool:
        """Ends the trial that was cut short, and looks for more lessons. Returns whether it tested any."""
        for verdict in [one for one in self._book.pending if one.habit is None]:
            self._take(verified(verdict, Baseline(self._book, self._arena, self._deals), self._effort.fresh))
        search = LessonSearch(self.book, self._arena, self._deals, self._effort, self._prompts)
        book, found = search.run()
        self._book = replace(book, lessons=self._book.lessons)
        for verdict in (*search.refused, *found):
            self._take(verdict)
        self.tests += search.tests_made
        return search.tests_made > 0

    def price_habits(self, games: Sequence[RealGame]) -> None:
        habits, book = list(find_habits(games, self._book.beliefs, self._arena)), self._book
        shown = {habit.cure.push for habit in habits}
        lapsed = [one for one in book.lessons if one.habit and one.lesson.push not in shown]
        self.dropped += [(one, "your latest games no longer show the habit") for one in lapsed]
        self._book = book = replace(
            book,
            lessons=tuple(one for one in book.lessons if one not in lapsed),
            pending=tuple(one for one in book.pending if not one.habit or one.lesson in [h.cure for h in habits]),
        )
        known = {one.lesson.favour for one in book.lessons if one.habit}
        closed = {one.lesson.id for one in book.refused if one.habit}
        untried = [habit for habit in habits if habit.cure.favour not in known and habit.cure.id not in closed]
        for habit in [one for one in untried if not book.bars(one.cure, is_habit=True)][:_HABITS_A_SITTING]:
            self._take(priced(habit, self._book, self._arena, self._deals, self._effort))
