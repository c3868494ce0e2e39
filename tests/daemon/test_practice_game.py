"""A practice game without its screen."""

from statistics import fmean

import pytest
from msgspec.structs import replace

from daemon.practice import PracticeGame
from policy import Agent
from policy.opponents.curves import LADDER, stats
from sim import Action, Game, TapsterError, default_rules

END = Action(kind="end_turn")


def end_turn(game):
    while not (fight := game.make(END if END in (legal := game.view().legal) else legal[0])):
        pass
    return fight


def test_the_agents_bring_bigger_boards_than_the_scripted_bots():
    def sizes(rivals):
        game = PracticeGame(1, default_rules(), rivals)
        return fmean(stats(end_turn(game).scene.them) for _ in range(5))

    assert sizes(Agent("planner")) > sizes(None)


def test_undo_takes_back_a_fight_and_leaves_it_out_of_the_review():
    game = PracticeGame(1, default_rules(), None)
    assert not game.undo()
    first, before = end_turn(game), game.view()
    with pytest.raises(TapsterError):
        game.make(Action(kind="sell", index=5))
    second = end_turn(game)
    assert [fight.scene for fight in game.played().fights] == [first.scene, second.scene]
    while game.view() != before:
        assert game.undo()
    assert [fight.turn for fight in game.played().fights] == [1] and game.played().decisions[-1].view.turn == 1
    assert end_turn(game) == second


def test_a_position_goes_on_in_its_seat_against_rivals_who_have_kept_up():
    source = Game(2)
    while source.turn < 8 or source.view(3).choice:
        source.step(3, source.bot_action(3))
        source.bots_until(3)
    view = source.view(3)
    view = replace(view, rivals=tuple(replace(one, last_seen=None, last_seen_turn=None) for one in view.rivals))
    game = PracticeGame(1, default_rules(), None, view)
    shown = game.view()
    assert (shown.seat, shown.gold, shown.shop, shown.us.board) == (3, view.gold, view.shop, view.us.board)
    assert not any(rival.last_seen for rival in shown.rivals)
    fight = end_turn(game)
    assert fight.opponent == view.next_opponent and stats(fight.scene.them) > LADDER.median(7) / 3
    assert [rival.seat for rival in game.view().rivals if rival.last_seen] == [fight.opponent]
