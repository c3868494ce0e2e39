"""The inputs of the two adapted networks. Training and the live path both make them here."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from policy.cards.table import card_table
from policy.inputs import Inputs, Packer
from policy.playbook.builds import Build, Builds
from policy.playbook.lora.weights import BUILD_FEATURES
from sim import Action, Rules, View
from sim.observation import Observation, action_tokens

# The picker chooses among this many of the likeliest builds.
OFFERED = 3


class Offer(NamedTuple):
    """What the picker is asked. Its score for a build is its logit plus the build's `prior`."""

    builds: tuple[Build, ...]
    # The log of each build's chance, so leaving the build that the seat is on has a cost.
    prior: NDArray[np.float32]
    inputs: Inputs


class BuildPacker:
    """Packs observations as `Packer` does, with the build features added to each card's."""

    def __init__(self, vocabulary: Sequence[str], builds: Builds, rules: Rules) -> None:
        self._packer, self._table, self._builds, self._rules = (
            Packer(vocabulary, rules),
            card_table(rules),
            builds,
            rules,
        )
        self._features: dict[str, NDArray[np.float32]] = {}

    def _features_of(self, build: Build) -> NDArray[np.float32]:
        """For each card of the table: whether it is a core card of the build, an enabler, and of its type."""
        if build.name not in self._features:
            kin = self._rules.minions([build.tribe]) if build.tribe else ()
            groups = (
                [card.of for card in build.core],
                [card.of for card in build.enablers],
                [card.id for card in kin if build.tribe in card.tribes],
            )
            self._features[build.name] = np.stack([np.isin(self._table.ids, ids) for ids in groups], 1, dtype="f4")
        return self._features[build.name]

    def for_actor(self, seen: Sequence[Observation], actions: NDArray[np.int64], builds: Sequence[Build]) -> Inputs:
        """Packs a batch of decisions, each made with a build in hand. `actions` are their `action_tokens`."""
        cards, features = np.stack([one["cards"] for one in seen]), np.stack([one["features"] for one in seen])
        rows = self._table.rows_by_dbf(cards)
        added = np.stack([self._features_of(build)[own] for build, own in zip(builds, rows, strict=True)])
        return self._packer.pack(cards, np.concatenate([features, added], axis=-1), actions)

    def for_picker(self, view: View, seen: Observation) -> Offer | None:
        """Offers the likeliest builds as if their commit cards were a Discover. None if the lobby allows no build."""
        likely = self._builds.chances(view.us, view.turn, view.tribes, self._rules)[:OFFERED]
        if not likely:
            return None
        cards, features = seen["cards"].copy(), np.pad(seen["features"], ((0, 0), (0, BUILD_FEATURES)))
        actions = action_tokens([Action(kind="choose", index=index) for index in range(len(likely))])
        for token, (build, chance) in zip(actions[:, 1], likely, strict=True):
            facts = self._rules.facts(build.commit_card.of)
            cards[token], features[token] = facts.dbf if facts else 1, 0
            features[token, -BUILD_FEATURES:] = 1, chance, 4.5 - build.place
        builds, chances = zip(*likely, strict=True)
        inputs = self._packer.pack(cards[None], features[None], actions[None])
        return Offer(builds, np.log(chances).astype(np.float32), inputs)
