"""Deciding and learning: the advisor, its opponents, its exams and its training. Only `train` imports torch."""

import os
from typing import TYPE_CHECKING

# onnxruntime reports its use to Microsoft unless this is set before it loads. Child processes inherit it.
os.environ["ORT_DISABLE_TELEMETRY"] = "1"

from ledger.interval import Interval
from sim.lazy import on_first_use

if TYPE_CHECKING:
    from policy.advisor import Advisor
    from policy.evaluation.agents import GAME_EFFORT, Agent
    from policy.evaluation.arena import Placements
    from policy.evaluation.arena import Placements as Marks
    from policy.exams import evaluate, sit_exam
    from policy.model import SHIPPED
    from policy.opponents.curves import LADDER, Curve
    from policy.opponents.libraries import library
    from policy.playing import play_game
    from policy.training import train
    from policy.training.config import TrainingConfig
    from policy.training.config import TrainingConfig as Plan
    from policy.training.record import Point, Trained
    from policy.workers import Workers
else:
    __getattr__, __dir__ = on_first_use(__name__)

# Its name in the first release, as `Marks` is that of `Placements`.
Estimate = Interval

__all__ = [
    "GAME_EFFORT",
    "LADDER",
    "SHIPPED",
    "Advisor",
    "Agent",
    "Curve",
    "Estimate",
    "Interval",
    "Marks",
    "Placements",
    "Plan",
    "Point",
    "Trained",
    "TrainingConfig",
    "Workers",
    "evaluate",
    "library",
    "play_game",
    "sit_exam",
    "train",
]
