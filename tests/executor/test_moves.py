"""Moves made by hotkey, with a real mouse, in a stand-in for the game."""

from collections import Counter

import pytest

from daemon.demo import SEAT
from sim import Action, Game
from tests.executor.situations import SHAPES, find_situations, placed

MOVES_A_TURN = 6


def test_a_whole_match_is_played_by_hotkey(player):
    kinds, turns = Counter(), Counter()

    def script(game, view):
        """The bot's move, unless a kind has yet to be tried."""
        untried = [a for a in view.legal if a.kind not in (*kinds, "end_turn") and view.turn > 3]
        action = untried[0] if untried else game.bot_action(SEAT)
        if turns[view.turn] >= MOVES_A_TURN and not view.choice:
            action = Action(kind="end_turn")
        kinds[action.kind] += 1
        turns[view.turn] += 1
        return placed(view, action)

    player.sit_down(Game(seed=2), script)
    stand_in, before = player.game, len(player.attempts)
    while stand_in.view.phase != "over":
        player.await_advice()
        advised, made = stand_in.advised, len(stand_in.made)
        attempt = player.press()
        assert attempt.action == advised
        if advised.kind == "end_turn":
            assert (attempt.outcome, stand_in.made[made:]) == ("nothing", [])
            stand_in.run_out_the_clock()
        else:
            assert (attempt.outcome, attempt.reason, stand_in.made[made:]) == ("made", None, [advised])

    assert kinds.keys() >= {"buy", "sell", "play", "move", "refresh", "freeze", "upgrade", "choose", "dark_gift"}
    assert len(player.attempts) - before == kinds.total()
    player.until(lambda: player.ledger.matches()[-1].complete)
    assert player.ledger.matches()[-1].place == stand_in.game.place(SEAT)


@pytest.mark.parametrize("name", SHAPES)
def test_each_gesture_is_read_as_its_move(player, name):
    game, action = find_situations()[name]
    windows = [(0, 60, 1260, 540), (200, 30, 840, 630), (333, 111, 720, 450)]
    player.sit_down(game.clone(), lambda *_: action, windows[SHAPES.index(name) % len(windows)])
    attempt = player.press()
    assert (attempt.outcome, attempt.reason, player.game.made) == ("made", None, [action])
