"""Checks the gaps between moves that the advice shows, such as "0.05 places worse", against final places.

Four seats of each lobby make some moves that the search rates below its best, and four make none. The places that the
first four really lose are divided by the gaps that were shown for those moves, which should give 1. Multiply
`search.places_per_value` in the model's settings by the result to correct it.

python benchmarks/gaps.py [--lobbies 200] [--season 14] [--first-turn 1] [--last-turn 99]
"""

import math
import random
from pathlib import Path
from statistics import fmean

import typer
from rich.progress import track

from ledger.interval import Interval
from policy.evaluation.arena import EVEN_PLACE
from policy.model import SHIPPED, Model
from sim import Game, Rules
from sim.lookahead import ValueNet
from sim.selfplay import SEATS
from sim.table import end_turn

FIRST_SEED = 5_000_000
MISTAKES_A_TURN, MOST_MOVES_BETWEEN, VALUES = 2, 3, 2000
# In value. A larger mistake would not be made, and a smaller one costs as much to measure and tells little.
LEAST_GAP, MOST_GAP = 0.05, 1.0


def mistaken_turn(net: ValueNet, game: Game, seat: int, rng: random.Random) -> float:
    """Plays the start of the seat's turn with some worse moves in it, and returns the sum of their shown gaps."""
    turn, shown = game.turn, 0.0
    for _ in range(MISTAKES_A_TURN):
        for _ in range(rng.randint(0, min(turn, MOST_MOVES_BETWEEN))):
            move = net.next_move(game.view(seat))
            if move and move.kind not in ("freeze", "end_turn") and game.turn == turn:
                game.step(seat, move)
        moves = net.weigh(game.view(seat), [], VALUES, rng.getrandbits(32)) if game.turn == turn else []
        best = max(moves, key=lambda move: move.value, default=None)
        if worse := [move for move in moves if LEAST_GAP < best.value - move.value < MOST_GAP]:
            mistake = rng.choice(worse)
            shown += mistake.place - best.place
            game.step(seat, mistake.action)
            # A freeze is valued as the turn's last move.
            if mistake.action.kind == "freeze":
                end_turn(game, seat, turn)
    return shown


def lobby(net: ValueNet, seed: int, turns: range) -> tuple[float, float]:
    """Returns the places that a mistaken seat lost, and the gaps that it was shown, as means over the four."""
    game, rng, shown = Game(seed, net.rules), random.Random(seed), 0.0
    mistaken = range(seed % 2, SEATS, 2)
    while (seat := game.current) is not None:
        turn = game.turn
        if seat in mistaken and turn in turns:
            shown += mistaken_turn(net, game, seat, rng)
        if game.turn == turn and game.current == seat:
            net.recruit(game, seat, seed)
            end_turn(game, seat, turn)
    behind = 2 * (fmean(game.place(seat) for seat in mistaken) - EVEN_PLACE)
    # The two halves' means differ by eight times the chance of passing one rival, where a lone seat has seven rivals.
    return behind * (SEATS - 1) / SEATS, shown / len(mistaken)


def main(lobbies: int = 200, season: int = 14, first_turn: int = 1, last_turn: int = 99, model: Path = SHIPPED) -> None:
    net, turns = Model(model).value_net(Rules(season=season)), range(first_turn, last_turn + 1)
    seeds = range(FIRST_SEED, FIRST_SEED + lobbies)
    lost, shown = zip(*(lobby(net, seed, turns) for seed in track(seeds, "Playing", transient=True)), strict=True)
    ratio = Interval.of_mean([places / fmean(shown) for places in lost], -math.inf, math.inf)
    print(f"A seat was shown {fmean(shown):.2f} places and lost {fmean(lost):.2f}, which is {ratio:.2f} times as many.")


if __name__ == "__main__":
    typer.run(main)
