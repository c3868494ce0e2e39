"""The night's search for the player's habits: real matches in, ledger events out."""

import hashlib
import os
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

import msgspec
from msgspec.structs import replace

from daemon.habits import FEWEST_MATCHES, habits_in_force, last_review, retired_by_player, usable_matches
from daemon.models import folder_of, read_registry
from daemon.night.anchors import curve_in_force
from daemon.replay.cache import code_hash, reader_hash
from daemon.review import recorded_game
from daemon.settings import load_settings, rule_texts
from ledger import Event, Ledger
from ledger.files import atomic_write
from ledger.playbook_events import HabitsReviewed, LessonJudged, LessonRefused, LessonRetired, LessonVerified
from policy import library
from policy.evaluation.sequential import Tally
from policy.llm import llm_client_for
from policy.model import Model
from policy.playbook import habits
from policy.playbook.habits import Habit, PricedHabit
from policy.playbook.habits.decisions import PlayerMatch, judge_moves
from policy.playbook.habits.pricing import MOST_REPLAYS, HabitTrial, MoveReplayer
from policy.playbook.habits.teacher import HabitTeacher
from sim import Game, Rules, TapsterError, rules_at
from sim.hindsight import Replays

if TYPE_CHECKING:
    from policy.playbook.habits.search import HabitSearch

_CURED = "your latest matches no longer show it"


def review_habits(ledger: Ledger, seconds: float, most_replays: int = MOST_REPLAYS) -> str:
    """Find, test and record the habits of the latest matches, and return a summary. `seconds` are for the tests."""
    name, rules, usable = read_registry(ledger).in_use, rules_at(ledger.home), usable_matches(ledger)
    model = Model(folder_of(ledger.home, name))
    # A network of release 1 does not know the final place, which a replay ends on.
    model = model if model.knows_places else Model()
    net_of = cache(lambda patch: model.value_net(rules.at(patch)))
    played = (_player_match(ledger, match, rules) for match in usable.ids)
    judged = {
        one.id: moves for one in played if one.moves and (moves := judge_moves(one, net_of(one.moves[0][0].patch)))
    }
    if len(judged) < FEWEST_MATCHES:
        ledger.append(HabitsReviewed(model=name, matches=tuple(judged)))
        return usable.shortage(len(judged)) or ""

    # The daemon imports this module, and only the night's child process may load torch.
    from policy.playbook.habits.search import HabitSearch

    curve, known, retired = curve_in_force(ledger), habits_in_force(ledger), retired_by_player(ledger)
    replays_of = cache(lambda patch: Replays(net_of(patch), library("training", curve, rules.at(patch))))
    verdicts = [event for event in ledger.read(LessonVerified) if event.lesson in retired and "mistake" in event.rule]
    deadline, client = time.monotonic() + seconds, llm_client_for(load_settings(ledger.home).teacher)
    teacher = HabitTeacher(client, deadline) if client else None
    with _kept_replays(ledger.home, model, list(judged)) as costs:
        search = HabitSearch(
            list(judged.values()),
            MoveReplayer(lambda view: replays_of(view.patch), costs, os.cpu_count() or 1),
            known=[one.habit.mistake for one in known],
            retired=[msgspec.convert(event.rule, Habit).mistake for event in verdicts],
            teacher=teacher,
            most_replays=most_replays,
        )
        while search.population and time.monotonic() < deadline:
            search.step()

    undecided = {trial.habit.id for trial in (*search.population, *search.waiting)}
    found = [search.priced(trial) for trial in search.costly]
    # A known habit keeps its price until there has been time to test it again.
    found += [replace(one, counts=search.counts(one.habit)) for one in known if one.habit.id in undecided]
    found.sort(key=lambda one: -one.price.value)
    changes = list(_changes(ledger, search, known, found))
    review = HabitsReviewed(
        model=name,
        matches=tuple(judged),
        habits=tuple(map(msgspec.to_builtins, found)),
        cured=tuple(one.sentence for one in changes if isinstance(one, LessonRetired) and one.reason == _CURED),
        cleared=len({trial.habit.id for trial in search.harmless} - undecided - {one.habit.id for one in found}),
        undecided=len(undecided),
        tests=search.tests,
        teacher_failures=tuple(teacher.failures if teacher else ()),
    )
    ledger.append(*changes, review)
    return _summary(review, found)


