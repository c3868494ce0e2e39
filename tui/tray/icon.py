"""The tray icon and its menu. Every call that waits for the daemon runs on another thread."""

import shutil
import subprocess
import sys
import textwrap
import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import cache
from pathlib import Path

from PySide6.QtCore import Qt, QTimer, QUrl, Signal
from PySide6.QtGui import QAction, QDesktopServices, QIcon
from PySide6.QtWidgets import QApplication, QMenu, QMessageBox, QSystemTrayIcon

import daemon
from daemon import autostart
from daemon.settings import TEMPLATE
from sim import TapsterError
from tui.tray.consent import FetchingConsent
from tui.tray.consoles import open_doctor, open_report, open_screen
from tui.tray.status import STARTING, status_lines
from tui.tray.welcome import Welcome

# In the home. It marks that the first start has set the game up.
_WELCOMED = "tray.welcomed"
_NOT_RUNNING = "Not running"
_STOPPED = "The daemon has stopped, so no match is recorded. Choose Restart."
_MENU_WIDTH = 70
# A daemon that starts again by itself, for new card data, is back within this time.
_RESTART_MS = 45_000


@cache
def application() -> QApplication:
    """Returns the process's one Qt application, which keeps running when no window is open."""
    if sys.platform == "win32":
        import ctypes

        # Or the taskbar shows Python's icon.
        ctypes.windll.shell32.SetCurrentProcessExplicitAppUserModelID("Tapster")
    app = QApplication(["Tapster"])
    app.setWindowIcon(QIcon(str(Path(__file__).with_name("tapster.ico"))))
    app.setQuitOnLastWindowClosed(False)
    return app


def run_tray(home: Path, must_quit: Callable[[], bool]) -> None:
    """Shows the tray until the player quits or `must_quit()` is true, and then stops the daemon."""
    tray = Tray(home)
    timer = QTimer(interval=500)
    timer.timeout.connect(lambda: must_quit() and application().exit())
    timer.start()
    application().exec()
    tray.close()


def show_error(cause: str) -> None:
    box = QMessageBox(QMessageBox.Icon.Warning, "Tapster", cause)
    box.setTextFormat(Qt.TextFormat.PlainText)
    box.exec()


