"""A night's course, and what it measures against real matches."""

from typing import Literal

from msgspec import Struct

from ledger.event import Event
from ledger.interval import Interval
from sim.view import Result

__all__ = [
    "AdviceFollowed",
    "CurveRecalibrated",
    "Drift",
    "FightForecast",
    "NightEnded",
    "NightStarted",
    "OddsScored",
    "Pair",
    "Proxy",
    "ProxyMeasured",
    "StageEnded",
    "Status",
]

Status = Literal["ok", "skipped", "failed"]
Proxy = Literal["odds", "opponents", "exam"]
Drift = Literal["too early", "holds", "drift"]


class NightStarted(Event, frozen=True, kw_only=True, tag="night.started"):
    minutes: float
    scheduled: bool


class StageEnded(Event, frozen=True, kw_only=True, tag="night.stage_ended"):
    stage: str
    status: Status
    detail: str


class NightEnded(Event, frozen=True, kw_only=True, tag="night.ended"):
    """A night that was killed, or that gave way to a match, has none."""

    seconds: float


class FightForecast(Struct, frozen=True, kw_only=True):
    """The simulator's odds for one real fight, beside what happened."""

    match: str
    turn: int
    win: float
    tie: float
    loss: float
    result: Result
    # Every card in the fight had a definition.
    modelled: bool


class OddsScored(Event, frozen=True, kw_only=True, tag="anchor.odds_scored"):
    """A fight's latest forecast is the one that holds."""

    # The fingerprint of the rules.
    rules: str = ""
    runs: int
    forecasts: tuple[FightForecast, ...]


class Pair(Struct, frozen=True, kw_only=True):
    """What the proxy says beside what is real: for a band of odds, or for a turn."""

    at: float
    proxy: float
    real: Interval
    count: int


class ProxyMeasured(Event, frozen=True, kw_only=True, tag="anchor.measured"):
    """How far a proxy is from reality on one patch. The latest for a proxy, patch and model is the one that holds."""

    proxy: Proxy
    # The client's build, "unknown" or "all".
    patch: str
    model: str | None = None
    matches: int
    # 0 if the proxy is true. Odds: the Brier score beyond what they expect of themselves. Opponents: the log of the
    # real boards' stats over the curve's. Exam: the real place less the predicted one.
    gap: Interval | None
    verdict: Drift
    summary: str
    figures: dict[str, Interval]
    pairs: tuple[Pair, ...] = ()


class CurveRecalibrated(Event, frozen=True, kw_only=True, tag="anchor.curve_recalibrated"):
    """The opponents' strength from turn 1 on, as training and the gates now use it."""

    medians: tuple[float, ...]
    spreads: tuple[float, ...]
    matches: int


class AdviceFollowed(Event, frozen=True, kw_only=True, tag="anchor.advice_followed"):
    match: str
    # None if the match was played without advice.
    model: str | None
    # Our moves for which advice was ready, and those that followed it.
    advised: int
    followed: int

    def identity(self) -> str:
        return self.match
