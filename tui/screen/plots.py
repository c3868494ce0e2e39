"""Plots drawn in characters. Each has its values on an axis, so none depends on colour."""

import math
from collections.abc import Callable, Mapping, Sequence

from rich.text import Text

from tui import wording
from tui.screen.text import GOOD, NOTE, line

_BAR = 8
# The dots of a Braille character, by column and then from the top.
_DOTS = ((0x01, 0x02, 0x04, 0x40), (0x08, 0x10, 0x20, 0x80))


def placements(places: Sequence[int], width: int, top: int) -> list[Text]:
    """Returns a row for each place, with its count and a dot for each match. Places up to `top` are highlighted."""
    counts = [places.count(place) for place in range(1, 2 * top + 1)]
    digits = len(str(max(counts)))
    room = max(width - _BAR - digits - 7, 1)
    step = 2 if 2 * len(places) <= room else 1
    lines = []
    for place, count in enumerate(counts, 1):
        style = GOOD if place <= top else ""
        bar = "■" * -(-_BAR * count // max(*counts, 1))
        dots = (("●" if one == place else " ").ljust(step) for one in places[-room:])
        label = f"{wording.ordinal(place)} {count:>{digits}} "
        lines.append(line(label, (bar.ljust(_BAR), style), (" │", "dim"), ("".join(dots), style)))
    return lines


def curve(values: Sequence[float], width: int, height: int, digits: int = 0) -> list[Text]:
    """Returns a line chart of the values, scaled from the lowest to the highest."""
    low, high = min(values), max(values)
    labels = {0: f"{high:.{digits}f}", height - 1: f"{low:.{digits}f}"} if high > low else {}
    labels = labels or {(height - 1) // 2: f"{low:.{digits}f}"}
    margin = max(map(len, labels.values()))
    cells = [[0] * max(width - margin - 2, 1) for _ in range(height)]
    across, down = 2 * len(cells[0]), 4 * height - 1
    previous = None
    for x in range(across):
        index, share = divmod(x * (len(values) - 1) / (across - 1), 1)
        value = values[int(index)] * (1 - share) + values[min(int(index) + 1, len(values) - 1)] * share
        y = round(down * (high - value) / (high - low)) if high > low else down // 2
        start = y if previous is None else previous
        for dot in range(min(y, start), max(y, start) + 1):
            cells[dot // 4][x // 2] |= _DOTS[x % 2][dot % 4]
        previous = y
    rows = ("".join(chr(0x2800 + cell) if cell else " " for cell in row) for row in cells)
    return [line(labels.get(n, "").rjust(margin), (" │", "dim"), (row, NOTE)) for n, row in enumerate(rows)]


def by_turn(
    series: Mapping[tuple[str, str], Mapping[int, float]], width: int, height: int, logarithmic: bool
) -> list[Text]:
    """Returns a plot of several series by turn, each keyed by its sign and style.

    Signs that fall on the same cell are drawn side by side.
    """
    scale: Callable[[float], float] = math.log if logarithmic else float
    points = [(mark, turn, scale(max(value, 1))) for mark, own in series.items() for turn, value in own.items()]
    turns, (low, *_, high) = max(turn for _, turn, _ in points), sorted(2 * [value for *_, value in points])
    rows, span = max(height - 1, 2), high - low or 1
    labels = [f"{math.exp(low + span * row / (rows - 1)):.0f}" * (row % 2 == 0) for row in range(rows)]
    if not logarithmic:
        whole = {round((value - low) / span * (rows - 1)): str(value) for value in range(math.ceil(low), int(high) + 1)}
        labels = [whole.get(row, "") for row in range(rows)]
    margin = max(map(len, labels))
    step = max((width - margin - 2) // turns, 1)
    cells = [[line() for _ in range(turns)] for _ in range(rows)]
    for mark, turn, value in points:
        cells[round((value - low) / span * (rows - 1))][turn - 1].append(*mark)
    lines = [
        line(labels[row].rjust(margin), (" │", "dim"), *(_cut(cell, step) for cell in cells[row]))
        for row in reversed(range(rows))
    ]
    every = math.ceil(3 / step)
    axis = "".join(str(turn).ljust(every * step) for turn in range(1, turns + 1, every))
    return [*lines, line(" " * (margin + 2), axis, style="dim")]


def _cut(text: Text, width: int) -> Text:
    text.truncate(width, overflow="crop", pad=True)
    return text
