"""Draws the overlay's content with Qt. Lengths are in thousandths of the game's height, from its top centre."""

import math
from collections import Counter
from collections.abc import Sequence
from itertools import pairwise

from PySide6.QtCore import QPoint, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QFontMetricsF, QImage, QPainter, QPainterPath, QPen

from controller.overlay.content import Coaching, Line, Marker, PanelRow, PanelSection, RivalBoard, Tag, Tone
from controller.screen.layout import Place, Viewport
from sim.chances import percent

# The next move's markers, by role. Each also has a word or a shape of its own.
COLOURS = {"start": "#35f08c", "drop": "#4fd2ff", "option": "#d9a8ff", "target": "#ff8a5c", "confirm": "#fff06a"}
_TONES: dict[Tone, str] = {
    "plain": "#e4e6ee",
    "strong": "#ffffff",
    "dim": "#a3a9bd",
    "good": "#6fe3a0",
    "bad": "#ff7b7b",
    "gold": "#ffd166",
}
_SIZES: dict[Tone, int] = {"strong": 16, "dim": 13}
_INK, _PAPER, _EDGE = QColor("#0c0e14"), QColor(16, 18, 28, 228), QColor(255, 255, 255, 50)
_PAD, _GAP, _BAR = 9.0, 6.0, 46.0
# Where the board's frame ends, and the narrowest and widest panel beside it.
_BOARD_EDGE, _NARROWEST, _WIDEST = 646.0, 215.0, 310.0
# In a window with no room beside the board, each part has a corner of it.
_CORNERS = {
    "fight": QRectF(-560, 40, 270, 220),
    "build": QRectF(315, 8, 300, 235),
    "moves": QRectF(-568, 650, 268, 345),
}
_LEFT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignTop | Qt.TextFlag.TextWordWrap
_CENTRE = Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextWordWrap


def paint(image: QImage, coaching: Coaching, rank: int | None, line: Line | None, corner: QPoint) -> None:
    """Draws everything on `image`, which the game fills.

    `corner` is the image's top left on the desktop, and `rank` is the leaderboard portrait under the pointer.
    """
    size = image.deviceIndependentSize()
    frame = Viewport.filling(size.width(), size.height())
    with QPainter(image) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.translate(frame.centre, frame.top)
        painter.scale(frame.height / 1000, frame.height / 1000)
        canvas = _Canvas(painter)
        canvas.panel(coaching.sections, 1000 * frame.centre / frame.height)
        for tag in coaching.tags:
            canvas.tag(tag)
        canvas.markers(coaching.markers)
        for rival in coaching.rivals:
            if rival.rank == rank:
                canvas.rival(rival)
        if line:
            canvas.line(line.text)
            for label, x, y in line.marks:
                canvas.pill(_point(frame.place(x - corner.x(), y - corner.y())), label, 15, COLOURS["confirm"])


def _point(place: Place) -> QPointF:
    return QPointF(1000 * place[0], 1000 * place[1])


def _font(size: int, bold: bool = False) -> QFont:
    font = QFont()
    font.setPixelSize(size)
    font.setBold(bold)
    # Text is measured at one size and drawn at another.
    font.setHintingPreference(QFont.HintingPreference.PreferNoHinting)
    return font


def _extent(text: str, font: QFont, width: float = 10_000) -> QRectF:
    return QFontMetricsF(font).boundingRect(QRectF(0, 0, width, 0), _LEFT, text)


