"""The night's training: one session of the learner, and its export as a candidate. It runs in the child process."""

import hashlib
import shutil
from pathlib import Path

from msgspec import to_builtins
from msgspec.structs import replace

from daemon.learner import Learner, read_learner
from daemon.models import ModelRegistry, copy_in, folder_of, read_registry
from daemon.night.anchors import curve_in_force, real_matches, real_runs
from daemon.night.gates.promotion import gates_passed
from daemon.night.positions import real_positions
from daemon.night.tuning import TrainingOverrides, tuned
from ledger import Event, Ledger
from ledger.model_events import (
    LearnerStarted,
    ModelRefused,
    ModelRolledBack,
    ModelSuperseded,
    TrainingFailed,
    TrainingFinished,
)
from ledger.research import ResearchMemory
from policy import Curve, TrainingConfig, Workers
from policy.model import WEIGHTS_FILE
from policy.training import train_learner
from policy.training.record import CHECKPOINT, DamagedCheckpoint
from sim import Rules, rules_at

FOLDER, ORIGIN = "training", "night"
# In a shorter session the policy would get a round or two, and the gates could not afford to test it.
_POLICY_MINUTES = 20
# A round of the full size takes seconds, so a very short session plays small ones.
_SHORT_SECONDS, _SHORT_ROUND = 15, 24
_LEAST_SECONDS = 1.0
# The running average of the weights spans as many games as in a full run, whose batches are twice as large.
_BATCH, _AVERAGING = 512, 0.999


def session_config(seconds: float, seed: int, curve: Curve) -> TrainingConfig:
    """Returns the settings of one session. The learner never finishes, so its learning rate does not decay."""
    config = TrainingConfig.gentle(max(seconds, _LEAST_SECONDS) / 60, seed, curve)
    practice = replace(config.practice, rate=(config.practice.rate[0],) * 2, batch=_BATCH, averaging=_AVERAGING)
    if seconds < _SHORT_SECONDS:
        practice = replace(practice, games_a_round=_SHORT_ROUND)
    if config.minutes < _POLICY_MINUTES:
        config = replace(config, imitation_share=0, ppo_share=0)
    return replace(config, practice=practice)


def next_seed(ledger: Ledger) -> int:
    """Returns a seed that no finished or failed session of this home has used."""
    return 1000 + len(ledger.read(TrainingFinished)) + len(ledger.read(TrainingFailed))


def retrain(ledger: Ledger, seconds: float) -> str:
    """Trains the learner for about `seconds`, exports it, and returns a line that says what was done.

    The export replaces the learner's earlier one. But once an export has passed G3 it stays until G4 has decided on it.
    """
    rules, registry = rules_at(ledger.home), read_registry(ledger)
    incumbent, matches = registry.line[-1], real_matches(ledger)
    usual = TrainingOverrides(session_config(seconds, next_seed(ledger), curve_in_force(ledger)), real_runs(matches))
    config, real = tuned(usual, ResearchMemory(ledger).adopted())
    positions, learner = real_positions(ledger, matches, rules), read_learner(ledger)
    if (reason := _reason_to_start(ledger, learner, registry)) or not learner:
        learner = _start_learner(ledger, incumbent, reason or "")
    try:
        with Workers(rules) as workers:
            folder = _folder_of(ledger.home, learner)
            session = train_learner(folder, config, folder_of(ledger.home, incumbent), workers, real, positions)
    except DamagedCheckpoint:
        _start_learner(ledger, incumbent, "the last learner's checkpoint is damaged")
        return retrain(ledger, seconds)
    finished = TrainingFinished(
        seconds=session.seconds,
        games=session.games,
        learner_games=session.total_games,
        real_runs=len(real),
        real_positions=len(positions),
        plan=to_builtins(config),
    )
    line = (
        f"the learner played {session.games:,} games in {session.seconds:.0f} s, {session.total_games:,} in all, "
        f"with {len(positions)} real positions and the opponents of {len(real)} real matches"
        + (f"; it is trying out {session.changed_cards} changed cards" if session.changed_cards else "")
    )
    return f"{line}; {_export(ledger, session.model, finished, rules)}"


def _export(ledger: Ledger, folder: Path, finished: TrainingFinished, rules: Rules) -> str:
    registry = read_registry(ledger)
    earlier = [model for model in registry.waiting() if registry.models[model].origin == ORIGIN]
    for model in earlier:
        if "G3" in gates_passed(ledger, model, registry.line[-1], rules.fingerprint):
            ledger.append(finished)
            return f"candidate {model} is still in G4"
    stored = copy_in(ledger, folder, ORIGIN)
    superseded: list[Event] = [ModelSuperseded(model=model, by=stored.model) for model in earlier]
    ledger.append(replace(finished, model=stored.model, weights=_weights_hash(folder)), stored, *superseded)
    return f"it is exported as candidate {stored.model}"


def _reason_to_start(ledger: Ledger, learner: Learner | None, registry: ModelRegistry) -> str | None:
    """Returns why a new learner must start from the newest promoted model, or None if the present one goes on."""
    if learner is None:
        return "there was no learner"
    if learner.games and not (_folder_of(ledger.home, learner) / CHECKPOINT).exists():
        return "the last learner's files are gone"
    if _weights_hash(folder_of(ledger.home, registry.line[-1])) not in learner.weights:
        return f"model {registry.line[-1]} has other weights than the last learner started from or exported"
    if any(one.model in learner.exports and one.by != "damage" for one in ledger.read(ModelRolledBack)):
        return "an export of the last learner was rolled back"
    if any(one.model in learner.exports and one.gate == "G1" for one in ledger.read(ModelRefused)):
        return "an export of the last learner could not play"
    return None


def _start_learner(ledger: Ledger, model: str, reason: str) -> Learner:
    shutil.rmtree(ledger.home / FOLDER, ignore_errors=True)
    ledger.append(LearnerStarted(model=model, weights=_weights_hash(folder_of(ledger.home, model)), reason=reason))
    learner = read_learner(ledger)
    assert learner
    return learner


def _folder_of(home: Path, learner: Learner) -> Path:
    """Returns the learner's folder. Its name keeps a restored ledger from taking over another learner's files."""
    return home / FOLDER / f"{learner.start}-{learner.seq}"


def _weights_hash(folder: Path) -> str:
    return hashlib.sha256((folder / WEIGHTS_FILE).read_bytes()).hexdigest()[:12]
