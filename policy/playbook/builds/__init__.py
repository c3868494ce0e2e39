"""Builds, mined from self-play. docs/reasons.md gives the method, and `mining` makes them."""

from policy.playbook.builds.advising import build_biases, likely_builds
from policy.playbook.builds.model import Build, Builds, builds_for

__all__ = ["Build", "Builds", "build_biases", "builds_for", "likely_builds"]
