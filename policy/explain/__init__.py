"""Why the search prefers a move, and which cards are worth a refresh. docs/reasons.md gives the method."""

from policy.explain.comparison import MoveOption, Reason
from policy.explain.reasons import Explanation, explain

__all__ = ["Explanation", "MoveOption", "Reason", "explain"]
