"""The night's run of training, from the newest promoted model. It imports torch, so it runs in a child."""

import shutil
import time
from pathlib import Path

from msgspec import to_builtins
from msgspec.structs import replace

import policy
from daemon.models import copy_in, folder_of, read_registry
from daemon.night.anchors import curve_in_force, real_matches, real_runs
from daemon.night.tuning import TrainingOverrides, tuned
from ledger import Ledger
from ledger.model_events import TrainingFailed, TrainingFinished
from ledger.research import ResearchMemory
from policy import Curve, Point, TrainingConfig, Workers
from sim import rules_at

FOLDER = "training"
# In a shorter run the transformer would get a round or two, and the gates could not afford to test it.
_TRANSFORMER_MINUTES = 20
# A round of the full size takes seconds, so a short run's rounds are three lobbies of eight seats.
_SHORT_MINUTES, _SHORT_ROUND = 1, 24
_LEAST_SECONDS = 1.0
# A resumed run is put aside again if it needs this much more than the night has.
_OVERRUN_SECONDS = 45


class _OutOfTime(Exception):
    pass


def plan_for(seconds: float, seed: int, curve: Curve) -> TrainingConfig:
    plan = TrainingConfig.gentle(max(seconds, _LEAST_SECONDS) / 60, seed, curve)
    if plan.minutes < _TRANSFORMER_MINUTES:
        plan = replace(plan, imitation_share=0, ppo_share=0)
    if plan.minutes < _SHORT_MINUTES:
        plan = replace(plan, practice=replace(plan.practice, games_a_round=_SHORT_ROUND))
    return plan


def next_seed(ledger: Ledger) -> int:
    """No two runs of a home play the same games."""
    return 1000 + len(ledger.read(TrainingFinished)) + len(ledger.read(TrainingFailed))


def retrain(ledger: Ledger, seconds: float) -> str:
    """Stores a candidate. A run that was stopped goes on, unless the model that it began from has been replaced."""
    start, deadline = read_registry(ledger).line[-1], time.monotonic() + seconds
    usual = TrainingOverrides(
        plan_for(seconds, next_seed(ledger), curve_in_force(ledger)), real_runs(real_matches(ledger))
    )
    plan, real = tuned(usual, ResearchMemory(ledger).adopted())
    folder = _run_folder(ledger.home, f"{start}-{plan.seed}")
    resumed = folder.exists()

    def report(point: Point) -> None:
        if resumed and point.done < 1 and time.monotonic() > deadline + _OVERRUN_SECONDS:
            raise _OutOfTime(f"an earlier night's run is {point.done:.0%} done, and goes on next time")

    try:
        with Workers(rules_at(ledger.home)) as workers:
            trained = policy.train(folder, plan, folder_of(ledger.home, start), workers, real, report)
    except _OutOfTime as pause:
        return str(pause)
    stored = copy_in(ledger, trained.model, "night")
    facts = {"seconds": trained.seconds, "games": trained.games, "plan": to_builtins(trained.plan)}
    ledger.append(TrainingFinished(model=stored.model, real_runs=len(real), **facts), stored)
    shutil.rmtree(folder, ignore_errors=True)
    how = f"{trained.games} games in {trained.seconds:.0f} s from {start}, with {len(real)} real seats"
    return f"candidate {stored.model}: {how}" + ("; resumed" if resumed else "")


def _run_folder(home: Path, name: str) -> Path:
    for other in (home / FOLDER).glob("*"):
        if other.name != name:
            shutil.rmtree(other, ignore_errors=True)
    return home / FOLDER / name
