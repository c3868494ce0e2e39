"""Whole games by the kernel's planner under a playbook, in real lobbies."""

import math
import time
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from typing import NamedTuple

import numpy as np

from policy.model import Model
from policy.playbook.book import Playbook
from policy.playbook.guide import Guide, Stance
from policy.playbook.readings import Trace, Turn
from sim import Game, Opponents, Rules
from sim.lookahead import Leaning, gauges

Quirk = Callable[[Turn], Sequence[Leaning]]


class OutOfTime(Exception):
    """The arena's deadline has passed."""


class Outing(NamedTuple):
    trace: Trace
    stances: list[Stance]
    place: int


class Arena:
    """`quirk` gives the player leanings of its own. Without `opponents`, the rivals are scripted bots."""

    def __init__(
        self, model: Model, rules: Rules, opponents: Opponents | None, threads: int = 1, quirk: Quirk | None = None
    ) -> None:
        self.value_net, self.opponents, self.threads, self.quirk = model.value_net(rules), opponents, threads, quirk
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

    def play(self, book: Playbook, seeds: Iterable[int], explore: int | None = None) -> list[Outing]:
        """With `explore`, the adapters draw their choices, and differently for each game."""
        guide, outings = Guide(book), []

        def one(number: int, seed: int) -> Outing:
            self.check_time()
            return self._game(guide, seed, None if explore is None else np.random.default_rng([explore, number]))

        with ThreadPoolExecutor(self.threads) as pool:
            for outing in pool.map(lambda job: one(*job), enumerate(seeds)):
                outings.append(outing)
                self.games += 1
                self.progress(self.games)
        return outings

    def _game(self, guide: Guide, seed: int, chance: np.random.Generator | None) -> Outing:
        rules = self.value_net.rules
        game, turns, stances = Game(seed, rules, self.opponents), [], list[Stance]()
        while (place := game.place(0)) is None:
            view = game.view(0)
            turn = guide.book.beliefs.read(view, gauges(game, 0), rules)
            if chance:
                turn.outlook = self._model.expected_place(view, *self.value_net.predict(game, 0)[:2])
            stances.append(guide.bends(stances[-1] if stances else None, turn, chance))
            leanings = [*stances[-1].all_leanings(), *(self.quirk(turn) if self.quirk else ())]
            turn.moves = Counter(move.kind for move in self.value_net.play_turn(game, leanings))
            if fight := game.last_fight(0):
                turn.fought(fight.result, fight.scene.them, died=(game.place(0) or 1) > 1)
                turn.foe = gauges(game, fight.opponent)
            turns.append(turn)
        return Outing(Trace(turns, place), stances, place)
