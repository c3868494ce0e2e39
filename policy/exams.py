"""The public functions that measure an agent in the arena."""

from collections.abc import Callable
from contextlib import nullcontext
from pathlib import Path

from policy.evaluation.agents import GAME_EFFORT, Agent
from policy.evaluation.arena import Arena, Placements
from policy.evaluation.seeds import FIRST_TRAINING_SEED
from policy.workers import Workers
from sim import Opponents, TapsterError, default_rules
from sim.table import Chooser


def evaluate(
    agent: Agent | str | Chooser,
    seeds: range = range(100),
    *,
    rivals: Agent | str | Chooser | Opponents = "planner",
    seats: int = 1,
    season: int | None = None,
    workers: Workers | None = None,
    progress: Callable[[int], None] = lambda lobbies: None,
) -> Placements:
    """Plays a lobby for each seed, and returns the agent's places.

    Args:
        agent: An `Agent`, or whatever makes one: a name, a function from a View to an Action, or "module:function".
        seeds: Two agents that play the same seeds can be compared with `Placements.gain_over`.
        rivals: Who takes the other seats: an agent, or a library of boards to replay.
        seats: How many seats of each lobby the agent takes.
        season: The season to play. By default, that of the workers' rules.
        workers: Where the games are played, and under which rules. By default, on every core under the default rules.
        progress: Called with the number of lobbies that are done.
    """
    if not seeds or min(seeds[0], seeds[-1]) < 0 or max(seeds[0], seeds[-1]) >= FIRST_TRAINING_SEED:
        raise TapsterError(f"an exam's seeds must be from 0 to {FIRST_TRAINING_SEED - 1}; training uses the rest")
    if workers and season is not None and workers.rules.in_season(season) is not workers.rules:
        raise TapsterError(f"these workers do not play Season {season}; give them rules.in_season({season})")
    ours = agent if isinstance(agent, Agent) else Agent(agent)
    arena = Arena(rivals if isinstance(rivals, Agent | Opponents) else Agent(rivals), range(seats))
    with nullcontext(workers) if workers else Workers(default_rules().in_season(season)) as where:
        return arena.evaluate(ours, seeds, where, progress)


def sit_exam(
    agent: str | Chooser,
    seeds: range,
    opponents: Opponents,
    workers: Workers,
    model: Path | None = None,
    effort: float = GAME_EFFORT,
    progress: Callable[[int], None] = lambda games: None,
) -> Placements:
    """Calls `evaluate` with the arguments of release 1: one seat, against a library of boards."""
    return evaluate(Agent(agent, model, effort), seeds, rivals=opponents, workers=workers, progress=progress)
