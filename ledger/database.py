"""The append-only event table, and the transactions that keep its projections in step."""

import re
import sqlite3
import threading
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from datetime import UTC, datetime
from pathlib import Path
from typing import TYPE_CHECKING, Self

import msgspec
from filelock import FileLock

from ledger import matches
from ledger.event import E, Entry, Event, event_types
from ledger.files import FileStore
from ledger.location import make_home
from ledger.matches import PROJECTED, Match, MatchSummary, RawLog
from sim import TapsterError

if TYPE_CHECKING:
    from sqlite_utils import Database

__all__ = ["FILE"]

FORMAT = 1
FILE = "ledger.db"
_PAGE = 500
_KIND = re.compile(r"[a-z_]+\.[a-z_]+")
_DAMAGED = (
    "it is damaged; `tapster restore FILE --force` puts a backup in its place."
    " With no backup, move it away and `tapster import` the folder `files` beside it"
)
# No database is shorter, and SQLite takes an empty file for a new one.
_SMALLEST_PAGE = 512
_CAUSES = {
    sqlite3.SQLITE_BUSY: "another program keeps it locked",
    sqlite3.SQLITE_FULL: "the disk is full",
    sqlite3.SQLITE_IOERR: "the disk is full or failing",
    sqlite3.SQLITE_READONLY: "it or its folder is read-only",
    sqlite3.SQLITE_CANTOPEN: "it or its folder is read-only, or not yours",
    sqlite3.SQLITE_CORRUPT: _DAMAGED,
    sqlite3.SQLITE_NOTADB: _DAMAGED,
}


