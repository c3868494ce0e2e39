"""The real daemon, killed again and again while a client writes its logs. benchmarks/kill_daemon.py shares this.

Each daemon is a fork of this process, and all are handed one ready advisor, so that a start costs little.
"""

import os
import signal
import tempfile
import threading
from collections import Counter
from functools import cache, partial

import daemon
from controller import LogFollower, import_paths
from daemon import advising, service
from daemon.verify import verify
from ledger import Ledger, LogRead
from policy import Advisor
from tests.daemon.conftest import wait_for
from tests.faults.forks import forked, on_each_step

SETTINGS = 'hotkey = ""\noverlay = "off"\nnight_minutes = 0\n'
# A start, or one piece of a log, takes about this many file changes and SQL statements.
_STEPS = 30


@cache
def _advisor():
    return Advisor(effort=0)


def _facts(ledger):
    """Of each match, all that does not depend on when or in how many pieces it was read."""
    entries = (entry for entry in ledger.events("match") if entry.kind != "match.log_stored")
    events = sorted(str((entry.kind, entry.fields | {"played": None})) for entry in entries)
    return events, {match.id: [log.packets for log in ledger.logs(match.id)] for match in ledger.matches()}


def _serve(home, logs, scratch, tell):
    """Tells each event as soon as the ledger has acknowledged it."""
    append = Ledger.append

    def acknowledged(ledger, *events):
        new = append(ledger, *events)
        for event in new:
            tell([event.kind(), event.identity()])
        return new

    Ledger.append, advising.Advisor, tempfile.tempdir = acknowledged, lambda *_, **__: _advisor(), scratch
    service._log_to_stderr = lambda: None
    service.serve(home, logs)


def _doomed(serve, early, step, delay, tell):
    """It dies `delay` after that step or, if it has fewer, after it has caught up with the log.

    The steps are the follower's, or if it is to die `early` those of its start.
    """
    left, poll = iter(range(step, -1, -1)), LogFollower.poll

    def die(when):
        tell(when)
        timer = threading.Timer(delay, os.kill, (os.getpid(), signal.SIGKILL))
        timer.start() if delay else timer.run()

    def count():
        if (threading.current_thread().name != "log-follower") == early and next(left, None) == 0:
            die("starting" if early else "recording")

    LogFollower.poll = lambda follower, rescan: poll(follower, rescan) or die("caught up")
    on_each_step(count)
    serve(tell)


def _spared(serve, home, folders, tell):
    def stop_when_done():
        try:
            with Ledger(home) as ledger:
                wait_for(lambda: len(ledger.read(LogRead)) == folders)
            wait_for(lambda: daemon.stop(home) or True)
        except AssertionError:
            os._exit(1)

    threading.Thread(target=stop_when_done, daemon=True).start()
    serve(tell)


def kill_daemons(folder, games, kills, chance):
    """Kills that many daemons of one home while `games` are played, one to a launch.

    Returns how many were killed at each kind of moment, and how many events they had acknowledged.
    """
    (home := folder / "home").mkdir(parents=True)
    (home / "settings.toml").write_text(SETTINGS)
    paths = [folder / "Logs" / f"Hearthstone_{launch:03}" / "Power.log" for launch in range(len(games) + 1)]
    cuts = sorted(chance.randrange(len(games) * 1000) for _ in range(kills))
    before, moments, _ = [], Counter(), _advisor()

    def write_up_to(cut):
        for launch, (path, game) in enumerate(zip(paths, [*games, b""], strict=True)):
            if cut >= launch * 1000:
                path.parent.mkdir(parents=True, exist_ok=True)
                with path.open("ab") as file:
                    file.write(game[file.tell() : len(game) * (cut - launch * 1000) // 1000])

    with tempfile.TemporaryDirectory() as scratch:
        serve = partial(_serve, home, folder / "Logs", scratch)
        for cut in cuts:
            write_up_to(cut)
            step, delay = chance.randrange(_STEPS), chance.choice([0, chance.uniform(0, 0.002)])
            status, told = forked(partial(_doomed, serve, chance.random() < 0.15, step, delay))
            assert status == -signal.SIGKILL
            moments[next(one for one in told if isinstance(one, str))] += 1
            with Ledger(home) as ledger:
                events, stored = (
                    list(ledger.events()),
                    list(ledger._db.execute("select kind, identity from events order by seq")),
                )
            assert events[: len(before)] == before
            acknowledged = [tuple(one) for one in told if isinstance(one, list)]
            assert set(acknowledged) <= set(stored[len(before) :])
            moments["events acknowledged"] += len(acknowledged)
            assert [check for check in verify(home) if check.status == "failed"] == []
            before = events
        write_up_to(len(games) * 1000)
        assert forked(partial(_spared, serve, home, len(games)))[0] == 0
    with Ledger(home) as ledger, Ledger(folder / "unharmed") as unharmed:
        import_paths(unharmed, paths[:-1])
        assert _facts(ledger) == _facts(unharmed)
    return moments
