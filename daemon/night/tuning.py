"""The settings of the night's training that research may change."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from ledger.research_events import Design
from policy import TrainingConfig
from policy.opponents.curves import Run

# Settings of `Practice` that a design gives outright. The others are multiples of the usual.
_OUTRIGHT = ("place_lambda", "shaping", "forced_builds", "restarts", "hidden_cards", "snapshots")


class TrainingOverrides(NamedTuple):
    plan: TrainingConfig
    real: Sequence[Run]


def tuned(recipe: TrainingOverrides, designs: Iterable[Design]) -> TrainingOverrides:
    """Applies the designs, which daemon/research/knobs.py explains.

    Of two values for one setting, the later holds. A setting that only an earlier release had is ignored.
    """
    (plan, real), values = recipe, {design.name: float(design.value) for design in designs}

    def times(name: str, pair: tuple[float, float]) -> tuple[float, float]:
        return pair[0] * values.get(name, 1), pair[1] * values.get(name, 1)

    practice, rewards = plan.practice, plan.practice.rewards
    rewards = replace(
        rewards, damage=rewards.damage * values.get("damage", 1), growth=rewards.growth * values.get("growth", 1)
    )
    practice = replace(
        practice,
        rate=times("rate", practice.rate),
        taste=times("taste", practice.taste),
        reuse=practice.reuse * values.get("reuse", 1),
        rewards=rewards,
        **{name: values[name] for name in _OUTRIGHT if name in values},
    )
    return TrainingOverrides(replace(plan, practice=practice), real if values.get("real_boards", 1) else ())
