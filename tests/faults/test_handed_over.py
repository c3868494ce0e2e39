"""Logs as players hand them over: zipped, renamed, re-encoded, and among other files."""

import gzip
import io
import itertools
import os
import sys
import zipfile
from datetime import datetime

import pytest

from controller import import_paths, last_view
from controller.record_files import record_files
from sim import TapsterError
from tests.controller.log_builder import Log
from tests.controller.test_importing import XML, stored

LAUNCH = "Logs/Hearthstone_2025_12_25_19_00_00"


def zipped(members, when=(2025, 12, 25, 23, 0, 0)):
    with zipfile.ZipFile(content := io.BytesIO(), "w") as archive:
        for name, member in members.items():
            archive.writestr(zipfile.ZipInfo(name, when), member, zipfile.ZIP_DEFLATED)
    return content.getvalue()


def game(seed=4711):
    log = Log(seed=seed).start().fight(True, 2)
    log.options(log.button("TB_BaconShopLockAll_Button"))
    return log.bytes()


def written(folder, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)
    return [folder / name for name in files]


def test_every_form_gives_the_same_match_and_advice(ledger, tmp_path):
    log, wide_xml = game(), XML.decode().replace("utf-8", "utf-16").encode("utf-16")
    logs = {
        "Logs.ZIP": zipped({f"{LAUNCH}/": b"", f"{LAUNCH}/Power.log": log, f"{LAUNCH}/Decks.log": b"decks"}),
        "backslashes.zip": zipped({"Logs\\a\\Power.log.gz": gzip.compress(log)}),
        "game.hdtreplay": zipped({"output_log.txt": log}),
        **{f"{code}.log": log.decode().encode(code) for code in ("utf-16", "utf-16-le", "utf-16-be")},
    }
    plain, *others = written(tmp_path / "logs", {"Power.log": log} | logs)
    replays = written(tmp_path / "xml", {"a.xml": XML, "b.hsreplay": XML, "c.hsreplay.xml": wide_xml})
    first, _ = import_paths(ledger, [plain, replays[0]])
    before = stored(ledger)
    assert [one.matches for one in import_paths(ledger, [*others, *replays])] == [first.matches] * 9
    assert stored(ledger) == before
    assert [last_view(path) for path in others] == [last_view(plain)] * 6


def test_a_zipped_game_is_dated_by_its_launch_folder(ledger, tmp_path):
    import_paths(ledger, written(tmp_path, {"Logs.zip": zipped({f"{LAUNCH}/Power.log": game()})}))
    assert ledger.matches()[0].played == datetime(2025, 12, 25, 20).astimezone()


BAD = {
    "empty.xml": (b"", "it is empty"),
    "._c.xml": (b"\0\5\26\7", "macOS"),
    "cut.hsreplay": (XML[:-30], "not readable XML"),
    "Decks.log": (b"decks", "no start of a game"),
    "cut.log.gz": (gzip.compress(game(8) + game(9) + b"\n" * 600_000)[:-9], "damaged archive"),
    "picture.png": (b"\x89PNG", "not named as a game record"),
    "inner.zip": (b"PK", "damaged archive|within a zip"),
}


@pytest.mark.parametrize("form", ["folder", "folder.zip"])
def test_every_good_file_is_taken_and_each_other_is_listed_with_its_cause(tapster, tmp_path, form):
    files = {name: content for name, (content, _) in BAD.items()} | {"a.log": game(1), "z/Power.log.txt": game(2)}
    written(tmp_path / "folder", files)
    written(tmp_path, {"folder.zip": zipped(files)})
    run = tapster("import", tmp_path / form, "--json")
    assert [row["file"] for row in run.rows] == [str(tmp_path / form / name) for name in ("a.log", "z/Power.log.txt")]
    assert len(tapster("matches", "--json").rows) == 2 and tapster("verify").status == 0
    lines = run.err.splitlines()
    assert len(lines) == len(BAD)
    for name, (_, causes) in BAD.items():
        (line,) = (line for line in lines if f"{tmp_path / form / name} " in line)
        assert any(cause in line for cause in causes.split("|"))
    assert "7 files left out" in tapster("import", tmp_path / form).out


def with_header_byte(offset, value):
    content = bytearray(zipped({"Decks.log": b"decks", "Power.log": game()}))
    content[content.rindex(b"PK\1\2") + offset] = value
    return bytes(content)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (lambda: zipped({"Power.log": game()})[:-30], "damaged archive"),
        (lambda: with_header_byte(8, 1), "Power.log has a password"),
        (lambda: with_header_byte(10, 9), "Power.log is zipped in a way that cannot be read"),
        (lambda: with_header_byte(16, 0), "Power.log is a damaged archive"),
        (lambda: with_header_byte(27, 99), "limit of 300 times its size"),
    ],
)
def test_a_bad_zip_is_refused_for_its_cause(ledger, tmp_path, content, cause):
    with pytest.raises(TapsterError, match=cause):
        import_paths(ledger, written(tmp_path, {"Logs.zip": content()}))
    assert ledger.count() == 0


def test_a_zip_with_any_byte_changed_is_read_or_refused(tmp_path):
    whole, outcomes = zipped({"Logs/Power.log": b"no game", "a.log.gz": gzip.compress(b"none")}), set()
    for at, value in itertools.product(range(len(whole)), (0, 12, 14, 255)):
        (path,) = written(tmp_path, {"Logs.zip": whole[:at] + bytes([value]) + whole[at + 1 :]})
        try:
            outcomes |= {b"".join(file.chunks()) for file in record_files(path, lambda *_: None)}
        except TapsterError:
            outcomes.add("refused")
    assert {b"no game", b"none", "refused"} <= outcomes


@pytest.mark.skipif(sys.platform != "linux", reason="other systems refuse such a name")
def test_a_name_that_is_not_utf_8_ends_in_no_traceback(tapster, tmp_path):
    odd = os.fsdecode(b"caf\xe9")
    (path,) = written(tmp_path, {f"{odd}.log": game()})
    assert [row["file"] for row in tapster("import", path, "--json").rows] == [str(tmp_path / "caf?.log")]
    assert tapster("backup", tmp_path / f"{odd}.zip", "--json").rows[0]["matches"] == 1
    for words in (["show", odd], ["import", f"{odd}.xml"], ["odds", f"{odd}.json"], ["events", "--kind", odd]):
        run = tapster(*words)
        assert (run.status, run.err.count("\n")) == (1, 1) and "caf" in run.err
