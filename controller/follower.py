"""Follows the client's newest log as it is written."""

import logging
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from datetime import datetime
from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace
from watchdog import events as watched
from watchdog.observers import Observer

from controller.catch_up import catch_up
from controller.importing import store
from controller.log_files import CURRENT, FileReplacedError, Launches, Tail
from controller.reader import GameRecord, LogReader
from controller.size_cap import cut_off_log
from ledger import Event, Ledger, LogRead, MatchCompleted, MatchEvent
from sim import TapsterError, View

# Windows reports writes to a file that is held open late, so watchdog is backed by a look at its size.
_POLL_SECONDS = 0.1
_RESCAN_SECONDS = 1.0
# A live match writes every few seconds; after this long the client has gone.
_ABANDONED_SECONDS = 600
# Once our game has ended, only the last fight's animation can still be running.
_LAST_ANIMATION_SECONDS = 20
_CUT_OFF = "Hearthstone stopped logging at its size cap. Run `tapster setup`, and restart the game."
_CHANGES = [watched.FileModifiedEvent, watched.FileCreatedEvent, watched.FileMovedEvent, watched.DirCreatedEvent]

log = logging.getLogger(__name__)


class LogUpdate(Struct, frozen=True, kw_only=True):
    """What the follower reports after each change."""

    # The file being watched; it may not exist yet.
    path: Path
    # None unless a Battlegrounds match is being played.
    view: View | None = None
    match: str | None = None
    # Newly recorded in the ledger, and held back here until the screen has shown them.
    events: tuple[Event, ...] = ()
    build: int | None = None
    patch: str | None = None
    locale: str | None = None
    # Why the log cannot be read or the ledger written. The follower keeps trying.
    problem: str | None = None


class _Waker(watched.FileSystemEventHandler):
    def __init__(self) -> None:
        self.woken = threading.Event()
        self.folders_changed = False

    def on_any_event(self, event: watched.FileSystemEvent) -> None:
        if not isinstance(event, watched.FileModifiedEvent):
            self.folders_changed = True
        self.woken.set()


