from datetime import datetime
from types import SimpleNamespace

import pytest

from daemon import Settings, load_settings, settings_path
from daemon.idle_hours import minutes_left
from daemon.night import idle, stages
from daemon.night.schedule import scheduled_nights
from sim import TapsterError


@pytest.mark.parametrize(
    ("hours", "time", "left"),
    [
        ("", "03:00", 0),
        ("01:00-07:00", "00:59", 0),
        ("01:00-07:00", "01:00", 360),
        ("01:00-07:00", "07:00", 0),
        ("23:00 \u2013 6.30", "23:30", 420),
        ("22-24, 0 to 2;", "23:00", 180),
        ("00:00-24:00", "12:00", 1440),
    ],
)
def test_ranges_as_people_type_them(hours, time, left):
    assert minutes_left(hours, datetime.fromisoformat(f"2026-01-01 {time}")) == left


@pytest.mark.parametrize("hours", ["nights", "8", "7-7", "23:00-25:00", "1am-7am", "24:30-02:00"])
def test_other_text_is_named(tmp_path, hours):
    settings_path(tmp_path).write_text(f'idle_hours = "{hours}"')
    with pytest.raises(TapsterError, match=f'idle_hours holds "{hours}"'):
        load_settings(tmp_path)


@pytest.fixture
def processes(monkeypatch):
    names = [None, "HearthstoneDeckTracker.exe"]
    monkeypatch.setattr(idle.psutil, "process_iter", lambda _: [SimpleNamespace(info={"name": name}) for name in names])
    monkeypatch.setattr(idle, "_LOOK_SECONDS", 0)
    return names


def look(ledger, monkeypatch, stage, hours="0-24", times=1):
    reports = []
    monkeypatch.setattr(stages, "STAGES", {"gate": stages.NightStage(stage, 1), "research": None})
    with scheduled_nights(ledger, Settings(night_minutes=0, idle_hours=hours), lambda: False, reports.append) as nights:
        nights.pause()
        for _ in range(times):
            nights.get_job("night").func()
    return reports


def test_sessions_follow_each_other_until_the_game_starts_and_none_counts_as_a_night(ledger, monkeypatch, processes):
    begun, ended = [], []

    def stage(night):
        begun.append((round(night.seconds / 60), night.child._low_priority))
        processes.extend(["Hearthstone.exe"] * (len(begun) == 3))
        night.tick()
        ended.append(True)
        return "ok", ""

    look(ledger, monkeypatch, stage, times=2)
    assert (begun, len(ended)) == ([(30, True)] * 3, 2) and not list(ledger.events("night"))


def test_nothing_runs_outside_the_hours_and_a_failure_is_not_met_again_at_once(ledger, monkeypatch, processes):
    later = (datetime.now().hour + 2) % 24
    assert look(ledger, monkeypatch, lambda night: 1 / 0, f"{later}-{later + 1}") == []
    assert look(ledger, monkeypatch, lambda night: 1 / 0, times=3) == ["ZeroDivisionError: division by zero"]
