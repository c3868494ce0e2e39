"""The process that listens for one key combination: `python key_listener.py KEYS [by-hand]`.

Windows silently drops a keyboard hook that answers late, so the hook shares its interpreter with nothing.
It prints READY or why it cannot listen, then a line for each press, and ends when its input closes.
"""

import os
import re
import sys
import threading
from collections.abc import Callable, Hashable, Iterable
from typing import Any

READY, BY_HAND = "ready", "by-hand"
# Without fn, a Mac's keyboard sends these in place of F7 to F12.
_MAC_KEYS = {
    "media_previous": "f7",
    "media_play_pause": "f8",
    "media_next": "f9",
    "media_volume_mute": "f10",
    "media_volume_down": "f11",
    "media_volume_up": "f12",
}


class Combination:
    """Follows which of some keys are held. `is_down` asks the system, since Windows loses releases at a lock screen."""

    def __init__(self, keys: Iterable[Hashable], is_down: Callable[[Any], bool]) -> None:
        self._keys, self._is_down = set(keys), is_down
        self._held: dict[Hashable, object] = {}

    def press(self, key: Hashable, physical: object) -> bool:
        """Notes a key press, and returns whether it completes the combination. A held key's repeats do not."""
        if key not in self._keys or key in self._held:
            return False
        self._held = {other: its for other, its in self._held.items() if self._is_down(its)} | {key: physical}
        return self._held.keys() == self._keys

    def release(self, key: Hashable) -> None:
        self._held.pop(key, None)


def _is_down(key: Any) -> bool:
    if sys.platform == "win32":
        import ctypes

        return bool(ctypes.windll.user32.GetAsyncKeyState(getattr(key, "value", key).vk or 0) & 0x8000)
    return True


def _listen(keys: str, by_hand: bool) -> threading.Thread:
    """Starts the listener and returns its thread. Exits with the reason if this machine cannot listen."""
    try:
        # pynput picks its backend at import, and fails there with no display.
        from pynput import keyboard
    except ImportError:
        sys.exit("no display or keyboard backend")
    # pynput hears a left and a right modifier as one, so "shift_r" as such would never be heard.
    parts = [re.sub(r"_[lr]$", "", part.strip()) for part in keys.lower().split("+")]
    try:
        parsed = keyboard.HotKey.parse("+".join(part if len(part) == 1 else f"<{part}>" for part in parts))
    except ValueError:
        sys.exit(f"{keys!r} is not a key combination")
    # A macro lets go of its keys before the system can be asked about them.
    combination = Combination(parsed, _is_down if by_hand else lambda _: True)

    def heard(key: Any) -> Any:
        # Headphones send media keys too, so those are never taken for a key that must be pressed by hand.
        if sys.platform == "darwin" and not by_hand and (meant := _MAC_KEYS.get(getattr(key, "name", ""))) in parts:
            key = keyboard.Key[meant]
        return listener.canonical(key)

    def press(key: Any, injected: bool) -> None:
        if not (injected and by_hand) and combination.press(heard(key), key):
            print(flush=True)

    listener = keyboard.Listener(press, lambda key, injected: combination.release(heard(key)))
    listener.start()
    _await(listener, listener.wait)
    if sys.platform == "darwin" and not listener.IS_TRUSTED:
        sys.exit("this terminal lacks macOS's Accessibility permission")
    thread: threading.Thread = listener
    return thread


def _await(listener: threading.Thread, until_ready: Callable[[], None]) -> None:
    """Waits until the listener is ready, or exits if it has died, in which case pynput itself would wait for ever."""
    waiter = threading.Thread(target=until_ready, daemon=True)
    waiter.start()
    while waiter.is_alive() and listener.is_alive():
        waiter.join(0.05)
    waiter.join(1)
    if waiter.is_alive():
        sys.exit("this display does not let a program listen to the keyboard")


def _end_with_input() -> None:
    os.read(0, 1)
    os._exit(0)


if __name__ == "__main__":
    try:
        listening = _listen(sys.argv[1], BY_HAND in sys.argv[2:])
    except SystemExit as refusal:
        print(refusal, flush=True)
    else:
        print(READY, flush=True)
        threading.Thread(target=_end_with_input, daemon=True).start()
        listening.join()
