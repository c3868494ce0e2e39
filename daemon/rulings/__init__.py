"""Rulings: changes to the simulator's rules, each with its evidence. docs/replay.md says when the night makes one.

- `decide_rulings(ledger, tick)` weighs the real matches, and makes the rulings that they decide.
- `rulings(ledger)`, `make_rulings(ledger, by, *proposals)` and `reverse_ruling(ledger, number)` keep the book.
- `write_rulings(ledger)` remakes the home's file from which `sim.rules_at` takes them.
- `try_patch(cases, rules, text)` tells which steps a piece of a patch file would make exact, and which it would spoil.
"""

from daemon.rulings.book import Proposal, Ruling, make_rulings, reverse_ruling, rulings, write_rulings
from daemon.rulings.deciding import decide_rulings
from daemon.rulings.trials import Trial, try_patch

# Names from release 1.
try_overlay = try_patch

__all__ = [
    "Proposal",
    "Ruling",
    "Trial",
    "decide_rulings",
    "make_rulings",
    "reverse_ruling",
    "rulings",
    "try_overlay",
    "try_patch",
    "write_rulings",
]
