"""Trains the two adapters by GRPO (Shao et al., "DeepSeekMath", 2024). This imports torch.

A group is several copies of one game, with the same seed, that each play the same turn. Each copy draws a build from
the picker and its moves from the actor. Its reward is the value network's value of the seat as the turn ends, and its
advantage is that reward against the rest of its group. The game then goes on from the best copy.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import count, cycle
from typing import NamedTuple

import numpy as np
import torch
from msgspec.structs import replace
from numpy.typing import NDArray
from torch import Tensor, nn
from torch.func import functional_call

from policy.evaluation.arena import Arena
from policy.evaluation.seeds import FIRST_ADAPTER_SEED
from policy.inputs import MASKED, Inputs
from policy.model import Model
from policy.networks.pair import load_weights, set_up_torch
from policy.networks.transformer import Transformer
from policy.opponents.libraries import library
from policy.playbook.builds import Build, Builds
from policy.playbook.lora.inputs import BuildPacker
from policy.playbook.lora.moves import all_tokens, end_in_order, legal_numbers
from policy.playbook.lora.weights import BUILD_FEATURES, RANK, Adapter, Adapters, LowRank, widened
from sim import Action, Game, Rules
from sim.observation import Observation, action_numbered, observe
from sim.table import Table, end_turn

# The copies in a group, and the groups that are played between two updates.
GROUP, GROUPS_A_ROUND = 6, 16
LEARNING_RATE, BATCH, CLIP, KL_WEIGHT = 1.2e-3, 256, 0.2, 0.02
# This much value is added to a group's standard deviation, so that trifling differences are not blown up.
_LEAST_SPREAD = 0.1
_MOST_MOVES = 50
# A move with a higher log-probability has next to no gradient, and leaving it out saves time.
_NEARLY_SURE = -0.02


class AdaptedNetwork(nn.Module):
    """The frozen policy network with a trainable low-rank update of each linear layer that leads to the logits."""

    def __init__(self, model: Model, adapter: Adapter, rng: np.random.Generator) -> None:
        super().__init__()
        weights, settings = widened(model)
        self.base = Transformer(settings).requires_grad_(False)
        load_weights(self.base, weights)
        linear = (name for name, layer in self.base.named_modules() if isinstance(layer, nn.Linear))
        self.names = [f"{name}.weight" for name in linear if not name.startswith(("outlook", "score"))]
        self.ups, self.downs = nn.ParameterList(), nn.ParameterList()
        for name in self.names:
            outputs, inputs = weights[name].shape
            # As LoRA begins: `up` is zero, so the network is unchanged.
            up, down = np.zeros((outputs, RANK)), rng.normal(0, inputs**-0.5, (RANK, inputs))
            if name == "card_features.weight":
                down[:BUILD_FEATURES, model.settings.features : settings.features] = np.eye(BUILD_FEATURES)
            matrices = adapter[name].matrices() if name in adapter else (up, down)
            self.ups.append(torch.tensor(matrices[0], dtype=torch.float32))
            self.downs.append(torch.tensor(matrices[1], dtype=torch.float32))

    def updated(self) -> dict[str, Tensor]:
        """Returns the weights of the adapted layers."""
        layers = zip(self.names, self.ups, self.downs, strict=True)
        return {name: self.base.get_parameter(name) + up @ down for name, up, down in layers}

    def forward(self, inputs: Inputs, offsets: NDArray[np.float32], weights: dict[str, Tensor]) -> Tensor:
        """Returns log-probabilities. `offsets` add to the logits, and empty `weights` give the base network's."""
        logits: Tensor = functional_call(self.base, weights, tuple(map(torch.as_tensor, inputs)))[0]
        return (logits + torch.as_tensor(offsets)).log_softmax(1)

    def adapter(self) -> Adapter:
        layers = zip(self.names, self.ups, self.downs, strict=True)
        return {name: LowRank.of(up.detach().numpy(), down.detach().numpy()) for name, up, down in layers}


class Draws(NamedTuple):
    """Choices that were drawn from a network, each with its log-probability then and its advantage."""

    inputs: Inputs
    offsets: NDArray[np.float32]
    chosen: NDArray[np.int64]
    log_chances: NDArray[np.float32]
    advantages: NDArray[np.float32]


