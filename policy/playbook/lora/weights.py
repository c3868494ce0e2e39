"""Low-rank adapters of the policy network as data, and how they merge into its weights."""

import hashlib
import lzma
from functools import cache
from pathlib import Path

import numpy as np
from msgspec import Struct, json
from msgspec.structs import replace
from numpy.typing import NDArray

from policy.evaluation.sequential import UNTRIED, Tally
from policy.model import Model, ModelSettings, part_of
from policy.values import Weights

__all__ = ["Adapters", "adapters_for", "policy_fingerprint"]

SHIPPED_FILE = Path(__file__).with_name("shipped.json.xz")
RANK = 8
# An adapted network reads this many more features of each card, which tie the card to a build.
BUILD_FEATURES = 3
# The two layers that read the features.
INPUT_LAYERS = ("card_features.weight", "seat_features.weight")


class LowRank(Struct, frozen=True, array_like=True):
    """The update `up @ down` of one linear layer. Each matrix is stored as little-endian float16."""

    up: bytes
    down: bytes

    @classmethod
    def of(cls, up: NDArray[np.float32], down: NDArray[np.float32]) -> "LowRank":
        return cls(up.astype("<f2").tobytes(), down.astype("<f2").tobytes())

    def matrices(self) -> tuple[NDArray[np.float32], NDArray[np.float32]]:
        up, down = (np.frombuffer(part, "<f2").astype(np.float32) for part in (self.up, self.down))
        return up.reshape(-1, RANK), down.reshape(RANK, -1)


# By the name of the layer's weight. An empty one changes nothing.
Adapter = dict[str, LowRank]


class Adapters(Struct, frozen=True, kw_only=True):
    """The two adapters of one policy network: the picker chooses a build, and the actor plays for it."""

    # The `policy_fingerprint` of the model that they were trained on.
    base: str
    picker: Adapter = {}
    actor: Adapter = {}
    # The groups of games that have trained them.
    groups: int = 0
    # What the policy gains with them in the arena, and whether that passed the test. None while it is not yet judged.
    trial: Tally = UNTRIED
    passed: bool | None = None


def policy_fingerprint(model: Model) -> str:
    """Identifies the policy network. The card embedding is left out, as new cards add rows without changing it."""
    layers = sorted(part_of(model.weights, "policy").items())
    return hashlib.sha256(b"".join(array.tobytes() for name, array in layers if name != "card.weight")).hexdigest()[:12]


@cache
def shipped_adapters() -> Adapters:
    return json.decode(lzma.decompress(SHIPPED_FILE.read_bytes()), type=Adapters)


def adapters_for(trained: Adapters | None, model: Model) -> Adapters | None:
    """Returns those that the nights have trained, or else the shipped ones, if they belong to this model's policy."""
    base = policy_fingerprint(model)
    return next((one for one in (trained, shipped_adapters()) if one and one.base == base), None)


def widened(model: Model) -> tuple[Weights, ModelSettings]:
    """Returns the policy's weights and settings with inputs for the build features, which it still ignores."""
    weights, features = dict(part_of(model.weights, "policy")), model.settings.features
    for name in INPUT_LAYERS:
        weights[name] = np.insert(weights[name], [features] * BUILD_FEATURES, 0, axis=1)
    return weights, replace(model.settings, features=features + BUILD_FEATURES)


def merged(weights: Weights, adapter: Adapter) -> Weights:
    return {**weights, **{name: weights[name] + np.matmul(*update.matrices()) for name, update in adapter.items()}}
