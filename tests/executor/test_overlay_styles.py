"""The overlay under other settings. Each test has its own daemon, and Wine's one desktop can hold only one."""

import sys
from pathlib import Path

import numpy as np

from tests.executor import eyes
from tests.executor.conftest import seated
from tests.executor.test_overlay import REFRESH, covered, game_at, markers


def test_advice_that_is_kept_back_waits_for_the_hotkey_and_the_overlay_ends_with_a_killed_daemon(tmp_path):
    with seated(tmp_path, "always_advise = false") as player:
        player.sit_down(game_at(3), lambda *_: REFRESH)
        player.until(lambda: player.desktop.overlay == ["Press f8 for advice"])
        assert not eyes.markers_in(player.desktop.screenshot())
        player.desktop.key("F8")
        assert markers(player)
        status = Path(f"/proc/{player.overlay_pid}/cmdline")
        player.process.kill()
        player.process.wait()
        player.until(lambda: not player.desktop.overlay)
        if sys.platform == "linux":
            player.until(lambda: not (status.exists() and status.read_bytes()))


def test_the_line_style_shows_only_the_hotkeys_answer(tmp_path):
    with seated(tmp_path, 'overlay = "line"') as player:
        player.sit_down(game_at(3), lambda *_: REFRESH)
        player.desktop.key("F8")
        player.until(lambda: player.desktop.overlay == ["refresh"])
        assert covered(player, np.s_[:15]) > 0 and covered(player, np.s_[30:]) == 0
        assert player.desktop.focused == player.desktop.game
