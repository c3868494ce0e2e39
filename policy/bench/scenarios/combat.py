"""Scenarios about one fight that is about to begin."""

import math

from msgspec.structs import replace

from policy.bench.readings import executed, from_odds
from policy.bench.scenarios.dealing import Dealer, Draft, matched, require
from policy.bench.scenarios.execution import settled
from policy.bench.tasks import OUTCOMES, WORDS, Ask, Label, Question
from sim import Odds, Side, View, odds

FIGHTS = 4096
_GLANCE = 64


def _question(dealer: Dealer, ask: Ask, us: Side, foe: Side) -> Question:
    return Question(ask=ask, state=View(turn=dealer.turn, phase="combat", us=us), foe=foe)


def _odds(dealer: Dealer, question: Question, runs: int) -> Odds:
    return odds(question.scene, runs, dealer.workshop.threads, dealer.seed(), dealer.rules)


def _labelled(question: Question, result: Odds) -> Draft:
    require(not result.unmodelled)
    return question, Label(answer=from_odds(question, result), source="fights", runs=result.runs)


def _contested(dealer: Dealer, ask: Ask, us: Side, foe: Side, wins: float) -> Question:
    foe = matched(foe, lambda foe: _odds(dealer, _question(dealer, ask, us, foe), _GLANCE).win, wins)
    return _question(dealer, ask, us, foe)


def _dealt(dealer: Dealer, ask: Ask, wins: float, **hero: int) -> Question:
    size = min(dealer.tier + dealer.chance.randint(1, 2), 7)
    us = dealer.side(dealer.board(size), **hero)
    return _contested(dealer, ask, us, dealer.foe(size + dealer.chance.randint(-1, 1)), wins)


def _certain(dealer: Dealer, ours: int, theirs: int) -> Draft:
    question = _question(dealer, "outcome", dealer.side(dealer.board(ours)), dealer.foe(theirs))
    for runs in (_GLANCE, FIGHTS):
        result = _odds(dealer, question, runs)
        require(getattr(result, dealer.wanted(OUTCOMES)) == 1)
    return _labelled(question, result)


def duel(dealer: Dealer) -> Draft:
    return _certain(dealer, 1, 1)


def small_fight(dealer: Dealer) -> Draft:
    return _certain(dealer, dealer.chance.randint(2, 3), dealer.chance.randint(2, 3))


def first_strike(dealer: Dealer) -> Draft:
    size = dealer.chance.randint(2, 6)
    us, foe = dealer.side(dealer.board(size)), dealer.foe(size + dealer.chance.randint(-1, 1))
    question = _question(dealer, "first_strike", us, foe)
    require(executed(question, dealer.seed(), dealer.rules) == dealer.wanted(WORDS["first_strike"]))
    return settled(dealer, question, 2)


def _forecast(dealer: Dealer, question: Question) -> Draft:
    result = _odds(dealer, question, FIGHTS)
    *_, second, first = sorted((result.win, result.tie, result.loss))
    require(first <= 0.9 and first - second >= 4 * math.sqrt((first + second) / FIGHTS))
    return _labelled(question, result)


def chances(dealer: Dealer) -> Draft:
    return _forecast(dealer, _dealt(dealer, "odds", dealer.chance.uniform(0.1, 0.9)))


def chances_of_played_boards(dealer: Dealer) -> Draft:
    dealer.turn = dealer.chance.randint(6, 11)
    us, foe = (dealer.pick(dealer.pick(dealer.workshop.played_runs)[dealer.turn - 1 :][:1]) for _ in range(2))
    return _forecast(dealer, _contested(dealer, "odds", us, foe, dealer.chance.uniform(0.1, 0.9)))


def damage_taken(dealer: Dealer) -> Draft:
    question = _dealt(dealer, "damage", dealer.chance.uniform(0, 0.5))
    result = _odds(dealer, question, FIGHTS)
    require(result.damage_taken >= 2)
    return _labelled(question, result)


def elimination(dealer: Dealer) -> Draft:
    require(dealer.tier >= 4)
    question = _dealt(dealer, "lethal", dealer.chance.uniform(0, 0.5))
    us = replace(question.state.us, health=dealer.chance.randint(3, 12), armor=dealer.chance.randint(0, 3))
    question = replace(question, state=replace(question.state, us=us))
    result = _odds(dealer, question, FIGHTS)
    require(0.05 <= result.lethal_taken <= 0.95)
    return _labelled(question, result)
