"""The library's strength against the boards really met, and its recalibration."""

import math
from collections.abc import Sequence
from itertools import count, takewhile

from daemon.night.anchors.patches import LEAST_MATCHES, by_patch, judged, latest_measures
from daemon.replay.cases import is_current
from ledger import Ledger, Match
from ledger.interval import Interval
from ledger.night_events import CurveRecalibrated, Pair, ProxyMeasured
from policy import LADDER, Curve
from policy.opponents.curves import Run, stats
from sim import Side

# In the log of a board's stats: about a tenth.
_TOLERANCE, _WIDEST = 0.1, 5
# The ladder's curve counts as this many real boards on each turn, so a handful of matches barely moves it.
_PRIOR_BOARDS = 30
# The latest matches that shape the opponents, and the fewest whose boards are seated among them.
_WINDOW, _LEAST_SEATED = 100, 10


def curve_in_force(ledger: Ledger) -> Curve:
    made = ledger.read(CurveRecalibrated)
    return Curve(made[-1].medians, made[-1].spreads) if made else LADDER


def measure_opponents(ledger: Ledger, matches: Sequence[Match]) -> None:
    """Against the curve that has been in use, for each patch that has new boards."""
    curve, before, measures = curve_in_force(ledger), latest_measures(ledger), []
    for patch, played in by_patch([match for match in matches if _gaps(match, curve)]).items():
        last, gaps = before.get(("opponents", patch, None)), [_gaps(match, curve) for match in played]
        boards = sum(map(len, gaps))
        if last and sum(pair.count for pair in last.pairs) == boards:
            continue
        gap = Interval.of_groups([list(one.values()) for one in gaps], -_WIDEST, _WIDEST)
        turns = sorted({turn for one in gaps for turn in one})
        # So few matches give no interval but the widest.
        ratio = f"{_times(gap, 1):.2f}" if len(played) >= 3 else f"{math.exp(gap.value):.2f}"
        measures.append(
            ProxyMeasured(
                proxy="opponents",
                patch=patch,
                matches=len(played),
                gap=gap,
                verdict=judged(gap, _TOLERANCE, len(played) >= LEAST_MATCHES),
                summary=f"{boards} real boards have {ratio} times the library's stats",
                figures={"ratio": _times(gap, 1)},
                pairs=tuple(_pair(turn, [one[turn] for one in gaps if turn in one], curve) for turn in turns),
            )
        )
    ledger.append(*measures)


def recalibrate(ledger: Ledger, matches: Sequence[Match]) -> CurveRecalibrated | None:
    """Always from the ladder's curve, so no match counts twice. A board speaks less for the turns beside its own."""
    gaps = [_gaps(match, LADDER) for match in _recent(matches)]
    medians = []
    for turn, median in enumerate(LADDER.medians, 1):
        weighed = [(0.5 ** abs(turn - other), gap) for one in gaps for other, gap in one.items()]
        shift = sum(weight * gap for weight, gap in weighed) / (_PRIOR_BOARDS + sum(weight for weight, _ in weighed))
        medians.append(round(median * math.exp(shift), 1))
    if Curve(tuple(medians), LADDER.spreads) == curve_in_force(ledger):
        return None
    ledger.append(made := CurveRecalibrated(medians=tuple(medians), spreads=LADDER.spreads, matches=len(gaps)))
    return made


def real_runs(matches: Sequence[Match]) -> list[Run]:
    """The boards of a match in the order met, as one seat to train against."""
    met = map(_met, _recent(matches))
    runs: list[Run] = [[sides[turn] for turn in takewhile(sides.__contains__, count(1))] for sides in met]
    runs = list(filter(None, runs))
    return runs if len(runs) >= _LEAST_SEATED else []


def _recent(matches: Sequence[Match]) -> list[Match]:
    """Boards of an older build than the card data's say nothing of today's ladder."""
    return [match for match in matches if is_current(match) and _met(match)][-_WINDOW:]


def _met(match: Match) -> dict[int, Side]:
    """A ghost's board is from an earlier turn."""
    return {fight.turn: fight.scene.them for fight in match.fights if fight.scene and fight.scene.them.health > 0}


def _gaps(match: Match, curve: Curve) -> dict[int, float]:
    """An empty board has no log, and is a player who has left or is saving up."""
    return {turn: math.log(stats(side) / curve.median(turn)) for turn, side in _met(match).items() if stats(side) > 0}


def _pair(turn: int, gaps: Sequence[float], curve: Curve) -> Pair:
    real = _times(Interval.of_mean(gaps, -_WIDEST, _WIDEST), curve.median(turn))
    return Pair(at=turn, proxy=curve.median(turn), real=real, count=len(gaps))


def _times(log: Interval, base: float) -> Interval:
    return Interval(*(base * math.exp(one) for one in (log.value, log.low, log.high)))
