"""Advice for one View."""

import math
import time
from pathlib import Path
from typing import NamedTuple

import numpy as np
from msgspec.structs import replace

from policy.inputs import Packer
from policy.model import SHIPPED, Model
from policy.ordering import Orderer, believed_opponents, moves_towards
from policy.phrasing import Phrasing
from policy.playbook import Playbook, starting_playbook
from policy.playbook.counsel import Counsel
from sim import Action, Advice, Game, Odds, Rules, Scene, Suggestion, TapsterError, View, default_rules, odds
from sim.lookahead import Weighed
from sim.observation import action_tokens, observe
from sim.view import next_rival, players_alive

ODDS_RUNS = 1000
# The values that a search computes at full effort.
_VALUES = 16_000
# The policy's likeliest moves are weighed beside the planner's.
_POLICY_MOVES = 3
_LONGEST_PLAN = 12


class Ranked(NamedTuple):
    action: Action
    probability: float
    # What the search made of it, if it weighed it, and what it would go on with.
    value: float | None = None
    then: tuple[Action, ...] = ()
    weighed: Weighed | None = None


class Advisor:
    """`model` is a model's folder; without one, the shipped model. Without a `playbook`, the starting one.

    `effort` is the share of the full search to make, and 0 leaves the policy alone. Less than the full effort is
    counted in appraisals only, so it gives the same advice on any machine.
    """

    def __init__(
        self,
        model: Path | None = None,
        rules: Rules | None = None,
        effort: float = 1.0,
        playbook: Playbook | None = None,
    ) -> None:
        if not 0 <= effort <= 1:
            raise TapsterError(f"effort must be from 0 to 1, not {effort}")
        self._model, self._effort = Model(model or SHIPPED), effort
        self.rules = rules or default_rules()
        self._packer = Packer(self._model.settings.vocabulary, self.rules)
        self._value_net = self._model.value_net(self.rules)
        self._counsel = Counsel(playbook or starting_playbook(), self._value_net)
        runs = math.ceil(effort * self._model.settings.search.order_runs)
        self._orderer = Orderer(self.rules, runs, self._counsel.next_board)
        self._arguments, self._by_patch = (model, effort, playbook), {self.rules.patch: self}
        if effort:
            # Reads the library now, and not when the first advice is due.
            believed_opponents(Game(rules=self.rules).view(0))

    def _for(self, view: View) -> "Advisor":
        """The advisor whose rules are those of the View's patch."""
        patch, (model, effort, playbook) = view.patch or self.rules.patch, self._arguments
        if patch not in self._by_patch:
            self._by_patch[patch] = Advisor(model, self.rules.at(patch), effort, playbook)
        return self._by_patch[patch]

    def _preferences(self, view: View) -> list[Ranked]:
        """The policy's ranking. It learned neither to order the board nor to thaw the shop."""
        # The encoder reads only what the View shows, but for the lobby's types that are not yet known.
        seen = observe(Game.from_view(view, 0, self.rules), view.seat)
        untaught = ("move", "freeze") if view.shop and all(card.frozen for card in view.shop) else ("move",)
        inputs = self._packer.pack(seen["cards"][None], seen["features"][None], action_tokens(view.legal)[None])
        logits = self._model.logits(inputs)[0] - [1e4 * (action.kind in untaught) for action in view.legal]
        weights = np.exp(logits - logits.max())
        chances = (weights / weights.sum()).tolist()
        return sorted(map(Ranked, view.legal, chances), key=lambda ranked: -ranked.probability)

    def _searched(self, view: View, ranking: list[Ranked]) -> list[Ranked]:
        wanted = [ranked.action for ranked in ranking[: math.ceil(_POLICY_MOVES * self._effort)]]
        leanings = self._counsel.leanings(view)
        weighed = self._value_net.weigh(
            view, wanted, round(_VALUES * self._effort), leanings=leanings, foes=believed_opponents(view)
        )
        unweighed = {ranked.action: ranked for ranked in ranking}
        search, searched = self._model.settings.search, []
        for move in weighed:
            ranked = unweighed.pop(move.action)
            lean = search.planned_bonus * move.planned + search.policy_weight * math.log(ranked.probability + 1e-3)
            searched.append(ranked._replace(value=move.value + lean, then=move.then, weighed=move))
        return [*sorted(searched, key=lambda ranked: -(ranked.value or 0)), *unweighed.values()]

    def _ranking(self, view: View) -> list[Ranked]:
        ranking = self._preferences(view)
        if self._effort:
            ranking = self._searched(view, ranking)
        first = ranking[0]
        if first.action.kind == "end_turn":
            moves = moves_towards(self._orderer.best(view))
            if moves and moves[0] in view.legal:
                rest = [ranked for ranked in ranking if ranked.action != moves[0]]
                return [Ranked(moves[0], 0.0, first.value, (*moves[1:], first.action), first.weighed), *rest]
        return ranking

    def best(self, view: View) -> Action:
        """The move that `advise` puts first, for a View that has a legal one."""
        return self._for(view)._ranking(view)[0].action

    def order(self, view: View) -> tuple[int, ...]:
        """The order that `advise` gives the board, as indices into it."""
        return self._for(view)._orderer.best(view)

    def _plan(self, view: View, first: Ranked) -> tuple[str, ...]:
        """The moves after the first, as long as a few draws of chance agree on the cards."""
        games, lines = [Game.from_view(view, seed, self.rules) for seed in range(3)], []
        made = first.action
        for action in first.then[:_LONGEST_PLAN]:
            if made.kind in ("refresh", "end_turn") or view.phase != "recruit":
                break
            for game in games:
                game.step(view.seat, made)
            views = [game.view(view.seat) for game in games]
            if any(_cards(other) != _cards(views[0]) or action not in other.legal for other in views):
                break
            lines.append(Phrasing(views[0], self.rules.catalog, view.locale).say(action))
            made = action
        return tuple(lines)

    def _outlook(self, view: View) -> Odds | None:
        rival = next_rival(view)
        if view.phase != "recruit" or rival is None or rival.last_seen is None:
            return None
        them = replace(rival.last_seen, tier=rival.tier, health=rival.health, armor=rival.armor)
        return odds(
            Scene(us=view.us, them=them, turn=view.turn, alive=players_alive(view)), ODDS_RUNS, rules=self.rules
        )

    def _place(self, view: View, move: Weighed | None) -> float | None:
        return None if move is None else self._model.expected_place(view, move.value, move.place)

    def advise(self, view: View) -> Advice:
        """Ranks the View's own legal moves, so it never advises one that the client does not offer."""
        if (own := self._for(view)) is not self:
            return own.advise(view)
        started = time.perf_counter()
        if view.mode != "solo":
            return Advice(
                suggestions=(), elapsed_ms=0.0, note="Advice is for solo games only; this Duos game is recorded."
            )
        ranking, phrasing = self._ranking(view) if view.legal else [], Phrasing(view, self.rules.catalog)
        return Advice(
            suggestions=tuple(
                Suggestion(
                    action=action, text=phrasing.say(action), probability=chance, place=self._place(view, weighed)
                )
                for action, chance, _, _, weighed in ranking
            ),
            plan=self._plan(view, ranking[0]) if ranking and ranking[0].value is not None else (),
            order=self._orderer.best(view) if self._effort and view.phase == "recruit" and view.legal else None,
            odds=self._outlook(view),
            unmodelled=self.rules.unmodelled([view.us], [*view.shop, *(view.choice.cards if view.choice else ())]),
            uncertain=view.us.uncertain,
            playbook=self._counsel.explain(view, ranking[0].action if ranking else None) if self._effort else None,
            elapsed_ms=1000 * (time.perf_counter() - started),
        )


def _cards(view: View) -> list[list[str]]:
    rows = (view.us.board, view.us.hand, view.shop, view.choice.cards if view.choice else ())
    return [[card.card for card in row] for row in rows]
