"""A full disk, and a database that is locked, read-only, damaged or too new."""

import os
import shutil
import sqlite3
import subprocess
import tempfile
from contextlib import closing, contextmanager, suppress
from multiprocessing.connection import Client
from pathlib import Path

import pytest

from controller import LogFollower, import_paths
from daemon import Done, PlayDemo, ask
from daemon.backups import back_up
from daemon.channel import listening
from daemon.verify import verify
from ledger import Ledger
from sim import TapsterError
from tests.faults.forks import as_nobody, forking


@pytest.fixture
def small_disk(tmp_path):
    (disk := tmp_path / "disk").mkdir()
    mount = ["mount", "-t", "tmpfs", "-o", "size=2m", "tmpfs", disk]
    if not shutil.which("mount") or subprocess.run(mount, capture_output=True).returncode:
        pytest.skip("needs the right to mount a tmpfs")
    yield disk
    subprocess.run(["umount", "--lazy", disk], check=True)


@contextmanager
def filled(disk, leaving=0):
    (disk / "ballast").write_bytes(bytes(max(shutil.disk_usage(disk).free - leaving, 0)))
    yield
    (disk / "ballast").unlink()


@pytest.fixture
def open_folder():
    """One that every user can enter, as pytest's own is not."""
    with tempfile.TemporaryDirectory() as folder:
        Path(folder).chmod(0o755)
        yield Path(folder)


def failures(home):
    return [check.check for check in verify(home) if check.status == "failed"]


@pytest.mark.parametrize("leaving", [0, 8192, 36_864, 49_152, 65_536])
def test_a_full_disk_is_named_and_costs_nothing_stored(small_disk, games, leaving):
    def load(paths):
        with Ledger(small_disk) as ledger:
            import_paths(ledger, paths)
            return list(ledger.events())

    before = load(games[:1])
    with filled(small_disk, leaving), pytest.raises(TapsterError, match=r"disk is full|No space left"):
        load(games)
    assert load([])[: len(before)] == before and failures(small_disk) == []
    assert [entry.kind for entry in load(games)].count("match.started") == 3


def test_play_goes_on_while_the_disk_is_full_and_is_recorded_afterwards(small_disk, games, log):
    updates = []
    with Ledger(small_disk) as ledger:
        follower = LogFollower(log.parents[1], updates.append, ledger)
        log.write_bytes(games[0].read_bytes() + games[1].read_bytes())
        with filled(small_disk):
            follower.poll()
        assert "disk is full" in updates[-1].problem and updates[-1].view.turn == 3
        follower.poll()
        assert updates[-1].problem is None and [len(ledger.match(m.id).fights) for m in ledger.matches()] == [2, 2]


def test_a_backup_to_a_full_disk_leaves_no_file(small_disk, ledger, games):
    import_paths(ledger, games)
    with filled(small_disk, 8192), pytest.raises(TapsterError, match=r"Cannot write .*(is full|No space)"):
        back_up(ledger.home, small_disk / "backup.zip")
    assert list(small_disk.iterdir()) == []


def test_a_daemon_advises_while_the_ledger_is_locked_and_records_afterwards(
    ledger, games, log, start_daemon, state, eventually
):
    start_daemon()
    with closing(sqlite3.connect(ledger.path)) as other:
        other.execute("begin immediate")
        log.write_bytes(games[0].read_bytes())
        eventually(lambda: state().advice and "keeps it locked" in state().off.get("recording", ""))
        assert ledger.matches() == []
    eventually(lambda: "recording" not in state().off)
    assert len(ledger.match(ledger.matches()[0].id).fights) == 2


@forking
@pytest.mark.parametrize("folder_mode", [0o555, 0o777])
def test_a_read_only_ledger_is_named_and_unchanged(open_folder, games, folder_mode):
    with Ledger(home := open_folder / "home") as ledger:
        import_paths(ledger, games[:1])
    before = ledger.path.read_bytes()
    ledger.path.chmod(0o444)
    home.chmod(folder_mode)

    def work(tell):
        with pytest.raises(TapsterError) as refusal, Ledger(home) as ledger:
            ledger.rebuild()
        tell(str(refusal.value))

    assert "read-only" in as_nobody(work)[0] and ledger.path.read_bytes() == before


@forking
def test_another_user_cannot_reach_the_daemon(open_folder):
    if os.geteuid():
        pytest.skip("only root can become another user")
    heard = []

    def work(tell):
        with suppress(TapsterError):
            tell(repr(ask(open_folder, PlayDemo(), Done)))
        with suppress(PermissionError), Client(address):
            tell("connected")

    with listening(open_folder, lambda request: heard.append(request) or [Done()]):
        address = (open_folder / "daemon.json").read_text().split('"')[3]
        assert (as_nobody(work), heard) == ([], [])
        assert ask(open_folder, PlayDemo(), Done) == Done()


COMMANDS = ["matches", "demo", "rebuild", "verify", "backup", "export", "daemon", "nightly", "rating 1", "replay"]


@pytest.mark.parametrize(("damage", "cause"), [("newer", "has format 2"), ("garbled", "it is damaged")])
def test_every_command_refuses_a_newer_or_garbled_ledger_untouched(tapster, home, games, monkeypatch, damage, cause):
    tapster("import", games[0])
    monkeypatch.chdir(home)
    monkeypatch.setattr("signal.signal", lambda *_: None)
    if damage == "newer":
        with closing(sqlite3.connect("ledger.db")) as other:
            other.execute("pragma user_version = 2")
    else:
        Path("ledger.db").write_bytes(Path("ledger.db").read_bytes()[7:])

    def stored():
        return {path: path.read_bytes() for path in home.rglob("*") if path.is_file() and path.suffix != ".lock"}

    before = stored()
    for command in [*map(str.split, COMMANDS), ["import", games[1]]]:
        run = tapster(*command)
        assert (run.status, run.err.count("\n")) == (1, 1) and cause in run.err, command
    assert stored() == before
