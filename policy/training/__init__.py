"""Training: the value network by self-play, and then the policy by imitation and PPO."""

from collections.abc import Callable, Sequence
from pathlib import Path

from policy.opponents.curves import Run
from policy.training.config import TrainingConfig
from policy.training.record import Point, Trained
from policy.workers import Workers


def train(
    folder: Path,
    plan: TrainingConfig,
    start: Path | None,
    workers: Workers,
    real: Sequence[Run] = (),
    report: Callable[[Point], None] = lambda point: None,
) -> Trained:
    """Trains the model `start`, or with None a new one. Only this call imports torch.

    If `folder` holds a run already, that run goes on by its own plan. `real` are runs of real opponents to seat among
    the simulated ones. An exception from `report` stops the run, which can then be resumed.
    """
    from policy.training.run import run

    return run(folder, plan, start, workers, real, report)
