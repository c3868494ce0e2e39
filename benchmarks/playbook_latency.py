"""The CPU time that the starting playbook adds to a suggestion, over every decision of a few simulated games."""

import time

import numpy as np

from policy import Advisor, library
from policy.playbook.advisor import PlaybookAdvisor
from policy.playing import play_with

GAMES = 4
spent = []


def timed(method):
    def run(*given):
        began = time.thread_time()
        result = method(*given)
        spent[-1] += 1000 * (time.thread_time() - began)
        return result

    return run


def choose(view):
    spent.append(0)
    return advisor.advise(view).suggestions[0].action


for name in ("biases", "next_board", "explain"):
    setattr(PlaybookAdvisor, name, timed(getattr(PlaybookAdvisor, name)))
# The playbook's work does not depend on the search's effort.
advisor, rivals = Advisor(effort=0.05), library("exam")
for seed in range(GAMES):
    play_with(choose, seed, advisor.rules, rivals)
median, most, worst = np.percentile(spent, [50, 95, 100])
print(f"{len(spent)} suggestions: median {median:.1f} ms, 95th percentile {most:.1f} ms, worst {worst:.1f} ms")
