"""Advice for one View: the policy's instant answer, the search's first one, and better ones as the search goes on."""

import math
import time
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from statistics import fmean, stdev
from typing import NamedTuple

import numpy as np
from msgspec.structs import replace

from policy.explain import Explanation, MoveOption, Reason, explain
from policy.forecast import forecast, last_seen_odds
from policy.inputs import Packer
from policy.model import SHIPPED, Model
from policy.ordering import BoardOrderer, believed_opponents, moves_towards
from policy.phrasing import Phrasing
from policy.playbook import Playbook, starting_playbook
from policy.playbook.advisor import PlaybookAdvisor
from policy.playbook.builds import Build, build_biases, likely_builds
from policy.playbook.habits import habit_warning
from policy.turn_plan import planned_moves
from sim import Action, Advice, Game, Rival, Rules, Suggestion, TapsterError, View, default_rules
from sim.lookahead import ValueBias, Weighed
from sim.observation import action_tokens, observe
from sim.selfplay import SEATS
from sim.view import AS_GOOD

# The values that one pass of the search computes at full effort, and the most passes that deepening adds.
_VALUES, _DEEPER_PASSES = 10_000, 24
# The policy's likeliest moves are weighed beside the search's own.
_POLICY_MOVES = 3
# A deeper search changes the shown move only for this gain in value, plus two standard errors over that many passes.
_CLEAR_GAIN, _LEAST_PASSES = 0.01, 3
# With more Gold than this the turn is far from its end, and no board is fought yet.
_LAST_GOLD = 4
# Before any other move, the order of a board that is about to change is not worth its fights.
_BOARD_STANDS = ("refresh", "freeze", "upgrade", "move", "end_turn")


class Ranked(NamedTuple):
    action: Action
    probability: float
    # What the search made of it, if it weighed it, and what it would go on with.
    value: float | None = None
    then: tuple[Action, ...] = ()
    weighed: Weighed | None = None


class _Patched:
    """The parts of an advisor that depend on the patch."""

    def __init__(self, model: Model, rules: Rules, playbook: Playbook, effort: float) -> None:
        self.rules, self.packer = rules, Packer(model.settings.vocabulary, rules)
        self.value_net = model.value_net(rules)
        self.playbook_advisor = PlaybookAdvisor(playbook, model, self.value_net)
        self.builds = self.playbook_advisor.builds
        self.orderer = BoardOrderer(rules, math.ceil(effort * model.settings.search.order_runs))


