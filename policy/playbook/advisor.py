"""What the playbook adds to the advice. It follows each game from turn to turn."""

import threading
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from msgspec.structs import replace
from numpy.typing import NDArray

from policy.model import Model
from policy.playbook.beliefs import beliefs_in_words
from policy.playbook.book import Playbook
from policy.playbook.builds import Build, builds_for
from policy.playbook.builds.plan import plan_from
from policy.playbook.lessons import Lesson
from policy.playbook.lora.inference import AdaptedPolicy
from policy.playbook.lora.weights import adapters_for
from policy.playbook.readings import LEVERS, bias_towards
from sim import Action, Game, View
from sim.lookahead import ValueBias, ValueNet
from sim.observation import Observation, action_tokens, observe
from sim.view import Guidance

_GAMES_FOLLOWED = 64


class TurnStart(NamedTuple):
    """What is settled at a turn's first decision, as it is in the games that test the playbook."""

    # The build to head for, then those that it may turn into; and whether the first has changed since the last turn.
    plan: tuple[str, ...]
    replanned: bool
    lessons: tuple[Lesson, ...]
    # The build that the adapters play for, if they are switched on.
    picked: Build | None


def _biases_of(lessons: Sequence[Lesson]) -> list[ValueBias]:
    return [bias_towards(lesson.favour, lesson.units) for lesson in lessons]


class PlaybookAdvisor:
    def __init__(self, book: Playbook, model: Model, value_net: ValueNet) -> None:
        self._book, self._value_net, self._rules = book, value_net, value_net.rules
        # A lesson that favours a skill of release 1 no longer acts.
        self._lessons = [lesson for lesson in book.advising_lessons() if lesson.favour in LEVERS]
        self.builds = builds_for(book.builds, self._rules)
        self._games: dict[object, dict[int, TurnStart]] = {}
        self._lock = threading.Lock()
        self._adapted: AdaptedPolicy | None = None
        if self.builds and (adapters := adapters_for(book.adapters, model)) and adapters.passed:
            self._adapted = AdaptedPolicy(model, adapters, self.builds, self._rules)

    def _plan(self, view: View) -> tuple[str, ...]:
        steps = plan_from(self.builds, view.us, view.turn, view.tribes, self._rules) if self.builds else ()
        return tuple(step.build.name for step in steps)

    def _settle(self, view: View, last: TurnStart | None) -> TurnStart:
        plan, readings = self._plan(view), self._book.beliefs.read(view, self._rules) if self._lessons else np.empty(0)
        lessons = tuple(lesson for lesson in self._lessons if lesson.applies(readings))
        picked = None
        if self._adapted:
            picked = self._adapted.pick(view, observe(Game.from_view(view, 0, self._rules), view.seat))
        return TurnStart(plan, last is not None and last.plan[:1] != plan[:1], lessons, picked)

    def _turn_start(self, view: View) -> TurnStart:
        # The heroes tell one game from another, and until all are known there is nothing to remember.
        heroes = (view.us.hero, *(rival.hero for rival in sorted(view.rivals, key=lambda rival: rival.seat)))
        if view.turn == 0 or not view.rivals or None in heroes:
            return self._settle(view, None)
        with self._lock:
            turns = {turn: one for turn, one in self._games.pop(heroes, {}).items() if turn <= view.turn}
            self._games[heroes] = turns
            if len(self._games) > _GAMES_FOLLOWED:
                del self._games[next(iter(self._games))]
            start = turns.get(view.turn) or self._settle(view, turns.get(view.turn - 1))
            if view.legal:
                turns[view.turn] = start
            return start

    def biases(self, view: View) -> list[ValueBias]:
        return _biases_of(self._turn_start(view).lessons) if self._lessons else []

    def adapted_logits(self, view: View, seen: Observation) -> NDArray[np.float32] | None:
        """Scores the legal moves by the adapted policy. Returns None where the plain policy is to be asked."""
        if self._adapted and (build := self._turn_start(view).picked):
            return self._adapted.logits(seen, action_tokens(view.legal), build)
        return None

    def explain(self, view: View, advised: Action | None) -> Guidance:
        start = self._turn_start(view)
        lessons = tuple(self._deciding(view, start.lessons, advised)) if advised else ()
        if view.turn == 0:
            hero = view.choice and advised and advised.index is not None and view.choice.cards[advised.index].card
            plan = self._plan(replace(view, us=replace(view.us, hero=hero))) if hero else start.plan
            return Guidance(plan=plan, lessons=lessons)
        return Guidance(
            skill=start.plan[0] if start.plan else None,
            intent="build" if start.plan else None,
            plan=start.plan[1:],
            replanned=start.replanned,
            lessons=lessons,
            beliefs=tuple(beliefs_in_words(view, self._rules)) if view.phase == "recruit" else (),
        )

    def _deciding(self, view: View, lessons: Sequence[Lesson], advised: Action) -> Sequence[str]:
        """Returns the lessons without which the shop search would have made another move."""
        if not lessons or advised.kind == "move":
            return []
        move = self._value_net.next_move(view, _biases_of(lessons))
        return [
            lesson.sentence(self._book.bank)
            for lesson in lessons
            if self._value_net.next_move(view, _biases_of([one for one in lessons if one != lesson]))
            not in (move, advised)
        ]
