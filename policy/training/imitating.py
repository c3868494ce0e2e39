"""The transformer learns the shop search's moves."""

from collections import deque
from itertools import cycle

import numpy as np
import torch
from torch.nn.functional import cross_entropy, mse_loss

from policy.inputs import Packer
from policy.networks.agent import device, weights_of
from policy.training.decisions import Decisions, Games, judge
from policy.training.league import variants
from policy.training.ppo import returns
from policy.training.stage import Bench, Stage, cosine
from policy.workers import Pending

_OUTLOOK_WEIGHT = 0.1


class Imitating(Stage):
    """The seasons take turns, round by round."""

    def __init__(self, bench: Bench) -> None:
        seasons = [
            one for one in variants(bench.plan.practice, bench.workers.rules, bench.plan.seed) if not one.overlay
        ]
        all_rules = [season.of(bench.workers.rules) for season in seasons]
        bench.agent.learn_cards(all_rules)
        super().__init__(bench, bench.agent.policy)
        self.plan, self._opponents = bench.plan.imitation, bench.opponents()
        self._packers = {rules.patch: Packer(bench.agent.settings.vocabulary, rules) for rules in all_rules}
        self._patches = cycle(self._packers)
        self._rounds: deque[tuple[str, Decisions]] = deque(maxlen=self.plan.rounds_kept)
        self._pending: tuple[str, Pending[Decisions]] | None = None

    def _play(self) -> tuple[str, Pending[Decisions]]:
        agent, patch = self.bench.agent, next(self._patches)
        games = Games(weights_of(agent), agent.settings, self._opponents, self.plan.own_moves, patch)
        return patch, self.bench.play(games, self.plan.games_a_round)

    def _batches(self, count: int) -> list[tuple[Packer, Decisions]]:
        batches = []
        for patch, kept in self._rounds:
            rows = kept.batches(count // len(self._rounds), self.plan.batch, self.chance)
            batches += [(self._packers[patch], kept.at(lot)) for lot in rows]
        return [batches[index] for index in self.chance.permutation(len(batches))]

    def round(self, done: float) -> dict[str, float]:
        patch, pending = self._pending or self._play()
        new, policy, losses = Decisions.joined(pending.results()), self.bench.agent.policy, []
        self._pending = self._play() if done < 1 else None
        # The value head is made ready for PPO.
        self._rounds.append((patch, new._replace(value=returns(new, self.bench.plan.ppo.shaping, trace=1))))
        with torch.no_grad():
            test = new.at(self.chance.integers(len(new.played), size=self.plan.batch))
            said = judge(policy, self._packers[patch], test[:3])
            agreement = (said.of(test.planned) == said.log_chances.amax(1)).float().mean().item()
        for packer, batch in self._batches(max(int(self.plan.reuse * len(new.played)), len(self._rounds))):
            said = judge(policy, packer, batch[:3], hiding=self.chance)
            value, place = (torch.as_tensor(column, device=device()) for column in (batch.value, batch.place - 1))
            outlook = mse_loss(said.value, value) + cross_entropy(said.places, place)
            loss = _OUTLOOK_WEIGHT * outlook - said.of(batch.planned).mean()
            losses.append(self.descend(loss, cosine(self.plan.rate, done)).item())
        return {"agreement with the planner": agreement, "loss": float(np.mean(losses))}
