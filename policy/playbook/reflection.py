"""Where candidate lessons come from: regeneration from games, mutation of a tested one, and crossover."""

import math
from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

import numpy as np
from msgspec.structs import replace

from policy.playbook.lessons import Clause, Lesson
from policy.playbook.readings import AT, LEVERS, TRIBES, Trace, Vector, changes

_EARLY, _LATE = Clause("turn", "at most", 5), Clause("turn", "at least", 9)
_HEALTHY, _BEHIND = Clause("life", "at least", 26), Clause("curve", "at most", -0.5)
_HERO_CHOICE = (Clause("turn", "at most", 0),)
# The situations that games are reflected on in.
SITUATIONS: tuple[tuple[Clause, ...], ...] = (
    (),
    _HERO_CHOICE,
    (_EARLY,),
    (Clause("turn", "at least", 5), Clause("turn", "at most", 9)),
    (_LATE,),
    (_HEALTHY,),
    (Clause("life", "at most", 15),),
    (_BEHIND,),
    (Clause("curve", "at least", 0.5),),
    (Clause("threat", "at least", 0.55),),
    (Clause("risk", "at least", 0.1),),
    (Clause("tier", "at most", 3),),
    (Clause("tier", "at least", 5),),
)
_LEVERS = [AT[name] for name in LEVERS]
# What is held equal when a lever's link to the place is measured.
_CONTROLS = [AT[name] for name in ("turn", "life", "curve", "tier")]
_STEPS = {"turn": 2, "life": 5, "tier": 1, "minions": 1, "kin": 1, "curve": 0.5, "threat": 0.1, "risk": 0.05}
_FEWEST_TURNS = 20
# The most that a mere correlation counts.
_CORRELATION = 2.5
# A rival's hand and shop habits do not show in a fight.
_UNSEEN = ("life", "held", "gifts", "frozen", "rolls", "pairs", "casts")


class Hint(NamedTuple):
    """Something in the games that a lesson might act on. Only a test can tell."""

    when: tuple[Clause, ...]
    favour: str
    # In standard errors, and positive if more seems better.
    evidence: float
    why: str


