"""The home's models, and which of them is in use. All of it is read from the ledger."""

import hashlib
import logging
import shutil
from datetime import datetime
from pathlib import Path
from typing import Literal

from msgspec import Struct

from ledger import Ledger
from ledger.files import atomic_write
from ledger.model_events import (
    CandidateStored,
    ModelPinned,
    ModelPromoted,
    ModelPruned,
    ModelRefused,
    ModelRolledBack,
    ModelSuperseded,
)
from policy import SHIPPED
from policy.model import MODEL_FILES
from sim import TapsterError

__all__ = ["copy_in", "folder_of", "model_in_use", "pin", "read_registry", "rollback"]

SHIPPED_ID = "shipped"
# Pruning keeps this many of the latest promoted models, and as many of those that were refused or rolled back.
KEPT = 3
Status = Literal["candidate", "superseded", "refused", "promoted", "rolled back"]
logger = logging.getLogger(__name__)


class StoredModel(Struct, kw_only=True):
    model: str
    status: Status
    time: datetime | None = None
    origin: str = "release"
    # Why it was refused or rolled back.
    reason: str | None = None
    pruned: bool = False


class ModelRegistry(Struct, kw_only=True):
    # Oldest first.
    models: dict[str, StoredModel]
    # The shipped model, and each that was promoted and neither rolled back nor pruned.
    line: list[str]
    pinned: str | None = None

    @property
    def in_use(self) -> str:
        return self.pinned or self.line[-1]

    def before(self, model: str) -> str:
        """The model that is in use once this one is rolled back."""
        return [one for one in self.line if one != model][-1]

    def waiting(self) -> list[str]:
        return [one.model for one in self.models.values() if one.status == "candidate"]


def read_registry(ledger: Ledger, at: datetime | None = None) -> ModelRegistry:
    found = ModelRegistry(models={SHIPPED_ID: StoredModel(model=SHIPPED_ID, status="promoted")}, line=[SHIPPED_ID])
    for entry in ledger.events("model"):
        if at and entry.time > at:
            break
        model, fields = entry.fields.get("model", ""), entry.fields
        if entry.kind == CandidateStored.kind():
            origin = entry.decode(CandidateStored).origin
            found.models[model] = StoredModel(model=model, status="candidate", time=entry.time, origin=origin)
        elif entry.kind == ModelRefused.kind():
            found.models[model].status, found.models[model].reason = "refused", f"{fields['gate']}: {fields['reason']}"
        elif entry.kind == ModelSuperseded.kind():
            found.models[model].status, found.models[model].reason = "superseded", f"by {fields['by']}"
        elif entry.kind == ModelPromoted.kind():
            found.models[model].status = "promoted"
            found.line.append(model)
        elif entry.kind == ModelRolledBack.kind():
            found.models[model].status, found.models[model].reason = "rolled back", fields["reason"]
            found.line = [one for one in found.line if one != model]
            found.pinned = None if found.pinned == model else found.pinned
        elif entry.kind == ModelPinned.kind():
            found.pinned = model
        elif entry.kind == ModelPruned.kind():
            found.models[model].pruned = True
            found.line = [one for one in found.line if one != model]
    return found


def folder_of(home: Path, model: str) -> Path:
    return SHIPPED if model == SHIPPED_ID else home / "models" / model


def model_in_use(home: Path) -> Path:
    """Its folder. A home that has no models of its own is left untouched."""
    if not (home / "models").exists():
        return SHIPPED
    with Ledger(home) as ledger:
        model, fault = last_intact(home, read_registry(ledger))
    if fault:
        logger.warning("%s", fault)
    return folder_of(home, model)


def damage_to(home: Path, model: str) -> str | None:
    """A model's name is the hash of its files, which tells even damage that would load."""
    folder = folder_of(home, model)
    try:
        is_whole = model == SHIPPED_ID or hash_of(folder) == model
    except TapsterError as error:
        return str(error)
    return None if is_whole else f"the files in {folder} are not those that were stored"


def last_intact(home: Path, found: ModelRegistry) -> tuple[str, str | None]:
    """The model in use or, if that is damaged, the latest promoted one that is not; and then why."""
    if not (fault := damage_to(home, found.in_use)):
        return found.in_use, None
    model = next(one for one in reversed(found.line) if not damage_to(home, one))
    return model, f"Model {found.in_use} is damaged: {fault}; model {model} advises instead"


def retire_damaged(ledger: Ledger) -> list[str]:
    """So that nothing is trained from one, or measured against it."""
    found = read_registry(ledger)
    damaged = {one: fault for one in (*found.line, found.in_use) if (fault := damage_to(ledger.home, one))}
    to = last_intact(ledger.home, found)[0]
    ledger.append(*(ModelRolledBack(model=one, to=to, by="damage", reason=fault) for one, fault in damaged.items()))
    return list(damaged)


def hash_of(folder: Path) -> str:
    try:
        return hashlib.sha256(b"".join((folder / name).read_bytes() for name in MODEL_FILES)).hexdigest()[:12]
    except OSError as error:
        raise TapsterError(f"{folder} is not a model: {error.filename}: {error.strerror}") from None


def copy_in(ledger: Ledger, source: Path, origin: str) -> CandidateStored:
    """The files are whole before the caller appends the event that names them."""
    model = hash_of(source)
    if model == hash_of(SHIPPED) or model in read_registry(ledger).line:
        raise TapsterError(f"{source} is a model that has been in use already")
    folder = folder_of(ledger.home, model)
    for name in MODEL_FILES:
        with atomic_write(folder / name) as partial:
            shutil.copyfile(source / name, partial)
    return CandidateStored(model=model, origin=origin)


def pin(ledger: Ledger, typed: str | None) -> str:
    """Only a model that the gates once passed can be pinned. Returns the model that is now in use."""
    stored = read_registry(ledger).models.get(typed.strip().lower()) if typed is not None else None
    if typed is not None:
        if typed.strip().lower() == "learner":
            raise TapsterError("The learner cannot be pinned; only its exports that pass the gates give advice")
        if stored is None:
            raise TapsterError(f"There is no model {typed!r}; `tapster models` lists them")
        if stored.status not in ("promoted", "rolled back"):
            raise TapsterError(f"Model {stored.model} has not passed the gates")
        if stored.pruned:
            raise TapsterError(f"Model {stored.model} has been pruned")
    ledger.append(ModelPinned(model=stored.model if stored else None))
    return read_registry(ledger).in_use


def rollback(found: ModelRegistry, by: Literal["G5", "player"], reason: str) -> ModelRolledBack:
    if found.in_use == SHIPPED_ID:
        raise TapsterError("The shipped model is in use, and there is none before it")
    return ModelRolledBack(model=found.in_use, to=found.before(found.in_use), by=by, reason=reason)


def prune(ledger: Ledger) -> list[str]:
    found = read_registry(ledger)
    rejected = [one.model for one in found.models.values() if one.status in ("refused", "rolled back")]
    kept = {SHIPPED_ID, found.in_use, *found.line[-KEPT:], *rejected[-KEPT:], *found.waiting()}
    old = [one for one in found.models.values() if one.model not in kept]
    gone = [one.model for one in old if not one.pruned]
    ledger.append(*(ModelPruned(model=model) for model in gone))
    for one in old:
        shutil.rmtree(folder_of(ledger.home, one.model), ignore_errors=True)
    return gone
