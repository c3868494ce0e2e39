"""The three shipped libraries. They come from different games, so no exam seat was ever trained against."""

import lzma
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import Literal

from msgspec import Raw, json

from policy.opponents.curves import LADDER, TOP_TENTH, Curve, Run, calibrated
from sim import Opponents, Rules, Side

Library = Literal["training", "exam", "hard"]


def file_of(name: Library) -> Path:
    return Path(__file__).with_name(f"{name}.json.xz")


@cache
def simulated_runs(name: Library, count: int | None = None) -> Sequence[Run]:
    """All of them or the first `count`, as they were played, before any calibration."""
    runs = json.decode(lzma.decompress(file_of(name).read_bytes()), type=list[Raw])
    return [json.decode(run, type=list[Side]) for run in runs[:count]]


def library(name: Library, curve: Curve | None = None, rules: Rules | None = None) -> Opponents:
    """Calibrated to `curve`: by default the ladder's, or for the hard library that of its top tenth."""
    return Opponents(calibrated(simulated_runs(name), curve or (TOP_TENTH if name == "hard" else LADDER)), rules)
