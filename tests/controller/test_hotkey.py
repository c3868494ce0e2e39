import sys
from types import SimpleNamespace

import pytest

from controller import key_listener
from controller.key_listener import Combination
from controller.screen.window import Window, has_title


def test_a_release_that_the_system_lost_does_not_leave_its_key_held():
    down = {"ctrl", "alt", "x"}
    keys = Combination(down.copy(), down.__contains__)
    assert [keys.press(key, key) for key in ("ctrl", "alt", "x", "x")] == [False, False, True, False]
    keys.release("x")
    assert keys.press("x", "x")
    keys.release("x")
    down -= {"ctrl", "alt"}
    assert not keys.press("x", "x")


@pytest.mark.parametrize(("keys", "by_hand", "heard"), [("f8", False, 1), ("f8", True, 0), ("f9", False, 0)])
def test_a_macs_media_key_asks_for_advice_but_makes_no_move(monkeypatch, capsys, keys, by_hand, heard):
    class Listener(SimpleNamespace):
        IS_TRUSTED, start, wait, is_alive, canonical = True, *[staticmethod(lambda key=None: key)] * 4

    keyboard = SimpleNamespace(Key={"f8": "<f8>"}, HotKey=SimpleNamespace(parse=lambda keys: [keys]))
    keyboard.Listener = lambda press, release: Listener(press=press)
    monkeypatch.setitem(sys.modules, "pynput", SimpleNamespace(keyboard=keyboard))
    monkeypatch.setattr(sys, "platform", "darwin")
    key_listener._listen(keys, by_hand).press(type("Key", (), {"name": "media_play_pause"}), False)
    assert capsys.readouterr().out == "\n" * heard


def test_the_game_is_known_by_its_title_in_every_language():
    titles = "Hearthstone", "하스스톤", "《爐石戰記》", "炉石传说", "Hearthstone Deck Tracker", "Mine"
    windows = [Window(title, 0, 0, 800, 600) for title in titles]
    assert [has_title(window, "Hearthstone") for window in windows] == [True] * 4 + [False] * 2
    assert [has_title(window, "Mine") for window in windows] == [False] * 5 + [True]
