"""One attempt at one move."""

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


class _Logged(Exception):
    """The log has a move before our gesture is over."""


class Attempt:
    """Whatever halts it raises TapsterError with the reason. `check` is asked before each step, and may raise one."""

    def __init__(self, view: View, action: Action, options: Options, check: Callable[[], None]) -> None:
        self._view, self._action, self._options, self._check_outside = view, action, options, check
        self._receipts: Receipts | None = None
        window = focused_window()
        if window is None or not has_title(window, options.window):
            raise TapsterError(f'the window "{options.window}" does not have the focus')
        self._window = window

    def draw(self, path: Path) -> list[DesktopLabel]:
        """The dry run: saves the window's picture with the move marked on it, and returns the marks."""
        shot, sight, frame = self._look(self._disagreement)
        points = marks(gesture(self._view, self._action, sight.choices, self._options.places))
        save(marked(shot.picture, frame, points, joined=True), path)
        return [DesktopLabel(label, *self._point(shot.on_desktop(frame), place)) for label, place in points]

    def make(self, log: Path, stopped: Callable[[], None]) -> None:
        """Returns once the log confirms the move. `stopped` may raise to end the wait for that."""
        self._receipts, window = Receipts(log), self._window
        mouse = Mouse(self._check, self._options.step_seconds, _MOUSE_SLACK * window.height)
        with suppress(_Logged):
            filling = Viewport.filling(window.width, window.height, window.left, window.top)
            mouse.move(self._point(filling, self._options.places["rest"]))
            shot, sight, frame = self._look(self._disagreement)
            steps, frame = (
                gesture(self._view, self._action, sight.choices, self._options.places),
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
            _, sight, _ = self._look(lambda _, sight: _lacks_choice(sight, 2))
            mouse.click(self._point(frame, (sight.choices[step.half], CHOICE_ROW)))

    def _check(self) -> None:
        if self._receipts and self._receipts.first():
            raise _Logged
        self._check_outside()
        window = focused_window()
        if window != self._window:
            moved = window and window.title == self._window.title
            raise TapsterError("the game's window moved" if moved else "the game lost the focus")

    def _look(
        self, disagreement: Callable[[Capture, ScreenReading], str | None]
    ) -> tuple[Capture, ScreenReading, Viewport]:
        deadline = time.monotonic() + _SETTLE_SECONDS
        while True:
            self._check()
            late, shot = time.monotonic() > deadline, capture(self._window)
            sight = read(shot.picture)
            if not (reason := disagreement(shot, sight)):
                return shot, sight, _frame(shot, sight)
            if late:
                raise TapsterError(reason)
            time.sleep(5 * _POLL_SECONDS)

    def _disagreement(self, shot: Capture, sight: ScreenReading) -> str | None:
        view, choice = self._view, self._view.choice
        if choice and choice.kind == "hero":
            board, count = BoardImage(shot.picture, _frame(shot, sight)), len(choice.cards)
            shown = all(board.shows_card(slot(HERO_ROW, index, count, HERO_PITCH)) for index in range(count))
            return None if shown and sight.screen != "tavern" else f"the screen does not show {count} heroes"
        if choice and not (choice.kind == "timewarp" and sight.screen == "tavern"):
            return _lacks_choice(sight, len(choice.cards))
        if sight.screen != "tavern":
            return f"the screen shows {_SCREENS[sight.screen]}, and the log the tavern"
        rows = ("shop", sight.shop, choice.cards if choice else view.shop), ("board", sight.board, view.us.board)
        for name, seen, logged in rows:
            if seen != len(logged):
                return f"the screen's {name} holds {seen}, and the log's {len(logged)}"
        target = self._action.target
        uses_hand = self._action.kind == "play" or (target and target.zone == "hand")
        if uses_hand and sight.hand != min(len(view.us.hand), FANNED_HAND):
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


def _frame(shot: Capture, sight: ScreenReading) -> Viewport:
    """Where no board is seen, as in the hero pick, the game is taken to fill its window."""
    height, width = shot.picture.shape[:2]
    return sight.frame or Viewport(width / 2, 0, height)


def _lacks_choice(sight: ScreenReading, count: int) -> str | None:
    if sight.screen != "choice":
        return f"the screen shows {_SCREENS[sight.screen]}, where a choice is due"
    return None if len(sight.choices) == count else f"the screen offers {len(sight.choices)}, where {count} are due"
