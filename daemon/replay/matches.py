"""Replays a whole match under one set of rules."""

import math
from collections.abc import Mapping
from functools import cache

from msgspec import Struct

from daemon.replay.blame import Blame, unreadable
from daemon.replay.cases import Case
from daemon.replay.fights import replay_fight
from daemon.replay.moves import replay_moves
from ledger.replay_events import Divergence
from sim import Rules, TapsterError
from sim.replay import Replayer


class ReplayResult(Struct, frozen=True):
    """Each fight by its turn and each move by its number, with its divergence or None.

    A move in which a retired or unmodelled card acts is left out.
    """

    fights: dict[int, Divergence | None]
    moves: dict[int, Divergence | None]

    def steps(self) -> dict[tuple[str, int], Divergence | None]:
        parts = ("fight", self.fights), ("action", self.moves)
        return {(part, key): divergence for part, judged in parts for key, divergence in judged.items()}

    def exact(self) -> set[tuple[str, int]]:
        return {step for step, divergence in self.steps().items() if divergence is None}

    def sooner_than(self, other: "ReplayResult") -> dict[tuple[str, int], Divergence]:
        """Returns the fights that diverge in both verdicts, and at an earlier attack in this one."""
        both = ((turn, ours, other.fights.get(turn)) for turn, ours in self.fights.items())
        return {("fight", turn): ours for turn, ours, theirs in both if ours and theirs and _at(ours) < _at(theirs)}

    def divergences(self) -> list[Divergence]:
        return sorted(filter(None, (*self.moves.values(), *self.fights.values())), key=lambda found: found.turn)


def _at(fight: Divergence) -> float:
    if fight.step.startswith("attack "):
        return int(fight.step.removeprefix("attack "))
    return math.inf if fight.step == "the end" else 0


def replay_case(case: Case, rules: Rules, settings: Mapping[str, object] | None = None) -> ReplayResult:
    """Replays a match. `settings` replace those of the rules, which is quicker than making other Rules."""
    blame = Blame(case, rules)
    try:
        replayer = case.replayer(rules, settings or {})
    except TapsterError as refusal:
        # One damaged log must not hold up the other matches.
        cause = f"its log gives a card an impossible number: {refusal}"
        return ReplayResult({f.turn: unreadable(f.turn, "fight", cause) for f in case.match.fights if f.result}, {})

    @cache
    def silent() -> Replayer | None:
        """Returns a replayer in which reworked cards do nothing, since their old texts may not have acted."""
        reworked = blame.reworked()
        return case.replayer(rules, settings or {}, reworked) if reworked else None

    filmed = {fight.scene.turn: fight for fight in case.recording.fights}
    fights: dict[int, Divergence | None] = {}
    for turn in (fight.turn for fight in case.match.fights if fight.result):
        if turn not in filmed:
            fights[turn] = unreadable(
                turn,
                "fight",
                "Duos is not simulated" if case.match.mode == "duos" else "its raw log is lost, or lacks packets",
            )
            continue
        try:
            fights[turn] = replay_fight(filmed[turn], replayer, silent, blame)
        except TapsterError as refusal:
            fights[turn] = unreadable(turn, "fight", str(refusal))
    return ReplayResult(fights, dict(replay_moves(case.recording, replayer, silent, blame)))
