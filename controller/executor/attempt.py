"""Carries out one move, or draws it for a dry run."""

import time
from collections.abc import Callable, Mapping
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from controller.executor.mouse import Mouse
from controller.executor.receipts import Receipt, Receipts, confirms
from controller.overlay import DesktopLabel
from controller.screen.capture import Capture, capture, save
from controller.screen.drawing import marked
from controller.screen.gestures import Click, Drag, Step, gesture, marks
from controller.screen.layout import CHOICE_ROW, FANNED_HAND, HERO_PITCH, HERO_ROW, Place, Viewport, slot
from controller.screen.reading import BoardImage, ScreenReading, read
from controller.screen.window import focused_window, has_title
from sim import Action, TapsterError, View

# The log runs ahead of the screen, which gets this long to catch up.
_SETTLE_SECONDS = 1.5
_POLL_SECONDS = 0.02
# As a share of the window's height.
_MOUSE_SLACK = 0.03
_SCREENS = {"tavern": "the tavern", "combat": "a fight", "choice": "a choice", "other": "no match"}


class Options(NamedTuple):
    window: str
    step_seconds: float
    confirm_seconds: float
    places: Mapping[str, Place]


class _MoveLogged(Exception):
    """Raised when the log shows a move before our gesture is over."""


class Attempt:
    """One attempt to make a move.

    Whatever halts it raises TapsterError with the reason. `check` is called before each step, and may raise one too.
    """

    def __init__(self, view: View, action: Action, options: Options, check: Callable[[], None]) -> None:
        self._view, self._action, self._options, self._check_outside = view, action, options, check
        self._receipts: Receipts | None = None
        window = focused_window()
        if window is None or not has_title(window, options.window):
            raise TapsterError(f'the window "{options.window}" does not have the focus')
        self._window = window

    def draw(self, path: Path) -> list[DesktopLabel]:
        """Saves a picture of the window with the move marked on it, and returns the marks. This is the dry run."""
        shot, reading, frame = self._capture_agreeing(self._disagreement)
        points = marks(gesture(self._view, self._action, reading.choices, self._options.places))
        save(marked(shot.picture, frame, points, joined=True), path)
        return [DesktopLabel(label, *self._point(shot.on_desktop(frame), place)) for label, place in points]

    def make(self, log: Path, stopped: Callable[[], None]) -> None:
        """Makes the move and waits for the log to confirm it. `stopped` may raise to end that wait."""
        self._receipts, window = Receipts(log), self._window
        mouse = Mouse(self._check, self._options.step_seconds, _MOUSE_SLACK * window.height)
        with suppress(_MoveLogged):
            filling = Viewport.filling(window.width, window.height, window.left, window.top)
            mouse.move(self._point(filling, self._options.places["rest"]))
            shot, reading, frame = self._capture_agreeing(self._disagreement)
            steps, frame = (
                gesture(self._view, self._action, reading.choices, self._options.places),
                shot.on_desktop(frame),
            )
            for _, place in marks(steps):
                self._point(frame, place)  # begin nothing that cannot be finished
            for step in steps:
                self._perform(step, mouse, frame)
        if not confirms(self._receipt(self._receipts, stopped), self._view, self._action):
            raise TapsterError("the log shows another move than the advised one")

    def _perform(self, step: Step, mouse: Mouse, frame: Viewport) -> None:
        if isinstance(step, Drag):
            mouse.drag([self._point(frame, place) for place in step.path])
        elif isinstance(step, Click):
            mouse.click(self._point(frame, step.place))
        else:
            _, reading, _ = self._capture_agreeing(lambda _, reading: _lacks_choice(reading, 2))
            mouse.click(self._point(frame, (reading.choices[step.half], CHOICE_ROW)))

    def _check(self) -> None:
        if self._receipts and self._receipts.first():
            raise _MoveLogged
        self._check_outside()
        window = focused_window()
        if window != self._window:
            moved = window and window.title == self._window.title
            raise TapsterError("the game's window moved" if moved else "the game lost the focus")

    def _capture_agreeing(
        self, disagreement: Callable[[Capture, ScreenReading], str | None]
    ) -> tuple[Capture, ScreenReading, Viewport]:
        """Captures the window until it agrees with the log. Raises with the disagreement if it does not in time."""
        deadline = time.monotonic() + _SETTLE_SECONDS
        while True:
            self._check()
            late, shot = time.monotonic() > deadline, capture(self._window)
            reading = read(shot.picture)
            if not (reason := disagreement(shot, reading)):
                return shot, reading, _frame(shot, reading)
            if late:
                raise TapsterError(reason)
            time.sleep(5 * _POLL_SECONDS)

    def _disagreement(self, shot: Capture, reading: ScreenReading) -> str | None:
        """Describes how the screen differs from the log's View, or returns None if it does not."""
        view, choice = self._view, self._view.choice
        if choice and choice.kind == "hero":
            board, count = BoardImage(shot.picture, _frame(shot, reading)), len(choice.cards)
            shown = all(board.shows_card(slot(HERO_ROW, index, count, HERO_PITCH)) for index in range(count))
            return None if shown and reading.screen != "tavern" else f"the screen does not show {count} heroes"
        if choice and not (choice.kind == "timewarp" and reading.screen == "tavern"):
            return _lacks_choice(reading, len(choice.cards))
        if reading.screen != "tavern":
            return f"the screen shows {_SCREENS[reading.screen]}, and the log the tavern"
        rows = ("shop", reading.shop, choice.cards if choice else view.shop), ("board", reading.board, view.us.board)
        for name, seen, logged in rows:
            if seen != len(logged):
                return f"the screen's {name} holds {seen}, and the log's {len(logged)}"
        target = self._action.target
        uses_hand = self._action.kind == "play" or (target and target.zone == "hand")
        if uses_hand and reading.hand != min(len(view.us.hand), FANNED_HAND):
            return f"the screen's hand does not look like the log's {len(view.us.hand)}"
        return None

    def _receipt(self, receipts: Receipts, stopped: Callable[[], None]) -> Receipt:
        deadline = time.monotonic() + self._options.confirm_seconds
        while not (receipt := receipts.first()):
            stopped()
            if time.monotonic() > deadline:
                raise TapsterError("the log did not confirm the move")
            time.sleep(_POLL_SECONDS)
        return receipt

    def _point(self, frame: Viewport, place: Place) -> tuple[int, int]:
        (x, y), window = frame.pixel(place), self._window
        if not (0 <= x - window.left < window.width and 0 <= y - window.top < window.height):
            raise TapsterError("the move would leave the game's window")
        return x, y


def _frame(shot: Capture, reading: ScreenReading) -> Viewport:
    """Returns where the game lies in the capture. With no board in sight, it is taken to fill the window."""
    height, width = shot.picture.shape[:2]
    return reading.frame or Viewport(width / 2, 0, height)


def _lacks_choice(reading: ScreenReading, count: int) -> str | None:
    if reading.screen != "choice":
        return f"the screen shows {_SCREENS[reading.screen]}, where a choice is due"
    return None if len(reading.choices) == count else f"the screen offers {len(reading.choices)}, where {count} are due"