class Tray(QSystemTrayIcon):
    """The tray icon. It starts the daemon and shows its status. `lines` is the status that the menu now shows."""

    _status_changed, _lost = Signal(list), Signal()

    def __init__(self, home: Path) -> None:
        super().__init__(application().windowIcon())
        self._home, self._closing, self._worker = home, threading.Event(), ThreadPoolExecutor(1)
        self.lines: list[str] = []
        self.menu, self._line_items = QMenu(), list[QAction]()
        self._below_lines = self.menu.addSeparator()
        self.welcome = Welcome(home, self._follow_found_game, self._play_demo)
        self.consent = FetchingConsent(home)
        self._fill_menu()
        self._status_changed.connect(self._show_status)
        self._lost.connect(self._show_loss)
        self._loss_timer = QTimer(self, singleShot=True, interval=_RESTART_MS)
        self._loss_timer.timeout.connect(self._warn_if_stopped)
        self.activated.connect(lambda how: open_screen() if how == self.ActivationReason.DoubleClick else None)
        self._show_status([STARTING])
        self.show()
        if not (home / _WELCOMED).exists():
            self._set_up()
        self._in_background(lambda: daemon.ensure_running(home))
        self._watcher = threading.Thread(target=self._watch)
        self._watcher.start()

    def close(self) -> None:
        """Removes the icon and stops the daemon."""
        self.hide()
        self.welcome.hide()
        self.consent.question.hide()
        self._closing.set()
        self._watcher.join()
        self._worker.shutdown(cancel_futures=True)
        self._stop_daemon()

    def _fill_menu(self) -> None:
        self.menu.setDefaultAction(self.menu.addAction("Open the screen", open_screen))
        self.menu.addAction("Read the morning report", open_report)
        self.menu.addAction("Watch a demo", self._play_demo)
        self.menu.addSeparator()
        self.menu.addAction("Set up the game…", self._set_up)
        self.menu.addAction("Check this PC", open_doctor)
        self.menu.addAction("Edit the settings", self._edit_settings)
        self.menu.addAction(self.consent)
        at_login = self.menu.addAction("Start at login")
        at_login.setCheckable(True)
        at_login.setChecked(autostart.is_installed())
        self.welcome.at_login.setChecked(at_login.isChecked())
        at_login.toggled.connect(self._start_at_login)
        at_login.toggled.connect(self.welcome.at_login.setChecked)
        self.welcome.at_login.toggled.connect(at_login.setChecked)
        self.menu.addSeparator()
        self.menu.addAction("Restart", self._restart)
        self.menu.addAction("Quit", lambda: application().exit())
        self.menu.aboutToShow.connect(self.consent.show_answer)
        self.setContextMenu(self.menu)

    def _set_up(self) -> None:
        if self.welcome.set_up():
            (self._home / _WELCOMED).touch()
        self.welcome.show()
        self.welcome.activateWindow()

    def _follow_found_game(self) -> None:
        (self._home / _WELCOMED).touch()
        self._restart()

    def _edit_settings(self) -> None:
        if not (path := daemon.settings_path(self._home)).exists():
            shutil.copyfile(TEMPLATE, path)
        if sys.platform == "win32":
            # Windows knows no program for a .toml file.
            subprocess.Popen(["notepad.exe", path])
        else:
            QDesktopServices.openUrl(QUrl.fromLocalFile(path))

    def _start_at_login(self, enabled: bool) -> None:
        try:
            autostart.install(self._home, "tui.tray") if enabled else autostart.uninstall()
        except OSError as error:
            show_error(f"The login entry could not be changed: {error.strerror}")

    def _play_demo(self) -> None:
        self._in_background(lambda: daemon.ensure_running(self._home))
        self._in_background(lambda: daemon.ask(self._home, daemon.PlayDemo(), daemon.Done), open_screen)

    def _restart(self) -> None:
        """Stops the daemon and starts it again, which makes it read the settings anew."""
        self._in_background(self._stop_daemon, self._start_daemon)

    def _start_daemon(self) -> None:
        self._status_changed.emit([STARTING])
        daemon.ensure_running(self._home)

    def _stop_daemon(self) -> None:
        with suppress(daemon.NotRunning):
            daemon.stop(self._home)

    def _in_background(self, *steps: Callable[[], object]) -> None:
        """Runs the steps in order on the worker thread, and shows the first failure in the menu."""

        def run() -> None:
            try:
                for step in steps:
                    step()
            except (TapsterError, OSError) as error:
                self._status_changed.emit([_NOT_RUNNING, str(error)])

        self._worker.submit(run)

    def _watch(self) -> None:
        """Passes each of the daemon's states to the menu, and reconnects whenever the daemon goes."""
        while not self._closing.wait(0.2):
            was_running = False
            with suppress(TapsterError):
                for state in daemon.watch(self._home, self._closing.is_set):
                    was_running = True
                    self._status_changed.emit(status_lines(state))
                    self.consent.state_changed.emit(state)
            if was_running:
                self._lost.emit()

    def _show_loss(self) -> None:
        """Says that the daemon is gone, unless the menu already tells of a restart or of why that failed."""
        if self.lines[0] not in (STARTING, _NOT_RUNNING):
            self._show_status([_NOT_RUNNING])
            self._loss_timer.start()

    def _warn_if_stopped(self) -> None:
        if self.lines == [_NOT_RUNNING]:
            self._show_status([_NOT_RUNNING, _STOPPED])

    def _show_status(self, lines: list[str]) -> None:
        if lines == self.lines:
            return
        if faults := [line for line in lines[1:] if line not in self.lines]:
            self.showMessage("Tapster", "\n".join(faults), self.MessageIcon.Warning)
        self.lines = lines
        self.setToolTip(f"Tapster: {lines[0]}")
        for item in self._line_items:
            self.menu.removeAction(item)
        # In a menu, a single & marks a shortcut.
        rows = [row.replace("&", "&&") for line in lines for row in textwrap.wrap(line, _MENU_WIDTH)]
        self._line_items = [QAction(row, enabled=False) for row in rows]
        self.menu.insertActions(self._below_lines, self._line_items)
