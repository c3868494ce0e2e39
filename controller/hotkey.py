"""Listens for a key combination, whichever window has the focus."""

import subprocess
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from controller import key_listener
from sim import TapsterError

__all__ = ["global_hotkey"]

_ENDED = "the keyboard's listener has ended"


@contextmanager
def global_hotkey(
    keys: str, on_press: Callable[[], object], by_hand: bool = False, on_loss: Callable[[str], object] = lambda _: None
) -> Iterator[None]:
    """Call `on_press`, on a thread of its own, for `keys` such as "f8" or "ctrl+alt+s".

    `by_hand` ignores a key that a program sends, as a mouse's macro button does.
    Raises TapsterError with the reason if this machine cannot listen. `on_loss` gets the reason if it stops later.
    """
    command = [sys.executable, "-P", "-X", "utf8", key_listener.__file__, keys, *[key_listener.BY_HAND] * by_hand]
    pipe, leaving = subprocess.PIPE, threading.Event()
    # Its own session, and no stderr, keep a terminal's Ctrl-C from showing as its fault.
    with subprocess.Popen(command, stdin=pipe, stdout=pipe, stderr=subprocess.DEVNULL, start_new_session=True) as child:
        assert child.stdin and child.stdout
        presses = child.stdout
        if (first_line := presses.readline().decode(errors="replace").strip()) != key_listener.READY:
            raise TapsterError(first_line or _ENDED)

        def relay() -> None:
            while presses.readline() and not leaving.is_set():
                on_press()
            if not leaving.is_set():
                on_loss(_ENDED)

        (thread := threading.Thread(target=relay, name="hotkey", daemon=True)).start()
        try:
            yield
        finally:
            leaving.set()
            child.stdin.close()
            thread.join()
