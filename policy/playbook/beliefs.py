"""Beliefs about ourselves and the lobby on each turn, and their check against what then happened."""

import math
from collections import Counter
from collections.abc import Sequence

import numpy as np
from msgspec import Struct
from msgspec.structs import replace

from policy.opponents.curves import LADDER, LADDER_TIERS, stats
from policy.playbook.readings import AT, Trace, Turn, Vector
from sim import Game, Rival, Rules, View
from sim.lookahead import read_features as features_of
from sim.view import next_rival

__all__ = ["BeliefCheck", "Beliefs"]

# The old fit counts as much as this many fights.
_INERTIA = 200.0
_LEAST_SPREAD = 0.2


class BeliefCheck(Struct, frozen=True):
    """How beliefs did on fights that they were not fitted to. Each error stands beside that of a plain guess."""

    fights: int
    # In doublings of the opponent's stats; the plain guess grows their last seen board along the ladder's curve.
    board_error: float
    plain_board_error: float
    # Brier scores; the plain guess is the rate over these very fights.
    loss_brier: float
    plain_loss_brier: float
    death_brier: float
    plain_death_brier: float


class Beliefs(Struct, frozen=True):
    # A rival's lead over the curve, from 1, their lead when last seen, that lead faded by age, and their tier's lead.
    board: tuple[float, float, float, float] = (0, 0, 1, 0)
    spread: float = 0.8
    # Log odds, from 1, our lead over that rival, our lead over the curve, and how far a usual hit exceeds our life.
    loss: tuple[float, float, float, float] = (-0.5, -1, 0, 0)
    death: tuple[float, float, float, float] = (-1.5, -1, 0, 2)
    # On simulated games, and on the player's latest.
    check: BeliefCheck | None = None
    real_check: BeliefCheck | None = None

    def stats_of(self, rival: Rival, turn: int) -> float:
        """log2 of the stats that the rival will likely bring to this turn's fight."""
        return _curve(turn) + float(_clues(rival, turn) @ self.board)

    def read(self, view: View, features: Vector, rules: Rules) -> Turn:
        rival = next_rival(view)
        clues = _clues(rival, view.turn) if rival and rival.health > 0 else np.zeros(len(self.board))
        readings = np.append(features, [view.turn, features[AT["stats"]] - _curve(view.turn - 1), 0, 0])
        turn = Turn(readings, clues)
        terms = self._terms(turn)
        caps = [cap for first, cap in rules.settings.damage_caps if first <= view.turn]
        safe = view.turn == 0 or (
            caps and features[AT["life"]] > caps[-1] and sum(rival.health > 0 for rival in view.rivals) >= 4
        )
        readings[AT["threat"]] = _chance(float(terms @ self.loss))
        readings[AT["risk"]] = 0 if safe else _chance(float(terms @ self.death))
        return turn

    def read_view(self, view: View, rules: Rules) -> Turn:
        return self.read(view, features_of(Game.from_view(view, 0, rules), view.seat), rules)

    def _terms(self, turn: Turn) -> Vector:
        curve, life = turn.readings[AT["curve"]], turn.readings[AT["life"]]
        return np.array([1, curve - turn.clues @ self.board, curve, math.log((turn.number + 2) / max(life, 1))])

    def checked(self, traces: Sequence[Trace]) -> BeliefCheck | None:
        if not (turns := _fought(traces)):
            return None
        clues, leads, lost, died = _outcomes(turns)
        threat, risk = np.array([turn.readings[[AT["threat"], AT["risk"]]] for turn in turns]).T
        errors = np.abs(leads - clues @ self.board).mean(), np.abs(leads - clues[:, 1]).mean()
        briers = np.mean((threat - lost) ** 2), lost.var(), np.mean((risk - died) ** 2), died.var()
        return BeliefCheck(len(turns), *(round(float(figure), 4) for figure in (*errors, *briers)))

    def fitted(self, traces: Sequence[Trace]) -> "Beliefs":
        if not (turns := _fought(traces)):
            return self
        clues, leads, lost, died = _outcomes(turns)
        terms, missed = np.array([self._terms(turn) for turn in turns]), leads - clues @ self.board
        mortal = np.array([turn.readings[AT["risk"]] > 0 for turn in turns])
        spread = math.sqrt((np.sum(missed**2) + _INERTIA * self.spread**2) / (len(turns) + _INERTIA))
        return replace(
            self,
            board=_four(self.board + np.linalg.solve(clues.T @ clues + _INERTIA * np.eye(4), clues.T @ missed)),
            spread=round(max(spread, _LEAST_SPREAD), 3),
            loss=_logistic(self.loss, terms, lost),
            death=_logistic(self.death, terms[mortal], died[mortal]),
        )


def _fought(traces: Sequence[Trace]) -> list[Turn]:
    """The turns that ended in a fight with a living rival."""
    return [turn for trace in traces for turn in trace.turns if turn.foe_stats is not None and turn.clues[0]]


def _outcomes(turns: Sequence[Turn]) -> tuple[Vector, Vector, Vector, Vector]:
    """The clues, the rivals' true leads over the curve, the losses and the deaths."""
    rows = [((turn.foe_stats or 0) - _curve(turn.number), turn.result == "loss", turn.died) for turn in turns]
    leads, lost, died = np.array(rows, float).T
    return np.array([turn.clues for turn in turns]), leads, lost, died


def copies_left(view: View, rules: Rules) -> dict[str, int]:
    """For each of our pairs, the copies that neither we nor a living rival's last seen board hold."""
    ours = Counter(card.card for card in (*view.us.board, *view.us.hand))
    boards = [rival.last_seen.board for rival in view.rivals if rival.last_seen and rival.health > 0]
    taken = Counter[str]()
    for card in (card for row in (*boards, view.us.board, view.us.hand) for card in row):
        plain = rules.catalog.plain(card.card)
        taken[plain] += 3 if card.golden or plain != card.card else 1
    pairs = [rules.facts(card) for card, count in ours.items() if count == 2 and rules.info(card).kind == "minion"]
    return {one.id: max(rules.settings.minion_copies[one.tier - 1] - taken[one.id], 0) for one in pairs if one}


def _curve(turn: int) -> float:
    return math.log2(1 + LADDER.median(turn)) if turn > 0 else 0.0


def _clues(rival: Rival, turn: int) -> Vector:
    then = rival.last_seen_turn or turn - 1
    lead = math.log2(1 + stats(rival.last_seen)) - _curve(then) if rival.last_seen else 0.0
    usual_tier = LADDER_TIERS[min(max(turn - 1, 1), len(LADDER_TIERS)) - 1]
    return np.array([1, lead, lead / math.sqrt(max(turn - then, 1)), rival.tier - usual_tier])


def _chance(odds: float) -> float:
    return (1 + math.tanh(odds / 2)) / 2


def _logistic(start: Sequence[float], terms: Vector, happened: Vector) -> tuple[float, float, float, float]:
    weights, pull = np.array(start, float), _INERTIA / 10
    for _ in range(30):
        slope = terms.T @ ((1 + np.tanh(terms @ weights / 2)) / 2 - happened) + pull * (weights - start)
        weights -= np.linalg.solve(terms.T @ terms / 4 + pull * np.eye(len(weights)), slope)
    return _four(weights)


def _four(weights: Vector) -> tuple[float, float, float, float]:
    first, second, third, fourth = weights.round(4).tolist()
    return first, second, third, fourth
