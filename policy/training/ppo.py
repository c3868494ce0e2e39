"""Proximal policy optimisation of the transformer, held near the policy that the stage began with."""

import copy
from typing import Any

import numpy as np
import torch
from numpy.typing import NDArray
from torch.nn.functional import cross_entropy, mse_loss

from policy.inputs import Packer
from policy.networks.agent import device, weights_of
from policy.training.decisions import Decisions, Games, judge
from policy.training.stage import Bench, Stage
from policy.workers import Pending

_VALUE_WEIGHT, _PLACE_WEIGHT = 0.5, 0.05


def returns(made: Decisions, shaping: float, trace: float) -> NDArray[np.float32]:
    """Lambda-returns. A game's one reward is too late to tell its moves apart, so the value's gains add to it."""
    gains = np.diff(made.appraisal, append=0).clip(-1, 1)
    # From one turn to the next the value drops the score that it has earned, which is no loss.
    gains *= np.diff(made.standing[:, 0], append=0) == 0
    found = np.where(made.last, (4.5 - made.place) / 3.5, shaping * gains).tolist()
    values, last = made.value.tolist(), made.last.tolist()
    for step in range(len(found) - 2, -1, -1):
        if not last[step]:
            found[step] += (1 - trace) * values[step + 1] + trace * found[step + 1]
    return np.array(found, np.float32)


class Optimising(Stage):
    def __init__(self, bench: Bench) -> None:
        super().__init__(bench, bench.agent.policy)
        self.plan, self._opponents = bench.plan.ppo, bench.opponents()
        self._anchor = copy.deepcopy(bench.agent.policy)
        self._packer = Packer(bench.agent.settings.vocabulary, bench.workers.rules)
        self._pending: Pending[Decisions] | None = None

    def _play(self) -> Pending[Decisions]:
        agent = self.bench.agent
        return self.bench.play(Games(weights_of(agent), agent.settings, self._opponents, 1), self.plan.games_a_round)

    def round(self, done: float) -> dict[str, float]:
        plan, made = self.plan, Decisions.joined((self._pending or self._play()).results())
        self._pending = self._play() if done < 1 else None
        wanted = returns(made, plan.shaping, plan.trace)
        advantages = wanted - made.value
        advantages = (advantages - advantages.mean()) / (advantages.std() + 1e-6)
        distances = []
        for rows in made.batches(len(wanted), plan.batch, self.chance):
            batch = made.at(rows)
            columns = (batch.log_chance, advantages[rows], wanted[rows], batch.place - 1)
            before, advantage, value, place = (torch.as_tensor(column, device=device()) for column in columns)
            said = judge(self.bench.agent.policy, self._packer, batch[:3])
            with torch.no_grad():
                anchored = judge(self._anchor, self._packer, batch[:3]).log_chances
            ratio = (said.of(batch.played) - before).exp()
            gain = torch.minimum(ratio * advantage, ratio.clamp(1 - plan.clip, 1 + plan.clip) * advantage).mean()
            distance = (said.log_chances.exp() * (said.log_chances - anchored)).sum(1).mean()
            outlook = _VALUE_WEIGHT * mse_loss(said.value, value) + _PLACE_WEIGHT * cross_entropy(said.places, place)
            self.descend(plan.anchor * distance + outlook - gain, plan.rate)
            distances.append(distance.item())
        return {"mean place": made.place[made.last].mean(), "distance from the anchor": float(np.mean(distances))}

    def state(self) -> dict[str, Any]:
        return super().state() | {"anchor": self._anchor.state_dict()}

    def resume(self, state: dict[str, Any]) -> None:
        super().resume(state)
        self._anchor.load_state_dict(state["anchor"])
