"""What a review finds, worked out from the verdicts on a game's moves and the odds of its fights."""

import math
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from itertools import chain
from typing import Literal

from msgspec import Struct

from daemon.review.decisions import Decision, MoveVerdict, PlayedGame
from sim import Odds, Suggestion
from sim.view import AS_GOOD, PlannedMove, Result

__all__ = ["Pace"]

Mistake = Literal[
    "levelled_late", "levelled_early", "refreshed", "not_refreshed", "stopped", "freeze", "sale", "purchase", "pick",
    "power", "play",
]  # fmt: skip
# A move is a turning point if it costs this many places.
_TURNING_COST = 0.015
_MOST_MOVES = 8
# All that a player can give up: from the mean place of 4.5 to the last.
_AT_STAKE = 3.5
# A result is an upset if one as good, or as bad, had at most this chance.
_UPSET = 0.3
_POINTS = {"win": 1.0, "tie": 0.5, "loss": 0.0}


class Pace(Struct, frozen=True):
    """A Tavern tier, and a board's total Attack and Health, as a turn's fight begins."""

    tier: float
    stats: int


class TurnRow(Struct, frozen=True, kw_only=True):
    turn: int
    you: Pace | None
    # The agent's in games against itself, and ladder players'. None for a match of another season.
    agent: Pace | None
    ladder: Pace | None
    opponent: str | None
    opponent_stats: int | None
    result: Result | None
    damage: int | None
    odds: Odds | None

    @property
    def sure_odds(self) -> Odds | None:
        """The odds, if the fight has a result and no card puts them in doubt."""
        odds = self.odds
        return odds if odds and self.result and not (odds.unmodelled or odds.uncertain) else None


class TurningPoint(Struct, frozen=True, kw_only=True):
    """A costly move, an upset in a fight, or the fight that put the player out."""

    turn: int
    kind: Literal["move", "lucky", "unlucky", "out"]
    # For a move: its index among the decisions, the two moves, the places given up, and why the advised one is better.
    decision: int | None = None
    played: str | None = None
    advised: str | None = None
    cost: float | None = None
    why: tuple[str, ...] = ()


class Luck(Struct, frozen=True, kw_only=True):
    """Results beside odds, over the fights whose odds are sure. A tie is half a win."""

    fights: int
    left_out: int
    won: float
    expected_won: float
    damage_taken: int
    expected_damage: float

    @classmethod
    def of(cls, turns: Iterable[TurnRow]) -> "Luck":
        ended = [row for row in turns if row.result]
        sure = [(row, odds) for row in ended if (odds := row.sure_odds)]
        return cls(
            fights=len(sure),
            left_out=len(ended) - len(sure),
            won=sum(_POINTS[row.result or "tie"] for row, _ in sure),
            expected_won=sum(odds.win + odds.tie / 2 for _, odds in sure),
            damage_taken=sum(row.damage or 0 for row, _ in sure if row.result == "loss"),
            expected_damage=sum(odds.damage_taken for _, odds in sure),
        )


class MoveQuality(Struct, frozen=True, kw_only=True):
    """The moves beside the advice. Drags are not counted."""

    judged: int
    # Those that were the advised move, or as good.
    sound: int
    places_given_up: float
    # The same places by the kind of mistake, costliest first.
    mistakes: dict[Mistake, float]
    # The moves that were not judged because these unmodelled cards were on the table.
    excused: int
    unmodelled: tuple[str, ...]

    @classmethod
    def total(cls, skills: Sequence["MoveQuality"]) -> "MoveQuality":
        return cls(
            judged=sum(skill.judged for skill in skills),
            sound=sum(skill.sound for skill in skills),
            places_given_up=sum(skill.places_given_up for skill in skills),
            mistakes=_summed(pair for skill in skills for pair in skill.mistakes.items()),
            excused=sum(skill.excused for skill in skills),
            unmodelled=_commonest(skill.unmodelled for skill in skills),
        )

    @classmethod
    def of(cls, moves: Sequence[tuple[Decision, MoveVerdict]]) -> "MoveQuality":
        """Of one game. A place cannot be lost twice, so each mistake takes its share of what the others have left."""
        costs = [(one, verdict, verdict.cost) for one, verdict in moves if verdict.cost is not None]
        errors = [(_mistake(one, verdict), cost) for one, verdict, cost in costs if cost >= AS_GOOD]
        given_up = _AT_STAKE * (1 - math.prod(max(1 - cost / _AT_STAKE, 0) for _, cost in errors))
        share = given_up / sum(cost for _, cost in errors) if errors else 0
        excuses = [verdict.advice.unmodelled for one, verdict in moves if one.played.kind != "move"]
        return cls(
            judged=len(costs),
            sound=len(costs) - len(errors),
            places_given_up=given_up,
            mistakes=_summed((kind, share * cost) for kind, cost in errors),
            excused=sum(map(bool, excuses)),
            unmodelled=_commonest(excuses),
        )


