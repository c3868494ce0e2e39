import multiprocessing
import queue
import threading
import time
from datetime import UTC, datetime, timedelta
from types import SimpleNamespace

import pytest

from daemon import PlayerSettings
from daemon.models import read_registry
from daemon.night import Stopped, run_night, sleep, stages
from daemon.night.schedule import is_owed, scheduled_nights
from ledger.model_events import TrainingFailed
from ledger.night_events import NightEnded, NightStarted
from sim import TapsterError
from tests.daemon.nights import add_match


def statuses(reports):
    return {report.stage: report.status for report in reports}


def test_a_killed_trainer_is_a_failed_stage_and_the_model_stays(ledger):
    def kill_the_child(_):
        for child in multiprocessing.active_children():
            child.kill()

    night = statuses(run_night(ledger, 0.1, kill_the_child))
    assert [night[stage] for stage in ("replay", "anchor", "train", "gate")] == [
        "skipped",
        "skipped",
        "failed",
        "skipped",
    ]
    assert "exit status" in ledger.read(TrainingFailed)[0].reason
    assert list(read_registry(ledger).models) == ["shipped"]


def test_a_fault_in_one_stage_stops_no_other(ledger, monkeypatch):
    monkeypatch.setitem(stages.STAGES, "rule", stages.NightStage(lambda night: 1 / 0))
    add_match(ledger, ["win"])
    night = statuses(run_night(ledger, 1, lambda _: None, only=["rule", "anchor"]))
    assert night == {"rule": "failed", "anchor": "ok"}


def work_until_awake(ledger, _):
    while not (ledger.home / "awake").exists():
        time.sleep(0.05)


def test_a_night_that_sleeps_is_made_up_on_waking(ledger, monkeypatch):
    asleep, children, given = [], set(), []

    def fall_asleep_once(_):
        children.update(child.pid for child in multiprocessing.active_children())
        if len(children) == 1:
            asleep[:] = [8 * 3600]
        elif children:
            (ledger.home / "awake").touch()

    monkeypatch.setattr(sleep, "time", SimpleNamespace(monotonic=lambda: time.monotonic() + sum(asleep)))
    monkeypatch.setitem(
        stages.STAGES, "gate", stages.NightStage(lambda night: ("ok", str(night.in_child(work_until_awake))), 1)
    )
    monkeypatch.setitem(
        stages.STAGES, "prune", stages.NightStage(lambda night: given.append(night.seconds) or ("ok", ""), 1)
    )
    night = statuses(run_night(ledger, 10, fall_asleep_once, only=["gate", "prune"]))
    assert night == {"gate": "ok", "prune": "ok"} and len(children) == 2 and given == [300]
    assert ledger.read(NightEnded)[0].seconds < 600


def test_a_stopped_night_ends_its_child(ledger):
    def stop(_):
        raise Stopped

    with pytest.raises(Stopped):
        list(run_night(ledger, 1, stop))
    assert not multiprocessing.active_children() and not ledger.read(NightEnded) and not ledger.read(TrainingFailed)


def test_two_nights_never_overlap(ledger):
    first = run_night(ledger, 1, lambda _: None)
    next(first)
    with pytest.raises(TapsterError, match="already running"):
        next(run_night(ledger, 1, lambda _: None))
    first.close()


def test_missed_nights_are_owed_once(ledger):
    now = datetime.now(UTC)
    soon = f"{(now + timedelta(hours=3)).astimezone():%H:%M}"
    assert not is_owed(ledger, soon, now, now + timedelta(hours=1))
    assert is_owed(ledger, soon, now, now + timedelta(hours=5))
    assert is_owed(ledger, soon, now - timedelta(days=9), now)
    ledger.append(NightStarted(minutes=1, scheduled=True), NightEnded(seconds=1))
    assert not is_owed(ledger, soon, now - timedelta(days=9), now + timedelta(hours=1))
    # The daemon was not running at the time.
    assert is_owed(ledger, soon, now + timedelta(hours=5), now + timedelta(hours=5))
    ledger.append(NightStarted(minutes=1, scheduled=False))
    assert not is_owed(ledger, soon, now, now + timedelta(hours=1))


def test_the_night_gives_way_to_a_match_and_goes_on_afterwards(ledger, monkeypatch):
    playing, reports, runs = threading.Event(), queue.Queue(), []

    def stage(night):
        runs.append(night.child._low_priority)
        if len(runs) == 1:
            playing.set()
        night.tick()
        return "ok", ""

    def look():
        scheduler.get_job("night").func()
        return len(runs), len(ledger.read(NightEnded))

    monkeypatch.setattr(stages, "STAGES", {"any": stages.NightStage(stage, 1)})
    with scheduled_nights(ledger, PlayerSettings(night_time="4:05"), playing.is_set, reports.put) as scheduler:
        scheduler.pause()
        ledger.append(NightStarted(minutes=1, scheduled=True))
        assert (look(), look()) == ((1, 0), (1, 0))
        playing.clear()
        assert (look(), look()) == ((2, 1), (2, 1))
        ledger.append(NightStarted(minutes=1, scheduled=True))
        scheduler.get_job("night").modify(next_run_time=datetime.now(UTC) - timedelta(hours=9))
        scheduler.resume()
        assert [reports.get(timeout=60) for _ in range(3)] == [None] * 3
    assert runs == [True] * 3