class Advisor:
    """`model` is a model's folder; without one, the shipped model. Without a `playbook`, the starting one.

    `effort` is the share of the full search to make, and 0 leaves the policy alone. Work is counted and not timed, so
    the advice is the same on any machine, however busy.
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
        # Less effort makes the passes smaller and fewer alike: a pass of 1,000 values cannot tell a gain from luck.
        self._pass_values = round(_VALUES * math.sqrt(effort))
        self._deeper_passes = max(round(_DEEPER_PASSES * math.sqrt(effort)), _LEAST_PASSES)
        self.rules, self._playbook = rules or default_rules(), playbook or starting_playbook()
        self._patches: dict[str, _Patched] = {}
        self._pinned: str | None = None
        # Reads the cards and the library now, and not when the first advice is due.
        opening = Game(rules=self.rules).view(0)
        self._parts(opening)
        believed_opponents(opening)

    def _parts(self, view: View) -> _Patched:
        rules = self.rules.at(view.patch)
        if rules.patch not in self._patches:
            self._patches[rules.patch] = _Patched(self._model, rules, self._playbook, self._effort)
        return self._patches[rules.patch]

    def pin(self, build: str | None, view: View) -> None:
        """From now on the advice plays for the build of that name; with None, for none.

        Raises TapsterError if there is no such build in the View's season and lobby.
        """
        if build is not None and not self._build_named(build, view):
            raise TapsterError(f"This lobby has no build named {build!r}; `tapster builds` lists them")
        self._pinned = build

    def _build_named(self, name: str | None, view: View) -> Build | None:
        parts = self._parts(view)
        build = parts.builds and parts.builds.named(name)
        return build if build and build.fits(view.tribes, parts.rules) else None

    def _biases(self, view: View) -> list[ValueBias]:
        parts, pinned = self._parts(view), self._build_named(self._pinned, view)
        return [*parts.playbook_advisor.biases(view), *(build_biases(pinned, parts.rules) if pinned else ())]

    def _preferences(self, view: View) -> list[Ranked]:
        """The policy's ranking. It learned neither to order the board nor to thaw the shop."""
        # The encoder reads only what the View shows, but for the lobby's types that are not yet known.
        seen = observe(Game.from_view(view, 0, self.rules), view.seat)
        untaught = ("move", "freeze") if view.shop and all(card.frozen for card in view.shop) else ("move",)
        parts = self._parts(view)
        if (logits := parts.playbook_advisor.adapted_logits(view, seen)) is None:
            inputs = parts.packer.pack(seen["cards"][None], seen["features"][None], action_tokens(view.legal)[None])
            logits = self._model.logits(inputs)[0]
        logits = logits - np.array([1e4 * (action.kind in untaught) for action in view.legal], np.float32)
        weights = np.exp(logits - logits.max())
        chances = (weights / weights.sum()).tolist()
        return sorted(map(Ranked, view.legal, chances), key=lambda ranked: -ranked.probability)

    def _searched(self, view: View, ranking: list[Ranked], seed: int = 0) -> list[Ranked]:
        """One pass of the search, which also weighs the first few moves of `ranking`."""
        parts, search = self._parts(view), self._model.settings.search
        wanted = [ranked.action for ranked in ranking[: math.ceil(_POLICY_MOVES * self._effort)]]
        fights = search.fight_weight and view.phase == "recruit" and view.gold <= _LAST_GOLD
        foes = believed_opponents(view) if fights else []
        weighed = parts.value_net.weigh(view, wanted, self._pass_values, seed, self._biases(view), foes)
        unweighed, searched = {ranked.action: ranked for ranked in ranking}, []
        for move in weighed:
            ranked = unweighed.pop(move.action)
            lean = search.planned_bonus * move.planned + search.policy_weight * math.log(ranked.probability + 1e-3)
            searched.append(ranked._replace(value=move.value + lean, then=move.then, weighed=move))
        return [*sorted(searched, key=lambda ranked: -(ranked.value or 0)), *unweighed.values()]

    def _ranking(self, view: View) -> list[Ranked]:
        ranking = self._preferences(view) if view.legal else []
        return self._searched(view, ranking) if self._effort and ranking else ranking

    def _ordered(self, view: View, ranking: list[Ranked]) -> list[Ranked]:
        """The board is put in order before the turn ends."""
        if ranking and (first := ranking[0]).action.kind == "end_turn":
            moves = moves_towards(self.order(view))
            if moves and moves[0] in view.legal:
                rest = [ranked for ranked in ranking if ranked.action != moves[0]]
                return [first._replace(action=moves[0], probability=0.0, then=(*moves[1:], first.action)), *rest]
        return ranking

    def compare(self, view: View, moves: tuple[Action, ...]) -> Advice:
        """Advice among these legal moves alone, on other draws of chance than `advise` and `deepen` use.

        Its reasons leave out the margin between the moves, which the caller reads from their places.
        """
        started, ranking = time.perf_counter(), [Ranked(move, 1 / len(moves)) for move in moves]
        view = _in_a_lobby(view)
        return self._advice(
            view, self._searched(replace(view, legal=moves), ranking, _DEEPER_PASSES + 1), started, margin=False
        )

    def instant(self, view: View) -> Suggestion:
        """Returns the policy's own move for a View that has a legal one. It takes no search, and so has no place."""
        action, probability, *_ = self._preferences(_in_a_lobby(view))[0]
        text = Phrasing(view, self._parts(view).rules.catalog).say(action)
        return Suggestion(action=action, text=text, probability=probability)

    def best(self, view: View) -> Action:
        """The move that `advise` puts first, for a View that has a legal one."""
        view = _in_a_lobby(view)
        return self._ordered(view, self._ranking(view))[0].action

    def order(self, view: View) -> tuple[int, ...]:
        """The order that `advise` gives the board, as indices into it."""
        return self._parts(view).orderer.best(view)

    def _explained(self, view: View, ranking: list[Ranked]) -> Explanation:
        """Of a ranking whose board has been put in order."""
        if not ranking or ranking[0].weighed is None:
            return Explanation((Reason("The policy alone chose this, without search.", "policy"),) if ranking else ())
        parts, model = self._parts(view), self._model
        options = [
            MoveOption(
                (action, *then),
                model.expected_place(view, move.value, move.place),
                move.forecast if model.knows_places else None,
            )
            for action, _, _, then, move in ranking
            if move
        ]
        return explain(view, options, parts.value_net, self._biases(view), self._effort, parts.orderer)

    def explain(self, view: View) -> Explanation:
        """The reasons that `advise` gives for its first move, each with a View that lacks its cause."""
        view = _in_a_lobby(view)
        return self._explained(view, self._ordered(view, self._ranking(view)))

    def _pin_cost(self, view: View, first: Ranked | None) -> tuple[float, Action | None]:
        """The places that the first move gives up by a smaller search with no build pinned, and that search's move."""
        if not (first and first.weighed):
            return 0, None
        parts, budget = self._parts(view), self._pass_values // 2
        free = parts.value_net.weigh(view, [first.weighed.action], budget, biases=parts.playbook_advisor.biases(view))
        best = max(free, key=lambda move: move.value)
        own = next((move for move in free if move.action == first.weighed.action), best)
        places = [self._model.expected_place(view, move.value, move.place) for move in (own, best)]
        return max(places[0] - places[1], 0), best.action

    def _advice(self, view: View, ranking: list[Ranked], started: float, margin: bool = True) -> Advice:
        parts, ranking = self._parts(view), self._ordered(view, ranking)
        phrasing, first = Phrasing(view, parts.rules.catalog), ranking[0] if ranking else None
        moves = planned_moves(view, (first.action, *first.then), parts.value_net, self.order) if first else ()
        explained = self._explained(view, ranking)
        guidance = parts.playbook_advisor.explain(view, first and first.action) if self._effort else None
        pinned = self._build_named(self._pinned, view)
        cost, unpinned = self._pin_cost(view, first) if pinned else (0, None)
        leading = list(guidance.lessons if guidance else ())
        if pinned and unpinned and cost >= AS_GOOD:
            otherwise = phrasing.say(unpinned)
            leading.append(f"This plays for {pinned.name}, at a cost of {cost:.2f} places. Unpinned: {otherwise}.")
        return Advice(
            suggestions=tuple(
                Suggestion(
                    action=action,
                    text=phrasing.say(action),
                    probability=chance,
                    place=self._model.expected_place(view, move.value, move.place) if move else None,
                )
                for action, chance, *_, move in ranking
            ),
            moves=moves,
            plan=tuple(move.text for move in moves[1:]),
            order=self.order(view) if self._effort and first and first.action.kind in _BOARD_STANDS else None,
            forecast=forecast(view, self._model, parts.value_net, first and first.weighed),
            odds=last_seen_odds(view, parts.rules),
            unmodelled=parts.rules.unmodelled([view.us], [*view.shop, *(view.choice.cards if view.choice else ())]),
            uncertain=view.us.uncertain,
            unknown=view.unknown,
            playbook=guidance,
            builds=likely_builds(parts.builds, view, parts.rules, pinned, cost) if parts.builds else (),
            why=(*leading, *(reason.text for reason in explained.reasons if margin or reason.cause != "margin")),
            look_for=explained.look_for,
            habit_warning=habit_warning(self._playbook.habits, view, [move.action for move in moves], parts.value_net),
            elapsed_ms=1000 * (time.perf_counter() - started),
        )

    def advise(self, view: View) -> Advice:
        """Ranks the View's own legal moves, so it never advises one that the client does not offer."""
        advice = next(self.deepen(view))
        if self._effort and view.phase == "recruit" and advice.suggestions and advice.order is None:
            return replace(advice, order=self.order(view))
        return advice

    def deepen(self, view: View) -> Iterator[Advice]:
        """Yields the advice of `advise`, and then the advice again after each further pass of the search.

        A pass takes about as long as the first answer, so the caller can stop at any moment. While the first move
        stands, the same object is given again. The passes end once chance has shown itself to play no part.
        To answer sooner, it leaves `order` as None while the first move would change the board.
        """
        started = time.perf_counter()
        if view.mode != "solo":
            note = "Advice is for solo games only; this Duos game is recorded."
            yield Advice(suggestions=(), elapsed_ms=0.0, note=note)
            return
        view = _in_a_lobby(view)
        ranking = self._ranking(view)
        yield (advice := self._advice(view, ranking, started))
        if not ranking or ranking[0].weighed is None:
            return
        passes = [_values(ranking)]
        for seed in range(1, self._deeper_passes + 1):
            deeper = self._searched(view, [ranked._replace(value=None, weighed=None) for ranked in ranking], seed)
            passes.append(_values(deeper))
            if better := _clearly_better(ranking[0].action, passes):
                ranking = sorted(deeper, key=lambda ranked: ranked.action != better)
                advice = self._advice(view, ranking, started)
            yield advice
            if len(passes) >= _LEAST_PASSES and all(one == passes[0] for one in passes):
                return


