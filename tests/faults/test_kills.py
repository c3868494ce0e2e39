"""kill -9 at 200 random points: nothing that was acknowledged is lost, nothing is doubled, and the work can go on."""

import itertools
import random
import shutil
from collections import Counter
from functools import partial

import pytest

from controller import LogFollower, import_paths
from daemon.backups import back_up, restore
from daemon.models import model_in_use, read_registry
from daemon.night import run_night, stages, training
from daemon.night.gates import promotion
from daemon.rulings import rulings
from daemon.verify import verify
from ledger import Ledger
from ledger.model_events import GateJudged, TrainingFinished
from policy import SHIPPED
from policy.training.record import LearnerSession
from tests.daemon.nights import model_folder
from tests.faults.daemon_kills import kill_daemons
from tests.faults.forks import forking, killed, steps_of

pytestmark = forking


def kills(work, count, tmp_path, start=None):
    """Yields a home after each of `count` kills of `work(home, acknowledge)`, with what had been acknowledged."""
    chance, home = random.Random(count), tmp_path / "killed"

    def fresh():
        shutil.rmtree(home, ignore_errors=True)
        shutil.copytree(start, home) if start else home.mkdir()
        return partial(work, home)

    steps = steps_of(fresh())
    outcomes = (killed(fresh(), steps, chance) for _ in itertools.count())
    for told in itertools.islice((told for told in outcomes if told is not None), count):
        Ledger(home).close()
        assert [check for check in verify(home) if check.status == "failed"] == []
        yield home, told


def facts(home):
    """A raw log is stored again as it grows, so what counts of those is how much is kept.

    A match is given a date of play only if it is read late, as after a kill, so that does not count.
    """
    with Ledger(home) as ledger:
        entries = (entry for entry in ledger.events("match") if entry.kind != "match.log_stored")
        events = [(entry.kind, entry.fields | {"played": None}) for entry in entries]
        return events, [[log.packets for log in ledger.logs(match.id)] for match in ledger.matches()]


def test_an_import(games, tmp_path):
    def work(home, acknowledge):
        for game in games[:2]:
            with Ledger(home) as ledger:
                acknowledge(import_paths(ledger, [game])[0].matches)

    work(tmp_path / "whole", lambda _: None)
    (events, logs), reached = facts(tmp_path / "whole"), set()
    for home, told in kills(work, 70, tmp_path):
        kept = facts(home)[0]
        assert kept == events[: len(kept)]
        assert [event for event in events if [event[1]["match"]] in told and event not in kept] == []
        reached.add((len(told), len(kept)))
        work(home, lambda _: None)
        assert facts(home) == (events, logs)
    assert len(reached) >= 3


