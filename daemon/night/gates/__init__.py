"""G1 to G5. docs/night.md says what each asks, and at which error rate."""

from daemon.night.gates.comparison import ArenaGate, Release1ArenaGate
from daemon.night.gates.promotion import gate_candidates, judge_candidate
from daemon.night.gates.reality import review_in_use

# Names from release 1.
Arena = Release1ArenaGate

__all__ = ["Arena", "ArenaGate", "gate_candidates", "judge_candidate", "review_in_use"]
