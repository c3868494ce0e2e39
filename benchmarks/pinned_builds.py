"""What pinning a build from the first turn costs, and how often the seat then ends with it.

In each lobby of shop searches, four seats pin a random build of one of its types, and four pin none.
"""

import random

import numpy as np
import typer

from policy.model import Model
from policy.playbook.builds import build_biases, builds_for
from policy.playbook.builds.model import held
from sim import Game, default_rules
from sim.selfplay import Lobby, Seat, play_lobbies

PINNED = 4


def main(lobbies: int = 200, season: int = 15) -> None:
    rules = default_rules().in_season(season)
    builds, net, rng, rows = builds_for((), rules), Model().value_net(rules), random.Random(0), []
    assert builds
    for seed in range(lobbies):
        tribes = Game(seed, rules).view(0).tribes
        pins = rng.choices([build for build in builds.builds if build.tribe in tribes], k=PINNED)
        seats = [Seat(net=0, biases=tuple(build_biases(pin, rules))) for pin in pins] + [Seat(net=0)] * PINNED
        lobby = Lobby(seed=seed, types=tribes, seats=tuple(seats))
        (records,), _ = play_lobbies([lobby], [net], rules, keep_sides=True)
        for record, pin in zip(records, pins * 2, strict=True):
            last = held([turn.side for turn in record.turns if turn.side][-1], rules)
            rows.append((record.place, record.build == pin.tribe, np.mean([card.of in last for card in pin.core])))
    means = np.reshape(rows, (lobbies, 2, PINNED, 3)).mean(2)
    for name, (place, kind, core) in zip(("Pinned", "Not pinned"), means.mean(0), strict=True):
        print(f"{name}: place {place:.2f}, ends with the build's type {kind:.0%}, and with {core:.0%} of its core")
    gaps = means[:, 0, 0] - means[:, 1, 0]
    print(f"Pinning costs {gaps.mean():.2f} ± {1.96 * gaps.std(ddof=1) / lobbies**0.5:.2f} places")


if __name__ == "__main__":
    typer.run(main)
