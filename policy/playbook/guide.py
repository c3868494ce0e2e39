"""What the playbook makes of one turn: the skill to hold, the plan from here, and the biases that follow."""

import math
from typing import NamedTuple

import numpy as np

from policy.playbook.adapters import ACTED, NOISE, Act, SkillChoice, situation, softmax
from policy.playbook.book import Playbook
from policy.playbook.graph import START, Graph, types_needed
from policy.playbook.lessons import Lesson
from policy.playbook.predicates import PREDICATES, added, holding, implied
from policy.playbook.readings import AT, LEVERS, TRIBES, Turn, Vector, bias_towards
from policy.playbook.skills import Skill
from sim.lookahead import ValueBias

# In the picker's log odds: leaving an unfinished skill, being next in the plan, and each step still to go.
SWITCH_COST, _PLANNED, _DISTANCE = 1.5, 1.0, 0.8
# In the levers' units: the pull of the skill in hand, of the plan's next one, and of certain death on the tempo.
_SKILL_PULL, _PLAN_PULL, _CAUTION = 0.3, 0.3, 16.0


class Stance(NamedTuple):
    skill: Skill | None = None
    # The turn on which it was taken up.
    since: int = 0
    # The skills to come.
    plan: tuple[Skill, ...] = ()
    context: tuple[str, ...] = ()
    # The game left the plan, or its context changed, so this one is new.
    replanned: bool = False
    # It dropped a skill that was neither done nor out of time.
    switched: bool = False
    # Those of the parts that have weight, and those of each lesson that applies.
    biases: tuple[ValueBias, ...] = ()
    lessons: tuple[tuple[Lesson, tuple[ValueBias, ...]], ...] = ()
    # For training.
    pick: SkillChoice | None = None
    act: Act | None = None

    def all_biases(self, but: Lesson | None = None) -> list[ValueBias]:
        return [*self.biases, *(one for lesson, own in self.lessons if lesson != but for one in own)]


def _pulls(skill: Skill) -> dict[str, float]:
    """The levers that its contract moves, and how far."""
    aims = [PREDICATES[name] for name in reversed(added(skill.contract))]
    pulls = {aim.reading: aim.level for aim in aims if aim.reading in LEVERS}
    return pulls | ({"stats": 1e6} if any(aim.reading == "curve" for aim in aims) else {})


