"""The time to the policy's move and to the first answer at every decision of a few games, and to deepen some."""

import time

import numpy as np

from daemon.deepening import SEARCH_SECONDS, deepen
from policy import Advisor, library
from policy.playing import play_with
from sim import Action, View

GAMES, DEEPENED_EVERY = 4, 20


def main() -> None:
    alone, searching = Advisor(effort=0), Advisor()
    spent: dict[str, list[float]] = {"The policy alone": [], "With search": []}
    # A new decision waits for one pass at most.
    passes: list[float] = []
    changed: list[bool] = []

    def time_deepening(view: View) -> None:
        ends, moves = [], []
        for advice in deepen(searching, view, SEARCH_SECONDS):
            ends.append(1000 * time.perf_counter())
            moves.append(advice.suggestions[0].action)
        passes.extend(np.diff(ends))
        changed.append(moves[0] != moves[-1])

    def choose(view: View) -> Action:
        started = time.perf_counter()
        alone.best(view)
        spent["The policy alone"].append(1000 * (time.perf_counter() - started))
        advice = next(searching.deepen(view))
        spent["With search"].append(advice.elapsed_ms)
        if len(spent["With search"]) % DEEPENED_EVERY == 0:
            time_deepening(view)
        return advice.suggestions[0].action

    rivals = library("exam")
    for seed in range(GAMES):
        play_with(choose, seed, rivals.rules, rivals)
    for name, times in (spent | {"A deeper pass": passes}).items():
        median, most, worst = np.percentile(times, [50, 95, 100])
        print(f"{name}, {len(times)} times: median {median:.1f} ms, p95 {most:.1f} ms, worst {worst:.1f} ms")
    print(f"Deepening changed {sum(changed)} of {len(changed)} moves.")


if __name__ == "__main__":
    main()
