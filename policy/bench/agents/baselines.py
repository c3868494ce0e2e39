"""Agents that never look ahead."""

import math
import random
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from statistics import fmean

from msgspec.structs import replace

from policy.advisor import Advisor
from policy.bench.readings import stats_text
from policy.bench.tasks import OUTCOMES, WORDS, Answer, Question, TaskOption
from policy.opponents.curves import stats
from sim import Action, Card, Game, Rules, View, lookahead


def at_random(question: Question, seed: int) -> Answer:
    chance, keys = random.Random(seed), [option.key for option in question.options]
    if question.ask in WORDS:
        return chance.choice(WORDS[question.ask])
    match question.ask:
        case "best_fight" | "best_place":
            return chance.choice(keys)
        case "allowed":
            return tuple(key for key in keys if chance.random() < 0.5)
        case "board_stats" | "minion_stats":
            count = 1 if question.subject else len(question.state.us.board)
            return ", ".join(f"{chance.randint(1, 20)}/{chance.randint(1, 20)}" for _ in range(count))
        case "odds":
            weights = [chance.expovariate(1) for _ in OUTCOMES]
            return {outcome: weight / sum(weights) for outcome, weight in zip(OUTCOMES, weights, strict=True)}
        case "lethal":
            return chance.random()
    return float(chance.randint(0, 15))


def _merged(cards: Sequence[Card]) -> Card:
    attack, health = sum(card.attack or 0 for card in cards), sum(card.health or 0 for card in cards)
    return Card(card="", attack=attack, health=health)


def _shop_sums(question: Question, rules: Rules) -> Answer:
    """Arithmetic on the numbers shown, as if no card had any text."""
    view, kinds = question.state, [move.kind for move in question.moves]
    us, spot = view.us, question.subject
    match question.ask:
        case "allowed":
            return tuple(option.key for option in question.options if _seems_allowed(view, option.moves[0]))
        case "gold":
            return float(view.gold - 3 * kinds.count("buy") + kinds.count("sell"))
        case "upgrade_cost":
            return (rules.settings.upgrade_prices[us.tier] if "upgrade" in kinds else view.upgrade_cost or 1) - 1.0
        case "triple" if spot:
            owned = sum(card.card == us.board[spot.index].card for card in us.board)
            return "yes" if view.gold + len(us.board) - owned >= 3 * (3 - owned) else "no"
        case "minion_stats" if spot and spot.zone == "board":
            return stats_text([_merged([us.board[spot.index], *us.hand])])
        case "minion_stats":
            return stats_text([_merged([card for card in us.board if card.card == view.shop[0].card])])
    return stats_text([*us.board, *(card for card in us.hand if card.health)])


def _seems_allowed(view: View, move: Action) -> bool:
    price = {"buy": 3, "dark_gift": 3, "refresh": view.refresh_cost, "upgrade": view.upgrade_cost or math.inf}
    return price.get(move.kind, 0) <= view.gold and (move.kind != "play" or len(view.us.board) < 7)


def _fight_guess(question: Question) -> Answer:
    """The larger total of stats usually wins."""
    us, them = question.scene.us, question.scene.them
    win = 1 / (1 + (max(stats(them), 1) / max(stats(us), 1)) ** 5)
    damage = them.tier * 2.5
    match question.ask:
        case "first_strike":
            return (
                "coin flip" if len(us.board) == len(them.board) else "us" if len(us.board) > len(them.board) else "them"
            )
        case "outcome":
            return "win" if win > 0.6 else "loss" if win < 0.4 else "tie"
        case "odds":
            return {"win": 0.9 * win, "tie": 0.1, "loss": 0.9 * (1 - win)}
        case "damage":
            return (1 - win) * damage
    return (1 - win) * (damage >= us.health + us.armor)


def _walk(view: View, option: TaskOption, rules: Rules) -> Iterator[tuple[Game, Action]]:
    """The game before each of the option's moves, and that move as the list of legal ones has it."""
    game = Game.from_view(view, 0, rules)
    for action in option.moves:
        yield game, replace(action, position=None)
        game.step(view.seat, action)


def _nearest(options: Sequence[TaskOption], order: Sequence[int]) -> str:
    return min(options, key=lambda one: sum(abs(at - order.index(card)) for at, card in enumerate(one.order or ()))).key


def _without_search(
    question: Question, rules: Rules, order: Sequence[int], liking: Callable[[Game, Action], float]
) -> Answer:
    if question.ask not in ("best_fight", "best_place"):
        return _fight_guess(question) if question.state.phase == "combat" else _shop_sums(question, rules)
    if question.options[0].order:
        return _nearest(question.options, order)
    return max(question.options, key=lambda one: fmean(liking(*at) for at in _walk(question.state, one, rules))).key


class Scripted:
    """The option most like the scripted bot's own play, and rules of thumb for what is not a decision."""

    def __init__(self, rules: Rules) -> None:
        self._rules = rules

    def __call__(self, question: Question, seed: int) -> Answer:
        board = question.state.us.board

        def liking(game: Game, action: Action) -> float:
            own = game.bot_action(0)
            return (own.kind == action.kind) + (own == action)

        order = sorted(range(len(board)), key=lambda index: -(board[index].attack or 0))
        return _without_search(question, self._rules, order, liking)


class PolicyAlone:
    """The option whose moves the network finds likeliest. It only ranks moves, so the rest is by rule of thumb."""

    def __init__(self, rules: Rules, model: Path | None) -> None:
        self._rules, self._advisor = rules, Advisor(model, rules, effort=0)

    def _liking(self, game: Game, action: Action) -> float:
        chances = {one.action: one.probability for one in self._advisor.advise(game.view(0)).suggestions}
        return math.log(chances.get(action, 0) + 1e-9)

    def __call__(self, question: Question, seed: int) -> Answer:
        order = lookahead.best_order(question.state, [], 0, self._rules)
        return _without_search(question, self._rules, order, self._liking)
