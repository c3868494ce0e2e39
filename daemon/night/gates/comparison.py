"""G3 and G4: two models in the arena, on seeds that no earlier gate has used."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Literal

from msgspec.structs import replace

from ledger import Ledger
from ledger.interval import Interval
from ledger.model_events import GateJudged
from policy.evaluation.arena import EVEN_PLACE
from policy.evaluation.candidate import Candidate
from policy.evaluation.seeds import FIRST_GATE_SEED
from policy.evaluation.sequential import Outcome, SequentialTest

Contest = Literal["G3", "G4"]
# How often each passes a candidate that is no better. G3 picks out a winner, and G4 alone vouches for it.
ERROR_RATES: dict[Contest, float] = {"G3": 0.1, "G4": 0.025}
LEAST_GAMES, MOST_GAMES = 8, 5000
# Of G4's time, if the transformer has changed.
_SEARCHED_SHARE = 0.4


def unused_seed(ledger: Ledger) -> int:
    return max([FIRST_GATE_SEED, *(one.first_seed + one.games for one in ledger.read(GateJudged))])


def _place_at(gain: Interval, side: int) -> Interval:
    """The mean place of one side, when the two share every lobby."""
    value, *ends = (EVEN_PLACE - side * one / 2 for one in (gain.value, gain.low, gain.high))
    return Interval(value, min(ends), max(ends))


@dataclass(frozen=True)
class ArenaGate:
    ledger: Ledger
    tick: Callable[[], None] = lambda: None
    most_games: int = MOST_GAMES

    def compare(self, gate: Contest, ours: Candidate, theirs: Candidate, seconds: float) -> GateJudged:
        """Tests the two shop searches head to head."""
        tally, decision, bar = self._test(gate, lambda seeds: ours.gains_over(theirs, seeds), ours, seconds)
        gain = tally.interval
        return GateJudged(
            gate=gate,
            candidate=ours.name,
            against=theirs.name,
            passed=decision == "better",
            summary=f"{decision}: {gain:+.2f} places in {tally.games} paired games, where over {bar:+.2f} would pass",
            figures={"gain": gain, "place": _place_at(gain, 1), "their_place": _place_at(gain, -1)},
            first_seed=unused_seed(self.ledger),
            games=tally.games,
        )

    def confirm(self, ours: Candidate, theirs: Candidate, seconds: float) -> GateJudged:
        """G4. The shop search does not use the transformer, so a new one must also not lose with the whole search."""
        if ours.has_transformer_of(theirs):
            return self.compare("G4", ours, theirs, seconds)
        verdict = self.compare("G4", ours, theirs, (1 - _SEARCHED_SHARE) * seconds)
        if not verdict.passed:
            return verdict
        # Here it is the incumbent that has to show a gain.
        lost, decision, _ = self._test(
            "G4", lambda seeds: theirs.searched_gains_over(ours, seeds), ours, _SEARCHED_SHARE * seconds
        )
        gain = Interval(-lost.places, -lost.high, -lost.low)
        return replace(
            verdict,
            passed=decision != "better",
            summary=f"{verdict.summary}; with the whole search {gain:+.2f} in {lost.games}",
            figures=verdict.figures | {"searched_gain": gain},
            games=max(verdict.games, lost.games),
        )

    def _test(
        self, gate: Contest, play: Callable[[range], Sequence[float]], ours: Candidate, seconds: float
    ) -> Outcome:
        first = unused_seed(self.ledger)

        def gains(start: int, end: int) -> Sequence[float]:
            self.tick()
            return play(range(first + start, first + end))

        test = SequentialTest(ERROR_RATES[gate], self.most_games, LEAST_GAMES, step=4 * ours.workers.cores)
        return test.run(gains, seconds=seconds)


class Release1ArenaGate(ArenaGate):
    """`ArenaGate` with the arguments of release 1. `opponents` is unused, since the two models now share each lobby."""

    def __init__(
        self, ledger: Ledger, opponents: object, tick: Callable[[], None] = lambda: None, most_games: int = MOST_GAMES
    ) -> None:
        super().__init__(ledger, tick, most_games)
