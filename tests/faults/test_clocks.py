"""The clock is set forward or back."""

import time
from datetime import UTC, datetime, timedelta

import pytest

from controller import LogFollower
from daemon import PlayerSettings
from daemon.night import schedule
from ledger.night_events import NightEnded, NightStarted

YEAR = timedelta(days=365)


@pytest.mark.parametrize("hours", [-5, 5])
def test_a_match_stays_on_the_screen(ledger, games, log, monkeypatch, hours):
    updates, played, now = [], games[0].read_bytes(), time.time
    follower = LogFollower(log.parents[1], updates.append, ledger)
    log.write_bytes(played[: len(played) // 2])
    follower.poll()
    monkeypatch.setattr(time, "time", lambda: now() + 3600 * hours)
    follower.poll()
    log.write_bytes(played)
    follower.poll()
    assert all(update.view for update in updates) and updates[-1].view.turn == 3


@pytest.mark.parametrize("following", [True, False])
def test_a_launch_with_an_earlier_name_is_followed(ledger, games, log, following):
    updates, played = [], games[1].read_bytes()
    log.write_bytes(games[0].read_bytes())
    follower = LogFollower(log.parents[1], updates.append, ledger)
    (earlier := log.parent.with_name("Hearthstone_2026_01_01_19_10_00") / log.name).parent.mkdir()
    earlier.write_bytes(played[:9999])
    follower = follower if following else LogFollower(log.parents[1], updates.append, ledger)
    for _ in range(3):
        follower.poll()
        earlier.write_bytes(played)
    assert (updates[-1].path, updates[-1].view.turn, len(ledger.matches())) == (earlier, 3, 2)


def test_a_night_that_was_dated_next_year_holds_up_no_other(ledger):
    ledger.append(NightStarted(minutes=1, scheduled=True), NightEnded(seconds=1))
    now = datetime.now(UTC)
    assert schedule.is_owed(ledger, "03:30", now - YEAR, now - YEAR)
    assert not schedule.is_owed(ledger, "03:30", now, now - timedelta(hours=1))


@pytest.mark.parametrize("jump", [YEAR, -50 * YEAR])
def test_the_schedule_looks_again_at_once(ledger, eventually, jump):
    looks = []
    with schedule.scheduled_nights(ledger, PlayerSettings(), lambda: not looks.append(1), print) as scheduler:
        scheduler.get_job("night").modify(next_run_time=datetime.now(UTC) + jump)
        schedule.follow_clock(scheduler)
        eventually(lambda: looks)
        eventually(lambda: scheduler.get_job("night").next_run_time > datetime.now(UTC))
    assert looks == [1]
