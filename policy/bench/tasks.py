"""A task: the question that an agent gets, and the label that it never does."""

import hashlib
from typing import Literal

from msgspec import field

from sim import Action, Scene, Side, Spot, View
from sim.view import Record

__all__ = ["Task"]

Ask = Literal[
    # Settled by making the question's moves.
    "allowed",
    "board_stats",
    "minion_stats",
    "gold",
    "upgrade_cost",
    "triple",
    # About the fight with the question's foe.
    "first_strike",
    "outcome",
    "odds",
    "damage",
    "lethal",
    # The best option: for that fight, or for the final place.
    "best_fight",
    "best_place",
]
Rule = Literal["exact", "set", "brier", "numeric_rel", "numeric_abs", "value"]
Answer = str | float | tuple[str, ...] | dict[str, float]
OUTCOMES = ("win", "tie", "loss")
# The answers of the asks that take one of a few words.
WORDS: dict[Ask, tuple[str, ...]] = {
    "triple": ("yes", "no"),
    "first_strike": ("us", "them", "coin flip"),
    "outcome": OUTCOMES,
}


class TaskOption(Record, frozen=True, kw_only=True):
    key: str
    text: str
    moves: tuple[Action, ...]
    # If the moves only rearrange the board: the result, as indices into it.
    order: tuple[int, ...] | None = None


class Question(Record, frozen=True, kw_only=True):
    ask: Ask
    state: View
    # The next opponent's side, where it is known.
    foe: Side | None = None
    # Made before the answer is read off.
    moves: tuple[Action, ...] = ()
    # The minion asked about: where it is after the moves.
    subject: Spot | None = None
    options: tuple[TaskOption, ...] = ()
    prompt: str = ""

    def __post_init__(self) -> None:
        fights = self.ask in ("first_strike", "outcome", "odds", "damage", "lethal", "best_fight")
        if (
            (fights and self.foe is None)
            or (self.ask in ("minion_stats", "triple") and self.subject is None)
            or (self.ask in ("allowed", "best_fight", "best_place") and not self.options)
        ):
            raise ValueError(f"the question lacks a part that {self.ask} needs")

    @property
    def scene(self) -> Scene:
        assert self.foe is not None
        return Scene(us=self.state.us, them=self.foe, turn=self.state.turn)


class Label(Record, frozen=True, kw_only=True):
    answer: Answer
    source: Literal["execution", "fights", "play-outs", "ladder"]
    # The executions, fights or play-outs behind it, for each option if there are any.
    runs: int | None = None
    # Each option's win rate or mean place, or a hero's places behind the mean hero.
    values: dict[str, float] = field(default_factory=dict)


class Task(Record, frozen=True, kw_only=True):
    id: str
    scenario: str
    question: Question
    rule: Rule
    label: Label


def seed_of(*words: object) -> int:
    """Other words give an unrelated seed."""
    return int.from_bytes(hashlib.sha256(repr(words).encode()).digest()[:7])
