"""Finds the game in a picture, at any size and position, by where its colours should lie."""

from collections.abc import Sequence
from typing import NamedTuple

import cv2
import numpy as np
from cv2.typing import MatLike as Picture
from numpy.typing import NDArray

from controller.screen.colours import Colour, mask
from controller.screen.layout import Box, Viewport, around

Landmark = tuple[Colour, Box]
Floats = NDArray[np.float64]

# Each box reaches to an edge of its colour, so that the fit has one best place. None lies under a choice.
TABLE: list[Landmark] = [
    ("slate", Box(-0.555, 0.8, -0.33, 0.893)),
    ("slate", Box(-0.555, 0.87, -0.33, 0.893)),
    ("slate", Box(-0.555, 0.72, -0.52, 0.893)),
    ("slate", Box(0.33, 0.8, 0.57, 0.893)),
    ("slate", Box(0.33, 0.87, 0.57, 0.893)),
    ("slate", Box(0.535, 0.72, 0.57, 0.893)),
    ("stone", Box(-0.58, 0.902, -0.29, 0.925)),
    ("stone", Box(-0.6, 0.87, -0.568, 0.94)),
    ("stone", Box(0.58, 0.76, 0.61, 0.9)),
    ("stone", Box(-0.57, 0.045, -0.24, 0.08)),
    ("stone", Box(0.23, 0.048, 0.6, 0.08)),
    ("stone", Box(0.577, 0.05, 0.612, 0.165)),
    ("stone", Box(-0.595, 0.05, -0.562, 0.12)),
    ("oak", Box(-0.54, 0.092, -0.24, 0.115)),
    ("oak", Box(-0.54, 0.092, -0.42, 0.16)),
    ("oak", Box(0.33, 0.096, 0.56, 0.115)),
    ("oak", Box(0.42, 0.096, 0.56, 0.16)),
    ("dark", Box(-0.57, 0.02, -0.24, 0.036)),
    ("dark", Box(0.25, 0.02, 0.6, 0.04)),
    ("dark", Box(0.64, 0.78, 0.66, 0.9)),
]


def _leaderboard() -> list[Landmark]:
    """Returns the landmarks that every board skin shares: eight framed portraits, and the clock across from them."""
    marks: list[Landmark] = [("stone", around((0.547, 0.458), 0.12, 0.05))] * 3
    for rank in range(8):
        across, down = -0.61 - 0.0029 * rank, 0.197 + 0.0862 * rank
        marks += [("red", around((across + side, down), 0.008, 0.06)) for side in (-0.034, 0.034)]
        marks += [("steel", around((across + side, down), 0.012, 0.08)) for side in (-0.05, 0.05)]
        marks += [("red", around((across, down + 0.034), 0.06, 0.008))]
    return marks


LEADERBOARD = _leaderboard()
# Pictures are shrunk to fit these sides, and no game is then sought that is fewer pixels high than the last.
_SHORT_SIDE, _LONG_SIDE, _LEAST_HEIGHT = 480, 2000, 140
# The game's height over a cropped picture's, at most; and from one height tried to the next.
_LARGEST, _GROWTH = 1.3, 1.03


class Fit(NamedTuple):
    frame: Viewport
    # The share of the landmarks that has its colour: over all of them, and for the colour that does worst.
    score: float
    weakest: float


class Fitter:
    """Searches one picture for the frame in which the most landmarks have their colour."""

    def __init__(self, picture: Picture, landmarks: Sequence[Landmark]) -> None:
        self._shrink = min(_SHORT_SIDE / min(picture.shape[:2]), _LONG_SIDE / max(picture.shape[:2]), 1)
        small = cv2.resize(picture, None, fx=self._shrink, fy=self._shrink, interpolation=cv2.INTER_AREA)
        self._height, self._width = small.shape[:2]
        colours = list(dict.fromkeys(colour for colour, _ in landmarks))
        self._sums = np.stack([cv2.integral(mask(small, colour).view(np.uint8)) for colour in colours])
        self._colours = np.array([colours.index(colour) for colour, _ in landmarks])
        self._boxes = np.array([box for _, box in landmarks])

    def filling(self) -> Fit:
        """Returns the best fit near a game that fills the picture, as it fills its own window."""
        return self._refined(Viewport(self._width / 2, 0, self._height))

    def anywhere(self, smallest: float) -> Fit:
        """Returns the best fit in the whole picture.

        `smallest` is the game's least height, as a share of the picture's.
        """
        side = min(self._height, self._width)
        found = []
        for height in side * np.exp(np.arange(*np.log([smallest, _LARGEST, _GROWTH]))):
            step = height / 60
            centres = np.arange(0.5 * height, self._width - 0.5 * height, step)
            tops = np.arange(-0.12 * height, self._height - 0.8 * height, step)
            if height >= _LEAST_HEIGHT and centres.size and tops.size:
                found.append(self._best(centres, tops, height))
        likeliest = sorted(found, key=lambda fit: -fit.score)[:5]
        return max([self.filling(), *(self._refined(fit.frame) for fit in likeliest)], key=lambda fit: fit.score)

    def _refined(self, frame: Viewport) -> Fit:
        for reach in (0.03, 0.008):
            nudges = np.linspace(-reach, reach, 9) * frame.height
            # A larger board grows about its middle.
            fits = (self._best(frame.centre + nudges, frame.top + nudges - n / 2, frame.height + n) for n in nudges)
            fit = max(fits, key=lambda fit: fit.score)
            frame = fit.frame
        return fit._replace(frame=Viewport(*(length / self._shrink for length in frame)))

    def _best(self, centres: Floats, tops: Floats, height: float) -> Fit:
        """Scores every position at one height, from the summed-area tables, and returns the best."""
        left, top, right, bottom = (self._boxes.T * height)[:, :, None]
        x0, y0 = np.rint(centres + left)[:, None, :], np.rint(tops + top)[:, :, None]
        x1 = np.maximum(np.rint(centres + right)[:, None, :], x0 + 1)
        y1 = np.maximum(np.rint(tops + bottom)[:, :, None], y0 + 1)

        def corner(y: Floats, x: Floats) -> NDArray[np.int32]:
            rows, columns = y.clip(0, self._height).astype(int), x.clip(0, self._width).astype(int)
            return np.asarray(self._sums[self._colours[:, None, None], rows, columns])

        shares = (corner(y1, x1) - corner(y0, x1) - corner(y1, x0) + corner(y0, x0)) / ((x1 - x0) * (y1 - y0))
        row, column = np.unravel_index(shares.sum(axis=0).argmax(), shares.shape[1:])
        best = shares[:, row, column]
        weakest = min(best[self._colours == colour].mean() for colour in set(self._colours))
        return Fit(
            Viewport(float(centres[column]), float(tops[row]), float(height)), float(best.mean()), float(weakest)
        )
