"""A benchmark of single decisions in TavernBench's form, with tasks and labels from this simulator.

`weak_scenarios` does it all in one call: it makes a small bench, sits it, and says where the agent missed.
"""

from policy.bench.agents import agent_named
from policy.bench.answers import run_into
from policy.bench.folder import fingerprint
from policy.bench.making import make
from policy.bench.running import TaskResult, in_its_season, made_under, read_tasks, run, scores
from policy.bench.scenarios import SCENARIOS, scenarios_named
from policy.bench.weaknesses import Weakness, weak_scenarios, weakest

# Names from release 1.
Mark = TaskResult

__all__ = [
    "SCENARIOS",
    "Mark",
    "TaskResult",
    "Weakness",
    "agent_named",
    "fingerprint",
    "in_its_season",
    "made_under",
    "make",
    "read_tasks",
    "run",
    "run_into",
    "scenarios_named",
    "scores",
    "weak_scenarios",
    "weakest",
]
