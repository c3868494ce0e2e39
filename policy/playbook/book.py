"""The playbook as one value, and its file."""

import lzma
from collections.abc import Collection
from functools import cache
from pathlib import Path
from typing import Literal

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from policy.evaluation.sequential import Tally
from policy.playbook.adapters import BLANK_ACTOR, BLANK_PICKER, Adapter
from policy.playbook.beliefs import Beliefs
from policy.playbook.builds import Builds
from policy.playbook.graph import Edge
from policy.playbook.lessons import Lesson, LessonVerdict, Source
from policy.playbook.skills import Bank
from sim import TapsterError

__all__ = ["PARTS"]

FORMAT = 1
STARTING_FILE = Path(__file__).with_name("starting.json.xz")
Part = Literal["skills", "plan", "beliefs"]
PARTS: tuple[Part, ...] = ("skills", "plan", "beliefs")
Slopes = tuple[tuple[tuple[float, float], ...], ...]


class CandidateLesson(Struct, frozen=True, array_like=True):
    lesson: Lesson
    source: Source


class Playbook(Struct, frozen=True, kw_only=True):
    format: int = FORMAT
    bank: Bank = Bank()
    edges: tuple[Edge, ...] = ()
    beliefs: Beliefs = Beliefs()
    picker: Adapter = BLANK_PICKER
    actor: Adapter = BLANK_ACTOR
    # The lessons in force, and the latest that were refused.
    lessons: tuple[LessonVerdict, ...] = ()
    refused: tuple[LessonVerdict, ...] = ()
    # Those whose trial on fresh deals the clock cut short.
    pending: tuple[LessonVerdict, ...] = ()
    # The parts that bend the advice, and what each part's trials have shown. The others only explain.
    weighted: tuple[Part, ...] = ()
    trials: dict[Part, Tally] = {}
    # The bandit's population, and what its tests have shown.
    candidates: tuple[CandidateLesson, ...] = ()
    tests: tuple[tuple[Lesson, float], ...] = ()
    # For each situation and each lever that the actor explores: the sum and the squares of what its noise gained.
    slopes: Slopes = ()
    # Those that the nights have mined, at most one set for each season. The shipped ones stand in for the rest.
    builds: tuple[Builds, ...] = ()
    # By the player.
    retired: tuple[LessonVerdict, ...] = ()
    # How many seeds it has used up, and how many games it has played and real ones read.
    seeds: int = 0
    games: int = 0
    real_games: int = 0

    def advising_lessons(self) -> list[Lesson]:
        return [verdict.lesson for verdict in self.lessons if verdict.habit is None]

    def without(self, ids: Collection[str]) -> "Playbook":
        """With those lessons retired."""
        lessons, pending = (
            [one for one in group if one.lesson.id not in ids] for group in (self.lessons, self.pending)
        )
        gone = [one for one in (*self.lessons, *self.pending) if one.lesson.id in ids]
        return replace(self, lessons=tuple(lessons), pending=tuple(pending), retired=(*self.retired, *gone))

    def bars(self, lesson: Lesson, is_habit: bool = False) -> bool:
        """A retired lesson does not come back at another strength or under another condition."""
        return any(one.lesson.push == lesson.push and bool(one.habit) == is_habit for one in self.retired)


class _Header(Struct):
    format: int


def encode_playbook(book: Playbook) -> bytes:
    return lzma.compress(msgspec.json.encode(book))


def decode_playbook(content: bytes, name: str) -> Playbook:
    try:
        text = lzma.decompress(content)
        if msgspec.json.decode(text, type=_Header).format > FORMAT:
            raise TapsterError(f"{name} is a playbook of a newer release")
        return msgspec.json.decode(text, type=Playbook)
    except (msgspec.DecodeError, lzma.LZMAError) as fault:
        raise TapsterError(f"{name} is not a playbook: {fault}") from None


@cache
def starting_playbook() -> Playbook:
    return decode_playbook(STARTING_FILE.read_bytes(), str(STARTING_FILE))
