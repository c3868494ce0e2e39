"""A model as the gates meet it."""

from functools import cached_property
from pathlib import Path

import numpy as np

from policy.advisor import Advisor
from policy.evaluation.agents import Agent
from policy.evaluation.arena import Arena, head_to_head
from policy.inputs import Inputs, Packer
from policy.model import Model, part_of
from policy.workers import Workers
from sim import Action, Game, View
from sim.observation import action_tokens, observe

__all__ = ["Candidate"]

# Enough search to use every part of a model.
PROBE_EFFORT = 0.02


class Candidate:
    """A model that the gates check, or compare with another. It loads on first use."""

    def __init__(self, name: str, folder: Path, workers: Workers) -> None:
        self.name, self.folder, self.workers = name, folder, workers
        self._planner, self._search = Agent("planner", folder), Agent("search", folder)

    @cached_property
    def model(self) -> Model:
        return Model(self.folder)

    @cached_property
    def advisor(self) -> Advisor:
        return Advisor(self.folder, self.workers.rules, PROBE_EFFORT)

    def move(self, game: Game) -> Action:
        return self.advisor.best(game.view(0))

    def gains_over(self, other: "Candidate", seeds: range) -> list[float]:
        """The places by which its shop search beats the other's head to head, on each seed."""
        return head_to_head(self._planner, other._planner, seeds, self.workers)

    def searched_gains_over(self, other: "Candidate", seeds: range) -> list[float]:
        """The places that it gains with the whole search. That is slow, so each takes one seat among quick rivals."""
        return Arena(self._planner).gains(self._search, other._search, seeds, self.workers)

    def has_transformer_of(self, other: "Candidate") -> bool:
        """Cards defined since the other was trained add rows to an embedding, and change nothing."""
        ours, theirs = (part_of(one.model.weights, "policy") for one in (self, other))
        return ours.keys() == theirs.keys() and all(
            np.array_equal(ours[name][: len(array)], array) for name, array in theirs.items()
        )

    def onnx_error(self, views: list[View]) -> float:
        """The largest difference between the ONNX file's logits and those of the weights. This imports torch."""
        import torch

        from policy.networks.pair import load_weights
        from policy.networks.transformer import Transformer

        network = Transformer(self.model.settings).eval()
        load_weights(network, part_of(self.model.weights, "policy"))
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
