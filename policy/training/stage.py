"""What the stages of a run have in common."""

import math
from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, TypeVar

import numpy as np
import torch
from torch import Tensor, nn

from policy.evaluation.seeds import FIRST_TRAINING_SEED
from policy.networks.pair import Networks
from policy.opponents.curves import Run, calibrated
from policy.opponents.libraries import simulated_runs
from policy.opponents.packed import pack
from policy.training.config import TrainingConfig, between
from policy.training.focus import Focus
from policy.workers import Job, Pending, Workers

T = TypeVar("T")
_WARM_UP_STEPS = 100
# Each real run is met this much more often than a simulated one, up to this share of all seats.
_REAL_WEIGHT, _MOST_REAL = 2, 0.4


@dataclass
class TrainingContext:
    """What the stages work on and with."""

    networks: Networks
    plan: TrainingConfig
    workers: Workers
    # The player's real opponents, the latest last.
    real: Sequence[Run]
    games: int = 0
    focus: Focus = field(default_factory=Focus)

    def play(self, job: Job[T], games: int, seats: int = 1) -> Pending[T]:
        """No two games of a run, or of runs with different seeds, have the same seed. Each seat counts as a game."""
        first = FIRST_TRAINING_SEED * (1 + self.plan.seed) + self.games
        self.games += games * seats
        return self.workers.submit(job, range(first, first + games))

    def seated(self, runs: Sequence[Run]) -> bytes:
        """These runs and the real ones. A real run that ends goes on as a simulated one."""
        real = list(self.real) * _REAL_WEIGHT
        real = sorted(real, key=self.real.index)[-round(len(runs) * _MOST_REAL / (1 - _MOST_REAL)) :]
        return pack([*runs, *([*run, *other[len(run) :]] for run, other in zip(real, runs, strict=False))])

    def opponents(self) -> bytes:
        runs = simulated_runs("training")
        return self.seated(calibrated(runs, self.plan.curve) if self.plan.practice.calibration else runs)


class Stage(ABC):
    """Plays its next round of games while it learns from the last one."""

    def __init__(self, context: TrainingContext, learner: nn.Module, decay: float = 0.01) -> None:
        self.context, self.learner, self.steps = context, learner, 0
        self.optimiser = torch.optim.AdamW(learner.parameters(), weight_decay=decay, betas=(0.9, 0.99), fused=True)
        self.rng = np.random.default_rng([context.plan.seed, context.games])

    @abstractmethod
    def round(self, done: float) -> dict[str, float]:
        """`done` is the share of the stage's time that has passed. Returns the points of its learning curves."""

    def step(self, loss: Tensor, rate: float) -> Tensor:
        self.steps += 1
        self.optimiser.param_groups[0]["lr"] = rate * min(1, self.steps / _WARM_UP_STEPS)
        self.optimiser.zero_grad()
        loss.backward()  # type: ignore[no-untyped-call]
        nn.utils.clip_grad_norm_(self.learner.parameters(), 1.0, foreach=True)
        self.optimiser.step()
        return loss.detach()

    def state(self) -> dict[str, Any]:
        return {"learner": self.learner.state_dict(), "optimiser": self.optimiser.state_dict(), "steps": self.steps}

    def resume(self, state: dict[str, Any]) -> None:
        self.learner.load_state_dict(state["learner"])
        self.optimiser.load_state_dict(state["optimiser"])
        self.steps = state["steps"]


def cosine(ends: tuple[float, float], done: float) -> float:
    return between(ends, (1 - math.cos(math.pi * done)) / 2)
