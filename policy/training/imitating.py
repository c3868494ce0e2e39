"""The transformer learns the planner's moves."""

from collections import deque

import numpy as np
import torch
from torch.nn.functional import cross_entropy, mse_loss

from policy.inputs import Packer
from policy.networks.agent import device, weights_of
from policy.training.decisions import Decisions, Games, judge
from policy.training.ppo import returns
from policy.training.stage import Bench, Stage, cosine
from policy.workers import Pending

_OUTLOOK_WEIGHT = 0.1


class Imitating(Stage):
    def __init__(self, bench: Bench) -> None:
        super().__init__(bench, bench.agent.policy)
        self.plan, self._opponents = bench.plan.imitation, bench.opponents()
        self._packer = Packer(bench.agent.settings.vocabulary, bench.workers.rules)
        self._rounds: deque[Decisions] = deque(maxlen=self.plan.rounds_kept)
        self._pending: Pending[Decisions] | None = None

    def _play(self) -> Pending[Decisions]:
        agent = self.bench.agent
        games = Games(weights_of(agent), agent.settings, self._opponents, self.plan.own_moves)
        return self.bench.play(games, self.plan.games_a_round)

    def round(self, done: float) -> dict[str, float]:
        new = Decisions.joined((self._pending or self._play()).results())
        self._pending = self._play() if done < 1 else None
        # The value head is made ready for PPO.
        self._rounds.append(new._replace(value=returns(new, self.bench.plan.ppo.shaping, trace=1)))
        each, losses, policy = int(self.plan.reuse * len(new.played) / len(self._rounds)), [], self.bench.agent.policy
        with torch.no_grad():
            test = new.at(self.chance.integers(len(new.played), size=self.plan.batch))
            said = judge(policy, self._packer, test[:3])
            agreement = (said.of(test.planned) == said.log_chances.amax(1)).float().mean().item()
        drawn = Decisions.joined([kept.at(self.chance.permutation(len(kept.played))[:each]) for kept in self._rounds])
        for rows in drawn.batches(len(drawn.played), self.plan.batch, self.chance):
            batch = drawn.at(rows)
            said = judge(policy, self._packer, batch[:3], hiding=self.chance)
            value, place = (torch.as_tensor(column, device=device()) for column in (batch.value, batch.place - 1))
            outlook = mse_loss(said.value, value) + cross_entropy(said.places, place)
            loss = _OUTLOOK_WEIGHT * outlook - said.of(batch.planned).mean()
            losses.append(self.descend(loss, cosine(self.plan.rate, done)).item())
        return {"agreement with the planner": agreement, "loss": float(np.mean(losses))}
