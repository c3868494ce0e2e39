"""The teacher's part: it reflects and mutates. It is shown figures and the playbook's own words, only."""

import time
from collections import Counter
from collections.abc import Callable, Sequence
from typing import TypeVar

from msgspec import json

from policy.evaluation.sequential import Tally
from policy.llm import LlmClient, LlmError
from policy.playbook.lessons import CONDITIONS, Lesson
from policy.playbook.readings import LEVERS
from policy.playbook.reflection import Hint

T = TypeVar("T")
# After this many failures in a row, it is spared that kind of question.
_PATIENCE = 4
# Of the time that is left: the most for one question, and for all so far, as its answers must still be tested.
_SHARE, _WHOLE_SHARE = 0.1, 0.5
_HINTS = 6
_RANGES = ", ".join(f"{name} ({low} to {high})" for name, (low, high, *_) in CONDITIONS.items())
# It has no example, which a small model would only repeat.
_FORM = f"""You coach Hearthstone Battlegrounds. A lesson is one JSON object.
"when" lists up to 3 conditions on: {_RANGES}.
curve is doublings of stats over the usual board, threat the chance to lose the next fight, and risk the chance to die.
"favour" is one of: {", ".join(LEVERS)}.
tempo is playing for the next fight, and rolls is refreshing the shop.
"strength" is 1 to 3 for more of it, or -1 to -3 for less.
Its form: {{"when": [{{"reading": WORD, "side": "at least" or "at most", "level": N}}], "favour": WORD, "strength": N}}
"""


class PlaybookPrompts:
    """Each method gives None, or changes nothing, if the teacher fails. `failed` hears why."""

    def __init__(self, teacher: LlmClient, seconds_left: Callable[[], float], failed: Callable[[str], None]) -> None:
        self._teacher, self._left, self._failed = teacher, seconds_left, failed
        self._failures, self._spent = Counter[type](), 0.0

    def _ask(self, question: str, kind: type[T]) -> T | None:
        left, began = self._left(), time.monotonic()
        if self._failures[kind] >= _PATIENCE or self._spent >= _WHOLE_SHARE * left:
            return None
        try:
            answer = self._teacher.ask(question, kind, tokens=400, seconds=_SHARE * left)
        except LlmError as error:
            self._failures[kind] += 1
            self._failed(str(error))
            return None
        finally:
            self._spent += time.monotonic() - began
        self._failures[kind] = 0
        return answer

    def reflected(self, hints: Sequence[Hint], taken: Sequence[Lesson]) -> Lesson | None:
        used = {lesson.favour for lesson in taken}
        lines = [
            f"- {Lesson(hint.when, hint.favour, 1).condition()}: "
            f"{'more' if hint.evidence > 0 else 'less'} {hint.favour} ({hint.why})"
            for hint in hints
            if hint.favour in LEVERS and hint.favour not in used
        ]
        seen = "\n".join(lines[:_HINTS])
        return self._ask(
            f"{_FORM}Recent games suggest:\n{seen}\nWrite one lesson that would improve the policy.", Lesson
        )

    def mutated(self, lesson: Lesson, gains: Sequence[float]) -> Lesson | None:
        wins, losses = sum(gain > 0 for gain in gains), sum(gain < 0 for gain in gains)
        return self._ask(
            f"{_FORM}This lesson was tested: {json.encode(lesson).decode()}\nIt placed better in {wins} games and "
            f"worse in {losses}: {Tally.of(gains)}. Write a changed lesson that would do better.",
            Lesson,
        )
