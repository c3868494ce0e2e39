"""Rules that the real matches leave open, for the player to answer."""

from msgspec import json

from daemon.research.knobs import DISPUTES, values_of
from daemon.rulings import Proposal, make_rulings, rulings
from daemon.rulings.deciding import players_subjects
from ledger import Ledger
from ledger.replay_events import RulingMade
from ledger.research import ResearchMemory
from ledger.research_events import QuestionAsked
from sim import TapsterError

__all__ = ["spelled"]

_SYNONYMS = {"true": "yes", "y": "yes", "false": "no", "n": "no"}


def spelled(value: bool | str) -> str:
    return value if isinstance(value, str) else "yes" if value else "no"


def question_on(setting: str, memory: ResearchMemory) -> QuestionAsked:
    number, choices = len(memory.questions) + 1, tuple(map(spelled, values_of(setting)))
    return QuestionAsked(question=number, setting=setting, text=DISPUTES[setting].question, choices=choices)


def open_questions(memory: ResearchMemory) -> list[QuestionAsked]:
    """A ruling closes one, and so do findings against every alternative."""
    ledger = memory.ledger
    ruled = players_subjects(ledger) | {one.made.subject for one in rulings(ledger) if one.status == "in force"}
    wrong = [one.design.name for one in memory.that_stand() if one.verdict == "wrong"]
    unruled = (one for one in memory.questions if f"settings.{one.setting}" not in ruled)
    return [one for one in unruled if wrong.count(one.setting) < len(one.choices) - 1]


def answer(ledger: Ledger, number: int, choice: str) -> RulingMade:
    """As the player's ruling. A second answer replaces the first."""
    asked = next((one for one in ResearchMemory(ledger).questions if one.question == number), None)
    if asked is None:
        raise TapsterError(f"There is no question {number}; `tapster findings questions` lists them")
    typed = "_".join(choice.lower().replace("-", " ").split())
    values = [value for value in values_of(asked.setting) if spelled(value) == _SYNONYMS.get(typed, typed)]
    if not values:
        raise TapsterError(f"Question {number} takes one of: {', '.join(asked.choices)}")
    subject = f"settings.{asked.setting}"
    overlay, evidence = f"{subject} = {json.encode(values[0]).decode()}", f"{asked.text} {spelled(values[0])}"
    return make_rulings(ledger, "player", Proposal(subject=subject, overlay=overlay, evidence=evidence))[0]
