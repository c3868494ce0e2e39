"""Whole games by the shop search under a playbook."""

import math
import time
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from typing import NamedTuple

import numpy as np

from policy.evaluation.agents import Agent
from policy.evaluation.arena import Arena
from policy.evaluation.sequential import OutOfTime
from policy.model import Model
from policy.playbook.book import Playbook
from policy.playbook.guide import Guide, Stance
from policy.playbook.readings import Trace, Turn
from sim import Opponents, Rules
from sim.lookahead import ValueBias, read_features
from sim.table import end_turn

__all__ = ["PlaybookArena"]

Quirk = Callable[[Turn], Sequence[ValueBias]]


class PlaybookGame(NamedTuple):
    trace: Trace
    stances: list[Stance]
    place: int


class PlaybookArena(Arena):
    """An arena whose first seat follows a playbook, and leaves a trace. `quirk` gives it biases of its own."""

    def __init__(
        self, model: Model, rules: Rules, rivals: Agent | Opponents, threads: int = 1, quirk: Quirk | None = None
    ) -> None:
        super().__init__(rivals)
        self.value_net, self.threads, self.quirk = model.value_net(rules), threads, quirk
        self._model = model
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

    def play(self, book: Playbook, seeds: Iterable[int], explore: int | None = None) -> list[PlaybookGame]:
        """With `explore`, the adapters draw their choices, and differently for each game."""
        guide, outings = Guide(book), []

        def one(number: int, seed: int) -> PlaybookGame:
            self.check_time()
            return self._game(guide, seed, None if explore is None else np.random.default_rng([explore, number]))

        with ThreadPoolExecutor(self.threads) as pool:
            for outing in pool.map(lambda job: one(*job), enumerate(seeds)):
                outings.append(outing)
                self.games += 1
                self.progress(self.games)
        return outings

    def _game(self, guide: Guide, seed: int, chance: np.random.Generator | None) -> PlaybookGame:
        rules = self.value_net.rules
        table = self.table(seed, rules)
        game, turns, stances = table.game, [], list[Stance]()
        while (place := game.place(0)) is None:
            view = game.view(0)
            turn = guide.book.beliefs.read(view, read_features(game, 0), rules)
            if chance:
                turn.outlook = self._model.expected_place(view, *self.value_net.predict(game, 0)[:2])
            stances.append(guide.bends(stances[-1] if stances else None, turn, chance))
            biases = [*stances[-1].all_biases(), *(self.quirk(turn) if self.quirk else ())]
            turn.moves = Counter(move.kind for move in self.value_net.recruit(game, 0, seed, biases))
            end_turn(game, 0, view.turn)
            table.next_seat()
            if fight := game.last_fight(0):
                turn.fought(fight.result, fight.scene.them, died=(game.place(0) or 1) > 1)
                turn.foe = read_features(game, fight.opponent)
            turns.append(turn)
        return PlaybookGame(Trace(turns, place), stances, place)
