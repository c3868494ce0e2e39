"""Makes one advised move with the mouse, checking the screen before it and the log after it."""

from controller.executor.attempt import Attempt, Options

__all__ = ["Attempt", "Options"]
