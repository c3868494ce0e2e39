"""Dealing tables at random. Themes are found in the cards' text, so they follow a patch."""

import random
import re
from collections.abc import Callable, Sequence
from functools import cached_property
from pathlib import Path
from typing import Any, TypeVar

from msgspec.structs import replace

from policy.bench.tasks import Label, Question, seed_of
from policy.model import Model
from policy.opponents.curves import scaled
from policy.opponents.libraries import library
from sim import Card, Facts, Game, Rival, Rules, Side, View
from sim.playouts import Contest
from sim.rules.pool import Kind, lobby_types
from sim.seasons import DARK_PARADOX_FORMS, PATCHES

T = TypeVar("T")
Draft = tuple[Question, Label]
# Of the minions dealt to a side, the share drawn from its main type.
_LOYALTY = 0.6
_PLAYED_GAMES = 24


class UnfitError(Exception):
    """This deal makes no good task, so another is dealt."""


def require(holds: object) -> None:
    if not holds:
        raise UnfitError


class DealContext:
    """What all deals share."""

    def __init__(self, rules: Rules, model: Path, threads: int) -> None:
        self.rules, self.threads = rules, threads
        self.opponents = library("exam", rules=rules)
        self.contest = Contest(Model(model).value_net(rules), self.opponents)
        self.stock: dict[Kind, list[Facts]] = {}
        for info in sorted(rules.cards(), key=lambda info: info.card):
            if info.fidelity == "exact" and (facts := rules.facts(info.card)):
                self.stock.setdefault(info.kind, []).append(facts)
        self._texts = {card.id: card.plain_text for cards in self.stock.values() for card in cards}

    @cached_property
    def played_runs(self) -> Sequence[Sequence[Side]]:
        """Games of the planner, each as its side on every turn. The library's are of the first season."""
        if self.rules.season == PATCHES[0].season.number:
            return self.opponents.runs
        games = ([view for view in self.contest.moments(seed) if not view.choice] for seed in range(_PLAYED_GAMES))
        # A turn begins with the board that the turn before fought with.
        return [[replace(view.us, hand=()) for view in views[1:]] for views in games]

    def saying(self, kind: Kind, pattern: str) -> list[Facts]:
        return [card for card in self.stock.get(kind, ()) if re.search(pattern, self._texts[card.id])]


class Dealer:
    """One attempt at one task. No minion is dealt twice, so its id tells it from the others."""

    def __init__(self, workshop: DealContext, task: int, attempt: int) -> None:
        self.workshop, self.rules, self._task = workshop, workshop.rules, task
        self.chance = random.Random(seed_of(task, attempt))
        self.tier = self.chance.randint(2, 6)
        self.turn = 2 * self.tier + self.chance.randint(-1, 0)
        types = self.rules.types
        self.tribes = tuple(sorted(self.chance.sample(types, min(self.rules.settings.lobby_types, len(types)))))
        self._main = self.chance.choice(self.tribes)
        # A lobby has one form of Dark Paradox, so the others count as dealt.
        self._dealt = set(self.shuffled(DARK_PARADOX_FORMS)[1:])
        deities = workshop.stock.get("deity") if "aberration" in self.tribes else None
        self._deity = Card(card=self.pick(deities).id) if deities else None

    def seed(self) -> int:
        return self.chance.getrandbits(56)

    def pick(self, options: Sequence[T]) -> T:
        require(options)
        return self.chance.choice(options)

    def shuffled(self, items: Sequence[T]) -> list[T]:
        return self.chance.sample(items, len(items))

    def wanted(self, options: Sequence[T]) -> T:
        """The same in every attempt at the task, so that what is easy to deal does not crowd out the rest."""
        return options[seed_of(self._task) % len(options)]

    def _open(self, kind: Kind, pattern: str) -> list[Facts]:
        return [
            card
            for card in self.workshop.saying(kind, pattern)
            if card.id not in self._dealt and card.tier <= self.tier
            if not (needs := lobby_types(card)) or set(needs) & set(self.tribes)
        ]

    def card(self, kind: Kind, pattern: str) -> Card:
        """As printed. What is dealt after it leans to its type."""
        facts = self.pick(self._open(kind, pattern))
        self._dealt.add(facts.id)
        self._main = self.pick([tribe for tribe in facts.tribes if tribe in self.tribes] or [self._main])
        return Card(card=facts.id)

    def minions(self, count: int, pattern: str = "") -> list[Card]:
        """As printed."""
        cards, dealt = self._open("minion", pattern), []
        kin = [card for card in cards if self._main in card.tribes]
        for _ in range(count):
            loyal = [card for card in kin if card.id not in self._dealt] if self.chance.random() < _LOYALTY else []
            card = self.pick(loyal or [card for card in cards if card.id not in self._dealt])
            self._dealt.add(card.id)
            dealt.append(Card(card=card.id))
        return dealt

    def grown(self, card: Card) -> Card:
        facts, most = self.rules.facts(card.card), self.tier
        assert facts is not None
        attack, health = (printed + self.chance.randint(0, most) for printed in (facts.attack, facts.health))
        return Card(card=card.card, attack=attack, health=health)

    def board(self, size: int, *among: Card, pattern: str = "") -> tuple[Card, ...]:
        return tuple(map(self.grown, self.shuffled([*among, *self.minions(size - len(among), pattern)])))

    def side(self, board: Sequence[Card], **more: Any) -> Side:
        return Side(board=tuple(board), tier=self.tier, deity=self._deity, **more)

    def foe(self, size: int, *among: Card) -> Side:
        self._main = self.chance.choice(self.tribes)
        return self.side(self.board(min(max(size, 1), 7), *among))

    def view(self, us: Side, foe: Side | None = None, **more: Any) -> View:
        """A recruit phase as the simulator shows it, with its prices and legal moves. Its one rival fights us next."""
        rival = Rival(seat=1, tier=self.tier, last_seen=foe, last_seen_turn=self.turn if foe else None)
        view = View(
            turn=self.turn, phase="recruit", us=us, tribes=self.tribes, rivals=(rival,), next_opponent=1, **more
        )
        return Game.from_view(view, 0, self.rules).view(0)


def matched(foe: Side, wins_against: Callable[[Side], float], share: float = 0.5) -> Side:
    """The foe, grown or shrunk until we win about that share of the fights."""
    low, high = -1.5, 1.5
    for _ in range(5):
        middle = (low + high) / 2
        low, high = (middle, high) if wins_against(scaled(foe, 2**middle)) > share else (low, middle)
    return scaled(foe, 2 ** ((low + high) / 2))