def grpo_loss(network: AdaptedNetwork, batch: Draws) -> Tensor:
    """Returns the clipped policy loss plus the KL divergence from the base network, summed over the batch."""
    log_chances = network(batch.inputs, batch.offsets, network.updated())
    with torch.no_grad():
        reference = network(batch.inputs, batch.offsets, {})
    chosen = log_chances[np.arange(len(log_chances)), batch.chosen]
    ratio, advantages = (chosen - torch.as_tensor(batch.log_chances)).exp(), torch.as_tensor(batch.advantages)
    gain = torch.minimum(ratio * advantages, ratio.clamp(1 - CLIP, 1 + CLIP) * advantages)
    divergence = (log_chances.exp() * (log_chances - reference)).sum(1)
    loss: Tensor = (KL_WEIGHT * divergence - gain).sum()
    return loss


def group_advantages(rewards: NDArray[np.float32]) -> NDArray[np.float32]:
    """Standardises each row, which holds the rewards of one group."""
    spread = rewards.std(axis=1, keepdims=True) + _LEAST_SPREAD
    return np.asarray((rewards - rewards.mean(axis=1, keepdims=True)) / spread, np.float32)


class _Decision(NamedTuple):
    seen: Observation
    legal: NDArray[np.int64]
    build: Build
    chosen: int = 0
    log_chance: float = 0


@dataclass
class _Copy:
    """One game of a group. It stops before the move with which it would leave the shop for good."""

    game: Game
    build: Build
    decisions: list[_Decision] = field(default_factory=list)
    last_move: Action | None = None


class _Season:
    """Games under one set of rules, among seats that replay the training library."""

    def __init__(self, model: Model, rules: Rules, builds: Builds, seeds: Iterator[int]) -> None:
        self.rules, self.packer = rules, BuildPacker(model.settings.vocabulary, builds, rules)
        self._value_net, self._arena = model.value_net(rules), Arena(library("training", rules=rules))
        self._seeds, self._tables = seeds, list[Table]()

    def tables(self) -> list[Table]:
        """Returns the games at the start of a turn. New ones take the place of those that have ended."""
        is_first, self._tables = not self._tables, [table for table in self._tables if table.next_seat() is not None]
        while len(self._tables) < GROUPS_A_ROUND:
            table = self._arena.table(seed := next(self._seeds), self.rules)
            # The shop search picks the hero. In the first games it plays on a little, so that their turns differ.
            for turn in range(1 + is_first * (len(self._tables) % 10)):
                self._value_net.recruit(table.game, 0, seed)
                end_turn(table.game, 0, turn)
                table.next_seat()
            self._tables += [table] if table.game.place(0) is None else []
        return self._tables

    def reward(self, copy: _Copy) -> float:
        view, move = copy.game.view(0), copy.last_move or Action(kind="end_turn")
        weighed = self._value_net.weigh(replace(view, legal=(move,)), [move], 1)
        return weighed[0].value if weighed else self._value_net.predict(copy.game, 0).value

    def go_on(self, table: Table, copy: _Copy) -> None:
        """Ends the copy's turn, with the board in the usual order, and makes it the table's game."""
        table.game, turn = copy.game, table.game.turn
        if copy.last_move and copy.last_move.kind == "freeze":
            table.game.step(0, copy.last_move)
        end_in_order(table.game, 0, turn, self.rules)


