"""Plays whole games with the policy or the shop search, and collects their decisions for the policy to learn from."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from typing import NamedTuple, get_args

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor

from policy.inputs import MASKED, PADDING, UNSEEN, Packer
from policy.model import ModelSettings, part_of
from policy.networks.pair import device, load_weights
from policy.networks.transformer import Transformer
from policy.opponents.packed import unpack
from policy.values import Weights, value_net_of
from sim import Rules
from sim.envs import SeatVectorEnv, action_numbered, action_tokens
from sim.observation import ACTIONS
from sim.view import ActionKind

_MOVE, _FREEZE, _END_TURN = map(get_args(ActionKind).index, ("move", "freeze", "end_turn"))
# How often a card's identity is hidden, so that a card that it has never seen is judged by its features and text.
_UNSEEN_CARDS = 0.1


@cache
def _tokens() -> NDArray[np.int64]:
    return action_tokens([action_numbered(number) for number in range(ACTIONS)])


class Decisions(NamedTuple):
    """The decisions of several games, each game's in the order of play. Actions are given by their numbers."""

    cards: NDArray[np.int32]
    features: NDArray[np.float16]
    legal: NDArray[np.bool_]
    played: NDArray[np.int64]
    # The transformer's log-probability of that move and its value of the seat, where it was asked.
    log_probability: NDArray[np.float32]
    value: NDArray[np.float32]
    # The shop search's move and the value network's value, where they were asked; and the turn, life and number alive.
    planned: NDArray[np.int64]
    search_value: NDArray[np.float32]
    standing: NDArray[np.float32]
    # Pairs of a move and the value that the shop search gives it, best first. A move of -1 is none.
    rated: NDArray[np.float32]
    # The game's final place, and whether this is its last decision.
    place: NDArray[np.int64]
    last: NDArray[np.bool_]

    @classmethod
    def joined(cls, parts: "list[Decisions]") -> "Decisions":
        return cls(*map(np.concatenate, zip(*parts, strict=True)))

    def at(self, rows: NDArray[np.int64]) -> "Decisions":
        return Decisions(*(column[rows] for column in self))  # type: ignore[arg-type]

    def batches(self, count: int, size: int, rng: np.random.Generator) -> Iterator[NDArray[np.int64]]:
        """Yields batches of rows, about `count` in all. Rows with as many cards go together, which saves padding."""
        rows = rng.permutation(len(self.played))[:count]
        rows = rows[(self.cards[rows] != 0).sum(axis=1).argsort(kind="stable")]
        groups = np.array_split(rows, max(len(rows) // size, 1))
        return (groups[index] for index in rng.permutation(len(groups)))


class PolicyOutput(NamedTuple):
    """The policy's outputs for a batch. `numbers` says which action each column of `log_probabilities` is."""

    numbers: NDArray[np.int64]
    log_probabilities: Tensor
    value: Tensor
    places: Tensor

    def of(self, actions: NDArray[np.int64]) -> Tensor:
        columns = torch.as_tensor((self.numbers == actions[:, None]).argmax(axis=1), device=device())
        return self.log_probabilities.gather(1, columns[:, None])[:, 0]


def run_policy(
    network: Transformer,
    packer: Packer,
    seen: tuple[NDArray[np.int32], NDArray[np.floating], NDArray[np.bool_]],
    hiding: np.random.Generator | None = None,
) -> PolicyOutput:
    cards, features, legal = seen
    counts = legal.sum(axis=1)
    numbers = np.argsort(~legal, axis=1, kind="stable")[:, : counts.max()]
    inputs = packer.pack(cards, features, _tokens()[numbers])
    if hiding:
        inputs.cards[(hiding.random(inputs.cards.shape) < _UNSEEN_CARDS) & (inputs.cards != PADDING)] = UNSEEN
    logits, value, places = network(*(torch.as_tensor(array, device=device()) for array in inputs))
    padding = torch.as_tensor(np.arange(numbers.shape[1]) >= counts[:, None], device=device())
    return PolicyOutput(numbers, logits.masked_fill(padding, MASKED).log_softmax(1), value, places)


@dataclass(frozen=True)
class PolicyGamesJob:
    """Plays a game for each seed. `own_moves` is how often the policy's move is played instead of the search's."""

    weights: Weights
    settings: ModelSettings
    opponents: bytes
    own_moves: float
    patch: str | None = None

    @torch.no_grad()
    def __call__(self, seeds: range, rules: Rules, threads: int) -> Decisions:
        rules = rules.at(self.patch)
        vocabulary, network = self.settings.vocabulary, Transformer(self.settings)
        load_weights(network, part_of(self.weights, "policy"))
        network.to(device())
        value_net = value_net_of(
            part_of(self.weights, "value"), vocabulary, self.settings.counters, self.settings.search, rules
        )
        packer, rng, kinds = Packer(vocabulary, rules), np.random.default_rng(seeds[0]), _tokens()[:, 0]
        games = SeatVectorEnv(len(seeds), threads, rules, unpack(self.opponents, rules), order_boards=True)
        seen, places, frozen = games.reset(seed=seeds[0])[0], np.zeros(len(seeds), np.int64), np.zeros(len(seeds), bool)
        steps, owners = [], []
        while (places == 0).any():
            # Whoever freezes is done with the turn, and the board is ordered for them.
            actions = np.where(places == 0, (kinds == _END_TURN).argmax(), -1)
            live = np.flatnonzero((places == 0) & ~frozen)
            if len(live):
                planned, search_value, standing, rated = (
                    part[live] for part in games._searched(value_net, self.own_moves < 1)
                )
                rows = seen["cards"][live], seen["features"][live], (seen["action_mask"][live] != 0) & (kinds != _MOVE)
                played, log_probability, value = planned, np.zeros_like(search_value), np.zeros_like(search_value)
                if self.own_moves:
                    predicted = run_policy(network, packer, rows)
                    drawn = (
                        predicted.log_probabilities.cpu().numpy() + rng.gumbel(size=predicted.numbers.shape)
                    ).argmax(axis=1)
                    own = predicted.numbers[np.arange(len(live)), drawn]
                    played = np.where(rng.random(len(live)) < self.own_moves, own, planned)
                    log_probability, value = predicted.of(played).cpu().numpy(), predicted.value.cpu().numpy()
                actions[live] = played
                seat = rows[0], rows[1].astype(np.float16), rows[2]
                steps.append((*seat, played, log_probability, value, planned, search_value, standing, rated))
                owners.append(live)
            frozen = (actions >= 0) & (kinds[actions] == _FREEZE)
            seen, _, _, _, info = games.step(actions)
            places += info["place"]
        game = np.concatenate(owners)
        order = game.argsort(kind="stable")
        columns = [np.concatenate(column)[order] for column in zip(*steps, strict=True)]
        return Decisions._make([*columns, places[game[order]], np.diff(game[order], append=-1) != 0])