class Ledger:
    """One player's events. Threads may share an instance, and processes may share a home."""

    def __init__(self, home: Path, patience: float = 15) -> None:
        """Opens the home's ledger, or creates it. `patience` is how many seconds a write waits for another writer."""
        # sqlite-utils loads NumPy, which `tapster suggest` must not wait for merely to find the home.
        from sqlite_utils import Database

        self.home = home
        self.path = home / FILE
        self.files = FileStore(home / "files")
        self._lock = threading.RLock()
        creating = FileLock(home / "ledger.lock")
        with self._guard(), ExitStack() as on_failure, ExitStack() as opening:
            make_home(home)
            if not self._has_content():
                # Another process may be creating it just now.
                opening.enter_context(creating)
                if self.path.exists() and not self._has_content() and self.files.names():
                    raise TapsterError(f"Cannot use the ledger {self.path}: it is cut short, so {_DAMAGED}")
            connection = sqlite3.connect(self.path, patience, isolation_level=None, check_same_thread=False)
            on_failure.callback(connection.close)
            self._db = Database(connection, execute_plugins=False)
            if self._format() == 0:
                # SQLite does not wait for another process's switch to WAL.
                with creating:
                    self._create()
            # Some builds do not sync a commit in WAL mode, and on macOS a plain sync stops at the disk's cache.
            self._db.execute("pragma synchronous = full")
            self._db.execute("pragma fullfsync = on")
            on_failure.pop_all()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        with self._lock:
            self._db.close()

    def append(self, *events: Event) -> list[Event]:
        """Store the events and update the projections, all or nothing. Returns those that were not yet known."""
        for event in events:
            if not _KIND.fullmatch(event.kind()):
                raise ValueError(f"{type(event).__name__} needs a tag of the form subject.verb")
        if not events:
            return []
        with self._writing():
            return [event for event in events if self._insert(event)]

    def knows(self, event: Event) -> bool:
        """Returns whether the event is already stored, so that appending it would change nothing."""
        with self._guard():
            query = "select 1 from events where kind = ? and identity = ?"
            return self._db.execute(query, (event.kind(), event.identity())).fetchone() is not None

    def events(self, kind: str | None = None) -> Iterator[Entry]:
        """Yields the events, oldest first.

        `kind` is a whole kind, such as `match.started`, or a subject, such as `match`.
        """
        # The index alone answers this, so a rare kind costs nothing among a season's fights.
        where = "where kind = :kind or kind between :kind || '.' and :kind || '/'" if kind else ""
        with self._guard():
            seqs = sorted(seq for (seq,) in self._db.execute(f"select seq from events {where}", {"kind": kind}))
        for start in range(0, len(seqs), _PAGE):
            yield from self._entries(seqs[start : start + _PAGE])

    def count(self) -> int:
        """Returns the number of events."""
        with self._guard():
            return int(self._db.execute("select coalesce(max(seq), 0) from events").fetchone()[0])

    def latest(self, event_type: type[Event]) -> Entry | None:
        """Returns the newest event of one type."""
        with self._guard():
            query = "select seq from events where kind = ? order by +seq desc limit 1"
            return next(iter(self._entries([seq for (seq,) in self._db.execute(query, [event_type.kind()])])), None)

    def read(self, event_type: type[E]) -> list[E]:
        """Returns every event of one type, oldest first."""
        return [entry.decode(event_type) for entry in self.events(event_type.kind())]

    def matches(self, real_only: bool = False) -> list[MatchSummary]:
        """Returns the matches in the order played.

        `real_only` leaves out simulated ones, as learning and scoring must.
        """
        with self._reading_projection():
            return matches.summaries(self._db, real_only)

    def match(self, id: str) -> Match:
        """Returns one match with its fights and raw logs."""
        with self._reading_projection(), self._db.atomic():
            found = matches.details(self._db, id)
        if found is None:
            raise TapsterError(f"No match has the id {id!r}")
        return found

    def logs(self, match: str) -> list[RawLog]:
        """Returns the raw logs that are stored for a match, which are none for an unknown match."""
        with self._reading_projection():
            return matches.logs(self._db, match)

    def rebuild(self) -> None:
        """Drop the projections and make them again from the events."""
        with self._writing():
            self._project_into(self._db)

    def snapshot(self, path: Path) -> None:
        """Copy the database as of one moment to a new file, while others go on writing."""
        with self._guard("write a copy of"), closing(sqlite3.connect(path)) as copy:
            self._db.conn.backup(copy)

    def check(self) -> int:
        """Checks the file and every event, and returns their number. Raises if any is damaged or missing."""
        with self._guard(), self._db.atomic():
            if self._db.execute("pragma integrity_check(1)").fetchone()[0] != "ok":
                raise TapsterError(f"Cannot use the ledger {self.path}: {_DAMAGED}")
            types, seq = event_types(), 0
            for seq, entry in enumerate(self.events(), 1):
                if entry.seq != seq:
                    raise TapsterError(f"Event {seq} is missing from {self.path}")
                if entry.kind in types:
                    entry.decode(types[entry.kind])
            return seq

    def stale_projections(self) -> list[str]:
        """Returns the names of the tables that differ from what the events say."""
        from sqlite_utils import Database

        # With no name, SQLite keeps a database in a temporary file.
        with self._guard(), self._db.atomic(), closing(sqlite3.connect("")) as connection:
            with (fresh := Database(connection, execute_plugins=False)).atomic():
                self._project_into(fresh)
            return [name for name in fresh.table_names() if _digest(fresh, name) != _digest(self._db, name)]

    def _project_into(self, db: "Database") -> None:
        matches.reset(db)
        for entry in self.events("match"):
            if entry.kind in PROJECTED:
                matches.project(db, entry.decode(PROJECTED[entry.kind]), entry.time)

    def _entries(self, seqs: list[int]) -> list[Entry]:
        query = f"select seq, time, kind, version, fields from events where seq in ({','.join('?' * len(seqs))})"
        with self._guard():
            rows = self._db.execute(f"{query} order by seq", seqs).fetchall()
        try:
            return [
                Entry(seq, datetime.fromisoformat(time), kind, version, msgspec.json.decode(fields, type=dict))
                for seq, time, kind, version, fields in rows
            ]
        except (msgspec.DecodeError, ValueError, TypeError) as error:
            raise TapsterError(f"Cannot use the ledger {self.path}: {_DAMAGED}") from error

    def _insert(self, event: Event) -> bool:
        time, fields = datetime.now(UTC), msgspec.to_builtins(event)
        del fields["kind"]
        inserted = self._db.execute(
            "insert into events (time, kind, version, identity, fields) values (?,?,?,?,?) on conflict do nothing",
            (time.isoformat(), event.kind(), event.version, event.identity(), msgspec.json.encode(fields).decode()),
        ).rowcount
        if inserted and isinstance(event, matches.Projected):
            matches.project(self._db, event, time)
        return bool(inserted)

    def _has_content(self) -> bool:
        return self.path.exists() and self.path.stat().st_size >= _SMALLEST_PAGE

    def _format(self) -> int:
        found: int = self._db.execute("pragma user_version").fetchone()[0]
        if found > FORMAT:
            raise TapsterError(f"{self.path} has format {found} and this Tapster reads {FORMAT}; please upgrade.")
        return found

    def _create(self) -> None:
        self._db.enable_wal()
        with self._writing():
            if self._format():
                return
            events = self._db.table("events").create(
                {"seq": int, "time": str, "kind": str, "version": int, "identity": str, "fields": str},
                pk="seq",
                not_null={"time", "kind", "version", "fields"},
            )
            events.create_index(["kind", "identity"], unique=True)
            for change in ("update", "delete"):
                self._db.execute(
                    f"create trigger events_refuse_{change} before {change} on events"
                    " begin select raise(abort, 'events are immutable'); end"
                )
            matches.reset(self._db)
            self._db.execute(f"pragma user_version = {FORMAT}")

    @contextmanager
    def _writing(self) -> Iterator[None]:
        with self._guard():
            # Taking the write lock first makes a second writer wait, where a later upgrade would fail at once.
            self._db.execute("begin immediate")
            try:
                self._format()
                yield
                self._db.commit()
            finally:
                self._db.rollback()

    @contextmanager
    def _reading_projection(self) -> Iterator[None]:
        with self._guard():
            try:
                yield
            except (msgspec.DecodeError, UnicodeDecodeError, TypeError, RecursionError) as error:
                cause = f"a stored match or scene is damaged ({error})"
                raise TapsterError(f"Cannot read {self.path}: {cause}; `tapster rebuild` makes it again") from error

    @contextmanager
    def _guard(self, verb: str = "use") -> Iterator[None]:
        """Holds the thread lock, and turns any failure of SQLite or the disk into a TapsterError with its cause."""
        with self._lock:
            try:
                yield
            except (sqlite3.DatabaseError, OSError) as error:
                # An extended code has its primary one in the low byte.
                code = getattr(error, "sqlite_errorcode", 0) & 0xFF
                cause = error.strerror if isinstance(error, OSError) else _CAUSES.get(code, error)
                raise TapsterError(f"Cannot {verb} the ledger {self.path}: {cause}") from error


def _digest(db: "Database", table: str) -> list[int] | None:
    if not db.table(table).exists():
        return None
    return [hash(row) for row in db.execute(f"select * from {table} order by rowid")]
