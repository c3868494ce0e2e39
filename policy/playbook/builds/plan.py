"""The plan, after ProPlay: the build to head for from here, and the builds that it may turn into."""

from collections.abc import Collection
from typing import NamedTuple

from policy.playbook.builds.model import Build, Builds
from sim import Rules, Side
from sim.view import Tribe

__all__ = ["plan_from"]


class PlanStep(NamedTuple):
    build: Build
    # For the first step, the chance of ending with it. For the others, the share of its players who changed to this.
    chance: float


def plan_from(builds: Builds, side: Side, turn: int, tribes: Collection[Tribe], rules: Rules) -> list[PlanStep]:
    """Returns the seat's likeliest build, and then those of this lobby to which its players most often change."""
    steps = [PlanStep(*likeliest) for likeliest in builds.chances(side, turn, tribes, rules)[:1]]
    others = ((builds.named(other.of), other.share) for step in steps for other in step.build.turns_into)
    return [*steps, *(PlanStep(build, share) for build, share in others if build and build.fits(tribes, rules))]
