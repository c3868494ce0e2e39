"""Builds, mined from self-play. docs/reasons.md gives the method, and `mining` makes them."""

from policy.playbook.builds.advising import leanings_towards, likely_builds
from policy.playbook.builds.model import Build, Builds, builds_for

__all__ = ["Build", "Builds", "builds_for", "leanings_towards", "likely_builds"]
