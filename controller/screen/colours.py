"""Reduces a picture to the few colours that the board is made of, so that it is recognised without any card art."""

from typing import Literal

import cv2
import numpy as np
from cv2.typing import MatLike as Picture
from numpy.typing import NDArray

Colour = Literal[
    "slate", "stone", "oak", "wood", "magenta", "red", "steel", "dark", "sky", "green", "parchment", "busy"
]
# Hue (0 to 180, wrapping), saturation and value (0 to 255), each as a range.
_RANGES: dict[Colour, tuple[tuple[int, int], tuple[int, int], tuple[int, int]]] = {
    "slate": ((108, 132), (55, 160), (35, 150)),  # the board's lower corners
    "stone": ((0, 22), (35, 122), (70, 200)),  # its rim, and the clock
    "oak": ((5, 20), (145, 240), (45, 190)),  # its upper corners
    "wood": ((6, 25), (95, 185), (95, 255)),  # the table
    "magenta": ((140, 168), (130, 255), (55, 255)),  # the tavern's buttons
    "red": ((172, 5), (140, 255), (60, 255)),  # the leaderboard's frames
    "steel": ((95, 135), (15, 150), (105, 255)),  # its rim
    "dark": ((0, 180), (0, 255), (0, 75)),
    "sky": ((92, 112), (40, 190), (200, 255)),  # the button that hides a choice
    "green": ((40, 68), (140, 255), (190, 255)),  # the glow of a card that can be picked
    "parchment": ((8, 28), (20, 95), (125, 235)),  # a card's text box
}
_STEEP = 48


def mask(picture: Picture, colour: Colour) -> NDArray[np.bool_]:
    if colour == "busy":
        # The table's grain runs sideways, so a change from left to right is something that lies on it.
        return np.asarray(np.abs(cv2.Sobel(picture, cv2.CV_16S, 1, 0)).max(axis=2) > _STEEP)
    hue, saturation, value = cv2.split(cv2.cvtColor(picture, cv2.COLOR_BGR2HSV))
    (first, last), (dullest, purest), (darkest, lightest) = _RANGES[colour]
    hued = (hue >= first) & (hue <= last) if first < last else (hue >= first) | (hue <= last)
    return np.asarray(
        hued & (saturation >= dullest) & (saturation <= purest) & (value >= darkest) & (value <= lightest)
    )