def is_reviewed(ledger: Ledger) -> bool:
    """Whether the last review was finished, and had the same matches and model as a new one would."""
    review = last_review(ledger)
    same = review and (review.model, list(review.matches)) == (read_registry(ledger).in_use, usable_matches(ledger).ids)
    return bool(review and same and not review.undecided)


def _player_match(ledger: Ledger, match: str, rules: Rules) -> PlayerMatch:
    """A match of another season than the one being played has no moves, and nor has one whose log is lost."""
    moves = []
    with suppress(TapsterError):
        game = recorded_game(ledger, match)
        for decision in () if game.other_season else game.decisions:
            view = decision.view
            if not decision.offered:
                with suppress(TapsterError):
                    view = replace(view, legal=Game.from_view(view, rules=rules).legal(view.seat))
            moves.append((view, decision.played))
    return PlayerMatch(match, moves)


@contextmanager
def _kept_replays(home: Path, model: Model, matches: Sequence[str]) -> Iterator[dict[str, list[float]]]:
    """Give the results of earlier nights' replays, and keep the new ones, so that short nights add up."""
    path, costs = home / "reviews" / "habits", dict[str, list[float]]()
    made_from = (
        code_hash(Path(habits.__file__).parent) + reader_hash() + repr((model.fingerprint, rule_texts(home))).encode()
    )
    key = hashlib.sha256(made_from).digest()
    with suppress(OSError, msgspec.DecodeError):
        if (kept := path.read_bytes()).startswith(key):
            costs = msgspec.msgpack.decode(kept.removeprefix(key), type=dict[str, list[float]])
    costs = {move: own for move, own in costs.items() if move.partition(" ")[0] in matches}
    yield costs
    # A full disk costs only the time to replay them again.
    with suppress(OSError), atomic_write(path) as partial:
        partial.write_bytes(key + msgspec.msgpack.encode(costs))


def _changes(
    ledger: Ledger, search: "HabitSearch", known: Sequence[PricedHabit], found: Sequence[PricedHabit]
) -> Iterator[Event]:
    """The verdicts that are new. A habit that is refused night after night is recorded once."""
    was, now = ({one.habit.id for one in group} for group in (known, found))
    recorded = {event.sentence for event in ledger.read(LessonRefused)}
    for trial in search.harmless:
        if trial.habit.sentence() not in recorded:
            yield _verdict(LessonRefused, trial)
    for trial in search.costly:
        if trial.habit.id not in was:
            yield _verdict(LessonVerified, trial)
    cleared = {trial.habit.id for trial in search.harmless}
    for habit in (one.habit for one in known if one.habit.id not in now):
        reason = "new replays show no sure cost" if habit.id in cleared else _CURED
        yield LessonRetired(lesson=habit.id, sentence=habit.sentence(), by="night", reason=reason)


def _verdict(kind: type[LessonJudged], trial: HabitTrial) -> LessonJudged:
    """`same` is the cost of one occurrence, and `fresh` the price in a match."""
    return kind(
        lesson=trial.habit.id,
        sentence=trial.habit.sentence(),
        rule=msgspec.to_builtins(trial.habit),
        source=trial.source,
        habit=trial.habit.sentence(),
        same_games=len(trial.costs),
        same=Tally.of(trial.costs).interval,
        fresh_games=len(trial.costs),
        fresh=trial.price(),
    )


def _summary(review: HabitsReviewed, found: Sequence[PricedHabit]) -> str:
    told = [
        f"{len(review.matches)} matches: {len(found)} verified, {review.cleared} cleared, {review.undecided} undecided"
    ]
    told += [f"the costliest, at {one.price.value:.2f} places a match: {one.habit.sentence()}" for one in found[:1]]
    if failures := review.teacher_failures:
        told.insert(1, f"{len(failures)} questions to the teacher failed, the last as {failures[-1]}")
    return "; ".join(told)
