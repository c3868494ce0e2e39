"""Asks the optional language model for the conditions under which a refused habit might be costly after all."""

import time
from collections.abc import Sequence

from msgspec import json

from policy.evaluation.sequential import Tally
from policy.llm import LlmClient, LlmError
from policy.playbook.habits.habit import Habit

__all__ = ["HabitTeacher"]

# After this many failures in a row, it is asked nothing more that night.
_PATIENCE = 4
# The share of the time left that one question may take.
_SHARE = 0.1
# It has no example, which a small model would only repeat.
_FORM = """You coach Hearthstone Battlegrounds. A habit is one JSON object: a "mistake", and "when" it is made.
"when" lists up to 3 conditions, each {"reading": WORD, "side": "at least" or "at most", "level": N}.
A reading is one of: turn, health, tier, gold, minions (on the board), hand (cards held), players (still alive),
strength (the board's stats as a percentage of the usual) and lost (1 after a lost fight, else 0).
"""


class HabitTeacher:
    """Its prompts hold only figures and Tapster's own words. `failures` lists why it gave no answer."""

    def __init__(self, client: LlmClient, deadline: float) -> None:
        self._client, self._deadline, self._streak = client, deadline, 0
        self.failures: list[str] = []

    def __call__(self, habit: Habit, costs: Sequence[float]) -> Habit | None:
        if self._streak >= _PATIENCE or (left := self._deadline - time.monotonic()) <= 0:
            return None
        question = (
            f"{_FORM}A player shows this habit: {json.encode(habit).decode()}\nIn words: {habit.sentence()}\n"
            f"Each time it cost {Tally.of(costs)}, which proves nothing. "
            "Keep the mistake, and write the conditions under which it would cost most."
        )
        try:
            answer = self._client.ask(question, Habit, tokens=400, seconds=_SHARE * left)
        except LlmError as error:
            self._streak += 1
            self.failures.append(str(error))
            return None
        self._streak = 0
        return answer
