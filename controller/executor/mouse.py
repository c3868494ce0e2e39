"""Moves the mouse in short steps with a check before each. The button is released however a step ends."""

import math
import time
from collections.abc import Callable, Sequence
from itertools import pairwise

from sim import TapsterError

Point = tuple[int, int]
# The game follows a drag by its motion, and would miss one jump.
_STRIDES = 3


class Mouse:
    """The real mouse. It halts if `check` raises, or if the pointer is more than `slack` from where it was put."""

    def __init__(self, check: Callable[[], None], step_seconds: float, slack: float) -> None:
        from pynput import mouse  # fails at import with no display

        self._mouse, self._button = mouse.Controller(), mouse.Button.left
        self._check, self._step_seconds, self._slack = check, step_seconds, slack

    def move(self, point: Point) -> None:
        self._check()
        self._put(point)
        self._check()
        if math.dist(self._mouse.position, point) > self._slack:
            raise TapsterError("the mouse was moved")

    def click(self, point: Point) -> None:
        self.move(point)
        self._mouse.press(self._button)
        self._release()

    def drag(self, path: Sequence[Point]) -> None:
        self.move(path[0])
        self._mouse.press(self._button)
        try:
            time.sleep(self._step_seconds)
            for (x0, y0), (x1, y1) in pairwise(path):
                for stride in range(1, _STRIDES + 1):
                    self.move((x0 + (x1 - x0) * stride // _STRIDES, y0 + (y1 - y0) * stride // _STRIDES))
        except BaseException:
            # Let go anywhere else, and the card could be bought, sold or played.
            self._put(path[0])
            raise
        finally:
            self._release()

    def _put(self, point: Point) -> None:
        self._mouse.position = point
        time.sleep(self._step_seconds)

    def _release(self) -> None:
        try:
            time.sleep(self._step_seconds)
        finally:
            self._mouse.release(self._button)
        time.sleep(self._step_seconds)
