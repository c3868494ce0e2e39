"""An agent as the gates meet it."""

from functools import cached_property
from pathlib import Path

import numpy as np

from policy.advisor import Advisor
from policy.exams import GAME_EFFORT, Agent, sit_exam
from policy.inputs import Inputs, Packer
from policy.model import Model, part_of
from policy.planning import planner_places
from policy.workers import Workers
from sim import Action, Game, Opponents, View
from sim.lookahead import ValueNet
from sim.observation import action_tokens, observe

# Enough search to use every part of a model.
PROBE_EFFORT = 0.02


class Entrant:
    """A model, and how it plays the games that compare it with another. It loads on first use."""

    def __init__(
        self, name: str, folder: Path, workers: Workers, agent: Agent = "planner", effort: float = GAME_EFFORT
    ) -> None:
        self.name, self.folder, self.workers, self.agent, self.effort = name, folder, workers, agent, effort

    @cached_property
    def model(self) -> Model:
        return Model(self.folder)

    @cached_property
    def advisor(self) -> Advisor:
        return Advisor(self.folder, self.workers.rules, PROBE_EFFORT)

    @cached_property
    def _value_net(self) -> ValueNet:
        return self.model.value_net(self.workers.rules)

    def move(self, game: Game) -> Action:
        return self.advisor.best(game.view(0))

    def places(self, seeds: range, opponents: Opponents) -> list[int]:
        if self.agent == "planner":
            return planner_places(self._value_net, seeds, opponents, self.workers.cores)
        return list(sit_exam(self.agent, seeds, opponents, self.workers, self.folder, self.effort).places)

    def searching(self) -> "Entrant":
        return Entrant(self.name, self.folder, self.workers, "search", self.effort)

    def has_transformer_of(self, other: "Entrant") -> bool:
        """Cards defined since the other was trained add rows to an embedding, and change nothing."""
        ours, theirs = (part_of(one.model.weights, "policy") for one in (self, other))
        return ours.keys() == theirs.keys() and all(
            np.array_equal(ours[name][: len(array)], array) for name, array in theirs.items()
        )

    def onnx_error(self, views: list[View]) -> float:
        """The largest difference between the ONNX file's logits and those of the weights. This imports torch."""
        import torch

        from policy.networks.agent import give_weights
        from policy.networks.transformer import Transformer

        network = Transformer(self.model.settings).eval()
        give_weights(network, part_of(self.model.weights, "policy"))
        with torch.no_grad():
            errors = [
                np.abs(network(*map(torch.as_tensor, inputs))[0].numpy() - self.model.logits(inputs)).max()
                for inputs in map(self._inputs, views)
            ]
        return float(np.max(errors))

    def _inputs(self, view: View) -> Inputs:
        rules = self.workers.rules
        seen, packer = observe(Game.from_view(view, 0, rules), view.seat), Packer(self.model.settings.vocabulary, rules)
        return packer.pack(seen["cards"][None], seen["features"][None], action_tokens(view.legal)[None])
