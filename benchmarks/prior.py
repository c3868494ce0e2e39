"""Measures what the search loses without the policy, at every decision of some games.

Where the two searches choose different moves, a third one compares those two moves on other draws of chance. So the
loss is the search's own estimate, and no count of final places.
"""

import math
from unittest.mock import patch

import typer
from rich.progress import track

from ledger.interval import Interval
from policy import Advisor, library
from policy import advisor as advising
from policy.playing import play_with
from sim import Action, View

FIRST_SEED = 4_000_000


def best_without_policy(advisor: Advisor, view: View) -> Action:
    equal = [advising.Ranked(move, 1 / len(view.legal)) for move in view.legal]
    with patch.object(advisor, "_preferences", return_value=equal), patch.object(advising, "_POLICY_MOVES", 0):
        return advisor.best(view)


def main(games: int = 6) -> None:
    advisor, rivals = Advisor(), library("exam")
    losses: list[list[float]] = []
    changed: list[bool] = []

    def choose(view: View) -> Action:
        moves = advisor.best(view), best_without_policy(advisor, view)
        changed.append(moves[0] != moves[1])
        if changed[-1] and all(move.kind != "move" for move in moves):
            places = {one.action: one.place for one in advisor.compare(view, moves).suggestions}
            if all(places.get(move) for move in moves):
                losses[-1].append(places[moves[1]] - places[moves[0]])
        return moves[0]

    for seed in track(range(FIRST_SEED, FIRST_SEED + games), "Playing", transient=True):
        losses.append([])
        play_with(choose, seed, rivals.rules, rivals)
    loss = Interval.of_mean([sum(game) for game in losses], -math.inf, math.inf)
    print(f"Without the policy, {sum(changed)} of {len(changed)} moves change, and a game loses {loss:+.2f} places.")


if __name__ == "__main__":
    typer.run(main)