def _summed(costs: Iterable[tuple[Mistake, float]]) -> dict[Mistake, float]:
    sums: dict[Mistake, float] = {}
    for kind, cost in costs:
        sums[kind] = sums.get(kind, 0) + cost
    return dict(sorted(sums.items(), key=lambda pair: -pair[1]))


def _commonest(cards: Iterable[Iterable[str]]) -> tuple[str, ...]:
    return tuple(card for card, _ in Counter(chain.from_iterable(cards)).most_common())


class Review(Struct, frozen=True, kw_only=True):
    # None for a practice game.
    match: str | None
    hero: str | None
    place: int | None
    # Why no move is judged, if none is.
    unjudged: Literal["season", "duos", "no_moves"] | None
    skill: MoveQuality
    luck: Luck
    turning_points: tuple[TurningPoint, ...]
    turns: tuple[TurnRow, ...]


def review_of(game: PlayedGame, turns: Sequence[TurnRow], verdicts: Mapping[int, MoveVerdict]) -> Review:
    """`verdicts` are by the index of the decision, and may be only the first few."""
    points = [*_costly_moves(game, verdicts), *_telling_fights(game, turns)]
    return Review(
        match=game.match,
        hero=game.hero,
        place=game.place,
        unjudged="duos" if game.duos else "season" if game.other_season else None if game.decisions else "no_moves",
        skill=MoveQuality.of([(game.decisions[index], verdict) for index, verdict in verdicts.items()]),
        luck=Luck.of(turns),
        turning_points=tuple(sorted(points, key=lambda point: point.turn)),
        turns=tuple(turns),
    )


def _advised(verdict: MoveVerdict) -> Sequence[PlannedMove | Suggestion]:
    """The advised move. A sale comes with the move that it pays or makes room for."""
    moves = verdict.advice.moves
    aim = next((at for at, move in enumerate(moves) if move.action.kind != "sell"), 0)
    return moves[: aim + 1] if aim and moves[aim].action.kind != "move" else verdict.advice.suggestions[:1]


def _mistake(decision: Decision, verdict: MoveVerdict) -> Mistake:
    played, advised = decision.played.kind, _advised(verdict)[-1].action.kind
    plan = [move.action.kind for move in verdict.advice.moves]
    signs: dict[Mistake, bool] = {
        "pick": played == "choose",
        "levelled_early": played == "upgrade" and "upgrade" not in plan,
        "levelled_late": played != "upgrade" and advised == "upgrade",
        "sale": played == "sell",
        "refreshed": played == "refresh",
        "freeze": "freeze" in (played, advised),
        "stopped": played == "end_turn",
        "not_refreshed": played == "buy" and advised == "refresh",
        "purchase": played == "buy",
        "power": played in ("hero_power", "dark_gift", "activate"),
    }
    return next((mistake for mistake, holds in signs.items() if holds), "play")


def _costly_moves(game: PlayedGame, verdicts: Mapping[int, MoveVerdict]) -> list[TurningPoint]:
    costs = {index: verdict.cost for index, verdict in verdicts.items() if (verdict.cost or 0) >= _TURNING_COST}
    return [
        TurningPoint(
            turn=game.decisions[index].view.turn,
            kind="move",
            decision=index,
            played=game.decisions[index].text,
            advised=" » ".join(move.text for move in _advised(verdicts[index])),
            cost=costs[index],
            why=verdicts[index].why,
        )
        for index in sorted(sorted(costs, key=lambda index: -(costs[index] or 0))[:_MOST_MOVES])
    ]


def _telling_fights(game: PlayedGame, turns: Sequence[TurnRow]) -> Iterable[TurningPoint]:
    fights = {fight.turn: fight for fight in game.fights}
    for row in turns:
        odds, scene = row.sure_odds, fights[row.turn].scene
        if row.result == "loss" and scene and (row.damage or 0) >= scene.us.health + scene.us.armor and game.place:
            yield TurningPoint(turn=row.turn, kind="out")
        elif odds and row.result != "loss" and odds.win + odds.tie * (row.result == "tie") <= _UPSET:
            yield TurningPoint(turn=row.turn, kind="lucky")
        elif odds and row.result != "win" and odds.loss + odds.tie * (row.result == "tie") <= _UPSET:
            yield TurningPoint(turn=row.turn, kind="unlucky")
