"""Runs the night at a set local time or as soon after it as the PC is free, and the learner in the idle hours."""

import logging
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import UTC, datetime, time, timedelta

from apscheduler.schedulers.background import BackgroundScheduler
from apscheduler.triggers.base import BaseTrigger

from daemon.locks import Busy
from daemon.night.idle import IdleTime
from daemon.night.stages import StageReport, Stopped, run_idle_session, run_night
from daemon.settings import PlayerSettings
from ledger import Ledger
from ledger.night_events import NightEnded, NightStarted
from sim import TapsterError

_LOOK_EVERY = timedelta(minutes=1)
logger = logging.getLogger(__name__)


def is_owed(ledger: Ledger, night_time: str, since: datetime, now: datetime) -> bool:
    """Returns whether a night is due. Many missed nights count as one. In a new home, `since` stands for the last."""
    start, end = ledger.latest(NightStarted), ledger.latest(NightEnded)
    if start and start.fields["scheduled"] and not (end and end.seq > start.seq):
        return True
    today = datetime.combine(now.astimezone().date(), time.fromisoformat(night_time.zfill(5)))
    due = max(when for days in (0, 1) if (when := (today - timedelta(days)).astimezone()) <= now)
    # A last night in the future was dated by a wrong clock.
    return not due <= (end.time if end else since) <= now + timedelta(days=1)


class _MinuteLater(BaseTrigger):  # type: ignore[misc]
    """APScheduler's own triggers step through every minute that was missed, be it years of them."""

    def get_next_fire_time(self, previous_fire_time: datetime | None, now: datetime) -> datetime:
        return now + _LOOK_EVERY


def follow_clock(scheduler: BackgroundScheduler) -> None:
    """APScheduler waits for a date, however far away that is once the clock has been set back."""
    now, job = datetime.now(UTC), scheduler.get_job("night")
    if job.next_run_time > now + _LOOK_EVERY:
        job.modify(next_run_time=now)


@contextmanager
def scheduled_nights(
    ledger: Ledger, settings: PlayerSettings, playing: Callable[[], bool], report: Callable[[str | None], None]
) -> Iterator[BackgroundScheduler]:
    """After each night or idle session, `report` gets what went wrong or None. Leaving the block ends the work."""
    stopping, since, idle = threading.Event(), datetime.now().astimezone(), IdleTime(settings.idle_hours)

    def progress(_: float) -> None:
        if stopping.is_set() or playing():
            raise Stopped

    def idle_progress(seconds: float) -> None:
        progress(seconds)
        if idle.is_over():
            raise Stopped

    def night_is_owed() -> bool:
        return bool(settings.night_minutes) and is_owed(ledger, settings.night_time, since, datetime.now().astimezone())

    def run(title: str, stages: Iterator[StageReport]) -> None:
        failure = None
        for stage in stages:
            logger.info("%s, %s: %s, %s", title, stage.stage, stage.status, stage.detail)
            failure = stage.detail if stage.status == "failed" else failure
        if failure:
            idle.rest()
        report(failure)

    def look() -> None:
        try:
            if not playing() and night_is_owed():
                run("Night", run_night(ledger, settings.night_minutes, progress, scheduled=True))
            while (minutes := idle.session_minutes()) and not (stopping.is_set() or playing() or night_is_owed()):
                run("Idle hours", run_idle_session(ledger, minutes, idle_progress))
        except Stopped:
            logger.info("The work gives way, and will go on later.")
            report(None)
        except Busy:
            pass
        except (TapsterError, OSError) as error:
            idle.rest()
            report(str(error))

    # It would warn of every look that falls within a night.
    logging.getLogger("apscheduler").setLevel(logging.ERROR)
    # Left to find the local zone, it fails where the system names one that it does not know.
    scheduler = BackgroundScheduler(timezone=UTC)
    # Each minute, since one long wait does not count the time that the PC sleeps.
    scheduler.add_job(look, _MinuteLater(), id="night", coalesce=True, misfire_grace_time=None)
    scheduler.start()
    try:
        yield scheduler
    finally:
        stopping.set()
        scheduler.shutdown()
