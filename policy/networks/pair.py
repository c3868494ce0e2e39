"""The policy and the value network together, and how they are loaded from and saved to a model's folder."""

from collections.abc import Iterable
from pathlib import Path
from typing import Self

import msgspec
import numpy as np
import torch
from torch import nn

from policy.cards.table import card_table
from policy.inputs import UNSEEN
from policy.model import ONNX_FILE, SETTINGS_FILE, WEIGHTS_FILE, ModelSettings, Search, read_settings, read_weights
from policy.networks.export import onnx_file
from policy.networks.transformer import Transformer
from policy.networks.value import ValueNetwork
from policy.values import COUNTERS, Weights
from sim import Rules, TapsterError

# Each preset's width, layers and heads.
PRESETS = {"small": (64, 2, 4), "medium": (128, 3, 4), "paper": (384, 8, 8)}


def set_up_torch() -> None:
    """Sets torch up for training these small networks on a machine that has other work to do."""
    # The batches are too small to share out, and threads that wait for a busy core slow every step many times over.
    torch.set_num_threads(1)
    # The optimiser's averages for rare cards decay into denormal numbers, which are slow.
    torch.set_flush_denormal(True)


def device() -> torch.device:
    return torch.device("cuda" if torch.cuda.is_available() else "cpu")


def weights_of(network: nn.Module) -> Weights:
    return {name: tensor.detach().cpu().numpy().copy() for name, tensor in network.state_dict().items()}


def load_weights(network: nn.Module, weights: Weights) -> None:
    network.load_state_dict({name: torch.tensor(array) for name, array in weights.items()})


class Networks(nn.Module):
    def __init__(self, settings: ModelSettings) -> None:
        super().__init__()
        self.settings = settings
        self.policy = Transformer(settings)
        self.value = ValueNetwork(len(settings.vocabulary), len(settings.counters))
        # A model of format 1 forecasts its place by these, until its value network has learned to.
        self.forecast: Weights = {}

    @classmethod
    def untrained(cls, preset: str, rules: Rules) -> Self:
        width, layers, heads = PRESETS[preset]
        vocabulary = card_table(rules).defined
        search = Search(place_weight=0, shaping=1)
        return cls(
            ModelSettings(
                width=width, layers=layers, heads=heads, vocabulary=vocabulary, counters=COUNTERS, search=search
            )
        )

    @classmethod
    def load(cls, folder: Path, rules: Rules) -> Self:
        settings, weights = read_settings(folder), dict(read_weights(folder))
        networks = cls(settings)
        networks.forecast = {"forecast": weights.pop("forecast")} if "forecast" in weights else {}
        try:
            load_weights(networks, weights)
        except RuntimeError:
            raise TapsterError(f"{folder / WEIGHTS_FILE} does not fit its settings") from None
        networks.learn_cards([rules])
        return networks

    def learn_cards(self, all_rules: Iterable[Rules]) -> None:
        """Adds the cards and counters that it has no weights for. They are read as they were until now."""
        old = self.settings
        vocabulary = tuple(
            dict.fromkeys([*old.vocabulary, *(card for rules in all_rules for card in card_table(rules).defined)])
        )
        counters = tuple(dict.fromkeys([*old.counters, *COUNTERS]))
        self.settings = msgspec.structs.replace(old, vocabulary=vocabulary, counters=counters)
        cards, embedding = len(vocabulary) - len(old.vocabulary), self.policy.card.weight
        embedding.data = torch.cat([embedding.data, embedding.data[UNSEEN].expand(cards, -1)])
        for weights, more in ((self.value.identity, cards), (self.value.seat, len(counters) - len(old.counters))):
            weights.data = nn.functional.pad(weights.data, (0, 0, 0, more))

    def save(self, folder: Path) -> None:
        """Writes the model. The settings are written last, so that a folder with settings is complete."""
        folder.mkdir(parents=True, exist_ok=True)
        (folder / SETTINGS_FILE).unlink(missing_ok=True)
        np.savez_compressed(folder / WEIGHTS_FILE, allow_pickle=False, **weights_of(self), **self.forecast)
        (folder / ONNX_FILE).write_bytes(onnx_file(weights_of(self.policy), self.settings))
        (folder / SETTINGS_FILE).write_bytes(msgspec.json.encode(self.settings))
