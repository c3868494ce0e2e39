"""Files of the home that are cut short, damaged or deleted."""

import shutil
import sqlite3
import stat
import sys
from contextlib import closing
from pathlib import Path

import msgspec
import pytest

import daemon
from daemon.locks import Busy, sole_daemon
from daemon.process import is_running
from ledger import Ledger
from sim import rules_at

posix = pytest.mark.skipif(sys.platform == "win32", reason="Windows has no file modes")


@pytest.mark.parametrize("size", [0, 1, 100, 4096, 20_000])
def test_a_ledger_that_is_cut_short_is_refused_with_the_way_back(tapster, home, games, tmp_path, size):
    tapster("import", games[0])
    tapster("backup", tmp_path / "good.zip")
    (path := home / "ledger.db").write_bytes(cut := path.read_bytes()[:size])
    for words in (["verify"], ["matches"], ["backup", tmp_path / "bad.zip"], ["import", games[1]]):
        run = tapster(*words)
        assert (run.status, run.err.count("\n")) == (1, 1) and "`tapster restore FILE --force`" in run.err
    assert path.read_bytes() == cut and not (tmp_path / "bad.zip").exists()
    assert tapster("restore", tmp_path / "good.zip", "--force", "--json").rows[0]["matches"] == 1
    path.write_bytes(cut)
    path.rename(tmp_path / "away")
    tapster("import", home / "files")
    assert len(tapster("matches", "--json").rows) == 1 and tapster("verify").status == 0


def test_an_empty_ledger_with_nothing_beside_it_is_a_new_one(tapster, home):
    home.mkdir()
    (home / "ledger.db").touch()
    assert tapster("matches", "--json").rows == []


@pytest.mark.parametrize(
    "change",
    [
        "fights set scene = substr(scene, 1, 50)",
        "fights set scene = '[1]'",
        """fights set scene = '{"us": 3}'""",
        "fights set result = 'draw'",
        "matches set recorded = 'never'",
        "logs set packets = 'many'",
    ],
)
def test_a_damaged_stored_scene_gets_one_line_and_rebuild_mends_it(tapster, home, games, change):
    (match,) = tapster("import", games[0], "--json").rows[0]["matches"]
    before = tapster("show", match, "--json").rows
    with closing(sqlite3.connect(home / "ledger.db")) as other, other:
        other.execute(f"update {change}")
    run = tapster("show", match)
    assert (run.status, run.err.count("\n")) == (1, 1) and "`tapster rebuild`" in run.err
    tapster("rebuild")
    assert tapster("show", match, "--json").rows == before


def test_damaged_rulings_and_kept_steps_are_made_again(tapster, home, games):
    tapster("import", games[0])
    assert tapster("rulings", "make", "cards.BG25_001.attack=9").status == 0
    before = tapster("replay", "--json").rows
    derived = {path: path.read_bytes() for path in (home / "rulings.json", *(home / "steps").iterdir())}
    for path, content in derived.items():
        path.write_bytes(content[:-5])
    assert tapster("replay", "--again", "--json").rows == before
    assert {path: path.read_bytes() for path in derived} == derived and len(derived) == 2
    assert rules_at(home).facts("BG25_001").attack == 9


@posix
@pytest.mark.parametrize(("before", "after"), [(None, 0o700), (0o755, 0o700), (0o1777, 0o1777)])
def test_the_home_is_its_owner_s_alone_unless_it_is_everyone_s(home, before, after):
    if before:
        home.mkdir()
        home.chmod(before)
    Ledger(home).close()
    assert stat.S_IMODE(home.stat().st_mode) == after


def test_a_daemon_restores_what_is_deleted_and_can_be_stopped(home, start_daemon, eventually):
    process, file = start_daemon(), home / "daemon.json"

    def socket():
        return Path(msgspec.json.decode(file.read_bytes())["address"])

    mishaps = [file.unlink, lambda: file.write_bytes(b"\xff")]
    if sys.platform != "win32":
        mishaps += [lambda: socket().unlink(), lambda: shutil.rmtree(socket().parent)]
        (home / "daemon.lock").unlink()
        eventually((home / "daemon.lock").exists)
    for mishap in mishaps:
        mishap()
        eventually(lambda: is_running(home))
    with pytest.raises(Busy), sole_daemon(home):
        pass
    mishaps[-1]()
    daemon.stop(home)
    assert process.wait() == 0 and "Traceback" not in process.stderr.read()
