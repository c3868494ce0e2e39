"""Measures of an agent that are finer than its final place."""

import random
from collections import defaultdict
from collections.abc import Sequence
from statistics import fmean
from typing import NamedTuple

from policy.advisor import Advisor
from policy.ordering import moves_towards
from sim import Action, Game, Opponents, odds
from sim.lookahead import ValueNet
from sim.selfplay import SEATS, Lobby, Seat, play_lobbies
from sim.table import Table, end_turn

__all__ = ["ordered_wins", "survey"]

_BOARDS_A_GAME, _LEAST_MINIONS, _FIGHTS = 2, 3, 400
_POINTS = {"win": 1.0, "tie": 0.5, "loss": 0.0}


class Survey(NamedTuple):
    """Shares of fights won, a tie being half: on each turn from the first, and in each game, by its hero."""

    turns: tuple[float, ...]
    heroes: dict[str, tuple[float, ...]]


def survey(value_net: ValueNet, seeds: range, opponents: Opponents, threads: int) -> Survey:
    """Watches the shop search among replayed seats. A late turn's share is of the games that got that far."""
    seats = (Seat(net=0), *[Seat(replays=True)] * (SEATS - 1))
    lobbies = [Lobby(seed=seed, seats=seats) for seed in seeds]
    records, _ = play_lobbies(lobbies, [value_net], value_net.rules, threads, opponents=opponents)
    turns: defaultdict[int, list[float]] = defaultdict(list)
    heroes: dict[str, tuple[float, ...]] = {}
    for ours, *_ in records:
        points = {turn.turn: _POINTS[turn.outcome or "tie"] for turn in ours.turns}
        for turn, point in points.items():
            turns[turn].append(point)
        heroes[ours.hero] = (*heroes.get(ours.hero, ()), round(fmean(points.values()), 3))
    return Survey(tuple(round(fmean(turns[turn]), 3) for turn in sorted(turns)), heroes)


def ordered_wins(advisors: Sequence[Advisor], value_net: ValueNet, seed: int, opponents: Opponents) -> list[float]:
    """Each advisor's chance of a win, a tie being half, once it has ordered the same boards of one planner's game."""
    ends: list[Game] = []
    table = Table(seed, value_net.rules, opponents)
    while table.next_seat() is not None:
        turn = table.game.turn
        value_net.recruit(table.game, 0, seed)
        ends.append(table.game.clone())
        end_turn(table.game, 0, turn)
    ends = [game for game in ends if len(game.view(0).us.board) >= _LEAST_MINIONS]
    wins = []
    for game in random.Random(seed).sample(ends, min(len(ends), _BOARDS_A_GAME)):
        orders = [advisor.order(game.view(0)) for advisor in advisors]
        chances = {order: _win_chance(game.clone(), order, advisors[0]) for order in set(orders)}
        wins.append([chances[order] for order in orders])
    return [fmean(own) for own in zip(*wins, strict=True)] or [0.0] * len(advisors)


def _win_chance(game: Game, order: Sequence[int], advisor: Advisor) -> float:
    """Against the opponent that really comes, whom no advisor has seen."""
    turn = game.turn
    for move in (*moves_towards(order), Action(kind="end_turn")):
        # A turn can run out of moves.
        if game.turn == turn and move in game.legal(0):
            game.step(0, move)
    game.bots_until(0)
    if (fight := game.last_fight(0)) is None:
        return 0.5
    chances = odds(fight.scene, _FIGHTS, rules=advisor.rules)
    return chances.win + chances.tie / 2
