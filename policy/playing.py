"""Plays a whole simulated game in seat 0, choosing each move from a View."""

from collections.abc import Callable

from policy.advisor import Advisor
from sim import Action, BotResult, Game, Opponents, Rules, View


def play_with(choose: Callable[[View], Action], seed: int, rules: Rules, opponents: Opponents | None) -> BotResult:
    game, fights = Game(seed, rules, opponents), []
    while (place := game.place(0)) is None:
        turn = game.turn
        game.step(0, choose(game.view(0)))
        game.bots_until(0)
        if (game.turn > turn or game.place(0)) and (fight := game.last_fight(0)):
            fights.append(fight)
    return BotResult(place=place, fights=tuple(fights))


def play_game(advisor: Advisor, seed: int, opponents: Opponents | None = None) -> BotResult:
    """Plays seat 0 by the advisor's moves, against `opponents` or else seven scripted bots."""
    return play_with(advisor.best, seed, advisor.rules, opponents)