def test_live_play(games, tmp_path):
    """One game passed unseen. The next is followed as it is written, and the client writes on while nobody reads."""
    played = games[1].read_bytes()

    def work(home, acknowledge):
        old, log = (home / "Logs" / f"Hearthstone_{launch}" / "Power.log" for launch in (1, 2))

        def hear(update):
            assert update.problem is None
            for event in update.events:
                acknowledge([event.kind(), getattr(event, "turn", None)])

        with Ledger(home) as ledger:
            for path, content in ((old, games[0].read_bytes()), (log, b"")):
                path.parent.mkdir(parents=True, exist_ok=True)
                path.write_bytes(content) if path == old else path.touch()
            follower = LogFollower(home / "Logs", hear, ledger)
            with log.open("ab", buffering=0) as file:
                while follower.poll() or file.write(played[file.tell() :][: len(played) // 7]):
                    pass
            (home / "Logs" / "Hearthstone_3").mkdir()
            follower.poll()
            (home / "Logs" / "Hearthstone_3").rmdir()

    def again(home):
        shutil.rmtree(home / "Logs" / "Hearthstone_3", ignore_errors=True)
        work(home, lambda _: None)
        return sorted(map(str, facts(home)[0])), sorted(facts(home)[1])

    whole, reached = again(tmp_path / "whole"), set()
    live = facts(tmp_path / "whole")[0][-1][1]["match"]
    for home, told in kills(work, 70, tmp_path):
        kept = [[kind, fields.get("turn")] for kind, fields in facts(home)[0] if fields["match"] == live]
        assert kept[: len(told)] == told
        reached.add(len(told))
        assert again(home) == whole
    assert len(reached) >= 4


@pytest.fixture
def quick_night(monkeypatch, tmp_path):
    """The night's own stages, files and events, in one process. Only its long sums are stood in for."""
    trained = model_folder(tmp_path / "models" / "trained")

    def train(folder, *_):
        shutil.copytree(trained, folder / "model", dirs_exist_ok=True)
        (folder / "checkpoint.pt").touch()
        return LearnerSession(folder / "model", games=1, seconds=1, total_games=1, changed_cards=0)

    def compare(judge, gate, ours, theirs, seconds):
        return GateJudged(gate=gate, candidate=ours.name, against=theirs.name, passed=True, summary="")

    monkeypatch.setattr(stages.ChildProcess, "start", lambda *_, **__: None)
    monkeypatch.setattr(stages.Night, "in_child", lambda night, work: work(night.ledger, night.seconds))
    monkeypatch.setattr(training, "train_learner", train)
    monkeypatch.setattr(stages, "_sit", lambda *_: None)
    monkeypatch.setattr(promotion.ArenaGate, "compare", compare)
    for check in ("check_build", "check_contract"):
        monkeypatch.setattr(promotion, check, lambda entrant: "")
    monkeypatch.setattr(stages, "STAGES", {name: stages.STAGES[name] for name in STAGES})


STAGES = ("replay", "rule", "anchor", "review", "train", "gate", "prune")


def test_the_night(games, tmp_path, quick_night):
    def work(home, acknowledge):
        with Ledger(home) as ledger:
            # Training that has finished would be added to, and the nights could not be compared.
            only = [stage for stage in STAGES if stage != "train" or not ledger.read(TrainingFinished)]
            for report in run_night(ledger, 1, lambda _: None, only=only):
                assert report.status != "failed", report
                acknowledge(ledger.count())

    def outcome(home):
        with Ledger(home) as ledger:
            kinds = Counter(entry.kind for entry in ledger.events() if not entry.kind.startswith("night."))
            return kinds, [one.made for one in rulings(ledger)], read_registry(ledger).line

    with Ledger(tmp_path / "evening") as ledger:
        import_paths(ledger, games[:1])
    work(morning := shutil.copytree(tmp_path / "evening", tmp_path / "morning"), lambda _: None)
    whole, in_use = outcome(morning), set()
    for home, told in kills(work, 60, tmp_path, tmp_path / "evening"):
        with Ledger(home) as ledger:
            assert ledger.count() >= max(told, default=0)
            assert len(list(ledger.events("night.stage_ended"))) >= len(told)
        in_use.add(model_in_use(home).name)
        work(home, lambda _: None)
        assert outcome(home) == whole
    assert in_use == {SHIPPED.name, model_in_use(morning).name}


def test_a_restore(games, tmp_path):
    """The old ledger is always in place or set aside, and the restore can be run again."""
    for name, own in (("saved", games[:1]), ("newer", games[:2])):
        with Ledger(tmp_path / name) as ledger:
            import_paths(ledger, own)
    back_up(tmp_path / "saved", tmp_path / "backup.zip")

    def work(home, _):
        restore(home, tmp_path / "backup.zip", force=True)

    for home, _ in kills(work, 20, tmp_path, tmp_path / "newer"):
        assert facts(tmp_path / "newer") in [facts(path.parent) for path in home.glob("**/ledger.db")]
        work(home, None)
        assert facts(home) == facts(tmp_path / "saved")


def test_the_daemon(games, tmp_path):
    moments = kill_daemons(tmp_path, [game.read_bytes() for game in games[:2]], 15, random.Random(0))
    assert moments["recording"] > 2 and moments["events acknowledged"] > 2
