"""The night's work on the playbook: it mines builds and trains the adapters."""

import os
import time
from collections.abc import Iterator

from msgspec.structs import replace

from daemon.models import folder_of, read_registry
from daemon.night.adapters import train_adapters
from daemon.playbooks import playbook_of
from ledger import Event, Ledger
from ledger.playbook_events import (
    BuildsMined,
    PlaybookRevised,
)
from policy.model import Model
from policy.playbook import Playbook, encode_playbook
from policy.playbook.builds import Builds, builds_for
from policy.playbook.builds.games import LEAST_LOBBIES, LOBBIES, play_runs
from policy.playbook.builds.mining import builds_of
from policy.playbook.builds.model import pool_fingerprint
from sim import Rules, rules_at

_LEAST_MINING_SECONDS = 20


def study_playbook(ledger: Ledger, seconds: float) -> str:
    """Store the playbook's next revision, and return a summary."""
    end, rules, model = time.monotonic() + seconds, rules_at(ledger.home), read_registry(ledger).in_use
    folder, book = folder_of(ledger.home, model), playbook_of(ledger)
    if mined := _mined_anew(book, Model(folder), rules, end):
        book = replace(book, builds=(*(one for one in book.builds if one.season != mined.season), mined))
    adapted = train_adapters(book, folder, rules, end - time.monotonic())
    revised = PlaybookRevised(
        # The habits have events of their own.
        file=ledger.files.put(encode_playbook(replace(adapted.book, habits=())), ".playbook.json.xz"),
        model=model,
        games=0,
        rounds=adapted.rounds,
        tests=0,
        matches=(),
        teacher_failures=(),
    )
    ledger.append(*_mining(mined, model), *adapted.events, revised)
    told = [f"{len(mined.builds)} builds mined anew"] if mined else []
    told += [f"the adapters trained on {adapted.rounds} groups of games"] if adapted.rounds else []
    return "; ".join(told) or "nothing new"


def _mined_anew(book: Playbook, model: Model, rules: Rules, end: float) -> Builds | None:
    """None if the builds in use are of this model and pool, or if there is too little time."""
    known = builds_for(book.builds, rules)
    if known and (known.model, known.pool) == (model.fingerprint, pool_fingerprint(rules)):
        return None
    if end - time.monotonic() < _LEAST_MINING_SECONDS:
        return None
    runs = play_runs(model, rules, LOBBIES, os.cpu_count() or 1, lambda _: time.monotonic() < end)
    # Builds from a few games would be worse than those of the model before.
    enough = LOBBIES // 3 if known else LEAST_LOBBIES
    return builds_of(runs, rules, model.fingerprint) if len({run.lobby for run in runs}) >= enough else None


def _mining(mined: Builds | None, model: str) -> Iterator[Event]:
    if mined:
        names = tuple(build.name for build in mined.builds)
        yield BuildsMined(
            model=model, season=mined.season, seats=mined.seats, builds=names, named_rightly=mined.accuracy.first
        )
