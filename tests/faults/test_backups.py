"""`tapster backup`, `restore` and `verify`."""

import sqlite3
from contextlib import closing
from pathlib import Path
from zipfile import ZipFile

import pytest

from daemon.locks import daemon_lock, exclusive
from daemon.models import folder_of, model_in_use
from ledger import Ledger
from sim import rules_at
from tests.daemon.nights import make_ruling, promoted


@pytest.fixture
def saved(tapster, home, games, tmp_path):
    tapster("import", *games[:2])
    (home / "settings.toml").write_text("hotkey = 'f7'")
    with Ledger(home) as ledger:
        promoted(ledger)
        make_ruling(ledger, subject="s", overlay="cards.BG25_001.attack = 9", by="player", evidence="")
        # With the ledger open, its newest events are in the journal alone.
        return Path(tapster("backup", tmp_path / "备份", "--json").rows[0]["file"])


def findings(tapster):
    run = tapster("verify", "--json")
    found = {row["check"]: row["detail"] for row in run._replace(status=0).rows if row["status"] != "ok"}
    assert bool(run.status) == bool(found.keys() - {"stray logs"})
    return found


def raw_log(home):
    with Ledger(home) as ledger:
        return ledger.files.path(ledger.logs(ledger.matches()[0].id)[0].file)


def test_a_backup_restores_to_a_new_home(tapster, saved, home, tmp_path, monkeypatch):
    events, model = tapster("events", "--json").rows, model_in_use(home).name
    monkeypatch.setenv("TAPSTER_HOME", str(new := tmp_path / "new"))
    assert tapster("restore", saved, "--json").rows == [{"events": len(events), "matches": 2, "replaced": None}]
    assert tapster("events", "--json").rows == events and findings(tapster) == {}
    assert model_in_use(new) == folder_of(new, model) and rules_at(new).facts("BG25_001").attack == 9
    assert (new / "settings.toml").read_text() == "hotkey = 'f7'"
    assert "replaces nothing" in tapster("backup", saved).err


def test_restoring_over_a_ledger_needs_force_and_loses_no_match(tapster, saved, home, games):
    tapster("import", games[2])
    assert "--force" in tapster("restore", saved).err
    with exclusive(daemon_lock(home), ""):
        assert "daemon is running" in tapster("restore", saved, "--force").err
    (row,) = tapster("restore", saved, "--force", "--json").rows
    with Ledger(Path(row["replaced"])) as old:
        assert (len(old.matches()), row["matches"]) == (3, 2)
    assert list(findings(tapster)) == ["stray logs"]
    tapster("import", home / "files")
    assert len(tapster("matches", "--json").rows) == 3 and findings(tapster) == {}


def test_restoring_over_a_ledger_that_is_held_open_changes_nothing(tapster, saved, home):
    (home / "settings.toml").write_text("hotkey = 'f6'")
    with Ledger(home):
        assert "open in another program" in tapster("restore", saved, "--force").err
    assert "f6" in (home / "settings.toml").read_text() and not list(home.glob("replaced-*"))


def test_a_damaged_database_is_found_and_restored(tapster, saved, home):
    events, content = tapster("events", "--json").rows, (home / "ledger.db").read_bytes()
    (home / "ledger.db").write_bytes(content[:4096] + bytes(8192) + content[3 * 4096 :])
    assert "damaged" in findings(tapster)["events"] and "damaged" in tapster("backup", saved.with_name("2.zip")).err
    tapster("restore", saved, "--force")
    assert tapster("events", "--json").rows == events and findings(tapster) == {}


@pytest.mark.parametrize("damage", ["cut", "flipped", "other", "newer", "missing"])
def test_a_bad_backup_is_refused_and_changes_nothing(tapster, saved, home, tmp_path, damage):
    bad, content, events = tmp_path / "bad.zip", saved.read_bytes(), tapster("events", "--json").rows
    if damage in ("cut", "flipped"):
        bad.write_bytes(content[:-99] if damage == "cut" else content[:200] + bytes(20) + content[220:])
    elif damage != "missing":
        with ZipFile(saved) as good, ZipFile(bad, "w") as archive:
            database = good.read("ledger.db")
            archive.writestr("ledger.db" if damage == "newer" else "a.db", database[:63] + b"\2" + database[64:])
    run = tapster("restore", bad, "--force")
    cause = {"other": "holds no ledger.db", "newer": "format 2", "missing": "No such file"}.get(damage, "damaged")
    assert cause in run.err and "bad.zip" in run.err and run.err.count("\n") == 1
    assert tapster("events", "--json").rows == events and not list(home.glob("replaced-*"))


@pytest.mark.parametrize(
    ("statement", "check", "cause"),
    [
        ("update matches set place = 1", "projections", "matches"),
        ("drop table fights", "projections", "fights"),
        ("drop trigger events_refuse_delete; delete from events where seq = 2", "events", "Event 2 is missing"),
        ("drop trigger events_refuse_update; update events set fields = '{}' where seq = 1", "events", "Event 1"),
    ],
)
def test_verify_finds_what_was_changed(tapster, home, games, statement, check, cause):
    tapster("import", games[0])
    with closing(sqlite3.connect(home / "ledger.db")) as other:
        other.executescript(statement)
    assert cause in findings(tapster)[check]
    if check == "projections":
        tapster("rebuild")
        assert findings(tapster) == {}


@pytest.mark.parametrize("line_end", [b"\n", b"\r\n"])
def test_a_corrupt_raw_log_is_named_and_an_import_mends_it(tapster, home, games, tmp_path, line_end):
    tapster("import", *games[:2])
    (corrupt := raw_log(home)).write_bytes(b"rot")
    assert corrupt.name in findings(tapster)["raw logs"]
    assert tapster("backup", tmp_path, "--json").rows[0]["left_out"] == [str(corrupt)]
    assert [bool(row["actions"]) for row in tapster("replay", "--json").rows] == [False, True]
    (tmp_path / "copy.log").write_bytes(games[0].read_bytes().replace(b"\n", line_end))
    tapster("import", tmp_path / "copy.log")
    assert findings(tapster) == {}
    assert [bool(row["actions"]) for row in tapster("replay", "--json").rows] == [True, True]


def test_a_corrupt_model_is_named_and_a_restore_mends_it(tapster, saved, home):
    model = model_in_use(home)
    (model / "weights.npz").write_bytes(b"rot")
    assert model.name in findings(tapster)["models"]
    tapster("restore", saved, "--force")
    assert findings(tapster) == {} and model_in_use(home) == model
