"""The policy with search: the advisor for long-term decisions, and the simulator for the rest."""

import math
import time
from pathlib import Path

from policy.bench.headline import AdvisorAlone
from policy.bench.readings import executed, from_odds
from policy.bench.tasks import Answer, Question, seed_of
from sim import Rules, odds
from sim.playouts import fights_after

# No further round of fights begins after this long.
_SECONDS = 0.45
_EXECUTIONS, _FIGHTS = 3, 3000
# An option leaves the race once it trails by this many standard errors.
_ROUND, _ROUNDS, _OUT_OF_REACH = 128, 32, 3.5


class Searching:
    def __init__(self, rules: Rules, model: Path | None) -> None:
        self._rules, self._advisor = rules, AdvisorAlone(rules, model)

    def _race(self, question: Question, seed: int) -> str:
        view, foe, started = question.state, question.scene.them, time.perf_counter()
        racing = dict.fromkeys(question.options, 0.0)
        for rounds in range(1, _ROUNDS + 1):
            results = fights_after(view, [one.moves for one in racing], foe, _ROUND, seed_of(seed, rounds), self._rules)
            racing = {one: total + won for (one, total), (won, _) in zip(racing.items(), results, strict=True)}
            behind = max(racing.values()) - _OUT_OF_REACH * math.sqrt(rounds / (2 * _ROUND))
            racing = {one: total for one, total in racing.items() if total >= behind}
            if len(racing) == 1 or time.perf_counter() - started > _SECONDS:
                break
        return max(racing, key=racing.__getitem__).key

    def __call__(self, question: Question, seed: int) -> Answer | None:
        match question.ask:
            case "best_fight":
                return self._race(question, seed)
            case "best_place":
                return self._advisor(question, seed)
            case "outcome" | "odds" | "damage" | "lethal":
                return from_odds(question, odds(question.scene, _FIGHTS, seed=seed, rules=self._rules))
        answers = [executed(question, seed_of(seed, run), self._rules) for run in range(_EXECUTIONS)]
        return max(answers, key=answers.count)
