"""Recognises what a picture of the game shows."""

from typing import Literal, NamedTuple

import cv2
import numpy as np
from cv2.typing import MatLike as Picture
from numpy.typing import NDArray

from controller.screen.colours import Colour, mask
from controller.screen.fitting import LEADERBOARD, TABLE, Fit, Fitter
from controller.screen.layout import (
    BOARD_ROW,
    FANNED_HAND,
    HAND_MIDDLE,
    HAND_PITCH,
    LONGEST_ROW,
    PITCH,
    PLACES,
    SHOP_ROW,
    Box,
    Place,
    Viewport,
    around,
)

__all__ = ["read"]

Screen = Literal["tavern", "combat", "choice", "other"]

# Pixels to the game's height, at which every picture is read.
_SCALE = 400
_HALF_WIDTH = 0.7
# The button that hides a choice, in a Discover and in the trinket shop.
_HIDE_BUTTONS = ((-0.386, 0.757), (-0.346, 0.698))
_NARROWEST_CARD, _WIDEST_CARD = 0.15, 0.3


class ScreenReading(NamedTuple):
    screen: Screen
    frame: Viewport | None = None
    # In the tavern, the cards in each row.
    shop: int | None = None
    board: int | None = None
    # A larger hand reads as FANNED_HAND. None if it is cropped off.
    hand: int | None = None
    # In a choice, how far across each card is.
    choices: tuple[float, ...] = ()


def read(picture: Picture) -> ScreenReading:
    """Returns which screen the picture shows, where the game lies in it, and how many cards are in each row."""
    if min(picture.shape[:2]) < 100:
        return ScreenReading("other")
    fitter = Fitter(picture, TABLE)
    table = fitter.filling()
    if table.score < 0.85:
        table = fitter.anywhere(smallest=0.3)
    if _holds(table, 0.55) and (reading := _on_board(picture, table.frame)).screen != "combat":
        return reading
    if _holds(table, 0.85):
        return ScreenReading("combat", table.frame)
    # A fight can have a board of its own, and then only the leaderboard is known.
    leaderboard = Fitter(picture, LEADERBOARD).anywhere(smallest=0.55)
    return _on_board(picture, leaderboard.frame) if _holds(leaderboard, 0.36) else ScreenReading("other")


def _holds(fit: Fit, score: float) -> bool:
    return fit.score > score and fit.weakest > 0.2


def _on_board(picture: Picture, frame: Viewport) -> ScreenReading:
    board = BoardImage(picture, frame)
    choices = board.choices()
    if len(choices) > 1 or any(board.share("sky", around(place, 0.11, 0.045)) > 0.45 for place in _HIDE_BUTTONS):
        return ScreenReading("choice", frame, choices=choices)
    # The top tier has no button to upgrade.
    buttons = (around(PLACES[name], 0.06, 0.06) for name in ("upgrade", "refresh", "freeze"))
    if sum(board.share("magenta", button) > 0.25 for button in buttons) >= 2:
        hand = board.hand() if frame.pixel((0, 0.985))[1] < picture.shape[0] else None
        return ScreenReading("tavern", frame, board.count(SHOP_ROW), board.count(BOARD_ROW), hand)
    return ScreenReading("combat", frame)


class BoardImage:
    """The game's part of a picture, at one size."""

    def __init__(self, picture: Picture, frame: Viewport) -> None:
        scale = _SCALE / frame.height
        sized = cv2.resize(picture, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)
        shift = np.array(
            [[1, 0, round(_HALF_WIDTH * _SCALE - frame.centre * scale)], [0, 1, round(-frame.top * scale)]]
        )
        self._picture = cv2.warpAffine(sized, shift.astype(float), (round(2 * _HALF_WIDTH * _SCALE), _SCALE))

    def share(self, colour: Colour, box: Box) -> float:
        return float(self._mask(colour, box).mean())

    def shows_card(self, place: Place) -> bool:
        return self.share("busy", around(place, 0.1, 0.1)) > 0.2

    def count(self, row: float) -> int:
        return self._count((0, row), PITCH, 0.1, LONGEST_ROW, "wood")

    def hand(self) -> int:
        """Counts the hand, up to FANNED_HAND. It looks below the board's rim, where only cards are bright."""
        return self._count((HAND_MIDDLE, 0.975), HAND_PITCH, 0.04, FANNED_HAND, "dark")

    def choices(self) -> tuple[float, ...]:
        """Returns the horizontal position of each card on offer, by the glow down its sides or else by its text box."""
        glows = [(a + b) / 2 for a, b in self._stretches("green", 0.36, 0.58, 0.6, 0.005)]
        glowing = list(zip(glows[::2], glows[1::2], strict=False))
        for cards in (glowing, self._stretches("parchment", 0.535, 0.6, 0.3, 0.025)):
            centres = [(left + right) / 2 for left, right in cards if _NARROWEST_CARD < right - left < _WIDEST_CARD]
            gaps = np.diff(centres)
            if centres and abs(centres[0] + centres[-1]) < 0.06 and (not gaps.size or np.ptp(gaps) < 0.05):
                return tuple(centres)
        return ()

    def _count(self, middle: Place, pitch: float, height: float, most: int, ground: Colour) -> int:
        """Counts the cards in a centred row, which each card widens by half a card on both sides.

        A tooltip or a speech bubble can only add to one side, so the emptier side counts.
        """

        def filled(across: float) -> float:
            # Divine Shield is as pale as the table, and a dark portrait is smooth, so both signs count.
            box = around((middle[0] + across, middle[1]), 0.35 * pitch, height)
            return (self.share("busy", box) + 1 - self.share(ground, box)) / 2

        halves = [min(filled(side * (half + 0.5) * pitch / 2) for side in (-1, 1)) for half in range(most)]
        return int(np.argmax(np.cumsum([0, *(np.clip(halves, 0, 0.7) - 0.35)])))

    def _stretches(self, colour: Colour, top: float, bottom: float, share: float, gap: float) -> list[Place]:
        """Returns the left and right end of each run of a band's columns that have this much of a colour."""
        columns = np.flatnonzero(self._mask(colour, Box(-0.56, top, 0.56, bottom)).mean(axis=0) > share) / _SCALE - 0.56
        runs = np.split(columns, np.flatnonzero(np.diff(columns) > gap + 1e-6) + 1)
        return [(float(run[0]), float(run[-1])) for run in runs if run.size]

    def _mask(self, colour: Colour, box: Box) -> NDArray[np.bool_]:
        frame = Viewport(_HALF_WIDTH * _SCALE, 0, _SCALE)
        (left, top), (right, bottom) = frame.pixel(box[:2]), frame.pixel(box[2:])
        return mask(self._picture[top:bottom, left:right], colour)
