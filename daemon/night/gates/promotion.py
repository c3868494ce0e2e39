"""The only way into use: every gate in turn, each an event."""

import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

from daemon.models import damage_to, folder_of, read_registry
from daemon.night.gates.comparison import ArenaGate
from daemon.night.gates.reality import check_forecasts
from daemon.night.gates.soundness import check_build, check_contract
from ledger.model_events import Gate, GateJudged, ModelPromoted, ModelRefused
from policy import Workers
from policy.evaluation.candidate import Candidate
from sim import TapsterError

# Of the time that the first two gates leave.
_G3_SHARE = 0.4


def gate_candidates(arena: ArenaGate, workers: Workers, seconds: float) -> list[GateJudged]:
    """Each waiting candidate's last verdict."""
    ledger, deadline, verdicts = arena.ledger, time.monotonic() + seconds, []
    while waiting := (found := read_registry(ledger)).waiting():
        ours, theirs = (Candidate(one, folder_of(ledger.home, one), workers) for one in (waiting[0], found.line[-1]))
        verdicts.append(judge_candidate(arena, ours, theirs, (deadline - time.monotonic()) / len(waiting)))
    return verdicts


def judge_candidate(arena: ArenaGate, ours: Candidate, theirs: Candidate, seconds: float) -> GateJudged:
    """Promotes or refuses it. After a kill, the gates that it has passed against this incumbent stand."""
    ledger, deadline = arena.ledger, time.monotonic() + seconds
    _ = theirs.advisor  # A damaged incumbent is no fault of the candidate's.
    stored = max(entry.seq for entry in ledger.events("model.candidate_stored") if entry.fields["model"] == ours.name)
    since = (entry.decode(GateJudged) for entry in ledger.events(GateJudged.kind()) if entry.seq > stored)
    passed = {one.gate for one in since if (one.candidate, one.against, one.passed) == (ours.name, theirs.name, True)}
    gates: dict[Gate, Callable[[], GateJudged]] = {
        "G1": lambda: _checked("G1", partial(_intact_build, ledger.home), ours, theirs),
        "G2": lambda: _checked("G2", check_contract, ours, theirs),
        "G3": lambda: arena.compare("G3", ours, theirs, _G3_SHARE * (deadline - time.monotonic())),
        "G4": lambda: arena.confirm(ours, theirs, deadline - time.monotonic()),
    }
    for gate, check in gates.items():
        if gate not in passed:
            arena.tick()
            if not (verdict := check()).passed:
                break
            ledger.append(verdict)
    else:
        verdict = check_forecasts(ledger, ours, theirs, arena.tick)
    if verdict.passed:
        ledger.append(verdict, ModelPromoted(model=ours.name, replaces=theirs.name))
    else:
        ledger.append(verdict, ModelRefused(model=ours.name, gate=verdict.gate, reason=verdict.summary))
    return verdict


def _checked(gate: Gate, check: Callable[[Candidate], str], ours: Candidate, theirs: Candidate) -> GateJudged:
    try:
        passed, summary = True, check(ours)
    # A file from anywhere can fail in any way, and must be refused, not retried night after night.
    except Exception as fault:
        passed, summary = False, (str(fault) or type(fault).__name__).splitlines()[0]
    return GateJudged(gate=gate, candidate=ours.name, against=theirs.name, passed=passed, summary=summary)


def _intact_build(home: Path, candidate: Candidate) -> str:
    if fault := damage_to(home, candidate.name):
        raise TapsterError(fault)
    return check_build(candidate)
