"""The playbook as one value, and its file."""

import lzma
from collections.abc import Collection
from functools import cache

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from policy.evaluation.sequential import Tally
from policy.playbook.builds import Builds, builds_for
from policy.playbook.habits import PricedHabit
from policy.playbook.lessons import Lesson, LessonVerdict
from policy.playbook.lora.weights import Adapters
from policy.playbook.readings import Beliefs
from policy.playbook.skills import Bank, skill_of
from sim import TapsterError, default_rules

FORMAT = 1


class Playbook(Struct, frozen=True, kw_only=True):
    format: int = FORMAT
    bank: Bank = Bank()
    beliefs: Beliefs = Beliefs()
    # The player's verified habits, which the advice warns of. They are stored as ledger events.
    habits: tuple[PricedHabit, ...] = ()
    # Release 1's lessons: those in force, the latest that were refused, and those whose trial never ended.
    lessons: tuple[LessonVerdict, ...] = ()
    refused: tuple[LessonVerdict, ...] = ()
    pending: tuple[LessonVerdict, ...] = ()
    # Those that the nights have mined, at most one set for each season. The shipped ones stand in for the rest.
    builds: tuple[Builds, ...] = ()
    # Those that the nights have trained. The shipped ones stand in for them with the shipped model.
    adapters: Adapters | None = None
    # By the player.
    retired: tuple[LessonVerdict, ...] = ()
    # How many seeds it has used up, and how many games it has played and real ones read.
    seeds: int = 0
    games: int = 0
    real_games: int = 0
    # What release 1 learned about its own skills and lessons. It is kept as it was stored, and nothing reads it.
    edges: tuple[object, ...] = ()
    picker: object = None
    actor: object = None
    weighted: tuple[str, ...] = ()
    trials: dict[str, Tally] = {}
    slopes: tuple[object, ...] = ()
    candidates: tuple[object, ...] = ()
    tests: tuple[object, ...] = ()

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
    """Returns the playbook of a new home, whose skills are the shipped builds."""
    rules = default_rules()
    builds = builds_for((), rules)
    skills = tuple(skill_of(build, builds, rules) for build in builds.builds) if builds else ()
    return Playbook(bank=Bank(skills))