class Trainer:
    """Goes on training `adapters`, which must be those of `model`. The seasons take turns, round by round."""

    def __init__(self, model: Model, adapters: Adapters, seasons: Sequence[tuple[Rules, Builds]]) -> None:
        set_up_torch()
        self._start, self.groups = adapters, adapters.groups
        self._rng, seeds = np.random.default_rng(adapters.groups), count(FIRST_ADAPTER_SEED + adapters.groups)
        self._seasons = cycle([_Season(model, rules, builds, seeds) for rules, builds in seasons])
        self.picker, self.actor = (AdaptedNetwork(model, one, self._rng) for one in (adapters.picker, adapters.actor))
        self._optimizer = torch.optim.Adam([*self.picker.parameters(), *self.actor.parameters()])

    def adapters(self) -> Adapters:
        return replace(self._start, picker=self.picker.adapter(), actor=self.actor.adapter(), groups=self.groups)

    def round(self, total_groups: int) -> None:
        """Plays one turn of each game as a group, and updates both adapters. The learning rate ends at zero."""
        season = next(self._seasons)
        tables = season.tables()
        offers = [season.packer.for_picker(table.game.view(0), observe(table.game, 0)) for table in tables]
        games = [(table, offer) for table, offer in zip(tables, offers, strict=True) if offer]
        with torch.no_grad():
            picks = [self._draw(self.picker, offer.inputs, offer.prior[None], GROUP) for _, offer in games]
            groups = [
                [_Copy(table.game.clone(), offer.builds[index]) for index in chosen]
                for (table, offer), (chosen, _) in zip(games, picks, strict=True)
            ]
            self._play_turn([copy for group in groups for copy in group], season.packer)
        advantages = group_advantages(np.array([[season.reward(copy) for copy in group] for group in groups]))
        for (table, _), group, own in zip(games, groups, advantages, strict=True):
            season.go_on(table, group[own.argmax()])

        self._optimizer.param_groups[0]["lr"] = LEARNING_RATE * max(1 - self.groups / total_groups, 0)
        picked = zip(games, picks, advantages, strict=True)
        self._step(self.picker, [Draws(offer.inputs, offer.prior, *pick, own) for (_, offer), pick, own in picked])
        made = [
            (decision, advantage)
            for group, own in zip(groups, advantages, strict=True)
            for copy, advantage in zip(group, own, strict=True)
            for decision in copy.decisions
            if advantage and decision.log_chance < _NEARLY_SURE
        ]
        for rows in np.array_split(self._rng.permutation(len(made)), max(len(made) // BATCH, 1)) if made else ():
            decisions, gains = zip(*(made[row] for row in rows), strict=True)
            chosen, log_chances = zip(*((one.chosen, one.log_chance) for one in decisions), strict=True)
            columns = np.array(chosen, np.int64), np.array(log_chances, np.float32), np.array(gains, np.float32)
            inputs, offsets = _packed(decisions, season.packer)
            self._step(self.actor, [Draws(inputs, offsets, *columns)])
        self.groups += len(tables)

    def _play_turn(self, copies: list[_Copy], packer: BuildPacker) -> None:
        weights = self.actor.updated()
        for _ in range(_MOST_MOVES):
            seen = [observe(copy.game, 0) for copy in copies]
            asked = [
                (copy, _Decision(one, legal_numbers(one), copy.build)) for copy, one in zip(copies, seen, strict=True)
            ]
            if not (asked := [(copy, decision) for copy, decision in asked if len(decision.legal)]):
                return
            inputs, offsets = _packed([decision for _, decision in asked], packer)
            drawn = self._draw(self.actor, inputs, offsets, len(asked), weights)
            for (copy, decision), chosen, log_chance in zip(asked, *drawn, strict=True):
                copy.decisions.append(decision._replace(chosen=chosen, log_chance=log_chance))
                move = action_numbered(int(decision.legal[chosen]))
                if move.kind in ("freeze", "end_turn"):
                    copy.last_move = move
                else:
                    copy.game.step(0, move)
            copies = [copy for copy, _ in asked if copy.last_move is None]

    def _draw(
        self,
        network: AdaptedNetwork,
        inputs: Inputs,
        offsets: NDArray[np.float32],
        draws: int,
        weights: dict[str, Tensor] | None = None,
    ) -> tuple[NDArray[np.int64], NDArray[np.float32]]:
        """Draws a choice for each decision, or several for a single one. Returns them with their log-probabilities."""
        log_chances = network(inputs, offsets, weights or network.updated()).expand(draws, -1).numpy()
        chosen = (log_chances + self._rng.gumbel(size=log_chances.shape)).argmax(axis=1)
        return chosen, log_chances[np.arange(draws), chosen]

    def _step(self, network: AdaptedNetwork, batches: Sequence[Draws]) -> None:
        self._optimizer.zero_grad()
        for batch in batches:
            torch.autograd.backward(grpo_loss(network, batch) / BATCH)
        self._optimizer.step()


def _packed(decisions: Sequence[_Decision], packer: BuildPacker) -> tuple[Inputs, NDArray[np.float32]]:
    """Returns the actor's inputs, and the offsets that mask the padding among the moves."""
    sizes = np.array([len(one.legal) for one in decisions])
    numbers = np.array([np.resize(one.legal, sizes.max()) for one in decisions])
    inputs = packer.for_actor([one.seen for one in decisions], all_tokens()[numbers], [one.build for one in decisions])
    return inputs, np.where(np.arange(sizes.max()) < sizes[:, None], 0, MASKED).astype(np.float32)
