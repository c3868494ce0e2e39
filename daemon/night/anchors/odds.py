"""The simulator's odds against what really happened."""

from collections.abc import Callable, Iterator, Sequence
from statistics import fmean

import sim
from daemon.night.anchors.patches import LEAST_MATCHES, by_patch, judged, latest_measures
from ledger import Ledger, Match
from ledger.interval import Interval
from ledger.night_events import FightForecast, OddsScored, Pair, ProxyMeasured
from sim import Rules

RUNS = 2000
LEAST_FIGHTS = 30
# In Brier score, and as a share of fights that no run foresaw.
_TOLERANCE, _IMPOSSIBLE = 0.03, 0.01
_BANDS = 5
# After a change of rules, this many of the latest matches are scored again.
_RESCORED = 100


def measure_odds(ledger: Ledger, matches: Sequence[Match], rules: Rules, tick: Callable[[], None]) -> None:
    known = {(one.match, one.turn): (one, event.rules) for event in ledger.read(OddsScored) for one in event.forecasts}
    recent, new = {match.id for match in matches[-_RESCORED:]}, []
    for match in matches:
        for fight in match.fights:
            old = known.get((match.id, fight.turn))
            if fight.scene and fight.result and (not old or (old[1] != rules.fingerprint and match.id in recent)):
                tick()
                odds = sim.odds(fight.scene, RUNS, rules=rules)
                chances = {"win": odds.win, "tie": odds.tie, "loss": odds.loss}
                modelled = not odds.unmodelled
                new.append(
                    FightForecast(match=match.id, turn=fight.turn, result=fight.result, modelled=modelled, **chances)
                )
    if not new:
        return
    fights: dict[str, list[FightForecast]] = {}
    for one in ({key: old for key, (old, _) in known.items()} | {(one.match, one.turn): one for one in new}).values():
        fights.setdefault(one.match, []).append(one)
    patches = by_patch([match for match in matches if match.id in fights])
    measures = [score(patch, [fights[match.id] for match in played]) for patch, played in patches.items()]
    before = latest_measures(ledger).values()
    scored = OddsScored(rules=rules.fingerprint, runs=RUNS, forecasts=tuple(new))
    ledger.append(scored, *(measure for measure in measures if measure not in before))


def score(patch: str, matches: Sequence[Sequence[FightForecast]]) -> ProxyMeasured:
    fights = [one for match in matches for one in match]
    impossible = sum(_chances(one)[one.result] == 0 for one in fights)
    figures = {
        "brier": Interval.of_groups([[_brier(one) for one in match] for match in matches], 0, 2),
        "impossible": Interval.of_rate(impossible, len(fights)),
    }
    modelled = [[_brier(one) for one in match if one.modelled] for match in matches]
    if any(modelled):
        figures["brier_modelled"] = Interval.of_groups(list(filter(None, modelled)), 0, 2)
    gap = Interval.of_groups([[_brier(one) - _own_brier(one) for one in match] for match in matches], -1, 2)
    enough = len(fights) >= LEAST_FIGHTS and len(matches) >= LEAST_MATCHES
    return ProxyMeasured(
        proxy="odds",
        patch=patch,
        matches=len(matches),
        gap=gap,
        verdict="drift" if enough and figures["impossible"].low > _IMPOSSIBLE else judged(gap, _TOLERANCE, enough),
        summary=f"Brier {figures['brier']:.3f} where true odds would score {fmean(map(_own_brier, fights)):.3f}; "
        f"{impossible} of {len(fights)} results called impossible",
        figures=figures,
        pairs=tuple(_reliability(fights)),
    )


def _chances(forecast: FightForecast) -> dict[str, float]:
    return {"win": forecast.win, "tie": forecast.tie, "loss": forecast.loss}


def _brier(forecast: FightForecast) -> float:
    return sum((chance - (result == forecast.result)) ** 2 for result, chance in _chances(forecast).items())


def _own_brier(forecast: FightForecast) -> float:
    """What the score would be on average if the odds were true."""
    return 1 - sum(chance**2 for chance in _chances(forecast).values())


def _reliability(fights: Sequence[FightForecast]) -> Iterator[Pair]:
    for band in range(_BANDS):
        if within := [one for one in fights if min(int(one.win * _BANDS), _BANDS - 1) == band]:
            said, won = fmean(one.win for one in within), sum(one.result == "win" for one in within)
            yield Pair(at=said, proxy=said, real=Interval.of_rate(won, len(within)), count=len(within))
