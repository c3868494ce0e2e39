"""The daemon's end of the overlay. Its window is a child process, so that a fault in Qt costs only the overlay."""

import subprocess
import sys
import tempfile
import threading
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Literal

import msgspec

from controller.overlay.content import Coaching, DesktopLabel, Line, Update
from controller.screen.window import GAME_TITLES, focused_window, has_title
from sim import TapsterError

__all__ = ["DesktopLabel", "Overlay"]

Style = Literal["full", "line", "notification", "off"]
_WINDOW = [sys.executable, "-P", "-m", "controller.overlay.window"]
# The text is an argument, so it is never read as script.
_APPLESCRIPT = 'on run argv\ndisplay notification (item 1 of argv) with title "Tapster"\nend run'


class _Process:
    """The window's process. It ends when its input closes, as it does however the daemon ends."""

    def __init__(self) -> None:
        # A pipe that nobody reads would fill with Qt's warnings, and stall it.
        self._errors = tempfile.TemporaryFile()  # noqa: SIM115
        self._child = subprocess.Popen(_WINDOW, stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=self._errors)

    def draw(self, update: Update) -> bool:
        """Sends an update and waits until it is on the screen. Returns False if the process has ended."""
        assert self._child.stdin and self._child.stdout
        try:
            self._child.stdin.write(msgspec.json.encode(update) + b"\n")
            self._child.stdin.flush()
            return bool(self._child.stdout.readline())
        except OSError:
            return False

    def kill(self) -> None:
        self._child.kill()

    def end(self) -> str:
        """Waits for the process to end, and returns the cause that it printed, if it failed."""
        self._child.communicate()
        with self._errors as errors:
            errors.seek(0)
            lines = errors.read().decode(errors="replace").strip().splitlines()
        # Python names the cause last, and Qt first.
        return "".join(lines[-1:] if any(line.startswith("Traceback") for line in lines) else lines[:1])


class Overlay:
    """Shows advice on the game, in the style that the settings choose."""

    def __init__(
        self, style: Style, seconds: float, report: Callable[[str | None], None], title: str = GAME_TITLES[0]
    ) -> None:
        """After each showing, `report` gets why it failed, or None. `title` is that of the game's window."""
        self._style = "notification" if style == "line" and sys.platform == "darwin" else style
        self._seconds, self._report, self._title = seconds, report, title
        self._process: _Process | None = None
        self._coaching: Coaching | None = None
        self._is_hidden = False
        self._lock = threading.RLock()

    def start(self) -> None:
        """Starts the window's process, so that the first answer is as quick as the rest."""
        with self._lock:
            if self._style in ("full", "line") and self._process is None:
                self._process = _Process()

    def game_has_focus(self) -> bool:
        with suppress(TapsterError):
            return (window := focused_window()) is not None and has_title(window, self._title)
        return False

    def stand(self, coaching: Coaching | None) -> None:
        """Shows this on the game until it is replaced. Raises TapsterError if it cannot be drawn."""
        with self._lock:
            if coaching != self._coaching:
                self._coaching = coaching
                self._send()

    def show(self, text: str, marks: Sequence[DesktopLabel] = ()) -> None:
        """Shows a line for some seconds, and undoes `hide`. An empty text removes the last line."""
        try:
            if self._style == "notification":
                self._notify(text)
            elif self._style != "off":
                self._is_hidden = False
                self._send(Line(text, tuple(marks), self._seconds))
        except TapsterError as error:
            self._report(str(error))
        else:
            self._report(None)

    def hide(self) -> None:
        """Takes everything off the screen until the next `show`, and returns once it is gone."""
        self._is_hidden = True
        if self._process:
            with suppress(TapsterError):
                self._send()

    def check(self) -> None:
        """Raises TapsterError if nothing can be shown."""
        if self._style == "notification":
            self._notify("Advice will appear like this.")
        elif self._style != "off":
            self._send()

    def close(self) -> None:
        # A window that has hung would keep the lock for ever.
        if process := self._process:
            process.kill()
        with self._lock:
            self._end()

    def _send(self, line: Line | None = None) -> None:
        with self._lock:
            if self._process is None:
                focused_window()  # raises if there is no display, where Qt would abort
                self.start()
            update = Update(self._title, None if self._is_hidden else self._coaching, line, self._is_hidden)
            if self._process and not self._process.draw(update):
                raise TapsterError(self._end() or "its window closed")

    def _end(self) -> str:
        process, self._process, self._coaching = self._process, None, None
        return process.end() if process else ""

    def _notify(self, text: str) -> None:
        if sys.platform == "darwin":
            command = ["osascript", "-e", _APPLESCRIPT, "--", text]
        else:
            # As the summary, which is never markup.
            command = ["notify-send", "-a", "Tapster", "-t", str(round(1000 * self._seconds)), "--", text]
        try:
            subprocess.run(command, check=True, capture_output=True, timeout=10)
        except FileNotFoundError as error:
            raise TapsterError(f"notifications need the program {command[0]}") from error
        except subprocess.SubprocessError as error:
            raise TapsterError(f"{command[0]} could not show a notification") from error
