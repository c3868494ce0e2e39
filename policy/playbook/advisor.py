"""What the playbook adds to the advice. It follows each game from turn to turn."""

import math
import threading
from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

import numpy as np
from msgspec.structs import replace
from numpy.typing import NDArray

from policy.model import Model
from policy.playbook.beliefs import copies_left
from policy.playbook.book import Playbook
from policy.playbook.builds import Build, builds_for
from policy.playbook.builds.plan import plan_from
from policy.playbook.lessons import Lesson
from policy.playbook.lora.weights import adapters_for
from policy.playbook.readings import AT, LEVERS, Turn, bias_towards
from sim import Action, Game, View
from sim.lookahead import ValueBias, ValueNet
from sim.observation import Observation, action_tokens, observe
from sim.view import Guidance, next_rival

if TYPE_CHECKING:
    from policy.playbook.lora.inference import AdaptedPolicy

_GAMES_FOLLOWED = 64


class TurnStart(NamedTuple):
    """What is settled at a turn's first decision, as it is in the games that test the playbook."""

    # The build to head for, then those that it may turn into; and whether the first has changed since the last turn.
    plan: tuple[str, ...]
    replanned: bool
    lessons: tuple[Lesson, ...]
    # The build that the adapters play for, if they are switched on.
    picked: Build | None


def applying(lessons: Sequence[Lesson], turn: Turn) -> tuple[Lesson, ...]:
    """Returns the lessons whose conditions hold. One that favours a skill of release 1 no longer acts."""
    return tuple(lesson for lesson in lessons if lesson.favour in LEVERS and lesson.applies(turn.readings))


def lesson_biases(lessons: Sequence[Lesson]) -> list[ValueBias]:
    return [bias_towards(lesson.favour, lesson.units) for lesson in lessons]


class PlaybookAdvisor:
    def __init__(self, book: Playbook, model: Model, value_net: ValueNet) -> None:
        self._book, self._value_net, self._rules = book, value_net, value_net.rules
        self._lessons, self.builds = book.advising_lessons(), builds_for(book.builds, self._rules)
        self._games: dict[object, dict[int, TurnStart]] = {}
        self._lock = threading.Lock()
        self._adapted: AdaptedPolicy | None = None
        if self.builds and (adapters := adapters_for(book.adapters, model)) and adapters.passed:
            # It loads the onnx package, which advice without adapters need not wait for.
            from policy.playbook.lora import inference

            self._adapted = inference.AdaptedPolicy(model, adapters, self.builds, self._rules)

    def _read(self, view: View) -> Turn:
        return self._book.beliefs.read_view(view, self._rules)

    def _plan(self, view: View) -> tuple[str, ...]:
        steps = plan_from(self.builds, view.us, view.turn, view.tribes, self._rules) if self.builds else ()
        return tuple(step.build.name for step in steps)

    def _settle(self, view: View, last: TurnStart | None) -> TurnStart:
        plan, lessons = self._plan(view), applying(self._lessons, self._read(view)) if self._lessons else ()
        picked = self._adapted and self._adapted.pick(view, observe(Game.from_view(view, 0, self._rules), view.seat))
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
        return lesson_biases(self._turn_start(view).lessons) if self._lessons else []

    def adapted_logits(self, view: View, seen: Observation) -> NDArray[np.float32] | None:
        """Scores the legal moves by the adapted policy. Returns None where the plain policy is to be asked."""
        if self._adapted and (build := self._turn_start(view).picked):
            return self._adapted.logits(seen, action_tokens(view.legal), build)
        return None

    def next_board(self, view: View) -> tuple[float, float] | None:
        """The mean and spread of log2 of the next opponent's stats, once that belief has beaten the plain guess."""
        beliefs, rival = self._book.beliefs, next_rival(view)
        if rival and beliefs.check and beliefs.check.board_error < beliefs.check.plain_board_error:
            return beliefs.stats_of(rival, view.turn), beliefs.spread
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
            beliefs=tuple(self._beliefs(view, self._read(view))) if view.phase == "recruit" else (),
        )

    def _deciding(self, view: View, lessons: Sequence[Lesson], advised: Action) -> Sequence[str]:
        """Returns the lessons without which the shop search would have made another move."""
        if not lessons or advised.kind == "move":
            return []
        move = self._value_net.next_move(view, lesson_biases(lessons))
        return [
            lesson.sentence(self._book.bank)
            for lesson in lessons
            if self._value_net.next_move(view, lesson_biases([one for one in lessons if one != lesson]))
            not in (move, advised)
        ]

    def _beliefs(self, view: View, turn: Turn) -> list[str]:
        curve, risk, rival = turn.readings[AT["curve"]], turn.readings[AT["risk"]], next_rival(view)
        lines = [f"You have {2**curve:.0%} of the stats usual after turn {view.turn - 1}."] if view.turn > 1 else []
        if risk >= 0.01:
            lines.append(f"About {risk:.0%} to die in the next fight.")
        if rival and rival.health > 0:
            beliefs = self._book.beliefs
            low, high = (
                math.ceil(2 ** (beliefs.stats_of(rival, view.turn) + way * beliefs.spread) - 1) for way in (-1, 1)
            )
            lines.append(f"Your next opponent likely has {low} to {high} stats.")
        left = copies_left(view, self._rules)
        return [
            *lines,
            *(
                f"At most {n} more {self._rules.catalog.name(card, view.locale)} in the pool."
                for card, n in left.items()
            ),
        ]
