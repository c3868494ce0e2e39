"""Whole games by the shop search under a playbook."""

import math
import time
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from typing import NamedTuple

from policy.evaluation.agents import Agent
from policy.evaluation.arena import Arena
from policy.evaluation.sequential import OutOfTime
from policy.model import Model
from policy.playbook.advisor import applying, lesson_biases
from policy.playbook.book import Playbook
from policy.playbook.readings import Trace, Turn
from sim import Opponents, Rules
from sim.lookahead import ValueBias, read_features
from sim.table import end_turn

__all__ = ["PlaybookArena"]

Quirk = Callable[[Turn], Sequence[ValueBias]]


class PlaybookGame(NamedTuple):
    trace: Trace
    place: int


class PlaybookArena(Arena):
    """An arena whose first seat follows a playbook, and leaves a trace. `quirk` gives it biases of its own."""

    def __init__(
        self, model: Model, rules: Rules, rivals: Agent | Opponents, threads: int = 1, quirk: Quirk | None = None
    ) -> None:
        super().__init__(rivals)
        self.value_net, self.threads, self.quirk = model.value_net(rules), threads, quirk
        self.clock: Callable[[], float] = time.monotonic
        self.deadline, self.games = math.inf, 0
        # Hears the number of games so far.
        self.progress: Callable[[int], None] = lambda games: None

    def check_time(self) -> None:
        if self.clock() >= self.deadline:
            raise OutOfTime

    @contextmanager
    def with_quirk(self, quirk: Quirk) -> Iterator[None]:
        usual, self.quirk = self.quirk, quirk
        try:
            yield
        finally:
            self.quirk = usual

    def play(self, book: Playbook, seeds: Iterable[int]) -> list[PlaybookGame]:
        outings = []

        def one(seed: int) -> PlaybookGame:
            self.check_time()
            return self._game(book, seed)

        with ThreadPoolExecutor(self.threads) as pool:
            for outing in pool.map(one, seeds):
                outings.append(outing)
                self.games += 1
                self.progress(self.games)
        return outings

    def _game(self, book: Playbook, seed: int) -> PlaybookGame:
        rules = self.value_net.rules
        table = self.table(seed, rules)
        game, turns, lessons = table.game, [], book.advising_lessons()
        while (place := game.place(0)) is None:
            view = game.view(0)
            turn = book.beliefs.read(view, read_features(game, 0), rules)
            biases = [*lesson_biases(applying(lessons, turn)), *(self.quirk(turn) if self.quirk else ())]
            turn.moves = Counter(move.kind for move in self.value_net.recruit(game, 0, seed, biases))
            end_turn(game, 0, view.turn)
            table.next_seat()
            if fight := game.last_fight(0):
                turn.fought(fight.result, fight.scene.them, died=(game.place(0) or 1) > 1)
                turn.foe = read_features(game, fight.opponent)
            turns.append(turn)
        return PlaybookGame(Trace(turns, place), place)
