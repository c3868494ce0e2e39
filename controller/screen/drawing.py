"""Marks on a picture where the mouse would go."""

from collections.abc import Iterable, Mapping

import cv2
from cv2.typing import MatLike as Picture

from controller.screen.layout import BOARD_ROW, CHOICE_ROW, FANNED_HAND, SHOP_ROW, Place, Viewport, hand_card, slot
from controller.screen.reading import ScreenReading

__all__ = ["marked", "targets"]

_BLACK, _YELLOW = (0, 0, 0), (0, 255, 255)


def targets(reading: ScreenReading, places: Mapping[str, Place]) -> dict[str, Place]:
    """Returns the places that could be clicked on this screen, as far as they are known without the log."""
    found = {f"pick {number}": (across, CHOICE_ROW) for number, across in enumerate(reading.choices, 1)}
    for name, row, count in (("shop", SHOP_ROW, reading.shop or 0), ("board", BOARD_ROW, reading.board or 0)):
        found |= {f"{name} {index + 1}": slot(row, index, count) for index in range(count)}
    if reading.hand and reading.hand < FANNED_HAND:
        found |= {f"hand {index + 1}": hand_card(index, reading.hand) for index in range(reading.hand)}
    if reading.screen == "tavern":
        found |= {n: places[n] for n in ("upgrade", "refresh", "freeze", "dark_gift", "hero_power", "buy", "sell")}
    return found


def marked(picture: Picture, frame: Viewport, marks: Iterable[tuple[str, Place]], joined: bool = False) -> Picture:
    """Returns a copy of the picture with labelled marks. `joined` draws an arrow from each mark to the next."""
    picture, size = picture.copy(), frame.height / 900
    points = [(label, frame.pixel(place)) for label, place in marks]
    for ink, weight in ((_BLACK, max(round(6 * size), 3)), (_YELLOW, max(round(2 * size), 1))):
        for index, (label, (x, y)) in enumerate(points):
            cv2.circle(picture, (x, y), round(12 * size), ink, weight, cv2.LINE_AA)
            if joined and index:
                cv2.arrowedLine(picture, points[index - 1][1], (x, y), ink, weight, cv2.LINE_AA, tipLength=0.05)
            (width, height), _ = cv2.getTextSize(label, cv2.FONT_HERSHEY_SIMPLEX, 0.6 * size, 1)
            left, bottom = x - width // 2, y - round(22 * size)
            cv2.rectangle(picture, (left - 2, bottom - height - 2), (left + width + 2, bottom + 4), _BLACK, cv2.FILLED)
            cv2.putText(picture, label, (left, bottom), cv2.FONT_HERSHEY_SIMPLEX, 0.6 * size, _YELLOW, 1, cv2.LINE_AA)
    return picture
