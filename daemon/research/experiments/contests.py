"""G3 and G4 for a change to the agent. They are the night's own gates, and their games add up from run to run."""

import math
from collections.abc import Callable
from pathlib import Path

from daemon.night.gates.comparison import EARLY_SHARE, ERROR_RATES, MOST_GAMES, ArenaGate, Contest
from daemon.research.experiments.base import Experiment, Result
from ledger.interval import t_quantile
from ledger.model_events import GateJudged
from policy.evaluation.candidate import Candidate

# The most paired games of one gate.
GAMES = MOST_GAMES
# In places: the standard deviation of the gain in one paired game between two like agents.
_SPREAD = 1.0
# How often G4 passes the smallest detectable effect. G3 asks for less, so both pass it more than 8 times in 10.
_POWER = 0.9
# A gate's games are recorded this often, so a run that is killed loses no more.
_SECONDS_A_RECORD = 120


def smallest_effect(games: int) -> float:
    """Returns the smallest gain in places that gates of that many paired games can be relied on to find."""
    levels = 1 - (1 - EARLY_SHARE) * ERROR_RATES["G4"], _POWER
    return _SPREAD * sum(t_quantile(level, games - 1) for level in levels) / math.sqrt(games)


def contest(
    experiment: Experiment, subject: str, models: Callable[[Contest], tuple[Path, Path]], seeds: dict[str, int]
) -> Result:
    """Judges the change in the arena. `models` gives each gate's changed model and the one that it must beat.

    Raises ResearchTimeout if the run ends before a gate has decided.
    """
    first = _decided(experiment, "G3", models)
    seeds = seeds | {"G3": _first_seed(experiment, "G3")}
    if not first.passed:
        gain, reach = first.figures["gain"], smallest_effect(experiment.planned.games)
        verdict = "is worse" if gain.high < 0 else f"shows no gain, in a test that can detect {reach:.2f} places"
        claim = f"{subject} {verdict}: {_figure(first)}"
        return Result("worse" if gain.high < 0 else "small", claim, gain=gain, seeds=seeds)
    second = _decided(experiment, "G4", models)
    seeds |= {"G4": _first_seed(experiment, "G4")}
    if second.passed:
        return Result("better", f"{subject} is better: {_figure(second)}", ("G3", "G4"), second.figures["gain"], seeds)
    return Result("refuted", f"G3 had it at {_figure(first)}, and G4 found it {second.summary}", seeds=seeds)


def _decided(experiment: Experiment, gate: Contest, models: Callable[[Contest], tuple[Path, Path]]) -> GateJudged:
    """Plays until the gate has passed or failed the change."""
    lab, verdict = experiment.lab, experiment.gates().get(gate)
    # Release 1's verdicts name no rules, and its G3 passed everything.
    if verdict and verdict.decided and verdict.rules:
        return verdict
    changed, control = models(gate)
    arena = ArenaGate(lab.ledger, lambda: lab.progress(lab.seconds - lab.left()), experiment.planned.games)
    with lab.workers(experiment.rules) as workers:
        ours, theirs = (
            Candidate(experiment.name, changed, workers),
            Candidate(experiment.planned.model, control, workers),
        )
        while True:
            lab.tick()
            lab.ledger.append(verdict := arena.compare(gate, ours, theirs, min(lab.left(), _SECONDS_A_RECORD)))
            if verdict.decided:
                return verdict


def _figure(verdict: GateJudged) -> str:
    return f"{verdict.figures['gain']:+.2f} places in {verdict.total_games['gain']} paired games"


def _first_seed(experiment: Experiment, gate: Contest) -> int:
    verdicts = experiment.ledger.read(GateJudged)
    return next(one.first_seed for one in verdicts if (one.candidate, one.gate) == (experiment.name, gate))
