"""A disputed rule's alternative, tried on the real matches."""

from collections.abc import Collection

from msgspec import json

from daemon.replay import load_case
from daemon.research.context import StepResult
from daemon.research.experiments.base import Experiment, Result
from daemon.rulings.deciding import witnesses
from daemon.rulings.settings import LEAST_MATCHES
from daemon.rulings.trials import ReplayBaseline, StepKey
from sim import Rules, play_bots

_GAMES = 8


def plays(rules: Rules) -> str:
    """G1. Rules that the kernel cannot run raise an error."""
    return f"it loads, and {len(list(play_bots(range(_GAMES), rules=rules)))} games are played out"


def told(steps: Collection[StepKey]) -> str:
    matches = len({step[0] for step in steps})
    return (
        f"{len(steps)} real step{'s' * (len(steps) != 1)} in {matches} match{'es' * (matches != 1)}"
        if steps
        else "none"
    )


class RuleExperiment(Experiment):
    def build(self) -> str:
        return f"settings.{self.design.name} = {json.encode(self.design.value).decode()}"

    def judge(self) -> Result:
        changed = self.rules.with_ruling(self.change)
        self.record("G1", True, plays(changed))
        cases = [load_case(self.ledger, match.id) for match in witnesses(self.ledger)]
        trial = ReplayBaseline(cases, self.rules, self.lab.tick).trial(changed, {}, cases)
        words = f"it mends {told(trial.mended)} and spoils {told(trial.spoiled)} (matches replayed: {len(cases)})"
        telling = tuple(sorted({step[0] for step in trial.mended | trial.spoiled}))
        # One step on the other side refutes the claim, and one match alone may be the reader's fault.
        decided = not (trial.mended and trial.spoiled) and len(telling) >= LEAST_MATCHES
        self.record("G5", decided, words, decided)
        if not decided:
            return Result("undecided", words, matches=telling or tuple(case.match.id for case in cases))
        builds = sorted({case.match.build or 0 for case in cases if case.match.id in telling})
        shown = " to ".join(dict.fromkeys(str(build or "unknown") for build in (builds[0], builds[-1])))
        claim = f"{self.change} is {'right' if trial.mended else 'wrong'} on build {shown}: {words}"
        return Result("right" if trial.mended else "wrong", claim, ("G1", "G5"), matches=telling)

    def deploy(self) -> StepResult:
        return self.rule(f"settings.{self.design.name}", None)
