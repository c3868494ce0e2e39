"""Training: the value network by self-play, and then the policy by imitation and PPO."""

from collections.abc import Callable, Sequence
from pathlib import Path

from policy.opponents.curves import Run
from policy.training.config import TrainingConfig
from policy.training.record import LearnerSession, Point, Trained
from policy.workers import Workers
from sim import View

__all__ = ["train", "train_learner"]


def train(
    folder: Path,
    plan: TrainingConfig,
    start: Path | None,
    workers: Workers,
    real: Sequence[Run] = (),
    report: Callable[[Point], None] = lambda point: None,
) -> Trained:
    """Trains the model `start`, or with None a new one. This imports torch.

    If `folder` holds a run already, that run goes on by its own plan. `real` are runs of real opponents to seat among
    the simulated ones. An exception from `report` stops the run, which can then be resumed.
    """
    from policy.training.run import run

    return run(folder, plan, start, workers, real, report)


def train_learner(
    folder: Path,
    plan: TrainingConfig,
    incumbent: Path,
    workers: Workers,
    real: Sequence[Run] = (),
    positions: Sequence[View] = (),
) -> LearnerSession:
    """Trains the learner in `folder` for one more session, by `plan`. This imports torch.

    An empty folder starts a learner as a copy of the model `incumbent`. An older learner takes from that model only
    the search settings that training does not set. Some lobbies start from `positions`, which are real recruit phases.
    """
    from policy.training.learner import run_session

    return run_session(folder, plan, incumbent, workers, real, positions)
