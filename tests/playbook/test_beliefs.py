"""Fitting the beliefs to fights."""

from policy import library
from policy.playbook.beliefs import Beliefs
from policy.playbook.readings import Trace
from sim import Game, default_rules


def traces(beliefs, seeds, rivals):
    for seed in seeds:
        game, turns = Game(seed, opponents=rivals), []
        while not game.place(0):
            turns.append(beliefs.read_view(game.view(0), default_rules()))
            game.bot_turn(0)
            game.bots_until(0)
            if fight := game.last_fight(0):
                turns[-1].fought(fight.result, fight.scene.them, died=(game.place(0) or 1) > 1)
        yield Trace(turns, game.place(0))


def test_beliefs_that_were_wrong_do_better_on_new_games_once_fitted():
    wrong, rivals = Beliefs(board=(2, 0, 0, 0), loss=(3, 0, 0, 0)), library("training")
    fitted = wrong.fitted(list(traces(wrong, range(100, 140), rivals)))
    before, after = (one.checked(list(traces(one, range(16), rivals))) for one in (wrong, fitted))
    assert after.board_error < 0.6 * before.board_error and after.loss_brier < 0.6 * before.loss_brier
