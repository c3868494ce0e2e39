"""One sitting of the playbook's learning, within a time budget. Each step that ends in time leaves a whole book."""

import math
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from typing import NamedTuple

from msgspec.structs import replace

from policy.evaluation.sequential import UNTRIED, OutOfTime, Tally, last_bar
from policy.llm import LlmClient
from policy.playbook.adapters import advantages, grpo
from policy.playbook.arena import PlaybookArena, PlaybookGame
from policy.playbook.book import PARTS, Part, Playbook
from policy.playbook.graph import refined
from policy.playbook.habits import RealGame, find_habits, priced, trace_of
from policy.playbook.lessons import LessonVerdict
from policy.playbook.prompts import PlaybookPrompts
from policy.playbook.readings import LEVERS, Trace
from policy.playbook.reflection import with_slopes
from policy.playbook.search import Effort, LessonSearch
from policy.playbook.segments import segments_of
from policy.playbook.skills import Curation
from policy.playbook.trials import ERROR_RATE, Baseline, SeedSource, is_pending, trial, verified

__all__ = ["Study"]

GROUP = 4
# In the reward, whose unit is a place: dropping an unfinished skill.
_SWITCH_PENALTY = 0.05
_REFUSALS_KEPT, _HABITS_A_SITTING = 40, 2


class Ablation(NamedTuple):
    part: Part
    gain: Tally
    weighted: bool


class Study:
    """After its steps, `book` is the result, and the other public fields tell what changed."""

    def __init__(self, book: Playbook, arena: PlaybookArena, effort: Effort | None = None) -> None:
        self._book, self._arena, self._effort, self._deals = book, arena, effort or Effort(), SeedSource(book.seeds)
        self._games_before = book.games - arena.games
        self._prompts: PlaybookPrompts | None = None
        self._real: list[Trace] = []
        self.curations: list[Curation] = []
        self.verdicts: list[LessonVerdict] = []
        # Lessons that have lapsed, and why.
        self.dropped: list[tuple[LessonVerdict, str]] = []
        self.weighings: list[Ablation] = []
        self.teacher_failures: list[str] = []
        self.rounds = self.tests = 0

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
            while True:
                self.evolve()
        if self._prompts:
            self._book = replace(self._book, bank=self._prompts.named(self._book.bank))
        with self.until(end, 0.25):
            self.review()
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
        """The new games join the bank and the graph, and the beliefs are checked on the recent ones."""
        beliefs, rules = self._book.beliefs, self._arena.value_net.rules
        self._real = [trace_of(game, beliefs, rules) for game in recent]
        if new:
            self._book = replace(self._book, beliefs=replace(beliefs, real_check=beliefs.checked(self._real)))
            self.absorb([], [trace_of(game, beliefs, rules) for game in new])

    def absorb(self, simulated: Sequence[Trace], real: Sequence[Trace] = (), curate: bool = True) -> None:
        """Checks the beliefs against these games, curates the bank by them, and adds their walks to the graph."""
        book, bank = self._book, self._book.bank
        played, lived = [segments_of(trace) for trace in simulated], [segments_of(trace) for trace in real]
        if curate:
            bank, curations = bank.curated([s for game in played for s in game], [s for game in lived for s in game])
            self.curations += curations
        known = {*LEVERS, *(skill.id for skill in bank.skills)}
        self.dropped += [(one, "its skill has left the bank") for one in book.lessons if one.lesson.favour not in known]
        beliefs = replace(book.beliefs, check=book.beliefs.checked(simulated) or book.beliefs.check)
        self._book = replace(
            book,
            bank=bank,
            edges=refined(book.edges, bank, [*played, *lived]),
            beliefs=beliefs.fitted([*simulated, *self._real]),
            lessons=tuple(one for one in book.lessons if one.lesson.favour in known),
            pending=tuple(one for one in book.pending if one.lesson.favour in known),
            real_games=book.real_games + len(real),
        )

    def evolve(self, curate: bool = True) -> None:
        """One turn of the co-evolution: groups of games train the adapters, and the same games then curate the bank."""
        book, seeds = self._book, self._deals.fresh(self._effort.batch)
        exploring = replace(book, weighted=("skills", *(part for part in book.weighted if part != "skills")))
        outings = self._arena.play(exploring, [seed for seed in seeds for _ in range(GROUP)], explore=seeds[0])
        groups = [outings[start : start + GROUP] for start in range(0, len(outings), GROUP)]
        turns = [
            step
            for group in groups
            for outing, gains in zip(group, advantages([_rewards(outing) for outing in group]), strict=True)
            for step in zip(outing.trace.turns, outing.stances, gains, strict=True)
        ]
        acts = [(turn, stance.act, gain) for turn, stance, gain in turns if stance.act]
        self._book = replace(
            book,
            picker=grpo(book.picker, [(stance.pick, gain) for _, stance, gain in turns if stance.pick]),
            actor=grpo(book.actor, [(act, gain) for _, act, gain in acts]),
            slopes=with_slopes(book.slopes, acts),
        )
        self.absorb([outing.trace for outing in outings], curate=curate)
        self.rounds += 1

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

    def weigh(self, part: Part) -> None:
        """A part gains weight by a gain that passes the test, and loses it once it shows no gain."""
        book = self._book
        others = tuple(other for other in book.weighted if other != part)
        without, within = replace(book, weighted=others), replace(book, weighted=(*others, part))
        gain = self._retried(without, within, book.trials.get(part, UNTRIED))
        weighted = gain.places > (0 if part in book.weighted else last_bar(gain, ERROR_RATE))
        # The latest trial comes last.
        trials = {other: one for other, one in book.trials.items() if other != part} | {part: gain}
        self._book = replace(within if weighted else without, trials=trials)
        self.weighings.append(Ablation(part, gain, weighted))

    def retry_lesson(self) -> None:
        """The longest untried of the lessons in force, which lapses if it shows no gain."""
        book = self._book
        if oldest := next((verdict for verdict in book.lessons if verdict.habit is None), None):
            rest = tuple(verdict for verdict in book.lessons if verdict is not oldest)
            gain = self._retried(replace(book, lessons=rest), book, oldest.fresh)
            self._book = replace(book, lessons=(*rest, replace(oldest, fresh=gain)) if gain.places > 0 else rest)
            self.dropped += [] if gain.places > 0 else [(oldest, f"it now gives {gain}")]

    def review(self) -> None:
        """Half of the time goes to a lesson, and the rest to the parts, the longest untried first."""
        deadline = self._arena.deadline
        with self.until(deadline, 0.5):
            self.retry_lesson()
        self._arena.deadline = deadline
        for part in [*(part for part in PARTS if part not in self._book.trials), *self._book.trials]:
            self.weigh(part)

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


def _rewards(outing: PlaybookGame) -> list[float]:
    """For each turn, the expected places that it gained. Over a game they add up to its true place."""
    outlooks = [*(turn.outlook for turn in outing.trace.turns), outing.place]
    steps = zip(outlooks, outlooks[1:], outing.stances, strict=False)
    return [before - after - _SWITCH_PENALTY * stance.switched for before, after, stance in steps]
