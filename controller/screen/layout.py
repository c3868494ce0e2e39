"""Where things lie on the board.

A place is (across, down) from the top centre, in units of the game's full height. The game keeps those proportions at
every size and aspect. They were measured on screenshots, except where a comment says otherwise.
"""

from collections.abc import Mapping
from typing import NamedTuple

from sim import TapsterError

__all__ = ["PLACES", "places_with"]

Place = tuple[float, float]

PITCH = 0.1285
SHOP_ROW, BOARD_ROW, CHOICE_ROW = 0.372, 0.547, 0.42
LONGEST_ROW = 7
HAND_MIDDLE, HAND_PITCH = -0.035, 0.125
# From this many cards on, the hand overlaps them and grows no wider.
FANNED_HAND = 4

# The places that settings can move.
PLACES: dict[str, Place] = {
    "upgrade": (-0.156, 0.195),
    "refresh": (0.157, 0.195),
    "freeze": (0.259, 0.164),
    "dark_gift": (0.602, 0.286),
    "hero_power": (0.168, 0.769),
    # With two powers. That the first is the lower is a guess.
    "first_power": (0.149, 0.8),
    "second_power": (0.219, 0.732),
    # Where a card is dropped to buy it, to sell it, and to cast it with no target.
    "buy": (0.004, 0.766),
    "sell": (0.004, 0.178),
    "cast": (0.0, 0.46),
    "trinket_confirm": (0.002, 0.698),
    # Where the pointer is put out of the way, since a card under it is drawn large.
    "rest": (0.48, 0.8),
    # No screenshot shows these two.
    "hero_confirm": (0.0, 0.79),
    "timewarp_exit": (0.547, 0.458),
}
# No screenshot shows the hero pick either.
HERO_PITCH, HERO_ROW = 0.315, 0.46
# Nor a Choose One, nor an offer of other than three or four cards.
HALF_PITCH, _OFFER_WIDTH = 0.36, 1.04
# The middle of the leaderboard's first portrait, and the step down to the next.
LEADER, LEADER_PITCH = (-0.61, 0.198), 0.0862


class Box(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float


class Viewport(NamedTuple):
    """Where the game lies in a picture, in pixels. It may reach beyond a cropped one."""

    centre: float
    top: float
    height: float

    @classmethod
    def filling(cls, width: float, height: float, left: float = 0, top: float = 0) -> "Viewport":
        """Returns the frame of a game in a window of this size. A window narrower than 4:3 makes the game smaller."""
        shown = min(height, width * 3 / 4)
        return cls(left + width / 2, top + (height - shown) / 2, shown)

    def place(self, x: float, y: float) -> Place:
        return (x - self.centre) / self.height, (y - self.top) / self.height

    def pixel(self, place: Place) -> tuple[int, int]:
        return round(self.centre + place[0] * self.height), round(self.top + place[1] * self.height)


def around(place: Place, width: float, height: float) -> Box:
    return Box(place[0] - width / 2, place[1] - height / 2, place[0] + width / 2, place[1] + height / 2)


def slot(row: float, index: float, count: int, pitch: float = PITCH) -> Place:
    """Returns the place of one card in a centred row of `count` cards."""
    return (index - (count - 1) / 2) * pitch, row


def hand_card(index: int, count: int) -> Place:
    """Returns the place of a card in the hand, which fans out so that its ends hang lower."""
    across = (index - (count - 1) / 2) * min(HAND_PITCH, 0.48 / count)
    return HAND_MIDDLE + across, 0.94 + 0.8 * across**2


def offer(count: int, kind: str) -> list[Place]:
    """Returns the places at which the cards of a choice of this kind are expected."""
    row, pitch = (HERO_ROW, HERO_PITCH) if kind == "hero" else (CHOICE_ROW, min(HALF_PITCH, _OFFER_WIDTH / count))
    return [slot(row, index, count, pitch) for index in range(count)]


def leaderboard_rank(place: Place) -> int | None:
    """Returns which portrait lies at a place, counting from 1 at the top."""
    rank = round((place[1] - LEADER[1]) / LEADER_PITCH) + 1
    return rank if abs(place[0] - LEADER[0]) < 0.06 and 1 <= rank <= 8 else None


def places_with(moved: Mapping[str, Place]) -> dict[str, Place]:
    """Returns the standard places with the player's own in place of some. An unknown name is refused."""
    if unknown := moved.keys() - PLACES.keys():
        raise TapsterError(f"execute.places has no {min(unknown)}; it has {', '.join(PLACES)}")
    return PLACES | dict(moved)
