"""The skill bank: contracts by consensus, and the five ways of curating them."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from itertools import combinations
from statistics import fmean
from typing import Literal, NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from policy.playbook.predicates import PREDICATES, added, in_order, name_of
from policy.playbook.segments import Segment

__all__ = ["Skill"]

Operation = Literal["refined", "materialised", "merged", "split", "retired"]
# The share of a skill's instances that must show an effect for it to be in the contract.
CONSENSUS = 0.7
# The instances that make a skill, and the share of all segments that it must go on explaining.
SUPPORT, _LEAST_SHARE = 10, 0.001
# A contract changes only on this many instances, and the share of a skill is a mean over about this many segments.
_REFINING, _MEMORY = 30, 8000
# Splitting stops at the first size, to leave room for what is new.
_CROWDED, _MOST_SKILLS, _BUFFER = 48, 64, 300
_ALIKE, _SPLIT_SHARE = 0.75, 0.35
_PLANNED_MOVES = ("upgrade", "buy", "refresh", "sell", "hero_power", "dark_gift")


class Skill(Struct, frozen=True, kw_only=True):
    id: str
    name: str
    contract: tuple[str, ...]
    # What held as it began, and the turns on which it did.
    needs: tuple[str, ...]
    first_turn: int
    last_turn: int
    # It is given up after this many turns.
    patience: int
    intent: str
    # Its plan: the mean number of moves of each kind.
    moves: dict[str, float]
    uses: int
    real_uses: int = 0
    # Of the latest segments.
    share: float = 0
    # The mean place of the latest games that used it.
    place: float | None
    named_by_teacher: bool = False


class Curation(NamedTuple):
    operation: Operation
    skill: Skill


class Bank(Struct, frozen=True):
    skills: tuple[Skill, ...] = ()
    # Segments that no skill explains yet.
    buffer: tuple[Segment, ...] = ()
    made: int = 0

    def match(self, segment: Segment) -> Skill | None:
        """Of the skills that add the segment's most telling effect, the one whose contract overlaps it most."""
        effects, best, most = set(segment.effects), None, 0.0
        for skill in (skill for skill in self.skills if segment.effects[0] in skill.contract):
            shared = len(effects.intersection(skill.contract))
            overlap = shared / (len(effects) + len(skill.contract) - shared)
            # Of two that fit alike, the rarer says more.
            if shared >= 0.66 * len(skill.contract) and overlap + 0.01 / (1 + skill.uses) > most:
                best, most = skill, overlap + 0.01 / (1 + skill.uses)
        return best

    def curated(self, segments: Sequence[Segment], real: Sequence[Segment] = ()) -> tuple["Bank", list[Curation]]:
        curator = _Curator(self, segments, real)
        curator.refine()
        curator.split()
        curator.materialise()
        curator.merge()
        curator.retire()
        return Bank(_named(curator.skills.values()), tuple(curator.buffer[-_BUFFER:]), curator.made), curator.log


def consensus(sets: Sequence[Iterable[str]], share: float = CONSENSUS) -> list[str]:
    return [name for name, count in Counter(name for one in sets for name in one).items() if count >= share * len(sets)]


def _contract(instances: Sequence[Segment]) -> tuple[str, ...]:
    return in_order(consensus([one.effects for one in instances]))


def _described(id: str, instances: Sequence[Segment], uses: int) -> Skill:
    contract, turns = _contract(instances), sorted(one.turn for one in instances)
    places, tenth = [one.place for one in instances if one.place], len(instances) // 10
    # Of the predicates on one reading, the highest implies the others.
    needs: dict[str, str] = {}
    for name in added(in_order(f"+{name}" for name in consensus([one.before for one in instances], 0.9))):
        needs.setdefault(PREDICATES[name].reading, name)
    return Skill(
        id=id,
        name=name_of(contract),
        contract=contract,
        needs=tuple(needs.values()),
        first_turn=turns[tenth],
        last_turn=turns[-1 - tenth],
        patience=sorted(one.length for one in instances)[-1 - tenth],
        intent=Counter(one.intent for one in instances).most_common(1)[0][0],
        moves={kind: round(fmean(one.moves.get(kind, 0) for one in instances), 1) for kind in _PLANNED_MOVES},
        uses=uses,
        place=round(fmean(places), 2) if places else None,
    )


