"""Gathers the positions from the player's real matches that self-play can start from."""

from collections.abc import Sequence
from contextlib import suppress

from daemon.replay import load_case
from daemon.replay.cases import is_current
from ledger import Ledger, Match
from sim import Game, Rules, TapsterError, View
from sim.selfplay import SEATS
from sim.view import players_alive

_LATEST_MATCHES = 50
# Earlier turns differ little from those of a simulated game.
_FIRST_TURN = 3


def real_positions(ledger: Ledger, matches: Sequence[Match], rules: Rules) -> list[View]:
    """Returns the start of each turn in the latest matches that were played under today's patch."""
    positions = []
    for match in [match for match in matches if is_current(match)][-_LATEST_MATCHES:]:
        # A match whose log is lost or damaged has no positions, which the replay stage reports.
        with suppress(TapsterError):
            case = load_case(ledger, match.id)
            turn_starts = {move.before.turn: move.before for move in reversed(case.recording.moves)}.values()
            positions += [view for view in turn_starts if case.patch == rules.patch and _can_start(view, rules)]
    return positions


def _can_start(view: View, rules: Rules) -> bool:
    seats = sorted([view.seat, *(rival.seat for rival in view.rivals)])
    if view.phase != "recruit" or view.turn < _FIRST_TURN or seats != list(range(SEATS)) or players_alive(view) < 2:
        return False
    try:
        return bool(Game.from_view(view, 0, rules).legal(view.seat))
    except TapsterError:
        return False
