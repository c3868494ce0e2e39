"""Past each limit comes one line that names it, and nothing is stored."""

import gzip
import json

import pytest

from controller import LogReader
from controller.record_files import MAX_FILE_BYTES
from sim.scenes import MAX_SCENE_CHARACTERS

SCENE = {"us": {"board": ["BG25_001"]}, "them": {"board": []}}
LONG_SCENE = {**SCENE, "us": {"board": [{"card": "BG25_001", "attached": ["BG25_001"] * (MAX_SCENE_CHARACTERS // 10)}]}}
LAUGHS = "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 10}">' for n in range(12))
FILES = {
    "line.log": ("import", lambda: b"a\n" + b"x" * 1_000_001 + b"\n", "line longer than the limit of 1 MB"),
    "bomb.log.gz": ("import", lambda: gzip.compress(b"\n" * 10**7) * 400, "limit of 300 times its size"),
    "long.xml": ("import", lambda: b'<a b="' + b"x" * 2_000_000, "element is longer than the limit of 1 MB"),
    "deep.xml": ("import", lambda: b"<a>" * 10_001, "deeper than the limit of 10,000"),
    "laughs.xml": ("import", lambda: f'<!DOCTYPE a [<!ENTITY e0 "x">{LAUGHS}]><a>&e12;</a>'.encode(), "XML entities"),
    "outside.xml": ("import", lambda: b'<!DOCTYPE a [<!ENTITY e SYSTEM "own.txt">]><a>&e;</a>', "XML entities"),
    "parameter.xml": ("import", lambda: b'<!DOCTYPE a [<!ENTITY % e SYSTEM "own.dtd">%e;]><a/>', "XML entities"),
    "long.json": ("odds", lambda: json.dumps(LONG_SCENE).encode(), "line 1: this scene is longer than the limit"),
    "deep.json": ("odds", lambda: b"[" * 100_000, "nested too deeply"),
    "digits.json": ("odds", lambda: b'{"turn": ' + b"9" * 9999 + b"}", "digits"),
    "long.toml": ("cards --overlay", lambda: b"#" * 1_000_001, "limit of 1 MB"),
    "deep.toml": ("cards --overlay", lambda: b"a = " + b"[" * 100_000, "nested too deeply"),
    "sum.toml": ("cards --overlay", lambda: b"cards.BG25_001.definition = '" + b"1+" * 9999 + b"1'", "too deeply"),
    "minus.toml": ("cards --overlay", lambda: b"cards.BG25_001.definition = '" + b"-" * 99_999 + b"1'", "too deeply"),
    "plan.json": ("train run --plan", lambda: b" " * 1_000_001, "limit of 1 MB"),
}


def refusal(tapster, *words):
    run = tapster(*words)
    assert (run.status, run.out, run.err.count("\n")) == (1, "", 1), run.err[:300]
    assert tapster("events", "--json").rows == []
    return run.err


@pytest.mark.parametrize("name", FILES)
def test_a_file_past_a_limit_is_refused(tapster, tmp_path, monkeypatch, name):
    command, content, cause = FILES[name]
    monkeypatch.chdir(tmp_path)
    (tmp_path / name).write_bytes(content())
    assert cause in (said := refusal(tapster, *command.split(), name)) and name in said


@pytest.mark.parametrize(("command", "limit"), [("import", "4 GB"), ("advise", "4 GB"), ("odds", "200 MB")])
def test_a_huge_file_is_refused(tapster, tmp_path, command, limit):
    with (path := tmp_path / "sparse.log").open("wb") as file:
        file.truncate(MAX_FILE_BYTES + 1)
    assert f"limit of {limit}" in refusal(tapster, command, path)
    path.unlink()


def test_an_endless_line_in_a_live_log_is_not_kept_and_play_goes_on(games):
    reader, clean = LogReader(), LogReader()
    for _ in range(30):
        reader.feed(bytes(250_000))
        assert len(reader._unfinished) <= 1_000_000
    assert reader.feed(b"\n" + games[0].read_bytes()) == clean.feed(games[0].read_bytes()) != []
