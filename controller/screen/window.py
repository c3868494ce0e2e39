"""Finds the window that has the keyboard's focus."""

import sys
import threading
from typing import NamedTuple

from sim import TapsterError

__all__ = ["GAME_TITLES"]

GAME_TITLES = ("Hearthstone", "하스스톤", "《爐石戰記》", "炉石传说")


class Window(NamedTuple):
    """A window's title and its client area, in the units that the mouse moves in."""

    title: str
    left: int
    top: int
    width: int
    height: int


def has_title(window: Window, title: str) -> bool:
    """Returns whether the window has this title. The game's English title matches its title in every language."""
    return window.title in (GAME_TITLES if title == GAME_TITLES[0] else (title,))


if sys.platform == "win32":
    import ctypes
    from ctypes import wintypes

    # Per-monitor awareness, or else windows, captures and the mouse are each scaled in their own way.
    ctypes.windll.shcore.SetProcessDpiAwareness(2)

    def focused_window() -> Window | None:
        user = ctypes.windll.user32
        handle = wintypes.HWND(user.GetForegroundWindow())
        title, inside, corner = ctypes.create_unicode_buffer(256), wintypes.RECT(), wintypes.POINT()
        if not (user.GetClientRect(handle, ctypes.byref(inside)) and user.ClientToScreen(handle, ctypes.byref(corner))):
            return None
        user.GetWindowTextW(handle, title, len(title))
        return Window(title.value, corner.x, corner.y, inside.right, inside.bottom)

elif sys.platform == "darwin":

    def focused_window() -> Window | None:
        """The foremost ordinary window, with its title bar, under its program's name."""
        import Quartz

        for window in Quartz.CGWindowListCopyWindowInfo(Quartz.kCGWindowListOptionOnScreenOnly, Quartz.kCGNullWindowID):
            if window["kCGWindowLayer"] == 0:
                bounds = (int(window["kCGWindowBounds"][key]) for key in ("X", "Y", "Width", "Height"))
                return Window(window.get("kCGWindowOwnerName", ""), *bounds)
        return None

else:
    # Each thread keeps its connection, since opening one costs far more than asking.
    _own = threading.local()

    def focused_window() -> Window | None:
        from Xlib import display, error

        try:
            server = _own.server = getattr(_own, "server", None) or display.Display()
            root, window = server.screen().root, server.get_input_focus().focus
            # The focus is a number when no window has it, and may lie on an untitled child.
            while not isinstance(window, int) and window != root:
                names = (window.get_full_property(server.get_atom(name), 0) for name in ("_NET_WM_NAME", "WM_NAME"))
                if name := next(filter(None, names), None):
                    size, corner = window.get_geometry(), root.translate_coords(window, 0, 0)
                    return Window(name.value.decode(errors="replace"), corner.x, corner.y, size.width, size.height)
                window = window.query_tree().parent
        except error.XError:
            pass  # it closed while we looked
        except (error.DisplayError, error.ConnectionClosedError) as fault:
            _own.server = None
            raise TapsterError("no X display") from fault
        return None
