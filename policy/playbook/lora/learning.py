"""Training a policy's adapters, and then judging them in the arena. Both can stop at any time and go on later."""

from collections.abc import Callable, Sequence
from functools import cache
from pathlib import Path

from msgspec.structs import replace

from policy.evaluation.arena import head_to_head
from policy.evaluation.seeds import FIRST_ADAPTER_TRIAL_SEED
from policy.evaluation.sequential import UNTRIED, OutOfTime, SequentialTest
from policy.model import Model
from policy.playbook.builds import Builds
from policy.playbook.lora.agent import PolicyAgent
from policy.playbook.lora.weights import Adapters
from policy.workers import Workers
from sim import Rules

__all__ = ["GROUPS", "TRIAL_GAMES", "judged", "trained"]

Seasons = Sequence[tuple[Rules, Builds]]
# The groups that train them, and the most seeds that judge them, each of which is played twice.
GROUPS, TRIAL_GAMES = 3200, 600
_ERROR_RATE, _LEAST_GAMES, _STEP = 0.025, 32, 4


def trained(adapters: Adapters, folder: Path, seasons: Seasons, groups: int, go_on: Callable[[int], bool]) -> Adapters:
    """Trains until they have had that many groups. `go_on` hears the number so far, and may stop it."""
    if adapters.groups >= groups:
        return adapters
    # It imports torch, which the live process must not.
    from policy.playbook.lora.grpo import Trainer

    trainer = Trainer(Model(folder), adapters, seasons)
    while trainer.groups < groups and go_on(trainer.groups):
        trainer.round(groups)
    # Evidence about the weights as they were says nothing of the new ones.
    return replace(trainer.adapters(), trial=UNTRIED, passed=None)


def arena_gains(adapters: Adapters, folder: Path, seasons: Seasons, threads: int) -> Callable[[range], list[float]]:
    """Returns a function that plays the adapted policy against the plain one, head to head, on some seeds.

    The seasons take turns from call to call.
    """

    @cache
    def agents(season: int) -> tuple[PolicyAgent, PolicyAgent]:
        return PolicyAgent(folder, *seasons[season], adapters), PolicyAgent(folder, *seasons[season])

    def play(seeds: range) -> list[float]:
        season = seeds.start // len(seeds) % len(seasons)
        with Workers(seasons[season][0], threads) as workers:
            return head_to_head(*agents(season), seeds, workers)

    return play


def judged(
    adapters: Adapters, folder: Path, seasons: Seasons, games: int, threads: int, go_on: Callable[[int], bool]
) -> Adapters:
    """Goes on with their trial of at most that many seeds. `go_on` hears the number so far, and may stop it."""
    if adapters.passed is not None:
        return adapters
    play, before = arena_gains(adapters, folder, seasons, threads), adapters.trial.games

    def gains(start: int, end: int) -> list[float]:
        if not go_on(before + start):
            raise OutOfTime
        return play(range(FIRST_ADAPTER_TRIAL_SEED + before + start, FIRST_ADAPTER_TRIAL_SEED + before + end))

    outcome = SequentialTest(_ERROR_RATE, games, _LEAST_GAMES, _STEP).run(gains, adapters.trial)
    return replace(adapters, trial=outcome.tally, passed=outcome.decision and outcome.decision == "better")
