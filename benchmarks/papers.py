"""Measures the rows of the table in docs/papers.md, except those of the habits and the bandit."""

import tempfile
import time
from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from statistics import fmean
from unittest.mock import patch

import typer
from msgspec.structs import replace
from rich.progress import track

from ledger.interval import Interval
from policy import SHIPPED, Agent, Workers, library
from policy.evaluation.arena import Arena, head_to_head
from policy.evaluation.sequential import Tally
from policy.model import Model
from policy.ordering import believed_opponents
from policy.playbook.builds.games import LOBBIES, play_runs
from policy.playbook.builds.mining import builds_of
from policy.playbook.builds.model import shipped_builds
from policy.playbook.lora.learning import arena_gains
from policy.playbook.lora.weights import adapters_for
from policy.training import train
from policy.training.config import SelfPlayConfig, TrainingConfig
from sim import Scene, Side, View, default_rules, odds_of_each
from sim.lookahead import Forecast, ValueNet
from sim.selfplay import SEATS, Lobby, Seat, play_lobbies
from sim.table import end_turn
from sim.view import Result, next_rival, players_alive

app = typer.Typer(rich_markup_mode=None, help=__doc__)
FIRST_SEED = 7_000_000
RESULTS = ("win", "tie", "loss")
# For each forecast that is made by fights, and between two reports of progress.
FIGHTS, SEEDS_A_STEP = 120, 4
# One fight in this many is forecast, as the two sides of a fight say much the same.
EVERY = 3


@app.command()
def plan(lobbies: int = LOBBIES, season: int = 14, threads: int = 1) -> None:
    """How often the build named on turn 8 is the final one. It mines anew, and holds out a fifth of the lobbies."""
    model, rules = Model(), default_rules().in_season(season)
    right = builds_of(play_runs(model, rules, lobbies, threads), rules, model.fingerprint).accuracy
    named, commonest = (Interval.of_rate(share * right.seats, right.seats) for share in (right.first, right.commonest))
    print(f"Of {right.seats} seats, the plan is right for {named:.0%}, and the commonest build for {commonest:.0%}.")


def fights(net: ValueNet, seed: int) -> Iterator[tuple[View, Forecast, Result]]:
    """Yields each fight against a living rival seen before: the View as the turn ended, the forecast and the result."""
    table = Arena(Agent("planner"), range(7)).table(seed, net.rules)
    game, waiting = table.game, dict[int, tuple[View, Forecast]]()
    while True:
        seat = table.next_seat()
        for one in [one for one, (view, _) in waiting.items() if seat is None or view.turn < game.turn]:
            view, forecast = waiting.pop(one)
            if (fight := game.last_fight(one)) and fight.scene.turn == view.turn:
                yield view, forecast, fight.result
        if seat is None:
            return
        turn = game.turn
        net.recruit(game, seat, seed)
        rival = next_rival(view := game.view(seat))
        if view.turn == turn and rival and rival.last_seen and rival.health > 0:
            waiting[seat] = view, net.predict(game, seat).forecast
        end_turn(game, seat, turn)


