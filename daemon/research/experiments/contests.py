"""G3 and G4 for a claim about two agents. G3's games say what to claim, and G4's, on other seeds, try to refute it."""

from collections.abc import Callable, Sequence
from typing import Literal, NamedTuple, get_args

from daemon.night.gates.comparison import ERROR_RATES, Contest, unused_seed
from daemon.research.experiments.base import Experiment, Result
from daemon.research.knobs import Measure, measure_of
from ledger.model_events import GateJudged
from policy.evaluation.sequential import Tally, last_bar

Claim = Literal["better", "worse", "small"]
_CLAIMS: tuple[Claim, ...] = get_args(Claim)
# What the change gains on each of those seeds.
Play = Callable[[Contest, range], Sequence[float]]


class ContestSize(NamedTuple):
    unit: str
    # An effect within this is small.
    margin: float
    # For each gate: enough that no effect is mostly shown to be small. They are played this many at a time.
    games: int
    lot: int

    @property
    def most_games(self) -> int:
        """However often the measure has misled."""
        return 4 * self.games


SCALES: dict[Measure, ContestSize] = {
    "training": ContestSize("places", 0.25, 200, 10),
    "games": ContestSize("places", 0.25, 800, 8),
    "orders": ContestSize("wins in 100 fights", 1, 200, 4),
}


def claim_from(tally: Tally) -> Claim:
    bar = last_bar(tally, ERROR_RATES["G3"] / 2)
    return "better" if tally.places > bar else "worse" if tally.places < -bar else "small"


def survives(claim: Claim, tally: Tally, margin: float) -> bool:
    """Each claim is that the gain lies beyond some line, or for `small` two, by more than chance would put it."""
    leads = {"better": tally.places, "worse": -tally.places, "small": margin - abs(tally.places)}
    return leads[claim] > last_bar(tally, ERROR_RATES["G4"])


def contest(experiment: Experiment, subject: str, play: Play, seeds: dict[str, int]) -> Result:
    """Takes only the test's last look, so that the figure given, which is G4's, is not swollen by an early stop."""
    ledger, games, scale = experiment.ledger, experiment.planned.games, SCALES[measure_of(experiment.design)]

    def judge(gate: Contest, claim: Claim | None) -> GateJudged:
        first, gains = unused_seed(ledger), list[float]()
        for start in range(first, first + games, scale.lot):
            experiment.lab.tick()
            gains += play(gate, range(start, min(start + scale.lot, first + games)))
        tally = Tally.of(gains)
        gain = tally.interval
        verdict = GateJudged(
            gate=gate,
            candidate=experiment.name,
            against=experiment.planned.model,
            passed=claim is None or survives(claim, tally, scale.margin),
            summary=f"{claim or claim_from(tally)}: {gain:+.2f} {scale.unit} in {games} paired games",
            figures={"gain": gain},
            first_seed=first,
            games=games,
        )
        ledger.append(verdict)
        return verdict

    done = experiment.gates()
    first = done.get("G3") or judge("G3", None)
    claim = next(one for one in _CLAIMS if first.summary.startswith(one))
    second = done.get("G4") or judge("G4", claim)
    gain, seeds = second.figures["gain"], seeds | {"G3": first.first_seed, "G4": second.first_seed}
    figure = f"{gain:+.2f} {scale.unit} in {games} paired games"
    said = f"within {scale.margin:g} of no effect" if claim == "small" else claim
    if second.passed:
        return Result(claim, f"{subject} is {said}: {figure}", ("G3", "G4"), gain, seeds)
    words = f"G3 had it {said}, at {first.figures['gain']:+.2f}; G4 found {figure}"
    return Result("undecided" if claim == "small" else "refuted", words, seeds=seeds)
