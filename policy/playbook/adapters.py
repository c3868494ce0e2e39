"""Two low-rank adapters, one that picks the skill and one that acts, and GRPO to train them.

Each adds `up @ down @ inputs` to a frozen base: the bank's own scores for the picker, and the network's value with
the skill's contract for the actor. A skill enters as the levers that its contract moves, so they outlast curation.
"""

from collections.abc import Sequence
from itertools import accumulate, zip_longest
from typing import NamedTuple, Self

import numpy as np
from msgspec import Struct

from policy.playbook.readings import AT, LEVERS, Vector

RANK = 4
# The levers that the actor may move, and how widely it explores them, in their units.
ACTED = ("tempo", "life", "tier", "stats", "minions", "rank", "pairs", "kin", "frozen", "rolls")
NOISE = 1.5
_SITUATION = {"turn": (7, 4), "life": (30, 12), "risk": (0.05, 0.15), "tier": (3.5, 2), "curve": (0, 1), "kin": (3, 2)}
_AT, (_USUAL, _RANGE) = [AT[name] for name in _SITUATION], np.array(list(_SITUATION.values())).T
_CLIP, _KL, _RATE, _EPOCHS = 0.2, 0.001, 0.04, 3
# A choice is credited with the change of outlook over its turn, and by this factor less with each later turn's.
_TRACE = 0.6


def situation(readings: Vector) -> Vector:
    return np.append(1, (readings[_AT] - _USUAL) / _RANGE)


class Adapter(Struct, frozen=True):
    down: list[list[float]]
    up: list[list[float]]

    @classmethod
    def blank(cls, inputs: int, outputs: int) -> Self:
        """As LoRA begins: `up` is 0, so it changes nothing. `down` starts on the first inputs, which matter most."""
        down = np.eye(RANK, inputs) + np.random.default_rng(inputs).normal(0, 0.05, (RANK, inputs))
        return cls(down.round(4).tolist(), np.zeros((outputs, RANK)).tolist())

    def matrix(self) -> Vector:
        return np.asarray(np.array(self.up) @ np.array(self.down))


BLANK_PICKER = Adapter.blank(len(_SITUATION) + 1, len(LEVERS))
BLANK_ACTOR = Adapter.blank(len(_SITUATION) + 1 + len(LEVERS), len(ACTED))


def softmax(scores: Vector) -> Vector:
    weights = np.exp(scores - scores.max())
    return np.asarray(weights / weights.sum())


class SkillChoice(NamedTuple):
    inputs: Vector
    # For each skill on offer: its levers, and its score before the adapter.
    skills: Vector
    base: Vector
    chosen: int

    def judged(self, matrix: Vector) -> tuple[float, Vector, Vector]:
        """Its log chance, and the slopes over the outputs of that and of the divergence from the base."""
        chances = softmax(self.base + self.skills @ (matrix @ self.inputs))
        drift = np.log(chances + 1e-12) - np.log(softmax(self.base) + 1e-12)
        slope = self.skills[self.chosen] - chances @ self.skills
        return float(np.log(chances[self.chosen] + 1e-12)), slope, (chances * (drift - chances @ drift)) @ self.skills


class Act(NamedTuple):
    inputs: Vector
    drawn: Vector
    noise: Vector

    def judged(self, matrix: Vector) -> tuple[float, Vector, Vector]:
        mean = matrix @ self.inputs
        off = (self.drawn - mean) / NOISE
        return float(-off @ off / 2), off / NOISE, mean / NOISE**2


def advantages(rewards: Sequence[Sequence[float]]) -> list[list[float]]:
    """From the reward of each turn of a group's games, which had one seed: each turn's return against the others'."""
    returns = [list(accumulate(reversed(game), lambda later, now: now + _TRACE * later))[::-1] for game in rewards]
    # A game that has ended has nothing more to gain or lose.
    table = np.array(list(zip_longest(*returns, fillvalue=0.0)))
    table -= table.mean(axis=1, keepdims=True)
    return [table[: len(game), at].tolist() for at, game in enumerate(returns)]


def grpo(adapter: Adapter, samples: Sequence[tuple[SkillChoice | Act, float]]) -> Adapter:
    """A few clipped steps on choices made under `adapter`, each with its advantage."""
    if not samples:
        return adapter
    up, down = np.array(adapter.up), np.array(adapter.down)
    inputs, gains = np.array([choice.inputs for choice, _ in samples]), np.array([gain for _, gain in samples])
    gains, before = gains / (gains.std() + 1e-6), None
    for _ in range(_EPOCHS):
        matrix = up @ down
        logs, slopes, drifts = map(np.array, zip(*(choice.judged(matrix) for choice, _ in samples), strict=True))
        before = logs if before is None else before
        ratios = np.exp(logs - before)
        unclipped = np.where(gains > 0, ratios < 1 + _CLIP, ratios > 1 - _CLIP)
        # Over the root of their number, noise moves it alike for any batch, and a real slope more for a large one.
        slope = ((unclipped * ratios * gains)[:, None] * slopes - _KL * drifts).T @ inputs / np.sqrt(len(samples))
        up, down = up + _RATE * slope @ down.T, down + _RATE * up.T @ slope
    return Adapter(down.round(4).tolist(), up.round(4).tolist())
