"""Checks that everything stored in the home is intact. It changes nothing."""

from collections.abc import Iterator
from pathlib import Path

from daemon.checks import Check, checked
from daemon.models import SHIPPED_ID, damage_to, read_registry
from ledger import Ledger, LogStored
from ledger.database import FILE
from sim import TapsterError

__all__ = ["verify"]


def verify(home: Path) -> Iterator[Check]:
    """Yields a Check for the events, the projections, the raw logs and the models."""
    if not (home / FILE).exists():
        raise TapsterError(f"There is no ledger in {home}")
    files = home / "files"
    with Ledger(home) as ledger:
        remedy = f"Run `tapster restore`. With no backup, move {FILE} away and run `tapster import {files}`."
        yield (events := checked("events", "failed", remedy, lambda: f"{ledger.check()} readable, and none missing"))
        if events.status != "ok":
            return
        yield checked("projections", "failed", "Run `tapster rebuild`.", lambda: _projections(ledger))
        remedy = "Import the game's log again, or that file from a backup. The match's results are not affected."
        yield checked("raw logs", "failed", remedy, lambda: _raw_logs(ledger))
        yield checked("stray logs", "warning", f"Run `tapster import {files}`.", lambda: _stray_logs(ledger))
        remedy = "The newest intact model advises, and the next night rolls back to it. A backup has the damaged one."
        yield checked("models", "failed", remedy, lambda: _models(ledger))


def _projections(ledger: Ledger) -> str:
    if stale := ledger.stale_projections():
        raise TapsterError(f"the events contradict {', '.join(stale)}")
    return "they match the events"


def _raw_logs(ledger: Ledger) -> str:
    # The projection may be damaged, so its rule is repeated: keep each connection's longest copy, the last if tied.
    stored = sorted(ledger.read(LogStored), key=lambda log: log.packets)
    kept = {(log.match, log.format, log.part): log for log in stored}.values()
    if bad := [log for log in kept if not ledger.files.is_sound(log.file)]:
        first = f"{ledger.files.path(bad[0].file)} of match {bad[0].match}"
        raise TapsterError(f"{len(bad)} of {len(kept)} missing or corrupt, first {first}")
    return f"{len(kept)} intact"


def _stray_logs(ledger: Ledger) -> str:
    named = {log.file for log in ledger.read(LogStored)}
    if stray := [name for name in ledger.files.names() if name.endswith(".gz") and name not in named]:
        raise TapsterError(f"{len(stray)} stored logs belong to no recorded match, which can happen after a restore")
    return "none"


def _models(ledger: Ledger) -> str:
    registry = read_registry(ledger)
    usable = [
        model for model in dict.fromkeys([*registry.line, registry.in_use, *registry.waiting()]) if model != SHIPPED_ID
    ]
    if fault := next(filter(None, (damage_to(ledger.home, model) for model in usable)), None):
        raise TapsterError(fault)
    return f"{len(usable)} intact, besides the shipped one"
