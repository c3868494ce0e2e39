"""The game plan: a graph of which skill follows which, and how reliably that has gone well in which context."""

import math
from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from functools import lru_cache

from msgspec import Struct

from policy.playbook.predicates import PREDICATES, added, implied
from policy.playbook.readings import TRIBES
from policy.playbook.segments import Segment
from policy.playbook.skills import Bank, Skill

__all__ = ["Graph"]

START = "start"
# Every walk has this in its context.
_ANY = "any"
# A record keeps this many contexts, a node this many ways on, and a reliability starts as this many even walks.
_CONTEXTS, _WAYS, _DOUBT = 40, 16, 40.0
# A step begins within this many turns of the one before.
_STEPS, _BEAM, _REACH = 6, 2, 2
# Among the ways that this share of games take, only reliability counts.
_TRODDEN, _RELIABILITY_WEIGHT = 0.06, 12.0


class Edge(Struct, frozen=True, array_like=True):
    source: str
    target: str
    walks: int
    # For each hero, type and trinket: the summed rewards of the walks in it, and what they fell short by.
    record: dict[str, tuple[float, float]]

    def reliability(self, context: Iterable[str]) -> float:
        """The expected reward, from 0 for last place to 1 for first, with like games counting the most."""
        won = lost = _DOUBT / 2
        for key in (_ANY, *context):
            gained, missed = self.record.get(key, (0, 0))
            # A game shares several types with any other, and seldom a hero or a trinket.
            weight = 0.2 if key == _ANY or key in TRIBES else 2.0
            won, lost = won + weight * gained, lost + weight * missed
        return won / (won + lost)


def refined(edges: Sequence[Edge], bank: Bank, games: Iterable[Sequence[Segment]]) -> tuple[Edge, ...]:
    """With these games' walks added, and without the skills that have left the bank."""
    nodes = {START, *(skill.id for skill in bank.skills)}
    kept = [edge for edge in edges if {edge.source, edge.target} <= nodes]
    walks = defaultdict(int, {(edge.source, edge.target): edge.walks for edge in kept})
    records = defaultdict(dict, {(edge.source, edge.target): dict(edge.record) for edge in kept})
    for segments in games:
        last = START
        for segment in segments:
            if segment.place and (skill := bank.match(segment)) and skill.id != last:
                reward, record = (8 - segment.place) / 7, records[last, skill.id]
                walks[last, skill.id] += 1
                for key in (_ANY, *segment.context):
                    gained, missed = record.get(key, (0, 0))
                    record[key] = round(gained + reward, 2), round(missed + 1 - reward, 2)
                last = skill.id
    ways: dict[str, list[Edge]] = defaultdict(list)
    for (source, target), count in sorted(walks.items(), key=lambda item: -item[1]):
        commonest = sorted(records[source, target].items(), key=lambda item: -sum(item[1]))[:_CONTEXTS]
        ways[source].append(Edge(source, target, count, dict(commonest)))
    # More than preplay looks at, so that a new way has room to prove itself.
    return tuple(edge for found in ways.values() for edge in found[: _WAYS + 8])


def types_needed(skill: Skill) -> set[str]:
    return {PREDICATES[name].reading for name in added(skill.contract)}.intersection(TRIBES)


class Graph:
    def __init__(self, edges: Sequence[Edge], bank: Bank) -> None:
        self._skills = {skill.id: skill for skill in bank.skills}
        self._aims = {skill.id: frozenset(added(skill.contract)) for skill in bank.skills}
        self._types = {skill.id: types_needed(skill) for skill in bank.skills}
        self._edges: dict[str, list[Edge]] = defaultdict(list)
        for edge in edges:
            if edge.target in self._skills and len(self._edges[edge.source]) < _WAYS:
                self._edges[edge.source].append(edge)
        self._ways = lru_cache(1024)(self._weighed_ways)

    def _weighed_ways(self, source: str, context: tuple[str, ...]) -> list[tuple[Edge, float]]:
        tribes, edges = set(TRIBES).intersection(context) or set(TRIBES), self._edges.get(source, [])
        walks = sum(edge.walks for edge in edges)
        return [
            (edge, _RELIABILITY_WEIGHT * edge.reliability(context) + math.log(min(edge.walks / walks, _TRODDEN)))
            for edge in edges
            if self._types[edge.target] <= tribes
        ]

    def preplay(
        self, context: Collection[str], source: str = START, turn: int = 1, held: frozenset[str] = frozenset()
    ) -> tuple[Edge, ...]:
        """The path that is both well trodden and reliable here, through skills that still have something to add."""
        beam: list[tuple[float, tuple[Edge, ...], int, frozenset[str]]] = [(0.0, (), turn, held)]
        for _ in range(_STEPS):
            longer = []
            for score, path, when, had in beam:
                for edge, worth in self._ways(path[-1].target if path else source, tuple(context)):
                    skill, aims = self._skills[edge.target], self._aims[edge.target]
                    if skill.first_turn - _REACH <= when <= skill.last_turn and not aims & had:
                        longer.append(
                            (score + worth, (*path, edge), max(when, skill.first_turn) + 1, had | implied(aims))
                        )
            if not longer:
                break
            beam = sorted(longer, key=lambda one: -one[0])[:_BEAM]
        return beam[0][1]
