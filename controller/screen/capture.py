"""Captures the screen, and loads and saves pictures."""

from pathlib import Path
from typing import NamedTuple

import cv2
import mss
import numpy as np
from cv2.typing import MatLike as Picture

from controller.screen.layout import Viewport
from controller.screen.window import Window
from sim import TapsterError

__all__ = ["capture", "load", "save"]


class Capture(NamedTuple):
    picture: Picture
    left: int
    top: int
    # Pixels to one of the mouse's units: 2 on some Retina screens.
    density: float

    def on_desktop(self, frame: Viewport) -> Viewport:
        centre, top, height = (length / self.density for length in frame)
        return Viewport(self.left + centre, self.top + top, height)


def capture(window: Window | None = None) -> Capture:
    """Captures as much of the window as is on a monitor or, without a window, every monitor."""
    try:
        with mss.MSS() as screen:
            whole = Window("", *(screen.monitors[0][key] for key in Window._fields[1:]))
            window = window or whole
            left, top = max(window.left, whole.left), max(window.top, whole.top)
            width = min(window.left + window.width, whole.left + whole.width) - left
            height = min(window.top + window.height, whole.top + whole.height) - top
            if min(width, height) <= 0:
                raise TapsterError("the window is off the screen")
            shot = screen.grab({"left": left, "top": top, "width": width, "height": height})
    except mss.ScreenShotError as error:
        raise TapsterError(f"the screen cannot be captured: {error}") from error
    return Capture(cv2.cvtColor(np.asarray(shot), cv2.COLOR_BGRA2BGR), left, top, shot.width / width)


# OpenCV opens no file itself, since on Windows it cannot spell every name.
def load(path: Path) -> Picture:
    data = path.read_bytes()
    cv2.utils.logging.setLogLevel(cv2.utils.logging.LOG_LEVEL_SILENT)
    picture = cv2.imdecode(np.frombuffer(data, np.uint8), cv2.IMREAD_COLOR) if data else None
    if picture is None:
        raise TapsterError(f"{path} is not a picture (PNG, JPEG, BMP or WebP), or is damaged")
    return picture


def save(picture: Picture, path: Path) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(cv2.imencode(path.suffix, picture)[1].tobytes())