class Guide:
    def __init__(self, book: Playbook) -> None:
        self.book, self._graph = book, Graph(book.edges, book.bank)
        self._skills = {skill.id: skill for skill in book.bank.skills}
        self._pulls = {id: _pulls(skill) for id, skill in self._skills.items()}
        self._levers = {id: np.array([name in pulls for name in LEVERS], float) for id, pulls in self._pulls.items()}
        self._aims = {id: frozenset(added(skill.contract)) for id, skill in self._skills.items()}
        self._types = {id: types_needed(skill) for id, skill in self._skills.items()}
        self._goals = {
            id: [(AT[PREDICATES[aim].reading], PREDICATES[aim].level) for aim in aims]
            for id, aims in self._aims.items()
        }
        self._picker, self._actor, self._lessons = book.picker.matrix(), book.actor.matrix(), book.advising_lessons()

    def preplay(self, context: tuple[str, ...]) -> tuple[Skill, ...]:
        """The plan at hero choice."""
        return tuple(self._skills[edge.target] for edge in self._graph.preplay(context))

    def bends(self, last: Stance | None, turn: Turn, chance: np.random.Generator | None = None) -> Stance:
        """As `stance`, but it leaves out the skill and plan if they only explain."""
        if {"skills", "plan"}.intersection(self.book.weighted):
            return self.stance(last, turn, chance, plans="plan" in self.book.weighted)
        return Stance(biases=tuple(self._caution(turn)), lessons=self._applying(turn))

    def stance(
        self, last: Stance | None, turn: Turn, chance: np.random.Generator | None = None, plans: bool = True
    ) -> Stance:
        """With `chance`, the adapters explore."""
        held, lessons = holding(turn.readings), self._applying(turn)
        if last is None or turn.number == 1:
            last = Stance(plan=self.preplay(turn.context) if plans and turn.number == 1 else (), context=turn.context)
        going = last.skill
        if going and (self._aims[going.id] <= held or turn.number - last.since >= going.patience):
            going = None
        coming = tuple(skill for skill in last.plan if not self._aims[skill.id] <= held)
        skill, pick = self._picked(turn, held, going, coming[:1], chance)
        departed = skill is not None and skill != going and coming[:1] != (skill,)
        plan = tuple(one for one in coming if one != skill)
        replanned = bool(last.plan) and (departed or turn.context != last.context)
        if plans and turn.number and (replanned or not plan):
            had = held | implied(self._aims[skill.id]) if skill else held
            path = self._graph.preplay(turn.context, skill.id if skill else START, turn.number + 1, had)
            plan = tuple(self._skills[edge.target] for edge in path)
        biases, act = self._caution(turn), None
        if "skills" in self.book.weighted:
            inputs = np.append(situation(turn.readings), self._levers[skill.id] if skill else np.zeros(len(LEVERS)))
            noise = chance.normal(0, NOISE, len(ACTED)) if chance else np.zeros(len(ACTED))
            act = Act(inputs, self._actor @ inputs + noise, noise)
            biases += [*map(bias_towards, ACTED, act.drawn), *(self._towards(skill.id, _SKILL_PULL) if skill else ())]
        if "plan" in self.book.weighted and plan:
            biases += self._towards(plan[0].id, _PLAN_PULL)
        since, switched = last.since if skill == going else turn.number, going is not None and skill != going
        return Stance(skill, since, plan, turn.context, replanned, switched, tuple(biases), lessons, pick, act)

    def _picked(
        self,
        turn: Turn,
        held: frozenset[str],
        going: Skill | None,
        planned: tuple[Skill, ...],
        chance: np.random.Generator | None,
    ) -> tuple[Skill | None, SkillChoice | None]:
        tribes = set(TRIBES).intersection(turn.context) or set(TRIBES)
        open_ = [
            one for one in self._skills.values() if not self._aims[one.id] & held and self._types[one.id] <= tribes
        ]
        offered = [
            one for one in open_ if one.first_turn <= turn.number <= one.last_turn and held.issuperset(one.needs)
        ]
        # Past the turns that the bank knows, or off its paths, the nearest skill is still worth naming.
        offered = offered or [one for one in open_ if one.first_turn <= turn.number]
        offered += [going] if going and going not in offered else []
        if not offered:
            return None, None
        # A plan without weight must not reach the advice through the skills.
        steers = "plan" in self.book.weighted or "skills" not in self.book.weighted
        urged = {lesson.favour: lesson.units for lesson in self._lessons if lesson.applies(turn.readings)}
        base = np.array(
            [
                math.log(1 + skill.uses) / 2
                - _DISTANCE * self._distance(skill, turn.readings)
                - SWITCH_COST * (going is not None and skill is not going)
                + _PLANNED * (steers and skill in planned)
                + urged.get(skill.id, 0)
                for skill in offered
            ]
        )
        inputs, levers = situation(turn.readings), np.array([self._levers[skill.id] for skill in offered])
        scores = base + levers @ (self._picker @ inputs)
        chosen = int(chance.choice(len(offered), p=softmax(scores)) if chance else scores.argmax())
        return offered[chosen], SkillChoice(inputs, levers, base, chosen)

    def _distance(self, skill: Skill, readings: Vector) -> float:
        goals = self._goals[skill.id]
        return math.fsum(min(max(level - readings.item(at), 0), 4) for at, level in goals) / len(goals)

    def _towards(self, skill: str, units: float) -> list[ValueBias]:
        return [bias_towards(feature, units, most) for feature, most in self._pulls.get(skill, {}).items()]

    def _caution(self, turn: Turn) -> list[ValueBias]:
        risk = turn.readings[AT["risk"]]
        return [bias_towards("tempo", _CAUTION * risk)] if risk and "beliefs" in self.book.weighted else []

    def _applying(self, turn: Turn) -> tuple[tuple[Lesson, tuple[ValueBias, ...]], ...]:
        return tuple(
            (
                one,
                (bias_towards(one.favour, one.units),)
                if one.favour in LEVERS
                else tuple(self._towards(one.favour, one.units)),
            )
            for one in self._lessons
            if one.applies(turn.readings)
        )
