"""Runs the advisor's search for a limited time."""

from collections import deque
from collections.abc import Iterator
from time import monotonic

from policy import Advisor
from sim import Advice, View

__all__ = ["SEARCH_SECONDS", "deepen", "ready_in_time"]

# How long the search goes on while the table is unchanged, and how long a command's one answer may take.
SEARCH_SECONDS, ANSWER_SECONDS = 2.0, 0.3


def deepen(advisor: Advisor, view: View, seconds: float) -> Iterator[Advice]:
    """Yields the first answer, however long it takes, and then the advice after each pass that ends in time."""
    started = last = monotonic()
    for passes, advice in enumerate(advisor.deepen(view)):
        now = monotonic()
        if passes and now - started > seconds:
            return
        yield advice
        # The next pass would take about as long as this one.
        if 2 * now - last - started > seconds:
            return
        last = now


def ready_in_time(advisor: Advisor, view: View) -> Advice:
    """Returns the best advice that is ready within `ANSWER_SECONDS`."""
    return deque(deepen(advisor, view, ANSWER_SECONDS), maxlen=1)[0]