@app.command()
def beliefs(lobbies: int = 200, season: int = 14) -> None:
    """The three-way Brier score of each way to forecast the coming fight, in lobbies of shop searches."""
    model, rules = Model(), default_rules().in_season(season)
    net, scores = model.value_net(rules), defaultdict[str, list[list[float]]](list)

    def fought(view: View, foes: list[Side]) -> list[float]:
        scenes = [Scene(us=view.us, them=foe, turn=view.turn, alive=players_alive(view)) for foe in foes]
        each = odds_of_each(scenes, FIGHTS // len(foes), rules=rules)
        return [fmean(getattr(odds, result) for odds in each) for result in RESULTS]

    for seed in track(range(FIRST_SEED, FIRST_SEED + lobbies), "Playing", transient=True):
        lobby = defaultdict[str, list[float]](list)
        for view, forecast, real in islice(fights(net, seed), seed % EVERY, None, EVERY):
            rival = next_rival(view)
            assert rival and rival.last_seen
            forecasts = {
                "The last seen board": fought(view, [rival.last_seen]),
                "The believed boards": fought(view, believed_opponents(view)),
                "The value network's forecast": [getattr(forecast, result) for result in RESULTS],
            }
            for name, chances in forecasts.items():
                lobby[name].append(
                    sum((one - (result == real)) ** 2 for one, result in zip(chances, RESULTS, strict=True))
                )
        for name, own in lobby.items():
            scores[name].append(own)
    print(f"{sum(map(len, scores['The last seen board']))} fights")
    for (name, own), before in zip(scores.items(), [None, *scores.values()], strict=False):
        gains = [[a - b for a, b in zip(*pair, strict=True)] for pair in zip(before or own, own, strict=True)]
        brier, gain = Interval.of_groups(own, 0, 2), Interval.of_groups(gains, -2, 2)
        print(f"{name}: {brier:.3f}, a gain of {gain:+.3f} on the row above")


@app.command()
def adapters(games: int = 400, threads: int = 1) -> None:
    """What the policy alone gains with the shipped adapters, head to head, on seeds that they have never met."""
    if (shipped := adapters_for(None, Model())) is None:
        raise SystemExit("The shipped model has no adapters. `python -m policy.playbook.lora` trains them.")
    seasons = [(default_rules().in_season(builds.season), builds) for builds in shipped_builds()]
    play, starts = arena_gains(shipped, SHIPPED, seasons, threads), range(FIRST_SEED, FIRST_SEED + games, SEEDS_A_STEP)
    lots = (play(range(start, start + SEEDS_A_STEP)) for start in track(starts, "Playing", transient=True))
    print(f"The policy gains {Tally.of([gain for lot in lots for gain in lot])}. Their trial found {shipped.trial}.")


def commonest_two(agent: Agent, lobbies: int, workers: Workers) -> float:
    """Returns the share of the agent's final boards that its two commonest builds take, in games against itself."""
    orders = [Lobby(seed=FIRST_SEED + seed, seats=(Seat(net=0),) * SEATS) for seed in range(lobbies)]
    records, _ = play_lobbies(orders, [agent.value_net(workers.rules)], workers.rules, workers.cores)
    builds = Counter(seat.build for lobby in records for seat in lobby if seat.build)
    return sum(count for _, count in builds.most_common(2)) / (SEATS * lobbies)


@app.command()
def training(seconds: float = 300, games: int = 100, start: Path = SHIPPED, season: int = 14, threads: int = 1) -> None:
    """What forced builds and ladder seats each gain, to copies of the model `start` that train for equal CPU time."""
    whole = SelfPlayConfig(seasons={}, shuffled=0, rate=(3e-4, 4e-5), tuning=(0, 0))
    plans = {
        "whole": whole,
        "no builds": replace(whole, forced_builds=0, gifts=0),
        "no ladder seats": replace(whole, ladder_seats=(0, 0)),
    }
    rules, seeds, agents = default_rules().in_season(season), range(FIRST_SEED, FIRST_SEED + 6 * games), {}
    with tempfile.TemporaryDirectory() as scratch, Workers(rules, threads) as workers:
        for name, practice in track(plans.items(), "Training", transient=True):
            config = TrainingConfig(minutes=seconds / 60, imitation_share=0, ppo_share=0, practice=practice)
            with patch("time.monotonic", time.process_time):
                trained = train(Path(scratch, name), config, start, workers)
            agents[name] = Agent("planner", trained.model)
            print(f"{name}: {trained.games} games, two builds {commonest_two(agents[name], games // 2, workers):.0%}")
        gains = head_to_head(agents["whole"], agents["no builds"], seeds[:games], workers)
        print(f"Forced builds and head starts gain {Tally.of(gains)} head to head.")
        gains = Arena(library("exam", rules=rules)).gains(agents["whole"], agents["no ladder seats"], seeds, workers)
        print(f"Ladder seats gain {Tally.of(gains)} against held-out ones.")


if __name__ == "__main__":
    try:
        app()
    finally:
        print(f"{time.process_time():.0f} CPU-seconds")