class LogFollower:
    """Records every match in `ledger`, and calls back whenever what there is to show changes."""

    def __init__(self, logs_dir: Path, callback: Callable[[LogUpdate], None], ledger: Ledger) -> None:
        self._logs_dir, self._callback, self._ledger = logs_dir, callback, ledger
        self._launches = Launches(logs_dir)
        self._tail = Tail(self._launches.newest() / CURRENT, may_be_renamed=True)
        self._reader = LogReader(date=self._date)
        self._backlog: Iterator[None] | None = None
        self._backlog_due = True
        self._unsaved_events: list[Event] = []
        self._unsaved_records: list[GameRecord | LogRead] = []
        self._unshown: list[Event] = []
        self._recalled: str | None = None
        self._abandoned = self._cut_off = self._stale = False
        self._problem: str | None = None
        self._shown: LogUpdate | None = None
        self._waker, self._observer = _Waker(), Observer()
        self._stopping = threading.Event()
        self._thread = threading.Thread(target=self._run, name="log-follower", daemon=True)

    @property
    def path(self) -> Path:
        return self._tail.path

    def start(self) -> None:
        """Starts following on a background thread."""
        self._observer.start()
        self._thread.start()

    def stop(self) -> None:
        """Stops following, and stores the raw log of any match in progress."""
        self._stopping.set()
        self._waker.woken.set()
        self._thread.join()
        self._observer.stop()
        self._observer.join()

    def poll(self, rescan: bool = True) -> bool:
        """Reads, stores and reports whatever is new. Returns whether older logs remain to be caught up on."""
        problem = None
        try:
            self._read()
            if rescan:
                self._switch_to_newest()
                self._cut_off = cut_off_log(self.path.parent) is not None
            self._note_silence()
            self._save()
            self._catch_up()
        except OSError as error:
            problem = f"Cannot read {self.path}: {error.strerror}"
        except TapsterError as error:
            problem = str(error)
        if self._stale or problem != self._problem or self._shown is None:
            self._problem, self._stale = problem, False
            self._show()
        return self._backlog is not None and problem is None

    def _run(self) -> None:
        next_rescan = 0.0
        while not self._stopping.is_set():
            self._waker.woken.clear()
            rescan = self._waker.folders_changed or time.monotonic() >= next_rescan
            if rescan:
                self._waker.folders_changed, next_rescan = False, time.monotonic() + _RESCAN_SECONDS
                self._watch()
            try:
                busy = self.poll(rescan)
            except Exception:
                # A fault in the callback, or in one View, must not end the recording.
                log.exception("The log follower met a fault and carries on")
                busy = False
            self._waker.woken.wait(0 if busy else _POLL_SECONDS)
        self._keep_raw_log()
        with suppress(TapsterError):
            self._save()

    def _watch(self) -> None:
        """Asks the system to report changes in the Logs folder, unless it already does."""
        # The watch of a folder that was deleted has ended, but is still listed.
        if any(emitter.is_alive() for emitter in self._observer.emitters):
            return
        # Where the system refuses a watch, polling still does the work.
        with suppress(OSError):
            if self._logs_dir.is_dir():
                self._observer.unschedule_all()
                self._observer.schedule(self._waker, str(self._logs_dir), recursive=True, event_filter=_CHANGES)

    def _read(self) -> None:
        """Reads to the end of the file, so that an earlier game in it is never shown as the current one."""
        while not self._stopping.is_set():
            try:
                data = self._tail.read()
            except FileReplacedError:
                self._restart()
                continue
            if not data:
                return
            self._take(self._reader.feed(data))

    def _date(self, started: str) -> datetime | None:
        """Returns the date of a game that was already in the file, and None for one that begins as we watch."""
        return None if self._tail.has_reached_end else self._tail.calendar.date(started)

    def _restart(self) -> None:
        """Starts again at the top of the log, after it was truncated, replaced or deleted."""
        if self.path.exists():
            # Truncated or begun anew: the client may be writing on in the same game.
            self._reader.drop_unfinished_line()
            self._keep_raw_log()
            if self._tail.was_renamed:
                self._note_read()
        else:
            self._finish_file()
        self._tail, self._stale, self._backlog_due = Tail(self.path), True, True

    def _switch_to_newest(self) -> None:
        newest = self._launches.newest(self.path.parent) / CURRENT
        if newest != self.path:
            self._finish_file()
            self._tail, self._backlog_due = Tail(newest, may_be_renamed=True), True
            self._read()

    def _finish_file(self) -> None:
        self._take(self._reader.finish())
        self._note_read()

    def _note_read(self) -> None:
        if self._tail.offset:
            self._unsaved_records.append(LogRead(folder=self.path.parent.name, size=self._tail.offset))

    def _note_silence(self) -> None:
        """Marks the match as abandoned if its log was cut off or has been silent for too long."""
        patience = _LAST_ANIMATION_SECONDS if self._reader.is_over else _ABANDONED_SECONDS
        abandoned = self._cut_off or not self._tail.offset or self._tail.silent_seconds > patience
        if abandoned != self._abandoned:
            self._abandoned, self._stale = abandoned, True
            if abandoned:
                self._keep_raw_log()

    def _take(self, events: list[MatchEvent]) -> None:
        self._stale = True
        self._unsaved_events += events
        self._unsaved_records += self._reader.take_records()
        if any(isinstance(event, MatchCompleted) and event.match == self._reader.match for event in events):
            self._keep_raw_log()

    def _keep_raw_log(self) -> None:
        if record := self._reader.record_so_far():
            self._unsaved_records.append(record)

    def _save(self) -> None:
        """Writes the waiting events and raw logs to the ledger. Whatever fails stays for the next try."""
        self._unshown += self._ledger.append(*self._unsaved_events)
        self._unsaved_events.clear()
        while self._unsaved_records:
            record = self._unsaved_records[0]
            if isinstance(record, LogRead):
                self._ledger.append(record)
            else:
                store(self._ledger, record)
            del self._unsaved_records[0]
        if self._reader.match not in (None, self._recalled):
            self._reader.recall(self._ledger.match(str(self._reader.match)).fights)
            self._recalled, self._stale = self._reader.match, True

    def _catch_up(self) -> None:
        if self._backlog_due:
            self._backlog, self._backlog_due = catch_up(self._logs_dir, self.path, self._ledger), False
        if self._backlog is None:
            return
        try:
            next(self._backlog)
        except StopIteration:
            # An older folder may have held the start of the current match.
            self._backlog = self._recalled = None
            self._save()
        except TapsterError:
            self._backlog_due = True
            raise

    def _show(self) -> None:
        """Calls back with the current View, if anything has changed."""
        reader = self._reader
        view = None if self._abandoned else reader.view()
        if view and view.phase == "over":
            view = None
        update = LogUpdate(
            path=self.path,
            view=view,
            match=reader.match if view else None,
            build=reader.build,
            patch=reader.patch,
            locale=reader.locale,
            problem=self._problem or (_CUT_OFF if self._cut_off else None),
        )
        events: tuple[Event, ...] = ()
        if not (view and reader.ahead_of_screen):
            events, self._unshown = tuple(self._unshown), []
        if events or update != self._shown:
            self._shown = update
            self._callback(replace(update, events=events))
