"""The hotkey's listener, with a real keyboard."""

import sys
import threading

from controller.hotkey import global_hotkey
from tests.daemon.conftest import wait_for
from tests.executor.conftest import desktop_of


def test_the_keyboard_hook_is_not_in_the_process_that_does_the_work(monkeypatch):
    """Windows drops a hook that waits long for the GIL. Here this process cannot even load one."""
    monkeypatch.setitem(sys.modules, "pynput", None)
    heard = threading.Event()
    with desktop_of("640x480") as (desktop, variables):
        for name, value in variables.items():
            monkeypatch.setenv(name, value)
        desktop.focus(desktop.game)
        with global_hotkey("f8", heard.set):
            wait_for(lambda: desktop.key("F8") or desktop.buttons() or heard.wait(0.5), 60)
