"""The playbook beside the advisor: it follows each game from turn to turn, and puts its stance into words."""

import math
import threading
from collections.abc import Sequence

from policy.playbook.beliefs import copies_left
from policy.playbook.book import Playbook
from policy.playbook.guide import Guide, Stance
from policy.playbook.readings import AT, Turn, context_of
from sim import Action, View
from sim.lookahead import ValueBias, ValueNet
from sim.view import Guidance, next_rival

_GAMES_FOLLOWED = 64


class PlaybookAdvisor:
    """A turn's stance is settled by its first decision, as it is in the games that verified the playbook."""

    def __init__(self, book: Playbook, value_net: ValueNet) -> None:
        self._guide, self._value_net, self._rules = Guide(book), value_net, value_net.rules
        self._bends = bool(book.weighted or book.advising_lessons())
        self._games: dict[object, dict[int, Stance]] = {}
        self._lock = threading.Lock()

    def _read(self, view: View) -> Turn:
        return self._guide.book.beliefs.read_view(view, self._rules)

    def _stance(self, view: View) -> Stance:
        # The heroes tell one game from another, and until all are known there is nothing to remember.
        heroes = (view.us.hero, *(rival.hero for rival in sorted(view.rivals, key=lambda rival: rival.seat)))
        if view.turn == 0 or not view.rivals or None in heroes:
            return self._guide.stance(None, self._read(view))
        with self._lock:
            stances = {turn: one for turn, one in self._games.pop(heroes, {}).items() if turn <= view.turn}
            self._games[heroes] = stances
            if len(self._games) > _GAMES_FOLLOWED:
                del self._games[next(iter(self._games))]
            stance = stances.get(view.turn) or self._guide.stance(stances.get(view.turn - 1), self._read(view))
            if view.legal:
                stances[view.turn] = stance
            return stance

    def biases(self, view: View) -> list[ValueBias]:
        return self._stance(view).all_biases() if self._bends else []

    def next_board(self, view: View) -> tuple[float, float] | None:
        """The mean and spread of log2 of the next opponent's stats, once that belief has beaten the plain guess."""
        beliefs, rival = self._guide.book.beliefs, next_rival(view)
        if rival and beliefs.check and beliefs.check.board_error < beliefs.check.plain_board_error:
            return beliefs.stats_of(rival, view.turn), beliefs.spread
        return None

    def explain(self, view: View, advised: Action | None) -> Guidance:
        stance = self._stance(view)
        lessons = tuple(self._deciding(view, stance, advised)) if advised else ()
        if view.turn == 0:
            picked = view.choice and advised and advised.index is not None and view.choice.cards[advised.index].card
            context = (self._rules.catalog.base_hero(picked), *view.tribes) if picked else context_of(view)
            return Guidance(plan=tuple(skill.name for skill in self._guide.preplay(context)), lessons=lessons)
        return Guidance(
            skill=stance.skill.name if stance.skill else None,
            intent=stance.skill.intent if stance.skill else None,
            plan=tuple(skill.name for skill in stance.plan),
            replanned=stance.replanned,
            lessons=lessons,
            beliefs=tuple(self._beliefs(view, self._read(view))) if view.phase == "recruit" else (),
        )

    def _deciding(self, view: View, stance: Stance, advised: Action) -> Sequence[str]:
        """The lessons without which the planner would have made another move."""
        if not stance.lessons or advised.kind == "move":
            return []
        move = self._value_net.next_move(view, stance.all_biases())
        return [
            lesson.sentence(self._guide.book.bank)
            for lesson, _ in stance.lessons
            if self._value_net.next_move(view, stance.all_biases(but=lesson)) not in (move, advised)
        ]

    def _beliefs(self, view: View, turn: Turn) -> list[str]:
        curve, risk, rival = turn.readings[AT["curve"]], turn.readings[AT["risk"]], next_rival(view)
        lines = [f"You have {2**curve:.0%} of the stats usual after turn {view.turn - 1}."] if view.turn > 1 else []
        if risk >= 0.01:
            lines.append(f"About {risk:.0%} to die in the next fight.")
        if rival and rival.health > 0:
            beliefs = self._guide.book.beliefs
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
