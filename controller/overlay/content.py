"""What the overlay shows, as the daemon sends it to the window's process. Places are those of `screen.layout`."""

from typing import Literal, NamedTuple

from msgspec import Struct

from controller.screen.layout import Place

__all__ = ["Coaching", "PanelRow", "PanelSection"]

Tone = Literal["plain", "strong", "dim", "good", "bad", "gold"]


class Marker(Struct, frozen=True):
    """One point of a numbered move. A `drop` is where the card of that move's `start` is let go."""

    number: int
    role: Literal["start", "drop", "option", "target", "confirm"]
    place: Place
    label: str = ""


class PanelRow(Struct, frozen=True):
    """A line of text that may wrap, with a move's number on its left and a figure on its right."""

    text: str
    tone: Tone = "plain"
    figure: str = ""
    number: int | None = None


class PanelSection(Struct, frozen=True):
    """One box of the panel. `bar` is the chances of a win, a tie and a loss."""

    part: Literal["fight", "moves", "build"]
    rows: tuple[PanelRow, ...]
    bar: tuple[float, float, float] | None = None


class Tag(Struct, frozen=True):
    """A small box about one card, hanging from a place."""

    place: Place
    width: float
    rows: tuple[PanelRow, ...]


class Minion(Struct, frozen=True):
    name: str
    stats: str
    keywords: str
    golden: bool


class RivalBoard(Struct, frozen=True):
    """Shown while the pointer is on the portrait of this rank."""

    rank: int
    rows: tuple[PanelRow, ...]
    board: tuple[Minion, ...]


class Coaching(Struct, frozen=True):
    """All that stands on the game during a match."""

    markers: tuple[Marker, ...] = ()
    sections: tuple[PanelSection, ...] = ()
    tags: tuple[Tag, ...] = ()
    rivals: tuple[RivalBoard, ...] = ()


class DesktopLabel(NamedTuple):
    """A label at a point of the desktop."""

    label: str
    x: int
    y: int


class Line(Struct, frozen=True):
    """A passing message at the top of whichever window has the focus."""

    text: str
    marks: tuple[DesktopLabel, ...]
    seconds: float


class Update(Struct, frozen=True):
    """Replaces the coaching, which is drawn on the window with this `title`. A `line` that is showing runs on."""

    title: str = ""
    coaching: Coaching | None = None
    line: Line | None = None
    ends_line: bool = False
