"""The research loop: eight steps by six roles, who speak only through the ledger. docs/research.md describes it.

- `run_research(lab)` yields each hand-off until the lab's time is up. The caller holds the night's lock.
- `open_questions(memory)` and `answer(ledger, number, choice)` are the player's side of the rules left open.
"""

from daemon.research.context import ResearchContext
from daemon.research.loop import research_for, run_research
from daemon.research.questions import answer, open_questions

# Names from release 1.
Lab = ResearchContext

__all__ = ["Lab", "ResearchContext", "answer", "open_questions", "research_for", "run_research"]
