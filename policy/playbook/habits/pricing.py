"""Prices a habit by replaying the player's positions with and without the mistake."""

import zlib
from collections import defaultdict
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from statistics import fmean
from typing import Literal

from ledger.interval import Interval
from policy.evaluation.sequential import SequentialTest, Tally
from policy.playbook.habits.decisions import JudgedMove
from policy.playbook.habits.habit import Habit, Source
from sim import TapsterError, View
from sim.hindsight import Replays

__all__ = ["MOST_REPLAYS", "HabitTrial", "MoveReplayer"]

# In places a match. A cheaper habit is not worth the player's attention.
LEAST_PRICE = 0.1
# The paired replays of one test, the fewest that convict, and the most that one habit gets.
BATCH, _FEWEST_REPLAYS, MOST_REPLAYS = 32, 192, 2048
# The chance that a harmless habit passes the test.
_ERROR_RATE = 0.025
# A replay stops after this many fights, at the expected place. Levelling pays off late, so it is played to the end.
_FIGHTS, _ALL_FIGHTS = 3, 50
# A habit that costs more than the gap between the first place and the last has been mismeasured.
_MOST_PRICE = 7


class MoveReplayer:
    """Gives what a move cost in its first replay, its second, and so on. `costs` keeps each result for later nights."""

    def __init__(
        self, replays_for: Callable[[View], Replays], costs: dict[str, list[float]] | None = None, threads: int = 1
    ) -> None:
        self._replays_for, self._threads = replays_for, threads
        self.costs = {} if costs is None else costs

    def play(self, trial: "HabitTrial", jobs: Sequence[tuple[JudgedMove, int]]) -> list[float]:
        """Each job is a move and the number of its replay. A move's replays must be asked for in order."""
        fights = _ALL_FIGHTS if trial.habit.mistake.move == "upgrade" else _FIGHTS
        # A habit that was derived from another's replays must be judged on fresh ones.
        kind = f"{trial.habit.mistake.move == 'reorder':d}{trial.source != 'regeneration':d} {fights}"
        keys = [f"{move.match} {move.move} {kind}" for move, _ in jobs]
        missing = [
            (key, self._replays_for(move.view), move, number)
            for key, (move, number) in zip(keys, jobs, strict=True)
            if number >= len(self.costs.get(key, ()))
        ]

        def cost(job: tuple[str, Replays, JudgedMove, int]) -> float:
            key, replays, move, number = job
            try:
                made, avoided = replays.places(move.view, move.lines, zlib.crc32(f"{key} {number}".encode()), fights)
            except TapsterError:
                # The turn had no actions left for ordering the board.
                return 0.0
            return made[-1] - avoided[-1]

        with ThreadPoolExecutor(self._threads) as pool:
            for (key, *_), result in zip(missing, pool.map(cost, missing), strict=True):
                self.costs.setdefault(key, []).append(result)
        return [self.costs[key][number] for key, (_, number) in zip(keys, jobs, strict=True)]


class HabitTrial:
    """The replays so far of one suspected habit, which go round its `moves` in turn."""

    def __init__(self, habit: Habit, source: Source, moves: Sequence[JudgedMove], matches: int) -> None:
        self.habit, self.source, self._matches = habit, source, matches
        self.moves = sorted(moves, key=lambda move: zlib.crc32(f"{move.match} {move.move}".encode()))
        self.costs: list[float] = []
        # The price that each test measured.
        self.rewards: list[float] = []

    @property
    def frequency(self) -> float:
        """How often it happens in a match."""
        return len(self.moves) / self._matches

    def test(self, replayer: MoveReplayer) -> None:
        numbers = range(len(self.costs), len(self.costs) + BATCH)
        batch = replayer.play(self, [(self.moves[n % len(self.moves)], n // len(self.moves)) for n in numbers])
        self.costs += batch
        self.rewards.append(self.frequency * fmean(batch))

    def costs_by_move(self) -> list[tuple[JudgedMove, list[float]]]:
        """Of the moves that have been replayed."""
        return [(move, self.costs[at :: len(self.moves)]) for at, move in enumerate(self.moves[: len(self.costs)])]

    def price(self) -> Interval:
        """The places lost in a match. The interval is over matches, so it covers their luck and that of the replays."""
        replayed, totals = self.costs_by_move(), defaultdict[str, float](float)
        for move, costs in replayed:
            totals[move.match] += fmean(costs) * len(self.moves) / len(replayed)
        return Interval.of_mean([*totals.values(), *[0] * (self._matches - len(totals))], -_MOST_PRICE, _MOST_PRICE)

    def verdict(self, most_replays: int) -> Literal["costly", "harmless"] | None:
        """None while it needs more replays."""
        tally, most = Tally.of(self.costs), max(most_replays, len(self.moves))
        decision = SequentialTest(_ERROR_RATE, most, 2 * BATCH, BATCH).look(tally).decision
        if tally.games >= 2 * BATCH and (decision not in (None, "better") or tally.high * self.frequency < LEAST_PRICE):
            return "harmless"
        if decision == "better" and tally.games >= max(min(_FEWEST_REPLAYS, most), len(self.moves)):
            price = self.price()
            if price.low > 0 and price.value >= LEAST_PRICE:
                return "costly"
        return "harmless" if tally.games >= most else None