def _in_a_lobby(view: View) -> View:
    """The View as the simulator would give it. A seat with no rivals would take itself for the winner."""
    if view.phase == "hero_pick":
        # The log counts the hero pick as turn 1.
        return replace(view, turn=0)
    return replace(view, rivals=view.rivals or tuple(Rival(seat=seat) for seat in range(SEATS) if seat != view.seat))


def _values(ranking: list[Ranked]) -> dict[Action, float]:
    """Each weighed move's value with nothing taken off for luck, which averages out over the passes."""
    return {
        action: round(value + move.mean_value - move.value, 4)
        for action, _, value, _, move in ranking
        if move and value is not None
    }


def _clearly_better(shown: Action, passes: list[dict[Action, float]]) -> Action | None:
    """The move of the last pass that most surely beats the shown one, over the passes that weighed both."""
    gains = defaultdict(list)
    for values in (values for values in passes if shown in values):
        for action in values.keys() & passes[-1].keys():
            gains[action].append(values[action] - values[shown])
    sure = {
        action: fmean(own) - 2 * stdev(own) / math.sqrt(len(own))
        for action in passes[-1]
        if len(own := gains[action]) >= _LEAST_PASSES
    }
    best = max(sure, key=sure.__getitem__, default=None)
    return best if best and sure[best] > _CLEAR_GAIN else None