class _Canvas:
    def __init__(self, painter: QPainter) -> None:
        self._painter = painter

    def panel(self, sections: Sequence[PanelSection], edge: float) -> None:
        """Draws the panel beside the board or, if the window ends too near at `edge`, in the board's corners."""
        if (room := min(edge - _BOARD_EDGE - _GAP, _WIDEST)) >= _NARROWEST:
            self._column(sections, QRectF(_BOARD_EDGE, 40, room, 890))
        else:
            for section in sections:
                self._column([section], _CORNERS[section.part])

    def _column(self, sections: Sequence[PanelSection], room: QRectF) -> None:
        """Draws sections one below another, in smaller print if they would not fit."""
        for scale in (1, 0.92, 0.85, 0.78, 0.7):
            width = room.width() / scale
            heights = [
                self._rows(one.rows, 0, 0, width, draw=False) + 2 * _PAD + _BAR * bool(one.bar) for one in sections
            ]
            if scale * (sum(heights) + _GAP * (len(heights) - 1)) <= room.height():
                break
        self._painter.save()
        self._painter.translate(room.topLeft())
        self._painter.scale(scale, scale)
        for section, height in zip(sections, heights, strict=True):
            self._box(QRectF(0, 0, width, height))
            rest, below = section.rows, _PAD
            if section.bar:
                below += self._rows(rest[:1], 0, below, width)
                self._bar(section.bar, QRectF(_PAD, below + 2, width - 2 * _PAD, _BAR - 6))
                rest, below = rest[1:], below + _BAR
            self._rows(rest, 0, below, width)
            self._painter.translate(0, height + _GAP)
        self._painter.restore()

    def tag(self, tag: Tag) -> None:
        width, at = 1000 * tag.width, _point(tag.place)
        left = at.x() - width / 2
        self._box(QRectF(left, at.y(), width, self._rows(tag.rows, left, 0, width, draw=False) + 6))
        self._rows(tag.rows, left, at.y() + 3, width, centred=True)

    def markers(self, markers: Sequence[Marker]) -> None:
        """Draws the markers and the next move's arrows. Markers at one place are stacked, the earliest on top."""
        sharing, stacked, placed = Counter(marker.place for marker in markers), Counter[Place](), []
        for marker in markers:
            at = _point(marker.place)
            # Raised a little, to leave a minion's stats in sight. From the hand, at the window's edge, they go up.
            level = stacked[marker.place]
            level = -level if at.y() > 900 else level - (sharing[marker.place] > 1 and marker.role != "drop")
            placed.append((marker, at + QPointF(0, 29 * level)))
            stacked[marker.place] += 1
        # The next move's way from point to point. A button that confirms needs no pointing out.
        way = [at for marker, at in placed if marker.number == 1 and marker.role != "confirm"]
        for start, end in pairwise(way):
            self._arrow(start, end)
        for marker, at in reversed(placed):
            self._marker(marker, at)

    def rival(self, rival: RivalBoard) -> None:
        card_width, card_height = 128.0, 112.0
        width = max(len(rival.board), 4) * (card_width + _GAP) - _GAP + 2 * _PAD
        heading = self._rows(rival.rows, 0, 0, width, draw=False)
        self._box(QRectF(-width / 2, 8, width, heading + 2 * _PAD + (card_height + _GAP if rival.board else 0)), _INK)
        self._rows(rival.rows, -width / 2, 8 + _PAD, width)
        for index, minion in enumerate(rival.board):
            left = (index - len(rival.board) / 2) * (card_width + _GAP) + _GAP / 2
            card = QRectF(left, 8 + _PAD + heading + _GAP, card_width, card_height)
            self._box(card, QColor("#4a3d14" if minion.golden else "#222738"))
            self._text(card.adjusted(3, 2, -3, -60), minion.name, _font(14), "gold" if minion.golden else "plain")
            self._text(card.adjusted(0, 50, 0, -36), minion.stats, _font(20 - len(minion.stats) // 4, True), "strong")
            self._text(card.adjusted(2, 76, -2, -2), minion.keywords, _font(12), "dim")

    def line(self, text: str) -> None:
        extent = _extent(text, font := _font(20, True), 1100)
        box = QRectF(-extent.width() / 2 - _PAD, 0, extent.width() + 2 * _PAD, extent.height() + _PAD)
        self._box(box)
        self._text(box, text, font, "strong")

    def pill(self, at: QPointF, text: str, size: int, colour: str, filled: bool = True) -> None:
        extent = _extent(text, font := _font(size, True))
        box = QRectF(0, 0, max(extent.width() + size, 1.6 * size), 1.6 * size)
        box.moveCenter(at)
        self._painter.setPen(QPen(_INK, 2.5) if filled else QPen(QColor(colour), 1.5))
        self._painter.setBrush(QColor(colour) if filled else _PAPER)
        self._painter.drawRoundedRect(box, box.height() / 2, box.height() / 2)
        self._painter.setFont(font)
        self._painter.setPen(_INK if filled else QColor(colour))
        self._painter.drawText(box, Qt.AlignmentFlag.AlignCenter, text)

    def _marker(self, marker: Marker, at: QPointF) -> None:
        if marker.number == 1:
            text = f"1 {marker.label}" if marker.role == "start" else marker.label
            self.pill(at, text, 20 if marker.role == "start" else 15, COLOURS[marker.role])
        else:
            size, tone = (15, _TONES["strong"]) if marker.role == "start" else (12, _TONES["plain"])
            self.pill(at, f"{marker.number} {marker.label}", size, tone, filled=False)

    def _arrow(self, start: QPointF, end: QPointF) -> None:
        """Draws an arrow. One along a row arches over the cards in between."""
        along = end - start
        bend = (start + end) / 2 + QPointF(0, -150 if abs(along.y()) < 50 else 0)
        heading = math.atan2(end.y() - bend.y(), end.x() - bend.x())

        def short_of(point: QPointF, by: float, turned: float = 0) -> QPointF:
            return point - QPointF(math.cos(heading + turned), math.sin(heading + turned)) * by

        tip, path = short_of(end, 22), QPainterPath(start)
        path.quadTo(bend, tip)
        for side in (-0.5, 0.5):
            path.moveTo(short_of(tip, 17, side))
            path.lineTo(tip)
        for ink, weight in ((_INK, 5.0), (QColor("white"), 2.2)):
            self._painter.strokePath(path, QPen(ink, weight, c=Qt.PenCapStyle.RoundCap))

    def _box(self, box: QRectF, colour: QColor = _PAPER) -> None:
        self._painter.setPen(QPen(_EDGE, 1))
        self._painter.setBrush(colour)
        self._painter.drawRoundedRect(box, 7, 7)

    def _text(self, box: QRectF, text: str, font: QFont, tone: Tone, flags: int = _CENTRE) -> None:
        self._painter.setFont(font)
        self._painter.setPen(QColor(_TONES[tone]))
        self._painter.drawText(box, flags, text)

    def _rows(
        self, rows: Sequence[PanelRow], left: float, top: float, width: float, draw: bool = True, centred: bool = False
    ) -> float:
        """Draws rows of text, or only measures them, and returns their height."""
        y = top
        for row in rows:
            font = _font(_SIZES.get(row.tone, 14), row.tone == "strong")
            bold = _font(font.pixelSize(), True)
            indent = 25 if row.number else 0
            figure = _extent(row.figure, bold).width() + _GAP if row.figure else 0
            box = QRectF(left + _PAD + indent, y, width - 2 * _PAD - indent - figure, 0)
            box.setHeight(_extent(row.text, font, box.width()).height() if row.text else 2)
            if draw:
                self._text(box, row.text, font, row.tone, _CENTRE if centred else _LEFT)
                self._text(box.adjusted(0, 0, figure, 0), row.figure, bold, row.tone, Qt.AlignmentFlag.AlignRight)
                if row.number:
                    at, is_next = QPointF(left + _PAD + 9, y + 0.6 * font.pixelSize()), row.number == 1
                    self.pill(at, str(row.number), 11, _TONES["good" if is_next else "plain"], filled=is_next)
            y += box.height() + 3
        return y - top - 3 if rows else 0

    def _bar(self, chances: Sequence[float], box: QRectF) -> None:
        left = box.left()
        parts: tuple[tuple[str, Tone], ...] = (("Win", "good"), ("Tie", "dim"), ("Loss", "bad"))
        sides = (Qt.AlignmentFlag.AlignLeft, Qt.AlignmentFlag.AlignHCenter, Qt.AlignmentFlag.AlignRight)
        for share, (word, tone), side in zip(chances, parts, sides, strict=True):
            self._painter.fillRect(QRectF(left, box.bottom() - 6, share * box.width(), 6), QColor(_TONES[tone]))
            left += share * box.width()
            self._text(box, word, _font(11), tone, side)
            self._text(box.adjusted(0, 11, 0, 0), percent(share), _font(18, True), tone, side)
