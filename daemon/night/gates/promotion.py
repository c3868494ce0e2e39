"""Puts candidates through the gates in turn, which is the only way for a model to come into use."""

import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

from daemon.models import damage_to, folder_of, read_registry
from daemon.night.gates.comparison import ArenaGate
from daemon.night.gates.reality import check_forecasts
from daemon.night.gates.soundness import check_build, check_contract
from ledger import Ledger
from ledger.model_events import CandidateStored, Gate, GateJudged, ModelPromoted, ModelRefused
from policy import Workers
from policy.evaluation.candidate import Candidate
from sim import TapsterError


def gate_candidates(arena: ArenaGate, workers: Workers, seconds: float) -> list[GateJudged]:
    """Gives each waiting candidate a share of the time, and returns the last verdict on each."""
    ledger, deadline, verdicts = arena.ledger, time.monotonic() + seconds, list[GateJudged]()
    waiting = read_registry(ledger).waiting()
    for model in waiting:
        incumbent, share = read_registry(ledger).line[-1], 1 / (len(waiting) - len(verdicts))
        ours, theirs = (Candidate(one, folder_of(ledger.home, one), workers) for one in (model, incumbent))
        verdicts.append(judge_candidate(arena, ours, theirs, share * (deadline - time.monotonic())))
    return verdicts


def gates_passed(ledger: Ledger, model: str, incumbent: str, rules: str) -> set[Gate]:
    """Returns the gates that a candidate has passed against this incumbent, under the rules of this fingerprint."""
    stored = max(entry.seq for entry in ledger.events(CandidateStored.kind()) if entry.fields["model"] == model)
    since = (entry.decode(GateJudged) for entry in ledger.events(GateJudged.kind()) if entry.seq > stored)
    passes = (one for one in since if one.passed and one.rules in ("", rules))
    return {one.gate for one in passes if (one.candidate, one.against) == (model, incumbent)}


def judge_candidate(arena: ArenaGate, ours: Candidate, theirs: Candidate, seconds: float) -> GateJudged:
    """Promotes a stored candidate, refuses it, or leaves it waiting for more games. Returns the last verdict.

    The gates that it has already passed stand. Only G5 may be undecided in a promotion, since its evidence is the
    player's own matches: the nights go on judging it, and roll the model back if it fails.
    """
    ledger, deadline = arena.ledger, time.monotonic() + seconds
    _ = theirs.advisor  # A damaged incumbent is no fault of the candidate's.
    passed = gates_passed(ledger, ours.name, theirs.name, ours.workers.rules.fingerprint)
    gates: dict[Gate, Callable[[], GateJudged]] = {
        "G1": lambda: _run_check("G1", partial(_check_intact_build, ledger.home), ours, theirs),
        "G2": lambda: _run_check("G2", check_contract, ours, theirs),
        "G3": lambda: arena.compare("G3", ours, theirs, deadline - time.monotonic()),
        "G4": lambda: arena.compare("G4", ours, theirs, deadline - time.monotonic()),
    }
    for gate, check in gates.items():
        if gate not in passed:
            arena.tick()
            if (verdict := check()).failed:
                break
            ledger.append(verdict)
            if not verdict.decided:
                return verdict
    else:
        verdict = check_forecasts(ledger, ours, theirs, arena.tick)
    if verdict.failed:
        ledger.append(verdict, ModelRefused(model=ours.name, gate=verdict.gate, reason=verdict.summary))
    else:
        ledger.append(verdict, ModelPromoted(model=ours.name, replaces=theirs.name))
    return verdict


def _run_check(gate: Gate, check: Callable[[Candidate], str], ours: Candidate, theirs: Candidate) -> GateJudged:
    try:
        passed, summary = True, check(ours)
    # A file from anywhere can fail in any way, and must be refused, not retried night after night.
    except Exception as fault:
        passed, summary = False, (str(fault) or type(fault).__name__).splitlines()[0]
    rules = ours.workers.rules.fingerprint
    return GateJudged(gate=gate, candidate=ours.name, against=theirs.name, passed=passed, summary=summary, rules=rules)


def _check_intact_build(home: Path, candidate: Candidate) -> str:
    if fault := damage_to(home, candidate.name):
        raise TapsterError(fault)
    return check_build(candidate)
