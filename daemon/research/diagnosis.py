"""Diagnose: from the evidence to symptoms, each with a weight."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from statistics import NormalDist, fmean, pstdev

from daemon.models import read_registry
from daemon.night.anchors import latest_measures
from daemon.night.anchors.patches import patch_of
from daemon.replay import latest_replays, load_case, rank_faults
from daemon.research.context import ResearchContext, StepResult
from daemon.research.experiments.definitions import undefined_cards
from daemon.rulings.deciding import witnesses
from ledger.research import ResearchMemory
from ledger.research_events import Observed, Symptom
from policy.bench import SCENARIOS
from sim import catalog, rules_at

_TOLD = 3
_PHASES = {"early_turns": range(1, 6), "middle_turns": range(6, 10), "late_turns": range(10, 15)}
# The chance that some hero is called weak when all are alike.
_FALSE_ALARM = 0.1
# One ruined game would pass for a weak hero among fewer.
_LEAST_GAMES = 5


def diagnose(lab: ResearchContext, memory: ResearchMemory) -> StepResult:
    seen = memory.seen(read_registry(lab.ledger).line[-1])
    found = [*_of_real_matches(lab), *_turns(seen), *_heroes(seen), *_benchmark(seen)]
    found.sort(key=lambda one: -one.weight)
    note = "; ".join(one.words for one in found[:_TOLD]) + (f"; and {len(found) - _TOLD} more" * (len(found) > _TOLD))
    return StepResult(note or "no symptom", symptoms=tuple(found))


def _weight(count: float) -> float:
    return round(count / (count + 3), 3)


def _steps(count: int) -> str:
    return f"{count} real step{'s' * (count != 1)}"


def _of_real_matches(lab: ResearchContext) -> Iterator[Symptom]:
    ledger = lab.ledger
    if not (matches := witnesses(ledger)):
        return
    replays, faults = latest_replays(ledger), Counter[tuple[str, str]]()
    for fault in rank_faults(replays[match.id] for match in matches if match.id in replays):
        if fault.cause == "fault":
            named = catalog().name(fault.card) if fault.card else fault.rule
            faults[fault.card or fault.rule or "", named or ""] += fault.divergences
    for (about, name), count in faults.items():
        yield Symptom("divergence", about, _weight(count), f"the replay blames {name} for {_steps(count)}")
    cases = (load_case(ledger, match.id) for match in matches)
    for card, count in undefined_cards(cases, rules_at(ledger.home)).items():
        yield Symptom("card", card, _weight(count), f"{catalog().name(card)} lacks a definition in {_steps(count)}")
    patch = patch_of(max(matches, key=lambda match: match.build or 0))
    for one in latest_measures(ledger).values():
        if (one.patch, one.verdict) == (patch, "drift"):
            yield Symptom("drift", one.proxy, 0.8, f"drift in the {one.proxy}: {one.summary}")


def _turns(seen: Sequence[Observed]) -> Iterator[Symptom]:
    """The phase in which the agent wins least."""
    shares = {
        name: [share for one in seen for turn, share in enumerate(one.turns, 1) if turn in turns]
        for name, turns in _PHASES.items()
    }
    if not (wins := {name: fmean(own) for name, own in shares.items() if own}):
        return
    phase = min(wins, key=wins.__getitem__)
    turns, weight = _PHASES[phase], min(max(4 * (max(0.5, fmean(wins.values())) - wins[phase]), 0), 1)
    words = f"the agent wins {wins[phase]:.0%} of its fights on turns {turns[0]}-{turns[-1]}"
    yield Symptom("turns", phase, round(weight, 3), words)


def _heroes(seen: Sequence[Observed]) -> Iterator[Symptom]:
    games: defaultdict[str, list[float]] = defaultdict(list)
    for one in seen:
        for hero, scores in one.heroes.items():
            games[hero] += scores
    if len(games) < 2:
        return
    every = [score for scores in games.values() for score in scores]
    mean, bar = fmean(every), NormalDist().inv_cdf(1 - _FALSE_ALARM / len(games)) * pstdev(every)
    for hero, own in games.items():
        if len(own) >= _LEAST_GAMES and (gap := mean - fmean(own)) > bar / math.sqrt(len(own)):
            words = (
                f"with {catalog().name(hero)} it wins {fmean(own):.0%} of fights in {len(own)} games, not {mean:.0%}"
            )
            yield Symptom("heroes", hero, round(min(2 * gap, 1), 3), words)


def _benchmark(seen: Sequence[Observed]) -> Iterator[Symptom]:
    marks: defaultdict[str, list[tuple[str, bool]]] = defaultdict(list)
    for one in seen:
        for code, own in one.tasks.items():
            marks[SCENARIOS[code].category] += [(code, right) for right in own]
    for category, tasks in marks.items():
        if missed := [code for code, right in tasks if not right]:
            words = f"it misses {len(missed)} of {len(tasks)} {category} tasks ({', '.join(sorted(set(missed)))})"
            yield Symptom("benchmark", category, round(len(missed) / (len(tasks) + 2), 3), words)
