"""Proposes rulings on the Timewarp's turns, Chronum and offers, from the logged visits."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from msgspec import json

from controller.steps.recording import LoggedMove
from daemon.replay import Case
from daemon.rulings.book import Proposal
from sim import Counter, Rules
from sim.rules.pool import INVESTMENT

# The latest matches that show a figure must all agree, and be this many.
LEAST_MATCHES = 3


def _visits(case: Case) -> list[list[LoggedMove]]:
    picks = (move for move in case.recording.moves if move.before.choice and move.before.choice.kind == "timewarp")
    return [list(moves) for _, moves in groupby(picks, key=lambda move: move.before.turn)]


def _chronum(move: LoggedMove) -> int:
    return move.before.us.counters.get(Counter.CHRONUM, 0)


def _shown(case: Case) -> dict[str, int | bool]:
    """Returns the settings that a match shows. A match with a third visit, given by a hero or a card, shows none."""
    visits = _visits(case)
    if len(visits) != 2 or (choice := visits[0][0].before.choice) is None:
        return {}
    (minor, major), minions = visits, sum(card.health is not None for card in choice.cards)
    shown: dict[str, int | bool] = {
        "minor_timewarp_turn": minor[0].before.turn,
        "major_timewarp_turn": major[0].before.turn,
        "timewarp_chronum": _chronum(minor[0]),
        "timewarp_minions": minions,
        "timewarp_spells": len(choice.cards) - minions,
    }
    unspent = _chronum(minor[-1]) if minor[-1].action.index is None else 0
    if unspent and all(card.card != INVESTMENT for card in choice.cards):
        shown["chronum_carries_over"] = _chronum(major[0]) == _chronum(minor[0]) + unspent
    return shown


def timewarp_proposals(cases: Sequence[Case], rules: Rules, build: int) -> Iterator[Proposal]:
    """Yields a ruling for each Timewarp setting that the logs contradict, in a season in which everyone visits it.

    `cases` are oldest first.
    """
    seen: dict[str, list[tuple[str, int | bool]]] = {}
    for case in cases if rules.settings.minor_timewarp_turn else ():
        for name, value in _shown(case).items():
            seen.setdefault(name, []).append((case.match.id, value))
    for name, shown in seen.items():
        matches, values = zip(*shown[-LEAST_MATCHES:], strict=True)
        if len(matches) == LEAST_MATCHES and set(values) == {values[0]} != {getattr(rules.settings, name)}:
            text = json.encode(values[0]).decode()
            yield Proposal(
                subject=f"settings.{name}",
                overlay=f"settings.{name} = {text}",
                evidence=f"the Timewarp visits of the last {LEAST_MATCHES} matches that could tell all show {text}",
                matches=matches,
                build=build,
            )
