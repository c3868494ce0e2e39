"""How well the night finds a player's habits: `python -m benchmarks.habits planted|clean|fast|bandit`.

Simulated players meet the exam library's boards, and their positions are replayed among the training library's.
"""

import gc
import math
import os
import random
import statistics
import time
from pathlib import Path
from typing import Annotated

import typer

from ledger.interval import Interval
from policy import library
from policy.model import SHIPPED, Model
from policy.playbook.habits.decisions import judge_moves
from policy.playbook.habits.pricing import MoveReplayer
from policy.playbook.habits.search import HabitSearch
from sim import default_rules
from sim.hindsight import Replays
from tests.playbook.players import HABITS, MILD_HABITS, Player, several

app = typer.Typer()
Seed = Annotated[int, typer.Option(help="Settings were chosen on seeds below 2000.")]
PlayerModel = Annotated[Path, typer.Option(help="The model that the players use. The shipped one judges them.")]
# Places a tier, which brings a player near the ladder's pace of levelling.
LADDER_PACE = 0.7
RANDOM_RUNS = 4


class Bench:
    def __init__(self, player_model, matches):
        rules = default_rules()
        self.net, self.player_net = Model().value_net(rules), Model(player_model).value_net(rules)
        self.rivals, self.matches, self.tests = library("exam"), matches, []
        replays = Replays(self.net, library("training"))
        self.replayer = MoveReplayer(lambda view: replays, threads=os.cpu_count())

    def play(self, seed, **traits):
        """Return a player's judged matches and mean place."""
        player = Player(self.player_net, seed, **traits)
        played = [player.match(1000 * seed + number, self.rivals) for number in range(self.matches)]
        return [judge_moves(match, self.net) for match, _ in played], statistics.fmean(place for _, place in played)

    def review(self, title, seed, **traits):
        """Print and return the habits that a night would report, the costliest first."""
        matches, place = self.play(seed, **traits)
        began, search = time.process_time(), HabitSearch(matches, self.replayer)
        proposed, chosen = len(search.population), tests_to_verify(search)
        print(f"{title} (place {place:.1f}, {search.tests} tests, {time.process_time() - began:.0f} s)")
        costly = sorted(search.costly, key=lambda trial: -trial.price().value)
        for verdict, trial in [*(("costly", one) for one in costly), *(("refused", one) for one in search.harmless)]:
            print(
                f"    {verdict}: {trial.habit.sentence()} {trial.price():.2f}, {len(trial.costs)} replays", flush=True
            )
        if costly and proposed > 1:
            # Random choice reads the same replays.
            rng, top = random.Random(seed), costly[0].habit
            runs = [tests_to_verify(HabitSearch(matches, self.replayer), rng) for _ in range(RANDOM_RUNS)]
            self.tests.append((chosen[top], statistics.fmean(run.get(top, run[None]) for run in runs)))
            print(
                f"    tests to the costliest of {proposed}, by the bandit and at random: {self.tests[-1]}", flush=True
            )
        return [trial.habit.sentence() for trial in costly]

    def print_tests(self):
        if self.tests:
            chosen, drawn = map(statistics.fmean, zip(*self.tests, strict=True))
            print(f"Tests to verify the costliest habit: {chosen:.1f} by the bandit, {drawn:.1f} by random choice")
            print(
                f"Tests saved: {Interval.of_mean([other - own for own, other in self.tests], -math.inf, math.inf):.1f}"
            )


@app.command()
def planted(
    names: Annotated[list[str] | None, typer.Argument()] = None,
    mild: bool = False,
    matches: int = 20,
    seed: Seed = 5000,
    player_model: PlayerModel = SHIPPED,
) -> None:
    """Count the planted habits that are among the three reported."""
    bench, habits = Bench(player_model, matches), MILD_HABITS if mild else HABITS
    found = {}
    for number, (name, habit) in enumerate(habits.items()):
        if name in (names or habits):
            reported = bench.review(f"{name}: {habit.told}", seed + number, habit=habit.play)[:3]
            found[name] = any(answer in sentence for answer in habit.right_answers for sentence in reported)
    print(f"Found {sum(found.values())} of {len(found)}. Missed: {[name for name in found if not found[name]]}")
    bench.print_tests()


@app.command()
def clean(players: int = 20, matches: int = 20, seed: Seed = 2000, player_model: PlayerModel = SHIPPED) -> None:
    """Count the players without a habit who are accused of one. They slip in 3%, 6% or 9% of their moves."""
    bench, accused = Bench(player_model, matches), 0
    for number in range(players):
        slips = 0.03 * (1 + number % 3)
        accused += bool(bench.review(f"slips {slips:.0%}", seed + number, slips=slips))
    print(f"Accused {accused} of {players}")


@app.command()
def fast(players: int = 4, matches: int = 20, seed: Seed = 3000, player_model: PlayerModel = SHIPPED) -> None:
    """Review players who steadily disagree with the model, by levelling sooner."""
    bench = Bench(player_model, matches)
    for number in range(players):
        bench.review("levels sooner", seed + number, pace=LADDER_PACE)


@app.command()
def bandit(players: int = 14, matches: int = 20, seed: Seed = 4000, player_model: PlayerModel = SHIPPED) -> None:
    """Compare the bandit with random choice, on players who have four habits each."""
    bench = Bench(player_model, matches)
    for number in range(players):
        names = random.Random(seed + number).sample(sorted(HABITS), 4)
        bench.review(", ".join(names), seed + number, habit=several([HABITS[name].play for name in names]))
    bench.print_tests()


def tests_to_verify(search, rng=None):
    """Finish the search. Return the test that verified each habit, and under None the number of all tests."""
    tests = {}
    while search.population:
        search.step(rng and rng.choice(search.population))
        tests = {trial.habit: search.tests for trial in search.costly} | tests
    return tests | {None: search.tests}


# The matches are millions of lasting objects, which the collector would scan again and again.
gc.set_threshold(200_000)
app()
