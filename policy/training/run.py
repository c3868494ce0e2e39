"""Runs the stages of training in turn, in a folder from which the run resumes if it is killed."""

import pickle
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import msgspec
import numpy as np
import torch
from filelock import FileLock, Timeout

from ledger.files import atomic_write
from policy.model import ModelSettings
from policy.networks.pair import Networks, device, set_up_torch
from policy.opponents.curves import Run
from policy.training.config import TrainingConfig
from policy.training.imitation import ImitationStage
from policy.training.ppo import PpoStage
from policy.training.record import CHECKPOINT, MODEL, PLAN, DamagedCheckpoint, Point, Trained, read_points, write_points
from policy.training.selfplay import SelfPlayStage
from policy.training.stage import Stage, TrainingContext
from policy.workers import Workers
from sim import TapsterError

_CHECKPOINT_SECONDS, _SHORTEST_ROUND = 20, 2.0


class RunProgress(msgspec.Struct):
    plan: TrainingConfig
    settings: ModelSettings
    stage: int = 0
    seconds_in_stage: float = 0
    seconds: float = 0
    games: int = 0


StageMaker = Callable[[TrainingContext], Stage]


def _stages(plan: TrainingConfig, self_play: StageMaker) -> list[tuple[str, StageMaker, float]]:
    """Lists the stages, each with its name and its seconds."""
    shares: list[tuple[str, StageMaker, float]] = [
        ("practice", self_play, plan.practice_share),
        ("imitation", ImitationStage, plan.imitation_share),
        *((f"ppo {n + 1}", PpoStage, plan.ppo_share / plan.ppo.stages) for n in range(plan.ppo.stages)),
    ]
    whole = sum(share for *_, share in shares)
    return [(name, stage, 60 * plan.minutes * share / whole) for name, stage, share in shares if share]


def load_run(
    folder: Path, plan: TrainingConfig, start: Path | None, workers: Workers
) -> tuple[Networks, RunProgress, Any]:
    """Returns the networks, the progress and the stage's state from the folder's checkpoint, or those of a new run."""
    if not (folder / CHECKPOINT).exists():
        torch.manual_seed(plan.seed)
        networks = Networks.load(start, workers.rules) if start else Networks.untrained(plan.preset, workers.rules)
        (folder / PLAN).write_bytes(msgspec.json.format(msgspec.json.encode(plan)))
        return networks, RunProgress(plan, networks.settings), None
    try:
        saved = torch.load(folder / CHECKPOINT, map_location="cpu", weights_only=True)
        progress = msgspec.json.decode(saved["progress"], type=RunProgress)
        networks = Networks(progress.settings)
        networks.load_state_dict(saved["networks"])
        networks.forecast = {name: np.array(numbers, np.float32) for name, numbers in saved["forecast"].items()}
    except (RuntimeError, KeyError, EOFError, pickle.UnpicklingError, msgspec.DecodeError):
        raise DamagedCheckpoint(f"{folder / CHECKPOINT} is damaged; delete it to start the run anew") from None
    return networks, progress, saved["stage"]


def play_stages(
    folder: Path,
    context: TrainingContext,
    at: RunProgress,
    stage_state: Any = None,
    report: Callable[[Point], None] = lambda point: None,
    self_play: StageMaker = SelfPlayStage,
) -> Trained:
    """Runs the stages that are left, with a checkpoint now and then, and writes the model."""
    networks, stages = context.networks, _stages(at.plan, self_play)
    points = [point for point in read_points(folder) if point.seconds <= at.seconds and at.games]

    def checkpoint(stage: Stage | None) -> float:
        at.games, at.settings = context.games, networks.settings
        state = {
            "progress": msgspec.json.encode(at),
            "networks": networks.state_dict(),
            "stage": stage and stage.state(),
        }
        state["forecast"] = {name: numbers.tolist() for name, numbers in networks.forecast.items()}
        with atomic_write(folder / CHECKPOINT) as partial:
            torch.save(state, partial)
        write_points(folder, points)
        return time.monotonic()

    saved = checkpoint(None) if not at.games else time.monotonic()
    while at.stage < len(stages):
        name, kind, budget = stages[at.stage]
        stage, longest = kind(context), _SHORTEST_ROUND
        if stage_state:
            stage.resume(stage_state)
        while True:
            # A stage is told of its last round, so that it starts no games that nothing would learn from.
            began, done = time.monotonic(), at.seconds_in_stage / budget
            done = 1 if at.seconds_in_stage + 1.5 * longest >= budget else done
            if at.plan.rounds:
                done = min((sum(point.stage == name for point in points) + 1) / at.plan.rounds, 1)
            figures = {figure: float(value) for figure, value in stage.round(done).items()}
            took = time.monotonic() - began
            at.seconds_in_stage, at.seconds, longest = (
                at.seconds_in_stage + took,
                at.seconds + took,
                max(took, longest * 0.8),
            )
            whole = (sum(seconds for *_, seconds in stages[: at.stage]) + done * budget) / (60 * at.plan.minutes)
            points.append(
                Point(stage=name, seconds=at.seconds, done=min(whole, 1), games=context.games, figures=figures)
            )
            report(points[-1])
            if done == 1:
                break
            if time.monotonic() - saved > _CHECKPOINT_SECONDS:
                saved = checkpoint(stage)
        at.stage, at.seconds_in_stage, stage_state = at.stage + 1, 0, None
        saved = checkpoint(None)
    games, seconds = networks.settings.games_played + at.games, networks.settings.seconds_trained + round(at.seconds)
    networks.settings = msgspec.structs.replace(networks.settings, games_played=games, seconds_trained=seconds)
    networks.save(folder / MODEL)
    return Trained(model=folder / MODEL, plan=at.plan, games=at.games, seconds=at.seconds, points=tuple(points))


@contextmanager
def training_in(folder: Path) -> Iterator[None]:
    """Locks the folder against a second run, and sets torch up."""
    set_up_torch()
    folder.mkdir(parents=True, exist_ok=True)
    try:
        with FileLock(folder / "lock", timeout=0):
            yield
    except Timeout:
        raise TapsterError(f"another run is training in {folder}") from None


def run(
    folder: Path,
    plan: TrainingConfig,
    start: Path | None,
    workers: Workers,
    real: Sequence[Run],
    report: Callable[[Point], None],
) -> Trained:
    with training_in(folder):
        networks, at, stage_state = load_run(folder, plan, start, workers)
        context = TrainingContext(networks.to(device()), at.plan, workers, real, at.games)
        return play_stages(folder, context, at, stage_state, report)