def _named(skills: Iterable[Skill]) -> tuple[Skill, ...]:
    """No two alike: the less used one's name says more."""
    named: dict[str, Skill] = {}
    for skill in sorted(skills, key=lambda skill: (len(skill.contract), -skill.uses)):
        lost = " and ".join(effect[1:] for effect in skill.contract if effect[0] == "-")
        plain = name_of(skill.contract)
        names = [skill.name] if skill.named_by_teacher else []
        names += [plain, name_of(skill.contract, 4), *([f"{plain}, giving up {lost}"] if lost else [])]
        name = next((name for name in names if name not in named), f"{plain} ({skill.id})")
        named[name] = replace(skill, name=name)
    return tuple(sorted(named.values(), key=lambda skill: (skill.first_turn + skill.last_turn, -skill.uses)))


class _Curator:
    def __init__(self, bank: Bank, segments: Sequence[Segment], real: Sequence[Segment]) -> None:
        self.skills, self.buffer, self.made = {skill.id: skill for skill in bank.skills}, [*bank.buffer], bank.made
        self.log: list[Curation] = []
        self._instances: dict[str, list[Segment]] = {id: [] for id in self.skills}
        self._total, self._real = len(segments) + len(real), set(map(id, real))
        self._support = max(SUPPORT, round(4 * _LEAST_SHARE * self._total))
        for segment in (*segments, *real):
            skill = bank.match(segment)
            (self._instances[skill.id] if skill else self.buffer).append(segment)

    def _real_among(self, instances: Sequence[Segment]) -> int:
        return sum(id(one) in self._real for one in instances)

    def _add(self, instances: list[Segment], operation: Operation) -> None:
        self.made += 1
        skill = replace(_described(f"s{self.made}", instances, len(instances)), real_uses=self._real_among(instances))
        skill = replace(skill, share=len(instances) / max(self._total, 1000))
        self.skills[skill.id], self._instances[skill.id] = skill, instances
        self.log.append(Curation(operation, skill))

    def refine(self) -> None:
        for old in list(self.skills.values()):
            instances, new = self._instances[old.id], old
            if len(instances) >= _REFINING and added(_contract(instances)):
                new = _described(old.id, instances, old.uses)
                if new.contract == old.contract:
                    new = replace(new, name=old.name, named_by_teacher=old.named_by_teacher)
                else:
                    self.log.append(Curation("refined", new))
            real_uses = old.real_uses + self._real_among(instances)
            share = round((old.share * _MEMORY + len(instances)) / (_MEMORY + self._total), 5)
            self.skills[old.id] = replace(new, uses=old.uses + len(instances), real_uses=real_uses, share=share)

    def split(self) -> None:
        """Where many instances, but too few for consensus, add the same further thing."""
        for skill in list(self.skills.values()):
            instances = self._instances[skill.id]
            extras = Counter(e for one in instances for e in one.effects if e[0] == "+" and e not in skill.contract)
            for effect, count in extras.most_common(1):
                enough = min(count, len(instances) - count) >= self._support and count >= _SPLIT_SHARE * len(instances)
                if enough and len(self.skills) < _CROWDED:
                    leaving = [one for one in instances if effect in one.effects]
                    self._add(leaving, "split")
                    self._instances[skill.id] = [one for one in instances if effect not in one.effects]
                    real_uses = skill.real_uses - self._real_among(leaving)
                    self.skills[skill.id] = replace(skill, uses=skill.uses - count, real_uses=real_uses)

    def materialise(self) -> None:
        """Clusters the buffer by each segment's most telling effect."""
        clusters: dict[str, list[Segment]] = defaultdict(list)
        for segment in self.buffer:
            clusters[segment.effects[0]].append(segment)
        ripe = {effect for effect, cluster in clusters.items() if len(cluster) >= self._support}
        self.buffer = [segment for segment in self.buffer if segment.effects[0] not in ripe]
        for effect in in_order(ripe)[: max(_MOST_SKILLS - len(self.skills), 0)]:
            self._add(clusters[effect], "materialised")

    def merge(self) -> None:
        for first, second in combinations(sorted(self.skills, key=lambda id: -self.skills[id].uses), 2):
            one, other = self.skills.get(first), self.skills.get(second)
            if one and other and _likeness(one.contract, other.contract) >= _ALIKE:
                self.skills[first] = replace(
                    one,
                    uses=one.uses + other.uses,
                    real_uses=one.real_uses + other.real_uses,
                    share=one.share + other.share,
                )
                self._instances[first] += self._instances[second]
                self.log.append(Curation("merged", self.skills.pop(second)))

    def retire(self) -> None:
        """Those that play no longer shows."""
        for skill in [skill for skill in self.skills.values() if skill.share < _LEAST_SHARE]:
            self.log.append(Curation("retired", self.skills.pop(skill.id)))


def _likeness(one: Iterable[str], other: Iterable[str]) -> float:
    return len(set(one) & set(other)) / len(set(one) | set(other))
