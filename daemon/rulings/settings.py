"""Proposes rulings on disputed settings, by trying each alternative on the real matches."""

from collections.abc import Iterator
from typing import Any, get_args

from msgspec import ValidationError, convert, json, structs

from daemon.replay import Case
from daemon.replay.cases import is_current
from daemon.rulings.book import Proposal
from daemon.rulings.trials import ReplayBaseline, StepKey
from sim import RuleSettings
from sim.rules.settings import Lead

# An alternative must mend steps in this many matches, and spoil none.
LEAST_MATCHES = 2
# Chance agrees with a fixed rule half the time, so this many telling fights err once in a thousand.
LEAST_TELLING = 10

# Replay takes pairings, places and draws from the log, so it cannot tell these.
_UNSEEN = ("round_robin", "ghost_meets_bottom_three", "rank_deaths_by_health", "volumizers_share_copies")
_SWITCHES = tuple(
    field.name for field in structs.fields(RuleSettings) if field.type is bool and field.name not in _UNSEEN
)
LEADS = {"start_of_combat_lead": ("random", "first_attacker"), "deaths_lead": get_args(Lead)}


def setting_proposals(bench: ReplayBaseline) -> Iterator[Proposal]:
    """Yields the changes of settings that the matches decide, the best supported first. Each is tried alone."""
    settings = bench.rules.settings
    orders: list[tuple[str, Any]] = [(name, not getattr(settings, name)) for name in _SWITCHES]
    orders += [(name, lead) for name, leads in LEADS.items() for lead in leads if lead != getattr(settings, name)]
    figures = list(_figures(bench))
    suspect = [
        case for case in bench.cases if any(d.cause == "fault" for d in bench.verdicts[case.match.id].divergences())
    ]
    sound = [case for case in bench.cases if case not in suspect]
    found: list[tuple[int, Proposal]] = []
    for name, value in orders + figures if len(suspect) >= LEAST_MATCHES else ():
        trial = bench.trial(bench.rules, {name: value}, suspect)
        matches = _matches(trial.mended)
        if len(matches) < LEAST_MATCHES or trial.spoiled or bench.trial(bench.rules, {name: value}, sound).spoiled:
            continue
        evidence = f"it makes {len(trial.mended)} steps in {len(matches)} matches exact, and spoils none"
        build = _build(bench) if (name, value) in figures else None
        found.append((len(trial.mended), _proposal(name, value, evidence, matches, build)))
    yield from (proposal for _, proposal in sorted(found, key=lambda one: -one[0]))
    yield from _narrowed(bench)


def _narrowed(bench: ReplayBaseline) -> Iterator[Proposal]:
    """Yields the fixed rules that no fight contradicts.

    Chance can mimic any fixed rule, so no divergence can show them.
    """
    settings = bench.rules.settings
    telling = {
        (case.match.id, "fight", fight.scene.turn)
        for case in bench.cases
        for fight in case.recording.fights
        if len(fight.scene.us.board) == len(fight.scene.them.board) > 0
        and fight.scene.us.tier != fight.scene.them.tier
        and bench.verdicts[case.match.id].fights.get(fight.scene.turn, False) is None
    }
    name = "higher_tier_attacks_first"
    if not settings.higher_tier_attacks_first and len(telling) >= LEAST_TELLING and _holds(bench, name, True):
        yield _proposal(name, True, f"all {len(telling)} fights that could tell agree", _matches(telling))
    # Each lead costs a replay of every match, which only today's build is worth.
    cases = [case for case in bench.cases if is_current(case.match)]
    if settings.deaths_lead == "random" and cases:
        leads = [lead for lead in get_args(Lead) if lead != "random"]
        spoiled = {lead: bench.trial(bench.rules, {"deaths_lead": lead}, cases).spoiled for lead in leads}
        for lead in leads:
            if not spoiled[lead] and all(len(spoiled[other]) >= LEAST_TELLING for other in leads if other != lead):
                telling = set().union(*spoiled.values())
                yield _proposal(
                    "deaths_lead", lead, f"all {len(telling)} fights that could tell agree", _matches(telling)
                )


def _holds(bench: ReplayBaseline, name: str, value: object) -> bool:
    return not any(bench.trial(bench.rules, {name: value}, [case]).spoiled for case in bench.cases)


def _figures(bench: ReplayBaseline) -> Iterator[tuple[str, Any]]:
    """Yields the values of prices, shop sizes and damage caps that the current build's steps suggest."""
    settings = bench.rules.settings
    hints = {hint for case in bench.cases if is_current(case.match) for hint in _hints(case, bench)}
    for name, place, number in sorted(hints):
        old = getattr(settings, name)
        if place < len(old):
            value = (*old[:place], (old[place][0], number) if name == "damage_caps" else number, *old[place + 1 :])
            if value != old and _fits(name, value):
                yield name, value


def _hints(case: Case, bench: ReplayBaseline) -> Iterator[tuple[str, int, int]]:
    verdict, caps = bench.verdicts[case.match.id], bench.rules.settings.damage_caps
    for move in (case.recording.moves[number] for number, divergence in verdict.moves.items() if divergence):
        kind, tier, after = move.action.kind, move.before.us.tier, move.after
        if kind == "upgrade" and "upgrade_cost" in after.figures:
            yield "upgrade_prices", tier, after.figures["upgrade_cost"]
        elif kind == "refresh" and "shop" in after.rows:
            yield "shop_minions", tier - 1, sum(card.health is not None for card in after.rows["shop"])
    for fight in case.recording.fights:
        divergence, damage = verdict.fights.get(fight.scene.turn), fight.frames[-1].figures.get("damage")
        bands = [place for place, (turn, _) in enumerate(caps) if turn <= fight.scene.turn]
        # Damage above our cap does not say what the cap is. Only the game's own tag does.
        if divergence and damage and bands and (fight.damage_cap or damage < caps[bands[-1]][1]):
            yield "damage_caps", bands[-1], fight.damage_cap or damage


def _fits(name: str, value: object) -> bool:
    try:
        convert({name: value}, RuleSettings)
    except ValidationError:
        return False
    return True


def _matches(steps: frozenset[StepKey] | set[StepKey]) -> tuple[str, ...]:
    return tuple(sorted({step[0] for step in steps}))


def _build(bench: ReplayBaseline) -> int | None:
    return max(case.match.build or 0 for case in bench.cases)


def _proposal(name: str, value: object, evidence: str, matches: tuple[str, ...], build: int | None = None) -> Proposal:
    overlay = f"settings.{name} = {json.encode(value).decode()}"
    return Proposal(subject=f"settings.{name}", overlay=overlay, evidence=evidence, matches=matches, build=build)
