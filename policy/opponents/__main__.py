"""Makes the three shipped libraries anew from a model's games: `python -m policy.opponents [MODEL]`."""

import lzma
import sys
from pathlib import Path

from msgspec import json
from rich.progress import track

from policy.evaluation.seeds import FIRST_LIBRARY_SEED
from policy.model import SHIPPED, Model
from policy.opponents.curves import Run
from policy.opponents.libraries import Library, file_of
from sim import default_rules
from sim.lookahead import ValueNet
from sim.selfplay import SEATS, Lobby, Seat, play_lobbies

# How many lobbies each is taken from, and the worst place that is kept. Those seats lived to the late turns.
_SIZES: dict[Library, tuple[int, int]] = {"training": (120, 2), "exam": (60, 2), "hard": (120, 1)}
# In places: enough that the runs differ in their heroes and builds.
_NOISE = 0.02


def best_runs(value_net: ValueNet, seeds: range, worst_place: int) -> list[Run]:
    """The boards, turn by turn, of the seats that did best in lobbies of self-play."""
    lobbies = [Lobby(seed=seed, seats=(Seat(net=0, noise=_NOISE),) * SEATS) for seed in seeds]
    records, _ = play_lobbies(lobbies, [value_net], value_net.rules, threads=2, keep_sides=True)
    best = (seat for lobby in records for seat in lobby if seat.place <= worst_place)
    return [[turn.side for turn in seat.turns if turn.side] for seat in best]


def remake(model: Path) -> None:
    value_net, first = Model(model).value_net(default_rules()), FIRST_LIBRARY_SEED
    for name, (lobbies, worst_place) in track(_SIZES.items(), "Playing"):
        runs = best_runs(value_net, range(first, first + lobbies), worst_place)
        file_of(name).write_bytes(lzma.compress(json.encode(runs)))
        first += lobbies


if __name__ == "__main__":
    remake(Path(sys.argv[1]) if sys.argv[1:] else SHIPPED)
