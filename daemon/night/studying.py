"""The night's sitting of the playbook: real matches in, ledger events out."""

import os
import time
from collections.abc import Iterator
from itertools import groupby

from msgspec import to_builtins
from msgspec.structs import asdict, replace

from daemon.models import folder_of, read_registry
from daemon.night.adapters import train_adapters
from daemon.night.anchors import curve_in_force, real_matches
from daemon.playbooks import playbook_of
from daemon.replay import load_case
from daemon.settings import load_settings
from ledger import Event, Ledger
from ledger.playbook_events import (
    BeliefsChecked,
    BuildsMined,
    LessonRefused,
    LessonRetired,
    LessonVerified,
    PlaybookRevised,
)
from policy import library
from policy.llm import llm_client_for
from policy.model import Model
from policy.playbook import Playbook, encode_playbook
from policy.playbook.arena import PlaybookArena
from policy.playbook.builds import Builds, builds_for
from policy.playbook.builds.games import LEAST_LOBBIES, LOBBIES, play_runs
from policy.playbook.builds.mining import builds_of
from policy.playbook.builds.model import pool_fingerprint
from policy.playbook.habits import RealGame, RealTurn, readable
from policy.playbook.search import Effort
from policy.playbook.study import Study
from sim import Rules, rules_at

# Habits are looked for in this many of the latest matches, and no night reads more new ones.
_RECENT = 30
_LEAST_MINING_SECONDS = 20


def real_game(ledger: Ledger, match: str, rules: Rules) -> RealGame:
    case, turns = load_case(ledger, match), []
    fights = {fight.turn: fight for fight in case.match.fights}
    for number, group in groupby(case.recording.moves, key=lambda move: move.before.turn):
        moves, fight = list(group), fights.get(number)
        result, foe = fight.result if fight else None, fight.scene.them if fight and fight.scene else None
        turns.append(RealTurn(moves[0].before, tuple(move.action.kind for move in moves), result, foe))
    return readable(RealGame(tuple(turns), case.match.place), rules)


def study_playbook(ledger: Ledger, seconds: float, effort: Effort | None = None) -> str:
    end, rules, model, old = (
        time.monotonic() + seconds,
        rules_at(ledger.home),
        read_registry(ledger).in_use,
        playbook_of(ledger),
    )
    read = {match for revision in ledger.read(PlaybookRevised) for match in revision.matches}
    # The latest match may be one that goes on.
    matches = real_matches(ledger)
    ended = [match.id for match in matches if match.place or match.complete or match is not matches[-1]]
    new = [match for match in ended if match not in read][-_RECENT:]
    games = {match: real_game(ledger, match, rules) for match in dict.fromkeys([*new, *ended[-_RECENT:]])}
    opponents = library("training", curve_in_force(ledger), rules)
    playing = Model(folder_of(ledger.home, model))
    arena = PlaybookArena(playing, rules, opponents, os.cpu_count() or 1)
    mined = _mined_anew(old, playing, rules, (end + time.monotonic()) / 2)
    kept = [one for one in old.builds if not (mined and one.season == mined.season)]
    book = replace(old, builds=(*kept, *([mined] if mined else [])))
    adapted = train_adapters(book, folder_of(ledger.home, model), rules, (end - time.monotonic()) / 4)
    book = adapted.book
    study, teacher = Study(book, arena, effort), llm_client_for(load_settings(ledger.home).teacher)
    study.run(end - time.monotonic(), [games[one] for one in new], [games[one] for one in ended[-_RECENT:]], teacher)
    revised = PlaybookRevised(
        file=ledger.files.put(encode_playbook(study.book), ".playbook.json.xz"),
        model=model,
        games=arena.games,
        rounds=adapted.rounds,
        tests=study.tests,
        matches=tuple(new),
        teacher_failures=tuple(study.teacher_failures),
    )
    ledger.append(*_findings(old, study), *_mining(mined, model), *adapted.events, revised)
    return _summary(study, revised) + (f"; {len(mined.builds)} builds mined anew" if mined else "")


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


def _findings(old: Playbook, study: Study) -> Iterator[Event]:
    new = study.book
    checks = (False, old.beliefs.check, new.beliefs.check), (True, old.beliefs.real_check, new.beliefs.real_check)
    for real, was, now in checks:
        if now and now != was:
            yield BeliefsChecked(real=real, figures=asdict(now))
    for verdict, reason in study.dropped:
        yield LessonRetired(
            lesson=verdict.lesson.id, sentence=verdict.lesson.sentence(old.bank), by="night", reason=reason
        )
    for verdict in study.verdicts:
        yield (LessonVerified if verdict.passed else LessonRefused)(
            lesson=verdict.lesson.id,
            sentence=verdict.lesson.sentence(new.bank),
            rule=to_builtins(verdict.lesson),
            source=verdict.source,
            habit=verdict.habit,
            same_games=verdict.same.games,
            same=verdict.same.interval,
            fresh_games=verdict.fresh.games,
            fresh=verdict.fresh.interval if verdict.fresh.games else None,
        )


def _summary(study: Study, revised: PlaybookRevised) -> str:
    book, passed = study.book, [verdict for verdict in study.verdicts if verdict.passed]
    told = [
        f"{revised.games} games and {len(revised.matches)} new real matches",
        f"lessons: {len(passed)} verified, {len(study.verdicts) - len(passed)} refused, {len(book.pending)} on trial",
        *(f"new: {verdict.habit or verdict.lesson.sentence(book.bank)}".rstrip(".") for verdict in passed),
    ]
    if failures := revised.teacher_failures:
        told.append(f"{len(failures)} questions to the teacher failed, the last as {failures[-1]}")
    return "; ".join(told)
