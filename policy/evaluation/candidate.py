"""A model as the gates meet it."""

from functools import cached_property
from pathlib import Path

import numpy as np

from policy.advisor import Advisor
from policy.evaluation.agents import Agent
from policy.evaluation.arena import Arena, head_to_head
from policy.inputs import Inputs, Packer
from policy.model import Model, part_of
from policy.values import seat_columns
from policy.workers import Workers
from sim import Action, Game, View
from sim.lookahead import LOBBY_INPUTS, SEAT_FEATURES
from sim.observation import action_tokens, observe
from sim.selfplay import SEATS, samples_of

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

    def advises_like(self, other: "Candidate") -> bool:
        """Returns whether the two differ only in what the shop search uses: the value network and its weighting."""
        search = other.model.settings.search
        ours, theirs = (part_of(one.model.weights, "policy") for one in (self, other))
        # Cards defined since the other was trained add rows to an embedding, and change nothing.
        return (
            self.model.settings.search.weighted_as(search) == search
            and ours.keys() == theirs.keys()
            and all(np.array_equal(ours[name][: len(array)], array) for name, array in theirs.items())
        )

    def value_inputs(self, game: Game) -> dict[str, bytes]:
        """Returns all that its value network reads of seat 0, by the name of each part."""
        rules, counters = self.workers.rules, self.model.settings.counters
        _, samples = samples_of(game, 0, self._planner.value_net(rules))
        columns = zip(counters, seat_columns(counters, rules)[SEAT_FEATURES:], strict=True)
        return {
            "cards": samples.cards.tobytes() + samples.features.tobytes(),
            "seat": samples.seats[:, :SEAT_FEATURES].tobytes(),
            "rivals": samples.seats[:, -LOBBY_INPUTS:].tobytes(),
            **{f"counter {name}": samples.seats[:, column].tobytes() for name, column in columns},
        }

    def value_error(self, games: list[Game]) -> float:
        """Returns the largest difference in an expected place between the kernel and torch. This imports torch."""
        import torch

        from policy.networks.pair import load_weights
        from policy.networks.value import ValueNetwork
        from policy.training.buffer import ReplayBuffer

        rules, settings, errors = self.workers.rules, self.model.settings, []
        network = ValueNetwork(len(settings.vocabulary), len(settings.counters)).requires_grad_(False)
        load_weights(network, part_of(self.model.weights, "value"))
        buffer, places = ReplayBuffer(1, [rules], settings, torch.device("cpu")), torch.arange(1.0, SEATS + 1)
        for game in games:
            in_kernel, samples = samples_of(game, 0, self._planner.value_net(rules))
            seat, lobby, cards = buffer.inputs(batch := buffer.batch_of(samples, 0))
            logits = network.outputs(network(seat, lobby, cards), lobby)[:, :SEATS]
            chances = logits.masked_fill(places > batch.alive[:, None], -torch.inf).softmax(1)
            errors.append(np.abs((chances @ places).numpy() - in_kernel).max())
        return float(np.max(errors))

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
