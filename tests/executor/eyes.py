"""A player who sees nothing but the overlay: finds the next move's markers in a screenshot, and does as they say."""

import cv2
import numpy as np

from controller.overlay.painting import COLOURS


def markers_in(picture):
    """The middle of each marker of the next move, by its role."""
    found = {}
    for role, colour in COLOURS.items():
        shade = np.array(list(bytes.fromhex(colour[1:]))[::-1])
        left, top, width, height = cv2.boundingRect(cv2.inRange(picture, shade, shade))
        if width:
            found[role] = left + width // 2, top + height // 2
    return found


def follow(markers, stand_in):
    stand_in.desktop.drag(markers["start"], markers.get("drop", markers["start"]))
    stand_in.take_input()
    for role in ("option", "target", "confirm"):
        if role in markers:
            stand_in.desktop.drag(markers[role], markers[role])
            stand_in.take_input()
