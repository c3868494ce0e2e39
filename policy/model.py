"""A model: a folder with its ONNX file, its trainable weights and its settings. This runs it, without torch."""

import hashlib
from collections.abc import Mapping
from functools import cached_property
from pathlib import Path
from typing import Self
from zipfile import BadZipFile

import msgspec
import numpy as np
import onnxruntime
from numpy.typing import NDArray

from policy import format_1
from policy.inputs import Inputs
from policy.values import Weights, value_net_of
from sim import Rules, TapsterError, View
from sim.lookahead import SearchParams, ValueNet
from sim.observation import FEATURES, TOKENS
from sim.view import players_alive

__all__ = ["MODEL_FILES", "ONNX_FILE", "SETTINGS_FILE", "WEIGHTS_FILE", "Model", "Search", "read_settings"]

SHIPPED = Path(__file__).with_name("shipped")
MODEL_FILES = ONNX_FILE, WEIGHTS_FILE, SETTINGS_FILE = "model.onnx", "weights.npz", "settings.json"
FORMAT = 2
# For its older Windows builds, which do not read the variable that `policy` sets.
onnxruntime.disable_telemetry_events()


class Search(SearchParams, frozen=True, kw_only=True):
    """How the advisor searches with this model."""

    # The fights against each foe that first sort the board's orders, at full effort.
    order_runs: int = 3
    # Many first moves lead to the same seat. These small values choose among them.
    planned_bonus: float = 0.01
    policy_weight: float = 0.001

    def weighted_as(self, other: Self) -> Self:
        """Returns these settings with the other's weighting of the value, which is the part that training sets."""
        weighting = {name: getattr(other, name) for name in ("correction", "place_weight", "shaping")}
        return msgspec.structs.replace(self, **weighting)


class ModelSettings(msgspec.Struct, frozen=True, kw_only=True):
    format: int = FORMAT
    # The transformer's sizes, and those of the encoder that it was trained on.
    width: int
    layers: int
    heads: int
    tokens: int = TOKENS
    features: int = FEATURES
    # All the training that it has had, over all its runs.
    games_played: int = 0
    seconds_trained: int = 0
    # The cards that it has an identity for, and the counters that its value network reads.
    vocabulary: tuple[str, ...]
    counters: tuple[str, ...]
    search: Search = Search()


def read_settings(folder: Path) -> ModelSettings:
    try:
        settings = msgspec.json.decode((folder / SETTINGS_FILE).read_bytes(), type=ModelSettings)
    except (OSError, msgspec.DecodeError) as fault:
        raise TapsterError(f"{folder} is not a model: {fault}") from None
    if settings.format > FORMAT:
        raise TapsterError(f"{folder} is a model of a newer release")
    if (settings.tokens, settings.features) != (TOKENS, FEATURES):
        raise TapsterError(f"{folder} was trained on another encoder than this release has")
    if settings.format == 1:
        search = msgspec.structs.replace(settings.search, place_weight=0, shaping=1)
        return msgspec.structs.replace(settings, format=FORMAT, search=search)
    return settings


def read_weights(folder: Path) -> Weights:
    """The names begin with their part: "policy." or "value.". Those of format 1 come in today's layout."""
    try:
        with np.load(folder / WEIGHTS_FILE) as stored:
            weights = dict(stored)
        return weights if "value.card" in weights else format_1.upgraded(weights, read_settings(folder).vocabulary)
    except (OSError, ValueError, KeyError, EOFError, BadZipFile) as fault:
        raise TapsterError(f"{folder / WEIGHTS_FILE} does not load: {fault}") from None


def part_of(weights: Weights, part: str) -> Mapping[str, NDArray[np.float32]]:
    return {name.removeprefix(f"{part}."): array for name, array in weights.items() if name.startswith(f"{part}.")}


def onnx_session(source: Path | bytes) -> onnxruntime.InferenceSession:
    options = onnxruntime.SessionOptions()
    # One decision is too small to share out, and idle worker threads would spin beside the game.
    options.intra_op_num_threads = options.inter_op_num_threads = 1
    return onnxruntime.InferenceSession(source, options, ["CPUExecutionProvider"])


class Model:
    def __init__(self, folder: Path = SHIPPED) -> None:
        self._folder, self.settings, self.weights = folder, read_settings(folder), read_weights(folder)
        try:
            self._session = onnx_session(folder / ONNX_FILE)
        except Exception as fault:  # onnxruntime's errors share no other base.
            raise TapsterError(f"{folder / ONNX_FILE} does not load: {str(fault).splitlines()[0]}") from None

    def logits(self, inputs: Inputs) -> NDArray[np.float32]:
        """One for each action of each decision in the batch."""
        return np.asarray(self._session.run(["logits"], inputs._asdict())[0], np.float32)

    @cached_property
    def fingerprint(self) -> str:
        """The same for models whose value networks are the same."""
        parts = sorted(part_of(self.weights, "value").items())
        return hashlib.sha256(b"".join(array.tobytes() for _, array in parts)).hexdigest()[:12]

    @property
    def knows_places(self) -> bool:
        """Whether its value network has learned the final place and the coming fight, as one of format 1 has not."""
        return self.settings.search.place_weight >= 1 or "forecast" not in self.weights

    def expected_place(self, view: View, value: float, place: float) -> float:
        """The final place that the value network's value and place stand for."""
        if self.knows_places:
            return place
        life = view.us.health + view.us.armor
        return format_1.expected_place(self.weights["forecast"], value, view.turn, life, players_alive(view))

    def value_net(self, rules: Rules) -> ValueNet:
        try:
            return value_net_of(
                part_of(self.weights, "value"),
                self.settings.vocabulary,
                self.settings.counters,
                self.settings.search,
                rules,
            )
        except (KeyError, IndexError, ValueError) as fault:
            raise TapsterError(f"{self._folder / WEIGHTS_FILE} does not fit its settings: {fault}") from None
