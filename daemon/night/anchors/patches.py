"""What the three measures share: real matches by patch, and the rule for drift."""

from collections.abc import Sequence

from ledger import Ledger, Match, MatchSummary
from ledger.interval import Interval
from ledger.night_events import Drift, Proxy, ProxyMeasured

__all__ = ["ALL", "LEAST_MATCHES"]

ALL = "all"
LEAST_MATCHES = 5


def real_matches(ledger: Ledger) -> list[Match]:
    """A Duos fight is two boards a side, which no scene describes."""
    return [ledger.match(match.id) for match in ledger.matches(real_only=True) if match.mode == "solo"]


def patch_of(match: MatchSummary) -> str:
    return str(match.build or "unknown")


def by_patch(matches: Sequence[Match]) -> dict[str, list[Match]]:
    """Oldest first, and then all together if there are several."""
    patches: dict[str, list[Match]] = {}
    for match in sorted(matches, key=lambda match: match.build or 0):
        patches.setdefault(patch_of(match), []).append(match)
    return patches | ({ALL: list(matches)} if len(patches) > 1 else {})


def judged(gap: Interval, tolerance: float, enough: bool) -> Drift:
    """Drift is a gap that is surely there and large enough to matter. It holds once a large one is ruled out."""
    if enough and abs(gap.value) > tolerance and not gap.low <= 0 <= gap.high:
        return "drift"
    return "holds" if enough and max(-gap.low, gap.high) <= 3 * tolerance else "too early"


def latest_measures(ledger: Ledger) -> dict[tuple[Proxy, str, str | None], ProxyMeasured]:
    return {(one.proxy, one.patch, one.model): one for one in ledger.read(ProxyMeasured)}
