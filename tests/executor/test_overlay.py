"""The full overlay of a real daemon, on the stand-in's window."""

import os
import signal
import time

import cv2
import numpy as np
import pytest

from daemon.demo import SEAT
from daemon.demo.client import leaderboard
from sim import Action, Game
from tests.executor import eyes, painting
from tests.executor.conftest import seated
from tests.executor.situations import SHAPES, find_situations

FREEZE, REFRESH = Action(kind="freeze"), Action(kind="refresh")


def game_at(turn):
    game = Game(seed=1)
    while game.turn < turn:
        game.bot_turn(SEAT)
        game.bots_until(SEAT)
    return game


def markers(player):
    return player.until(lambda: time.sleep(0.03) or eyes.markers_in(player.desktop.screenshot()))


def covered(player, box=np.s_[:]):
    """The share of the game, or of a part of it, that the overlay hides."""
    time.sleep(0.03)
    return cv2.absdiff(player.desktop.screenshot(), player.game.picture)[box].any(axis=2).mean()


def sit_down(player, game, script, *window):
    player.sit_down(game, script, *window)
    player.until(lambda: player.desktop.overlay[:1] == [player.game.advised.kind])


@pytest.fixture(scope="module")
def player(tmp_path_factory):
    with seated(tmp_path_factory.mktemp("overlay"), "") as player:
        yield player


@pytest.mark.parametrize("name", [name for name in SHAPES if name != "hero_power second"])
def test_following_the_markers_makes_the_advised_move(player, name):
    game, action = find_situations()[name]
    windows = [(20, 60, 1260, 540), (200, 30, 840, 630), (333, 111, 800, 450)]
    script = iter([action])
    sit_down(player, game.clone(), lambda *_: next(script, FREEZE), windows[SHAPES.index(name) % len(windows)])
    eyes.follow(markers(player), player.game)
    assert player.until(lambda: player.game.made) == [action]


def test_the_markers_advance_with_the_log_and_the_game_keeps_the_focus(player):
    script = iter([FREEZE, REFRESH, FREEZE])
    sit_down(player, game_at(3), lambda *_: next(script))
    eyes.follow(markers(player), player.game)
    player.until(lambda: player.desktop.overlay == ["refresh"])
    eyes.follow(markers(player), player.game)
    player.until(lambda: player.game.made == [FREEZE, REFRESH])
    assert player.desktop.focused == player.desktop.game
    assert 0 < covered(player) < 0.1


def test_it_follows_the_window_and_leaves_with_the_focus(player):
    sit_down(player, game_at(3), lambda *_: REFRESH)
    player.desktop.place(150, 100, 1100, 690)
    player.game.paint()
    button = painting.Canvas(1100, 690).pixel(*painting.BUTTONS["refresh"])
    player.until(lambda: markers(player)["start"] == pytest.approx(button, abs=4))
    player.desktop.focus(player.desktop.other)
    player.until(lambda: not covered(player))


def test_the_hotkey_hides_and_shows_it(player):
    sit_down(player, game_at(3), lambda *_: REFRESH)
    player.desktop.key("F8")
    player.until(lambda: player.desktop.overlay == ["f8 shows the overlay again"])
    assert not covered(player, np.s_[30:])
    player.desktop.key("F8")
    assert markers(player) and player.until(lambda: player.desktop.overlay == ["refresh"])


def test_a_rivals_portrait_shows_their_board_and_our_own_shows_none(player):
    sit_down(player, game_at(5), lambda *_: FREEZE)
    ranks, canvas, top = leaderboard(player.game.view), painting.Canvas(*player.desktop.size), np.s_[5:20, 350:450]
    player.desktop.point(*canvas.pixel(*painting.leader(ranks[SEAT + 1])))
    player.until(lambda: covered(player, top) == 1)
    player.desktop.point(*canvas.pixel(*painting.leader(ranks[SEAT])))
    player.until(lambda: covered(player, top) == 0)


def test_the_overlay_comes_back_after_its_process_is_killed(player):
    sit_down(player, game_at(3), lambda *_: REFRESH)
    os.kill(player.overlay_pid, signal.SIGTERM)
    player.game.run_out_the_clock()
    player.until(lambda: "overlay" in player.state.off)
    player.game.run_out_the_clock()
    assert markers(player) and player.until(lambda: "overlay" not in player.state.off)
