"""The policy alone as an agent of the arena, with or without adapters."""

from functools import partial
from pathlib import Path

from policy.evaluation.agents import Agent
from policy.inputs import Packer
from policy.model import Model
from policy.playbook.builds import Builds
from policy.playbook.lora.inference import AdaptedPolicy
from policy.playbook.lora.moves import all_tokens, end_in_order, legal_numbers
from policy.playbook.lora.weights import Adapters
from sim import Game, Rules
from sim.observation import action_numbered, observe
from sim.table import Player


class PolicyAgent(Agent):
    """Makes the moves of an advisor with no search, at a third of its cost. It plays only under `rules`."""

    def __init__(self, folder: Path, rules: Rules, builds: Builds, adapters: Adapters | None = None) -> None:
        super().__init__("policy", folder)
        self._plain = Model(folder)
        self._packer = Packer(self._plain.settings.vocabulary, rules)
        self._adapted = adapters and AdaptedPolicy(self._plain, adapters, builds, rules)

    def player(self, rules: Rules, seed: int) -> Player:
        return partial(self._play_turn, rules)

    def _play_turn(self, rules: Rules, game: Game, seat: int) -> None:
        turn, frozen, adapted = game.turn, False, self._adapted
        build = adapted and adapted.pick(game.view(seat), observe(game, seat))
        while game.turn == turn and len(legal := legal_numbers(seen := observe(game, seat), frozen)):
            if adapted and build:
                logits = adapted.logits(seen, all_tokens()[legal], build)
            else:
                inputs = self._packer.pack(seen["cards"][None], seen["features"][None], all_tokens()[legal][None])
                logits = self._plain.logits(inputs)[0]
            move = action_numbered(int(legal[logits.argmax()]))
            if move.kind == "end_turn":
                return end_in_order(game, seat, turn, rules)
            frozen = move.kind == "freeze" or (frozen and move.kind != "refresh")
            game.step(seat, move)