class Reflection:
    """On games that the candidates had no part in."""

    def __init__(self, traces: Sequence[Trace], chance: np.random.Generator) -> None:
        self._traces, self._chance = traces, chance

    @cached_property
    def hints(self) -> list[Hint]:
        """The strongest first."""
        steps = [
            (t, after, one.place) for one in self._traces for t, after in zip(one.turns, one.turns[1:], strict=False)
        ]
        found = list[Hint]()
        for when in SITUATIONS:
            inside = [step for step in steps if all(clause.holds(step[0].readings) for clause in when)]
            if len(inside) < _FEWEST_TURNS:
                continue
            did = np.array([changes(turn, after.readings)[_LEVERS] for turn, after, _ in inside])
            known = np.array([[1, *turn.readings[_CONTROLS]] for turn, _, _ in inside])
            # Losing health is a result, and no choice.
            did[:, list(LEVERS).index("life")] *= when == _HERO_CHOICE
            both = np.column_stack([did, [-(place or 4.5) for _, _, place in inside]])
            rest = both - known @ np.linalg.lstsq(known, both, rcond=None)[0]
            links = _errors_from_zero(rest[:, :-1] * rest[:, -1:])
            found += [
                Hint(when, name, link, "it went with better places") for name, link in zip(LEVERS, links, strict=True)
            ]
            # The fights that we lost, and what the winners had.
            upsets = [(t.foe, after) for t, after, _ in inside if t.result == "loss" and t.foe is not None]
            if len(upsets) >= _FEWEST_TURNS:
                gaps = np.array([foe[_LEVERS] - after.readings[_LEVERS] for foe, after in upsets])
                sizes = np.tanh(gaps.mean(axis=0) / (gaps.std(axis=0) + 1e-9)) * 4
                shown = zip(LEVERS, sizes, strict=True)
                found += [
                    Hint(when, name, size, "those who beat us differed so")
                    for name, size in shown
                    if name not in _UNSEEN
                ]
            # Beliefs that were too hopeful here call for more strength, and gloomy ones for more greed.
            surprises = np.array([[(t.result == "loss") - t.readings[AT["threat"]]] for t, _, _ in inside])
            found.append(Hint(when, "tempo", _errors_from_zero(surprises)[0], "fights went otherwise than believed"))
        found = [hint._replace(evidence=_CORRELATION * math.tanh(hint.evidence / _CORRELATION)) for hint in found]
        return sorted((hint for hint in found if abs(hint.evidence) > 0.5), key=lambda hint: -abs(hint.evidence))

    def regenerated(self, taken: Sequence[Lesson]) -> Lesson:
        """From a hint, the likelier the stronger it is, and seldom one on a lever that is `taken`."""
        if not self.hints:
            return Lesson((), list(LEVERS)[self._chance.integers(len(LEVERS))], 2)
        pushes = [lesson.push for lesson in taken]
        odds = np.array(
            [
                abs(hint.evidence) ** 5
                * 0.2 ** pushes.count((hint.favour, hint.evidence > 0))
                * (0.2 if hint.favour in TRIBES else 1)
                for hint in self.hints
            ]
        )
        hint = self.hints[self._chance.choice(len(odds), p=odds / odds.sum())]
        return with_strength(
            Lesson(hint.when, hint.favour, 1), int(np.sign(hint.evidence) * self._chance.integers(2, 4))
        )

    def mutated(self, lesson: Lesson, gains: Sequence[float]) -> Lesson:
        """`gains` are what it won and lost in these games. A harmful one is turned round; else a detail changes."""
        if gains and np.mean(gains) < -np.std(gains) / np.sqrt(len(gains)):
            return with_strength(lesson, -1 if lesson.strength > 0 else 1)
        way = self._chance.integers(3)
        if way == 0 and len(lesson.when) < 3 and (clause := self._telling_clause(lesson, gains)):
            return replace(lesson, when=tuple(sorted({*lesson.when, clause})))
        if way == 1 and lesson.when:
            at = int(self._chance.integers(len(lesson.when)))
            old, rest = lesson.when[at], lesson.when[:at] + lesson.when[at + 1 :]
            wider = round(old.level + _STEPS[old.reading] * (1 if old.side == "at most" else -1), 2)
            try:
                return replace(lesson, when=tuple(sorted({*rest, Clause(old.reading, old.side, wider)})))
            except ValueError:
                return replace(lesson, when=rest)
        size = {1: 2, 2: int(self._chance.choice([1, 3])), 3: 2}[abs(lesson.strength)]
        return with_strength(lesson, size if lesson.strength > 0 else -size)

    def _telling_clause(self, lesson: Lesson, gains: Sequence[float]) -> Clause | None:
        """The further condition that best keeps the games that it won and leaves out those that it lost."""
        read = {clause.reading for clause in lesson.when}

        def kept(clause: Clause) -> float:
            narrower = replace(lesson, when=(*lesson.when, clause))
            games = zip(self._traces, gains, strict=False)
            return sum(gain for trace, gain in games if any(narrower.applies(turn.readings) for turn in trace.turns))

        return max(
            (clause for when in SITUATIONS for clause in when if clause.reading not in read), key=kept, default=None
        )


def crossed(strong: Lesson, other: Lesson, weak: Lesson) -> Lesson:
    """One strong lesson's bias under another's condition, less what a weak one on the same lever shares with it."""
    when = tuple(clause for clause in other.when if weak.favour != strong.favour or clause not in weak.when)
    return replace(strong, when=when)


def with_strength(lesson: Lesson, strength: int) -> Lesson:
    return replace(lesson, strength=strength)


def _errors_from_zero(samples: Vector) -> list[float]:
    found: list[float] = (samples.mean(axis=0) * np.sqrt(len(samples)) / (samples.std(axis=0) + 1e-6)).tolist()
    return found
