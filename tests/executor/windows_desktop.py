"""The stand-in's Desktop on Windows. Its keys come from outside Wine, by way of the file that .ci/windows names."""

import ctypes
import os
import time
from ctypes import wintypes
from pathlib import Path
from types import SimpleNamespace

from pynput import mouse
from PySide6.QtCore import Qt
from PySide6.QtGui import QImage, QPainter
from PySide6.QtWidgets import QWidget
from Xlib import X

from controller.screen.capture import capture
from controller.screen.window import Window
from tui.tray.icon import application

user32 = ctypes.WinDLL("user32")
_BUTTON_DOWN, _BUTTON_UP, _LEFT_BUTTON, _MOUSE_MOVE = 2, 4, 1, 0x200


def window_titles():
    titles, text = [], ctypes.create_unicode_buffer(1000)

    @ctypes.WINFUNCTYPE(wintypes.BOOL, wintypes.HWND, wintypes.LPARAM)
    def note(window, _):
        if user32.IsWindowVisible(window) and user32.GetWindowTextW(window, text, len(text)):
            titles.append(text.value)
        return True

    user32.EnumWindows(note, 0)
    return titles


class _Window(QWidget):
    def __init__(self, title, events):
        super().__init__(None, Qt.WindowType.FramelessWindowHint)
        self.picture, self._events = QImage(), events
        self.setWindowTitle(title)
        self.setGeometry(0, 0, 20, 20)
        self.show()

    def paintEvent(self, _):
        with QPainter(self) as painter:
            painter.drawImage(0, 0, self.picture)

    def mousePressEvent(self, event, kind=X.ButtonPress):
        x, y = event.position().toPoint().toTuple()
        self._events.append(SimpleNamespace(window=self, type=kind, event_x=x, event_y=y))

    def mouseReleaseEvent(self, event):
        self.mousePressEvent(event, X.ButtonRelease)


class WindowsDesktop:
    def __init__(self):
        self._application, self._events = application(), []
        self.game, self.other = (_Window(title, self._events) for title in ("炉石传说", "Hearthstone Deck Tracker"))
        self._hook = mouse.Listener(win32_event_filter=self._drop_echo)
        self._hook.start()

    def _drop_echo(self, message, _):
        """X reports each placing of the pointer back as motion, late, which Wine takes for a hand on the mouse."""
        if message == _MOUSE_MOVE:
            self._hook.suppress_event()

    def close(self):
        self._hook.stop()
        self.game.close()
        self.other.close()

    def _settle(self):
        time.sleep(0.01)
        self._application.processEvents()

    def place(self, x, y, width, height):
        self.size = width, height
        self.game.setGeometry(x, y, width, height)
        self._settle()

    def focus(self, window):
        user32.SetForegroundWindow(window.winId())
        self._settle()

    @property
    def focused(self):
        return QWidget.find(user32.GetForegroundWindow())

    def draw(self, picture):
        height, width, _ = picture.shape
        self.game.picture = QImage(picture.tobytes(), width, height, 3 * width, QImage.Format.Format_BGR888).copy()
        self.game.repaint()
        self._settle()

    def key(self, name, events=(X.KeyPress, X.KeyRelease)):
        words = [f"{'keydown' if event == X.KeyPress else 'keyup'} {name}" for event in events]
        # With no window manager, X would send the key to whatever lies under the pointer. Wine's own focus stays.
        lines = "search --onlyvisible --name Deck.Tracker windowfocus", " ".join(words)
        with Path(os.environ["TAPSTER_TEST_KEYBOARD"]).open("a", newline="\n") as keyboard:
            print(*lines, sep="\n", file=keyboard)

    def buttons(self):
        self._settle()
        events, self._events[:] = self._events[:], []
        return events

    @property
    def button_down(self):
        return bool(user32.GetAsyncKeyState(_LEFT_BUTTON) & 0x8000)

    @property
    def overlay(self):
        titles = [title.removeprefix("Tapster: ") for title in window_titles() if title.startswith("Tapster: ")]
        return [part for title in titles for part in title.split(" | ")]

    @property
    def overlay_pid(self):
        window = user32.FindWindowW(None, next(title for title in window_titles() if title.startswith("Tapster: ")))
        user32.GetWindowThreadProcessId(window, ctypes.byref(pid := wintypes.DWORD()))
        return pid.value

    def screenshot(self):
        return capture(Window("", *self.game.geometry().getRect())).picture

    @property
    def pointer(self):
        user32.GetCursorPos(ctypes.byref(at := wintypes.POINT()))
        return at.x, at.y

    def point(self, x, y):
        user32.SetCursorPos(self.game.x() + int(x), self.game.y() + int(y))

    def drag(self, start, end):
        for place, event in ((start, _BUTTON_DOWN), (end, _BUTTON_UP)):
            self.point(*place)
            user32.mouse_event(event, 0, 0, 0, 0)
            self._settle()
