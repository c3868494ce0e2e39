"""Plots of values with intervals, laid out for the page's SVG."""

import math
from collections.abc import Callable, Sequence
from typing import Any

from msgspec import Struct

from ledger.interval import Interval

WIDTH, HEIGHT, _LEFT, _RIGHT, _TOP, _BOTTOM = 440, 260, 58, 30, 12, 44
_MOST_TICKS = 6


class Plot(Struct, frozen=True, kw_only=True):
    title: str
    across: str
    up: str
    # Each measured point, and the line on which a true proxy would put them.
    points: Sequence[tuple[float, Interval]]
    line: Sequence[tuple[float, float]]
    # Names for places along the bottom, in place of numbers.
    names: dict[float, str] = {}
    log: bool = False


def laid_out(plot: Plot) -> dict[str, Any]:
    scale: Callable[[float], float] = (lambda y: math.log10(max(y, 1))) if plot.log else float
    xs = [x for x, _ in plot.points] + [x for x, _ in plot.line]
    ys = [y for _, y in plot.line] + [point.value for _, point in plot.points]
    # On a log scale the interval of a single board would flatten all else.
    ys += [] if plot.log else [end for _, point in plot.points for end in (point.low, point.high)]
    low, high = min(map(scale, ys)), max(map(scale, ys))
    low, high = (math.floor(low), math.floor(high) + 1) if plot.log else (low, high)
    across, up = _onto(min(xs), max(xs), _LEFT + 10, WIDTH - _RIGHT), _onto(low, high, HEIGHT - _BOTTOM, _TOP)

    def height(y: float) -> float:
        return up(min(max(scale(y), low), high))

    levels = [10.0**power for power in range(int(low), int(high) + 1)] if plot.log else _round_numbers(low, high)
    names = plot.names or {x: f"{x:g}" for x in _round_numbers(min(xs), max(xs))}
    return {
        "plot": plot,
        "size": (WIDTH, HEIGHT, _LEFT, WIDTH - _RIGHT, HEIGHT - _BOTTOM),
        "points": [(across(x), *map(height, (y.value, y.low, y.high)), f"{y:.3g}") for x, y in plot.points],
        "line": " ".join(f"{across(x)},{height(y)}" for x, y in plot.line),
        "levels": [(height(y), f"{y:g}") for y in levels],
        "names": [(across(x), name) for x, name in list(names.items())[:: -(-len(names) // _MOST_TICKS) or 1]],
    }


def _onto(low: float, high: float, start: float, end: float) -> Callable[[float], float]:
    return lambda value: round(start + (end - start) * ((value - low) / (high - low) if high > low else 0.5), 1)


def _round_numbers(low: float, high: float) -> list[float]:
    if high <= low:
        return [low]
    unit = 10.0 ** math.floor(math.log10((high - low) / _MOST_TICKS))
    step = next(unit * times for times in (1, 2, 5, 10, 20) if (high - low) / (unit * times) < _MOST_TICKS)
    return [round(step * n, 10) for n in range(math.ceil(low / step), math.floor(high / step) + 1)]
