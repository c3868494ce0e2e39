"""Plays logged matches again in the kernel, with the log's own random outcomes. docs/replay.md has the method.

- `replay_matches(ledger, progress)` replays each match that has changed or whose rules have, and records it.
- `latest_replays(ledger)` is each match's latest `MatchReplayed`; `rank_faults(replays)` ranks what is to blame.
- `load_case(ledger, match)` reads a match once; `replay_case(case, rules)` replays it under any Rules.
"""

from daemon.replay.cases import Case, load_case
from daemon.replay.matches import ReplayResult, replay_case
from daemon.replay.records import Fault, latest_replays, rank_faults, replay_matches

# Names from release 1.
Verdict = ReplayResult

__all__ = [
    "Case",
    "Fault",
    "ReplayResult",
    "Verdict",
    "latest_replays",
    "load_case",
    "rank_faults",
    "replay_case",
    "replay_matches",
]
