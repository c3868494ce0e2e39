"""Distils the shop search into the policy, by the value that the search gives each move."""

from collections import deque
from itertools import cycle

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor
from torch.nn.functional import cross_entropy, mse_loss

from policy.inputs import MASKED, Packer
from policy.networks.pair import device, weights_of
from policy.training.decisions import Decisions, PolicyGamesJob, PolicyOutput, run_policy
from policy.training.league import variants
from policy.training.ppo import returns
from policy.training.stage import Stage, TrainingContext, cosine
from policy.workers import Pending

_OUTLOOK_WEIGHT, _REGRET_WEIGHT = 0.1, 8
# The regret of a move that the search did not rate, and the most that any counts for.
_UNRATED, _MOST_REGRET = 0.3, 1
# Moves whose values lie about this close share the target.
_TEMPERATURE = 0.04


def regrets(decisions: Decisions, numbers: NDArray[np.int64]) -> Tensor:
    """Returns the value that each of the numbered moves gives up against the shop search's own."""
    moves, values = decisions.rated[:, None, :, 0], decisions.rated[:, None, :, 1]
    is_rated = numbers[:, :, None] == moves
    lost = (is_rated * (values[..., :1] - values).clip(0, _MOST_REGRET)).sum(2)
    found = np.where(is_rated.any(2), lost, _UNRATED) * (numbers != decisions.planned[:, None])
    return torch.as_tensor(found, dtype=torch.float32, device=device())


def _move_loss(predicted: PolicyOutput, regret: Tensor) -> Tensor:
    """Adds the expected regret to the cross-entropy, so that a blunder costs more than another order of good moves."""
    logs = predicted.log_probabilities
    targets = (-regret / _TEMPERATURE).masked_fill(logs < MASKED / 2, MASKED).softmax(1)
    return (_REGRET_WEIGHT * logs.exp() * regret - targets * logs).sum(1).mean()


class ImitationStage(Stage):
    """Plays a round of games in each season in turn, and learns from the last few rounds."""

    def __init__(self, context: TrainingContext) -> None:
        seasons = [
            one for one in variants(context.plan.practice, context.workers.rules, context.plan.seed) if not one.overlay
        ]
        all_rules = [season.of(context.workers.rules) for season in seasons]
        context.networks.learn_cards(all_rules)
        super().__init__(context, context.networks.policy)
        self.plan, self._opponents = context.plan.imitation, context.opponents()
        self._packers = {rules.patch: Packer(context.networks.settings.vocabulary, rules) for rules in all_rules}
        self._patches = cycle(self._packers)
        self._rounds: deque[tuple[str, Decisions]] = deque(maxlen=self.plan.rounds_kept)
        self._pending: tuple[str, Pending[Decisions]] | None = None

    def _play(self) -> tuple[str, Pending[Decisions]]:
        networks, patch = self.context.networks, next(self._patches)
        games = PolicyGamesJob(weights_of(networks), networks.settings, self._opponents, self.plan.own_moves, patch)
        return patch, self.context.play(games, self.plan.games_a_round)

    def _batches(self, count: int) -> list[tuple[Packer, Decisions]]:
        batches = []
        for patch, kept in self._rounds:
            rows = kept.batches(count // len(self._rounds), self.plan.batch, self.rng)
            batches += [(self._packers[patch], kept.at(group)) for group in rows]
        return [batches[index] for index in self.rng.permutation(len(batches))]

    def round(self, done: float) -> dict[str, float]:
        patch, pending = self._pending or self._play()
        new, policy, losses = Decisions.joined(pending.results()), self.context.networks.policy, []
        self._pending = self._play() if done < 1 else None
        # The value head is made ready for PPO.
        self._rounds.append((patch, new._replace(value=returns(new, self.context.plan.ppo.shaping, trace=1))))
        with torch.no_grad():
            test = new.at(self.rng.integers(len(new.played), size=self.plan.batch))
            predicted = run_policy(policy, self._packers[patch], test[:3])
            agreement = (predicted.of(test.planned) == predicted.log_probabilities.amax(1)).float().mean().item()
            regret = regrets(test, predicted.numbers).gather(1, predicted.log_probabilities.argmax(1, True)).mean()
        for packer, batch in self._batches(max(int(self.plan.reuse * len(new.played)), len(self._rounds))):
            predicted = run_policy(policy, packer, batch[:3], hiding=self.rng)
            value, place = (torch.as_tensor(column, device=device()) for column in (batch.value, batch.place - 1))
            outlook = mse_loss(predicted.value, value) + cross_entropy(predicted.places, place)
            loss = _OUTLOOK_WEIGHT * outlook + _move_loss(predicted, regrets(batch, predicted.numbers))
            losses.append(self.step(loss, cosine(self.plan.rate, done)).item())
        return {"agreement with the planner": agreement, "regret": regret.item(), "loss": float(np.mean(losses))}
