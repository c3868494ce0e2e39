"""Trains the policy to imitate the shop search's moves."""

from collections import deque
from itertools import cycle

import numpy as np
import torch
from torch.nn.functional import cross_entropy, mse_loss

from policy.inputs import Packer
from policy.networks.pair import device, weights_of
from policy.training.decisions import Decisions, PolicyGamesJob, run_policy
from policy.training.league import variants
from policy.training.ppo import returns
from policy.training.stage import Stage, TrainingContext, cosine
from policy.workers import Pending

_OUTLOOK_WEIGHT = 0.1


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
        for packer, batch in self._batches(max(int(self.plan.reuse * len(new.played)), len(self._rounds))):
            predicted = run_policy(policy, packer, batch[:3], hiding=self.rng)
            value, place = (torch.as_tensor(column, device=device()) for column in (batch.value, batch.place - 1))
            outlook = mse_loss(predicted.value, value) + cross_entropy(predicted.places, place)
            loss = _OUTLOOK_WEIGHT * outlook - predicted.of(batch.planned).mean()
            losses.append(self.step(loss, cosine(self.plan.rate, done)).item())
        return {"agreement with the planner": agreement, "loss": float(np.mean(losses))}
