"""Simulated players, with and without a bad habit. benchmarks/habits.py shares this.

A habit is written as a friend who watched would tell it, and knows nothing of how habits are found.
"""

import random
from collections.abc import Callable
from typing import NamedTuple

from msgspec.structs import replace

from policy.ordering import moves_towards
from policy.playbook.habits.decisions import PlayerMatch
from sim import Action, Game
from sim.lookahead import BIAS_FEATURES, ValueBias, best_order

END, FREEZE, REFRESH, UPGRADE = (Action(kind=kind) for kind in ("end_turn", "freeze", "refresh", "upgrade"))
OUT_OF_REACH = 60
TASTES = ("minions", "pairs", "kin", "held", "spells", "rank", "taunt", "divine_shield", "beast", "mech", "undead")


class Player:
    """Plays well, but has other tastes in each match, and makes a move at random now and then.

    With `pace`, it also values each Tavern tier that much higher than the search does, as ladder players do.
    """

    def __init__(self, net, seed, habit=None, slips=0.05, pace=0.0):
        self.net, self.rng, self.habit, self.slips, self.pace = net, random.Random(seed), habit, slips, pace
        self.new_match()

    def new_match(self):
        self.tastes = [ValueBias(BIAS_FEATURES.index(name), self.rng.gauss(0, 0.02)) for name in TASTES]
        self.tastes.append(ValueBias(BIAS_FEATURES.index("tier"), self.pace + self.rng.gauss(0, 0.03)))
        self.turn, self.made, self.ending = None, [], []

    def best(self, view, allowed=lambda move: True):
        """The move that it would make in the View as it sees it, among those that it allows itself."""
        move = self.net.next_move(view, self.tastes)
        if move in view.legal and allowed(move):
            return move
        legal = tuple(filter(allowed, view.legal))
        weighed = self.net.weigh(replace(view, legal=legal), [], 100, biases=self.tastes)
        return max(weighed, key=lambda one: one.value).action if weighed else legal[0]

    def order(self, view):
        return best_order(view, [], 0, self.net.rules)

    def end_turn(self, view, *last, order=None):
        """Drag the minions into order, make the `last` moves, and end the turn."""
        self.ending = [*moves_towards(order or self.order(view)), *last, END]
        return self.move(view)

    def move(self, view):
        if view.turn != self.turn:
            self.turn, self.made, self.ending = view.turn, [], []
        while self.ending:
            if (move := self.ending.pop(0)) in view.legal:
                return move
        if view.phase != "recruit":
            return self.best(view)
        if self.rng.random() < self.slips:
            kind = self.rng.choice(sorted({move.kind for move in view.legal}))
            move = self.rng.choice([move for move in view.legal if move.kind == kind])
        else:
            move = (self.habit and self.habit(self, view)) or self.best(view)
        self.made.append(move.kind)
        if move == END and not self.ending and self.made.count("end_turn") == 1:
            return self.end_turn(view)
        return move

    def match(self, seed, rivals):
        """Play a whole match. Returns it, and the place."""
        game, moves = Game(seed, self.net.rules, rivals), []
        self.new_match()
        while not (place := game.place(0)):
            view = game.view(0)
            moves.append((view, self.move(view)))
            game.step(0, moves[-1][1])
            game.bots_until(0)
        return PlayerMatch(str(seed), moves), place


def is_minion(player, card):
    facts = player.net.rules.facts(card.card)
    return bool(facts and facts.health)


def overlooking(view, overlooked):
    """The View of someone who would never pay for those cards of the shop."""
    shop = tuple(replace(card, cost=OUT_OF_REACH) if overlooked(card) else card for card in view.shop)
    return replace(view, shop=shop)


def size(card):
    return (card.attack or 0) + (card.health or 0)


def comfortable(player, view):
    if view.us.health + view.us.armor > 20 and (view.upgrade_cost or 0) > 2:
        return player.best(replace(view, upgrade_cost=OUT_OF_REACH), lambda move: move != UPGRADE)


def camper(player, view):
    if view.us.tier >= 2 and view.us.health + view.us.armor > 15:
        return player.best(replace(view, upgrade_cost=OUT_OF_REACH), lambda move: move != UPGRADE)


def loyalist(player, view):
    def is_stranger(card):
        return is_minion(player, card) and view.tribes[0] not in player.net.rules.facts(card.card).tribes

    return player.best(overlooking(view, is_stranger))


def greedy(player, view):
    return UPGRADE if UPGRADE in view.legal else None


