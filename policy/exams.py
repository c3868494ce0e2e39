"""Agents on the same seeds against a library that they were never trained on."""

import math
import statistics
import tempfile
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path
from typing import Literal, Self

from msgspec import Struct

from policy.advisor import Advisor
from policy.model import MODEL_FILES, SHIPPED, Model
from policy.opponents.packed import pack, unpack
from policy.planning import planner_places
from policy.playing import at_random, play_game, play_with
from policy.workers import Workers
from sim import Opponents, Rules, TapsterError, play_bots

Agent = Literal["random", "scripted", "policy", "planner", "search"]
# The effort with which whole games are played: a few seconds each, where the hotkey's would take half a minute.
GAME_EFFORT = 0.1
# Training draws its games from here on.
FIRST_TRAINING_SEED = 2**32
_Z = statistics.NormalDist().inv_cdf(0.975)
_GAMES_A_STEP = 8


class Estimate(Struct, frozen=True):
    """With its 95% interval."""

    value: float
    low: float
    high: float

    @classmethod
    def of_mean(cls, values: Sequence[float], least: float, most: float) -> Self:
        mean = statistics.fmean(values)
        margin = _Z * statistics.stdev(values) / math.sqrt(len(values)) if len(values) > 1 else math.inf
        return cls(mean, max(mean - margin, least), min(mean + margin, most))

    @classmethod
    def of_rate(cls, hits: int, count: int) -> Self:
        """Wilson's interval, which stays honest near 0 and 1."""
        centre, width = hits + _Z**2 / 2, _Z * math.sqrt(hits * (count - hits) / count + _Z**2 / 4)
        return cls(hits / count, max(centre - width, 0) / (count + _Z**2), min((centre + width) / (count + _Z**2), 1))


def places_gained(ours: Sequence[int], theirs: Sequence[int]) -> list[float]:
    return [old - new for new, old in zip(ours, theirs, strict=True)]


class Marks(Struct, frozen=True):
    """An agent's place on each seed."""

    places: tuple[int, ...]

    @property
    def mean_place(self) -> Estimate:
        return Estimate.of_mean(self.places, 1, 8)

    def rate(self, within: int) -> Estimate:
        return Estimate.of_rate(sum(place <= within for place in self.places), len(self.places))

    def gain_over(self, other: Self) -> Estimate:
        """Places gained, seed by seed."""
        return Estimate.of_mean(places_gained(self.places, other.places), -7, 7)


@dataclass(frozen=True)
class _Sitting:
    agent: Agent
    model: dict[str, bytes]
    effort: float
    opponents: bytes

    def __call__(self, seeds: range, rules: Rules, threads: int) -> list[int]:
        rivals = unpack(self.opponents, rules)
        if self.agent == "scripted":
            return [game.place for game in play_bots(seeds, threads, rules=rules, opponents=rivals)]
        if self.agent == "random":
            return [play_with(at_random(seed), seed, rules, rivals).place for seed in seeds]
        with tempfile.TemporaryDirectory() as folder:
            for name, content in self.model.items():
                Path(folder, name).write_bytes(content)
            if self.agent == "planner":
                return planner_places(Model(Path(folder)).value_net(rules), seeds, rivals, threads)
            advisor = Advisor(Path(folder), rules, self.effort if self.agent == "search" else 0)
        with ThreadPoolExecutor(threads) as pool:
            return list(pool.map(lambda seed: play_game(advisor, seed, rivals).place, seeds))


def sit_exam(
    agent: Agent,
    seeds: range,
    opponents: Opponents,
    workers: Workers,
    model: Path | None = None,
    effort: float = GAME_EFFORT,
    progress: Callable[[int], None] = lambda games: None,
) -> Marks:
    """`progress` hears how many games are done. An agent sees only Views, and the same seeds give the same marks."""
    if not seeds or not 0 <= seeds[0] <= seeds[-1] < FIRST_TRAINING_SEED:
        raise TapsterError(f"an exam's seeds must be from 0 to {FIRST_TRAINING_SEED - 1}; training uses the rest")
    folder = model or SHIPPED
    Model(folder)  # Refuses a bad one by its own path.
    files = {name: (folder / name).read_bytes() for name in MODEL_FILES}
    sitting, step = _Sitting(agent, files, effort, pack(opponents.runs)), _GAMES_A_STEP * workers.cores
    step *= 4 if agent == "planner" else 1
    places: list[int] = []
    for start in range(0, len(seeds), step):
        for share in workers.submit(sitting, seeds[start : start + step]).results():
            places += share
        progress(len(places))
    return Marks(tuple(places))
