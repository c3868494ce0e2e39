"""G3 and G4: two models in the arena, on seeds that no earlier gate has used.

A gate that runs out of time decides nothing. It records its games, and the next night goes on from them. The test's
bounds depend only on the number of games, so its error rate holds however the games are split over nights.
"""

import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Literal

from daemon.learner import read_learner
from ledger import Ledger
from ledger.interval import Interval
from ledger.model_events import GateJudged
from policy.evaluation.arena import EVEN_PLACE
from policy.evaluation.candidate import Candidate
from policy.evaluation.seeds import FIRST_GATE_SEED
from policy.evaluation.sequential import UNTRIED, Outcome, SequentialTest, Tally

Contest = Literal["G3", "G4"]
# How often each passes a candidate that is no better. G3 picks out a winner, and G4 alone vouches for it.
ERROR_RATES: dict[Contest, float] = {"G3": 0.1, "G4": 0.025}
LEAST_GAMES, MOST_GAMES = 16, 4000
# The last look may be nights away, so the earlier ones get this much of the error rate.
EARLY_SHARE = 0.5
# With the whole advisor, a candidate must be shown to lose less than this many places. Its games are slow, and fewer.
ADVISOR_MARGIN, _MOST_ADVISOR_GAMES = 0.25, 1000
# The names of the two tests' figures in a verdict.
_SHOP_SEARCH, _ADVISOR = "gain", "searched_gain"


def unused_seed(ledger: Ledger) -> int:
    """Returns the first seed on which no gate has yet played."""
    return max([FIRST_GATE_SEED, *(one.first_seed + one.games for one in ledger.read(GateJudged))])


@dataclass(frozen=True)
class ArenaGate:
    """Judges a candidate by its games against the incumbent. `tick` is called between games, and may raise."""

    ledger: Ledger
    tick: Callable[[], None] = lambda: None
    most_games: int = MOST_GAMES

    def compare(self, gate: Contest, ours: Candidate, theirs: Candidate, seconds: float) -> GateJudged:
        """Plays the candidate for about `seconds`, and returns a verdict for the caller to append to the ledger.

        The two shop searches play head to head. They use neither the policy nor the root search, so in G4 a candidate
        that has changed one of those must then also hold its own with the whole advisor.
        """
        deadline, tallies = time.monotonic() + seconds, self._evidence(gate, ours, theirs)
        first_seed = next_seed = unused_seed(self.ledger)

        def run(figure: str, play: Callable[[Candidate, range], Sequence[float]], test: SequentialTest) -> Outcome:
            def gains(start: int, end: int) -> Sequence[float]:
                nonlocal next_seed
                self.tick()
                next_seed += end - start
                return play(theirs, range(next_seed - (end - start), next_seed))

            outcome = test.run(gains, tallies.get(figure, UNTRIED), deadline - time.monotonic())
            tallies[figure] = outcome.tally
            return outcome

        rate, cores = ERROR_RATES[gate], ours.workers.cores
        test = SequentialTest(rate, self.most_games, LEAST_GAMES, 4 * cores, EARLY_SHARE)
        outcome = run(_SHOP_SEARCH, ours.gains_over, test)
        summary = _summary(outcome)
        if gate == "G4" and outcome.decision == "better" and not ours.advises_like(theirs):
            most = min(self.most_games, _MOST_ADVISOR_GAMES)
            test = SequentialTest(rate, most, LEAST_GAMES, cores, EARLY_SHARE, ADVISOR_MARGIN)
            outcome = run(_ADVISOR, ours.searched_gains_over, test)
            opening = _summary(outcome, better="no worse", unproven="may be worse")
            summary = f"{opening}, with the whole advisor; its shop search is {summary}"
        gain = tallies[_SHOP_SEARCH].interval
        places = {"place": _mean_place(gain, 1), "their_place": _mean_place(gain, -1)}
        return GateJudged(
            gate=gate,
            candidate=ours.name,
            against=theirs.name,
            passed=outcome.decision == "better",
            decided=outcome.decision is not None,
            summary=summary,
            figures={figure: tally.interval for figure, tally in tallies.items()} | places,
            total_games={figure: tally.games for figure, tally in tallies.items()},
            first_seed=first_seed,
            games=next_seed - first_seed,
            rules=ours.workers.rules.fingerprint,
        )

    def _evidence(self, gate: Contest, ours: Candidate, theirs: Candidate) -> dict[str, Tally]:
        """Returns the games of an undecided test, unless the incumbent or the rules have changed since.

        G3 asks whether the learner has got ahead, so it adds up the games of all its exports. G4 vouches for one model.
        """
        learner = read_learner(self.ledger)
        pooled = learner.exports if gate == "G3" and learner and ours.name in learner.exports else [ours.name]
        verdicts = (one for one in reversed(self.ledger.read(GateJudged)) if one.gate == gate)
        last = next((one for one in verdicts if one.candidate in pooled), None)
        if not last or last.decided or (last.against, last.rules) != (theirs.name, ours.workers.rules.fingerprint):
            return {}
        return {figure: Tally.from_interval(games, last.figures[figure]) for figure, games in last.total_games.items()}


class Release1ArenaGate(ArenaGate):
    """`ArenaGate` with the arguments of release 1. `opponents` is unused, since the two models now share each lobby."""

    def __init__(
        self, ledger: Ledger, opponents: object, tick: Callable[[], None] = lambda: None, most_games: int = MOST_GAMES
    ) -> None:
        super().__init__(ledger, tick, most_games)


def _summary(outcome: Outcome, better: str = "better", unproven: str = "no gain shown") -> str:
    tally, decision, bar = outcome
    opening = {None: "not yet judged", "better": better, "no gain shown": unproven, "worse": "worse"}[decision]
    needed = f", where over {bar:+.2f} would pass" if decision != "better" and tally.games >= LEAST_GAMES else ""
    return f"{opening}: {tally.interval:+.2f} places in {tally.games} paired games{needed}"


def _mean_place(gain: Interval, side: int) -> Interval:
    """Returns the mean place of one side, when the two share every lobby."""
    value, *ends = (EVEN_PLACE - side * one / 2 for one in (gain.value, gain.low, gain.high))
    return Interval(value, min(ends), max(ends))