def forgetful(player, view):
    spent = tuple(replace(power, used=True) for power in view.us.hero_powers)
    return player.best(replace(view, us=replace(view.us, hero_powers=spent)), lambda move: move.kind != "hero_power")


def slow(player, view):
    return END if view.turn >= 7 and len(player.made) >= 6 and END in view.legal else None


def gambler(player, view):
    return REFRESH if view.turn >= 4 and player.made.count("refresh") < 2 and REFRESH in view.legal else None


def wistful(player, view):
    move = player.best(view)
    tempted = any(
        is_minion(player, card) and player.net.rules.facts(card.card).tier >= view.us.tier for card in view.shop
    )
    if move == END and tempted and not view.shop[0].frozen:
        player.made.append("end_turn")
        return player.end_turn(view, FREEZE)
    return move


def spell_blind(player, view):
    return player.best(overlooking(view, lambda card: not is_minion(player, card)))


def sentimental(player, view):
    if len(view.us.board) == 7:
        owned = {card.card for card in view.us.board}
        seen = overlooking(view, lambda card: is_minion(player, card) and card.card not in owned)
        return player.best(seen, lambda move: move.kind != "sell")


def stat_lover(player, view):
    move = player.best(view)
    if move.kind == "buy" and is_minion(player, view.shop[move.index]):
        buys = [one for one in view.legal if one.kind == "buy"]
        return max(buys, key=lambda one: size(view.shop[one.index]))
    return move


def hoarder(player, view):
    spells = {index for index, card in enumerate(view.us.hand) if not is_minion(player, card)}
    if view.us.health + view.us.armor > 15 and len(view.us.hand) < 8:
        return player.best(view, lambda move: not (move.kind == "play" and move.index in spells))


def hasty(player, view):
    return next((move for move in view.legal if move.kind == "choose" and move.index is not None), None)


def tidy(player, view):
    move = player.best(view)
    if move == END and len(view.us.board) > 1:
        player.made.append("end_turn")
        return player.end_turn(view, order=sorted(range(len(view.us.board)), key=lambda at: size(view.us.board[at])))
    return move


def impatient(player, view):
    move, oldest = player.best(view), Action(kind="sell", index=0)
    return oldest if move.kind == "sell" and oldest in view.legal else move


def thrifty(player, view):
    return player.best(replace(view, dark_gifts_left=0)) if view.dark_gifts_left else None


def content(player, view):
    return player.best(view, lambda move: move != REFRESH)


def several(habits):
    """All of these habits. The first that leads away from the best move has its way."""

    def play(player, view):
        best = player.best(view)
        return next((move for habit in habits if (move := habit(player, view)) and move != best), best)

    return play


class Planted(NamedTuple):
    told: str
    play: Callable
    # Only for marking: a habit is found if a reported sentence has one of these phrases.
    right_answers: tuple[str, ...]


HABITS = {
    "camper": Planted("Stays on tier 2 until down to 15 Health", camper, ("level late",)),
    "greedy": Planted("Levels whenever the button lights up", greedy, ("level too early",)),
    "slow": Planted("From turn 7, runs out of time after six moves", slow, ("Gold unspent",)),
    "gambler": Planted("From turn 4, refreshes twice before looking", gambler, ("refresh when",)),
    "sentimental": Planted("Never sells from a full board", sentimental, ("slow to sell",)),
    "stat_lover": Planted("Buys the biggest body, whatever it does", stat_lover, ("buy the minion with the biggest",)),
    "hoarder": Planted("Saves spells for an emergency", hoarder, ("spells in your hand",)),
    "content": Planted("Makes do with the first shop", content, ("refresh too little", "Gold unspent")),
    "impatient": Planted("Makes room by selling the leftmost", impatient, ("sell the leftmost",)),
    "loyalist": Planted("Picks a type before the game and buys no other", loyalist, ("chances to buy minions",)),
}
# These may cost little, so not finding one may be the right answer.
MILD_HABITS = {
    "comfortable": Planted("Above 20 Health, waits until levelling costs 2 Gold", comfortable, ("level late",)),
    "forgetful": Planted("Forgets the hero power", forgetful, ("hero power unused",)),
    "wistful": Planted("Freezes for any minion of the current tier", wistful, ("freeze shops",)),
    "spell_blind": Planted("Never buys a Tavern spell", spell_blind, ("chances to buy spells",)),
    "hasty": Planted("Takes the first card of a choice unread", hasty, ("take the leftmost",)),
    "tidy": Planted("Lines the minions up from small to big", tidy, ("poor order",)),
    "thrifty": Planted("Saves the Dark Gifts for ever", thrifty, ("put off your Dark Gifts",)),
}
