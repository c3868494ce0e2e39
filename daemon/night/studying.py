"""The night's work on the playbook: it fits the beliefs to real fights, mines builds and trains the adapters."""

import os
import time
from collections.abc import Iterator
from contextlib import suppress
from itertools import groupby

from msgspec.structs import asdict, replace

from daemon.models import folder_of, read_registry
from daemon.night.adapters import train_adapters
from daemon.night.anchors import real_matches
from daemon.playbooks import playbook_of
from daemon.replay import load_case
from ledger import Event, Ledger
from ledger.playbook_events import (
    BeliefsChecked,
    BuildsMined,
    PlaybookRevised,
)
from policy.model import Model
from policy.playbook import Playbook, encode_playbook
from policy.playbook.beliefs import Beliefs
from policy.playbook.builds import Builds, builds_for
from policy.playbook.builds.games import LEAST_LOBBIES, LOBBIES, play_runs
from policy.playbook.builds.mining import builds_of
from policy.playbook.builds.model import pool_fingerprint
from policy.playbook.readings import Trace
from sim import Rules, TapsterError, rules_at

# The beliefs are fitted to this many of the latest matches.
_RECENT = 30
_LEAST_MINING_SECONDS = 20


def study_playbook(ledger: Ledger, seconds: float) -> str:
    """Store the playbook's next revision, and return a summary."""
    end, rules, model = time.monotonic() + seconds, rules_at(ledger.home), read_registry(ledger).in_use
    folder, book = folder_of(ledger.home, model), playbook_of(ledger)
    read = {match for revision in ledger.read(PlaybookRevised) for match in revision.matches}
    # The latest match may be one that goes on.
    matches = real_matches(ledger)
    ended = [match.id for match in matches if match.place or match.complete or match is not matches[-1]][-_RECENT:]
    events, new = list[Event](), [match for match in ended if match not in read]
    if new:
        traces = [_trace(ledger, match, book.beliefs, rules) for match in ended]
        check = book.beliefs.checked(traces)
        beliefs = replace(book.beliefs.fitted(traces), real_check=check)
        book = replace(book, beliefs=beliefs, real_games=book.real_games + len(new))
        events += [BeliefsChecked(real=True, figures=asdict(check))] if check else []
    if mined := _mined_anew(book, Model(folder), rules, end):
        book = replace(book, builds=(*(one for one in book.builds if one.season != mined.season), mined))
    adapted = train_adapters(book, folder, rules, (end - time.monotonic()) / 2)
    revised = PlaybookRevised(
        # The habits have events of their own.
        file=ledger.files.put(encode_playbook(replace(adapted.book, habits=())), ".playbook.json.xz"),
        model=model,
        games=0,
        rounds=adapted.rounds,
        tests=0,
        matches=tuple(new),
        teacher_failures=(),
    )
    ledger.append(*events, *_mining(mined, model), *adapted.events, revised)
    told = [f"{len(new)} new real matches"]
    told += [f"{len(mined.builds)} builds mined anew"] if mined else []
    told += [f"the adapters trained on {adapted.rounds} groups of games"] if adapted.rounds else []
    return "; ".join(told)


def _trace(ledger: Ledger, match: str, beliefs: Beliefs, rules: Rules) -> Trace:
    """What was believed as each turn began, and how its fight went. Turns that cannot be loaded are left out."""
    case, turns = load_case(ledger, match), []
    fights = {fight.turn: fight for fight in case.match.fights}
    for number, moves in groupby(case.recording.moves, key=lambda move: move.before.turn):
        with suppress(TapsterError):
            turn = beliefs.read_view(next(moves).before, rules)
            if (fight := fights.get(number)) and fight.result:
                died = number == max(fights) and fight.result == "loss" and (case.match.place or 1) > 1
                turn.fought(fight.result, fight.scene.them if fight.scene else None, died)
            turns.append(turn)
    return Trace(turns, case.match.place)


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
