"""Measures how many values and games self-play computes in a core-second, without the learning.

python benchmarks/selfplay_speed.py [--lobbies 60] [--season 14]
"""

import time

import typer

from policy.model import Model, part_of
from policy.opponents.libraries import simulated_runs
from policy.opponents.packed import pack
from policy.training.config import SelfPlayConfig
from policy.training.league import Seating, Variant
from policy.training.selfplay import SelfPlayJob
from sim import Rules


def main(lobbies: int = 60, season: int = 14) -> None:
    model, plan, rules = Model(), SelfPlayConfig(), Rules(season=season)
    weights, opponents = part_of(model.weights, "value"), pack(simulated_runs("training")[:48])
    seating = Seating(plan, plan.taste[1], sum(plan.ladder_seats) // 2)
    job = SelfPlayJob((weights, weights), model.settings, seating, Variant(1), opponents)
    job(range(1), rules, 1)
    started = time.process_time()
    seats = [seat for lobby in job(range(lobbies), rules, 1).records for seat in lobby if seat.turns]
    seconds, values = time.process_time() - started, sum(seat.values for seat in seats)
    print(f"{values / seconds:,.0f} values and {len(seats) / seconds:.1f} games a core-second")


if __name__ == "__main__":
    typer.run(main)
