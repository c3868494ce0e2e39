"""Makes the three shipped libraries anew from a model's games: `python -m policy.opponents [MODEL]`."""

import lzma
import sys
from pathlib import Path

import numpy as np
from msgspec import json
from rich.progress import track

from policy.model import SHIPPED, Model
from policy.opponents.libraries import Library, file_of, library
from sim import default_rules

# How many runs each has, and of how many games they are the strongest.
_SIZES: dict[Library, tuple[int, int]] = {"training": (240, 360), "exam": (120, 180), "hard": (120, 600)}
_FIRST_SEED = 2**63
# Enough that the runs differ in their heroes and builds.
_TASTE = 0.02


def remake(model: Path) -> None:
    value_net, partners = Model(model).value_net(default_rules()), library("training")
    first = _FIRST_SEED
    for name, (kept, games) in track(_SIZES.items(), "Playing"):
        visits, runs = value_net.practise(partners, range(first, first + games), _TASTE, keep_sides=True, threads=2)
        first += games
        scores = visits.marks["score"][visits.marks["ended"] > 0].reshape(games, -1).mean(axis=1)
        strongest = np.sort(scores.argsort()[-kept:])
        file_of(name).write_bytes(lzma.compress(json.encode([runs[index] for index in strongest])))


if __name__ == "__main__":
    remake(Path(sys.argv[1]) if sys.argv[1:] else SHIPPED)
