"""The overlay's own process. Each line of its input is an Update, which it answers with an empty line once drawn."""

import os
import sys
import threading

import msgspec
import numpy as np
from PySide6.QtCore import QPoint, QRect, Qt, QTimer, Signal
from PySide6.QtGui import QBitmap, QCursor, QImage, QPainter, QPaintEvent
from PySide6.QtWidgets import QApplication, QWidget

from controller.overlay.content import Coaching, Line, Update
from controller.overlay.painting import paint
from controller.screen.layout import Viewport, leaderboard_rank
from controller.screen.window import focused_window, has_title

# No system tells one program of another's window and pointer in the same way, so they are polled.
_POINTER_MS, _WINDOW_MS = 100, 400
_MAC_TITLE_BAR = 28


class OverlayWindow(QWidget):
    """Covers the game while the game has the focus. It is redrawn only when something has changed."""

    received = Signal(bytes)

    def __init__(self) -> None:
        flag = Qt.WindowType
        flags = flag.Tool | flag.FramelessWindowHint | flag.WindowStaysOnTopHint | flag.NoDropShadowWindowHint
        flags |= flag.WindowTransparentForInput | flag.WindowDoesNotAcceptFocus | flag.X11BypassWindowManagerHint
        super().__init__(None, flags)
        self.setAttribute(Qt.WidgetAttribute.WA_TranslucentBackground)
        self.setAttribute(Qt.WidgetAttribute.WA_ShowWithoutActivating)
        self.setAttribute(Qt.WidgetAttribute.WA_MacAlwaysShowToolWindow)
        self._update, self._image = Update(), QImage()
        self._line: Line | None = None
        self._area, self._is_on_game = QRect(), False
        self._drawn: object = None
        self._line_timer = QTimer(self, singleShot=True)
        self._line_timer.timeout.connect(self._end_line)
        self._polls = [QTimer(self, interval=_POINTER_MS), QTimer(self, interval=_WINDOW_MS)]
        self._polls[0].timeout.connect(self._draw)
        self._polls[1].timeout.connect(self._follow)
        self.received.connect(self._take)

    def listen(self) -> None:
        for line in sys.stdin.buffer:
            self.received.emit(line)
        os._exit(0)  # the daemon has gone, and there is nothing to save

    def _take(self, line: bytes) -> None:
        self._update = update = msgspec.json.decode(line, type=Update)
        if update.line or update.ends_line:
            self._line = update.line if update.line and update.line.text else None
        if update.line:
            self._line_timer.start(round(1000 * update.line.seconds))
        self._follow()
        QApplication.sync()
        print(flush=True)

    def _end_line(self) -> None:
        self._line = None
        self._follow()

    def _follow(self) -> None:
        window, screen = focused_window(), QApplication.primaryScreen()
        self._is_on_game = window is not None and has_title(window, self._update.title)
        if window and self._is_on_game:
            self._area = QRect(window.left, window.top, window.width, window.height)
            if sys.platform == "darwin" and self._area not in [one.geometry() for one in QApplication.screens()]:
                self._area.setTop(window.top + _MAC_TITLE_BAR)
        else:
            in_use = window and QApplication.screenAt(QPoint(window.left + window.width // 2, window.top))
            self._area = (in_use or screen).geometry()
        for timer in self._polls:
            if not (self._update.coaching or self._line):
                timer.stop()
            elif not timer.isActive():
                timer.start()
        self._draw()

    def _draw(self) -> None:
        coaching, area = self._update.coaching if self._is_on_game else None, self._area
        pointer = QCursor.pos() - area.topLeft()
        rank = leaderboard_rank(Viewport.filling(area.width(), area.height()).place(pointer.x(), pointer.y()))
        density = self.devicePixelRatio()
        if (content := (coaching, self._line, area, rank, density)) == self._drawn:
            return
        self._drawn = content
        self._image = QImage(area.size() * density, QImage.Format.Format_ARGB32_Premultiplied)
        self._image.setDevicePixelRatio(density)
        self._image.fill(0)
        if coaching or self._line:
            paint(self._image, coaching or Coaching(), rank, self._line, area.topLeft())
        inked = np.frombuffer(self._image.constBits(), np.uint32).reshape(self._image.height(), -1) != 0
        if not inked.any():
            self.hide()
            return
        self.setGeometry(area)
        if sys.platform == "linux":
            # Without a compositor X shows what is transparent as black, so the window is cut to what is drawn.
            self.setMask(QBitmap.fromData(area.size(), np.packbits(inked, axis=1, bitorder="little").tobytes()))
        self.show()
        self.raise_()
        self.repaint()
        self.setWindowTitle(f"Tapster: {_accessible_text(coaching, self._line)}")

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setCompositionMode(QPainter.CompositionMode.CompositionMode_Source)
            painter.drawImage(0, 0, self._image)


def _accessible_text(coaching: Coaching | None, line: Line | None) -> str:
    """Returns the text for a screen reader: the line, or else the moves and their reasons."""
    if line:
        return " | ".join([line.text, *(mark.label for mark in line.marks)])
    sections = coaching.sections if coaching else ()
    return " | ".join(row.text for section in sections if section.part == "moves" for row in section.rows)


def _fail(kind: type[BaseException], error: BaseException, trace: object) -> None:
    """Prints an uncaught exception and exits. Qt would swallow it, and leave the daemon waiting for an answer."""
    print(f"{kind.__name__}: {error}", file=sys.stderr, flush=True)
    os._exit(1)


def main() -> None:
    # Qt then counts in the units of the game's window, whatever a monitor's scaling. All is sized by that window.
    os.environ |= {"QT_ENABLE_HIGHDPI_SCALING": "0", "QT_SCALE_FACTOR": "1", "QT_SCREEN_SCALE_FACTORS": ""}
    os.environ["QT_MAC_DISABLE_FOREGROUND_APPLICATION_TRANSFORM"] = "1"
    if sys.platform == "linux":
        # Wayland lets no window place itself, and the game is an X window there too.
        os.environ |= {"QT_QPA_PLATFORM": "xcb", "QT_XCB_GL_INTEGRATION": "none"}
    sys.excepthook = _fail
    application = QApplication(["Tapster"])
    application.setQuitOnLastWindowClosed(False)
    window = OverlayWindow()
    threading.Thread(target=window.listen, daemon=True).start()
    application.exec()


if __name__ == "__main__":
    main()
