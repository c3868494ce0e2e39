"""Trains the policy by PPO, with a KL penalty towards the policy that the stage began with."""

import copy
from typing import Any

import numpy as np
import torch
from numpy.typing import NDArray
from torch.nn.functional import cross_entropy, mse_loss

from policy.inputs import Packer
from policy.networks.pair import device, weights_of
from policy.training.decisions import Decisions, PolicyGamesJob, run_policy
from policy.training.stage import Stage, TrainingContext
from policy.workers import Pending

_VALUE_WEIGHT, _PLACE_WEIGHT = 0.5, 0.05


def returns(made: Decisions, shaping: float, trace: float) -> NDArray[np.float32]:
    """Computes lambda-returns. The final place alone cannot tell moves apart, so each gain in value is a reward too."""
    gains = np.diff(made.search_value, append=0).clip(-1, 1)
    # From one turn to the next the value drops the score that it has earned, which is no loss.
    gains *= np.diff(made.standing[:, 0], append=0) == 0
    found = np.where(made.last, (4.5 - made.place) / 3.5, shaping * gains).tolist()
    values, last = made.value.tolist(), made.last.tolist()
    for step in range(len(found) - 2, -1, -1):
        if not last[step]:
            found[step] += (1 - trace) * values[step + 1] + trace * found[step + 1]
    return np.array(found, np.float32)


class PpoStage(Stage):
    def __init__(self, context: TrainingContext) -> None:
        super().__init__(context, context.networks.policy)
        self.plan, self._opponents = context.plan.ppo, context.opponents()
        self._anchor = copy.deepcopy(context.networks.policy)
        self._packer = Packer(context.networks.settings.vocabulary, context.workers.rules)
        self._pending: Pending[Decisions] | None = None

    def _play(self) -> Pending[Decisions]:
        networks = self.context.networks
        return self.context.play(
            PolicyGamesJob(weights_of(networks), networks.settings, self._opponents, 1), self.plan.games_a_round
        )

    def round(self, done: float) -> dict[str, float]:
        plan, made = self.plan, Decisions.joined((self._pending or self._play()).results())
        self._pending = self._play() if done < 1 else None
        targets = returns(made, plan.shaping, plan.trace)
        advantages = targets - made.value
        advantages = (advantages - advantages.mean()) / (advantages.std() + 1e-6)
        distances = []
        for rows in made.batches(len(targets), plan.batch, self.rng):
            batch = made.at(rows)
            columns = (batch.log_probability, advantages[rows], targets[rows], batch.place - 1)
            before, advantage, value, place = (torch.as_tensor(column, device=device()) for column in columns)
            predicted = run_policy(self.context.networks.policy, self._packer, batch[:3])
            with torch.no_grad():
                anchored = run_policy(self._anchor, self._packer, batch[:3]).log_probabilities
            ratio = (predicted.of(batch.played) - before).exp()
            gain = torch.minimum(ratio * advantage, ratio.clamp(1 - plan.clip, 1 + plan.clip) * advantage).mean()
            distance = (predicted.log_probabilities.exp() * (predicted.log_probabilities - anchored)).sum(1).mean()
            outlook = _VALUE_WEIGHT * mse_loss(predicted.value, value) + _PLACE_WEIGHT * cross_entropy(
                predicted.places, place
            )
            self.step(plan.anchor * distance + outlook - gain, plan.rate)
            distances.append(distance.item())
        return {"mean place": made.place[made.last].mean(), "distance from the anchor": float(np.mean(distances))}

    def state(self) -> dict[str, Any]:
        return super().state() | {"anchor": self._anchor.state_dict()}

    def resume(self, state: dict[str, Any]) -> None:
        super().resume(state)
        self._anchor.load_state_dict(state["anchor"])
