"""Scenarios that ask which move gives the best final place."""

import math
from collections.abc import Callable, Sequence
from functools import cache
from pathlib import Path
from string import ascii_uppercase

import numpy as np

from policy.bench.prompts import narrated
from policy.bench.scenarios.dealing import Dealer, Draft, require
from policy.bench.tasks import Label, Question, TaskOption
from sim import Action, Game, Rules, View

PLAYOUTS = 128
# The best option must lead every other by this many standard errors of their paired difference, and by so many places.
STANDARD_ERRORS, LEAST_LEAD = 2.5, 0.1
# After so many play-outs, the lead below which a deal is given up.
_STAGES = ((16, 0.4), (32, 1.0), (64, 1.6), (PLAYOUTS, STANDARD_ERRORS))
# In tenths of a place. The ladder gives no counts, but an even share of its games is 500 for a hero, and places spread
# by 2.3, so 2.5 standard errors of a difference are 0.36.
_LADDER_LEAD = 4


@cache
def hero_grades() -> dict[str, int]:
    """Tenths of a place behind the mean hero on the real ladder. The file names its source."""
    lines = Path(__file__).with_name("hero_grades.tsv").read_text(encoding="utf-8").splitlines()
    rows = (line.split() for line in lines if not line.startswith("#"))
    return {hero: int(grade) for grade, *heroes in rows for hero in heroes}


def _question(view: View, moves: Sequence[Action], rules: Rules) -> Question:
    keyed = zip(ascii_uppercase, moves, strict=False)
    options = tuple(TaskOption(key=key, text=narrated(view, [move], rules), moves=(move,)) for key, move in keyed)
    return Question(ask="best_place", state=view, options=options)


def hero(dealer: Dealer) -> Draft:
    view, known = Game(dealer.seed(), dealer.rules).view(0), hero_grades()
    heroes = [card.card for card in view.choice.cards] if view.choice else []
    require(len(heroes) > 2 and all(card in known for card in heroes))
    first, second, *_ = sorted(known[card] for card in heroes)
    require(second - first >= _LADDER_LEAD)
    values = {key: known[card] / 10 for key, card in zip(ascii_uppercase, heroes, strict=False)}
    label = Label(answer=min(values, key=values.__getitem__), source="ladder", values=values)
    return _question(view, view.legal, dealer.rules), label


def _played_out(dealer: Dealer, view: View, moves: Sequence[Action], spare: int = 0) -> Draft:
    """Up to `spare` moves that are within noise of the best may be left out of the options."""
    lines, places = [(move,) for move in moves], np.empty((len(moves), 0))
    for count, errors in _STAGES:
        seeds = [dealer.seed() for _ in range(count - places.shape[1])]
        places = np.hstack([places, dealer.workshop.contest.places(view, lines, seeds, dealer.workshop.threads)])
        best = int(places.mean(axis=1).argmin())
        behind = places - places[best]
        wanted = np.maximum(errors * behind.std(axis=1, ddof=1) / math.sqrt(count), LEAST_LEAD)
        kept = [index for index, clear in enumerate(behind.mean(axis=1) >= wanted) if clear or index == best]
        require(len(kept) >= len(moves) - spare)
    values = dict(zip(ascii_uppercase, places[kept].mean(axis=1).tolist(), strict=False))
    label = Label(answer=min(values, key=values.__getitem__), source="play-outs", runs=PLAYOUTS, values=values)
    return _question(view, [moves[index] for index in kept], dealer.rules), label


def _moment(dealer: Dealer, fits: Callable[[View], object]) -> View:
    """One of the planner's, from the first of a few games that has any."""
    games = (list(filter(fits, dealer.workshop.contest.moments(dealer.seed()))) for _ in range(8))
    return dealer.pick(next(filter(None, games), []))


def _picking(dealer: Dealer, kinds: Sequence[str], fewest: int) -> Draft:
    view = _moment(dealer, lambda view: view.choice and view.choice.kind in kinds and len(view.legal) >= fewest)
    return _played_out(dealer, view, view.legal)


def trinket_or_timewarp(dealer: Dealer) -> Draft:
    if dealer.rules.settings.lesser_trinket_turn:
        return _picking(dealer, ["trinket"], 4)

    def purchases(view: View) -> list[Action]:
        return [move for move in view.legal if move.index is not None]

    view = _moment(dealer, lambda view: view.choice and view.choice.kind == "timewarp" and len(purchases(view)) >= 4)
    # A Timewarp has more cards than a trinket offer, and seldom one that beats them all.
    return _played_out(dealer, view, purchases(view), spare=len(purchases(view)) - 3)


def choice(dealer: Dealer) -> Draft:
    return _picking(dealer, ["discover", "dark_gift", "option", "timewarp"], 3)


def opening(turns: range) -> Callable[[Dealer], Draft]:
    buttons = [Action(kind="upgrade"), Action(kind="refresh"), Action(kind="end_turn")]

    def deal(dealer: Dealer) -> Draft:
        view = _moment(dealer, lambda view: view.turn in turns and set(buttons) <= set(view.legal))

        def size(buy: Action) -> int:
            card = view.shop[buy.index or 0]
            return (card.attack or 0) + (card.health or 0)

        buys = sorted((action for action in view.legal if action.kind == "buy"), key=size)
        return _played_out(dealer, view, dealer.shuffled([dealer.pick(buys[-2:]), *buttons]), spare=1)

    return deal
