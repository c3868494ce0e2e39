"""Sends SIGKILL to the daemon 1,000 times as it follows simulated matches, and checks that nothing is lost or doubled.

    python -m benchmarks.kill_daemon [KILLS]

Each home outlives 50 daemons and four matches, and must end as one that imported the same logs. It needs Linux.
"""

import os
import random
import sys
import tempfile
from collections import Counter
from pathlib import Path

from tests.daemon.played import game_state, log_of
from tests.faults.daemon_kills import kill_daemons

KILLS_A_HOME, MATCHES_A_HOME = 50, 4

if __name__ == "__main__":
    kills, moments = int(sys.argv[1]) if sys.argv[1:] else 1000, Counter[str]()
    games = [game_state(log_of(seed, turns=3)) for seed in range(12)]
    for done in range(0, kills, KILLS_A_HOME):
        with tempfile.TemporaryDirectory() as folder:
            chance = random.Random(done)
            played = chance.sample(games, MATCHES_A_HOME)
            moments += kill_daemons(Path(folder), played, min(KILLS_A_HOME, kills - done), chance)
        print(f"{dict(moments)}: nothing lost or doubled; {sum(os.times()[:4]):.0f} s of CPU")
