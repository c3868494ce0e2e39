import gzip
import re
import subprocess
import sys
from functools import partial
from pathlib import Path

import pytest

from controller.steps import read_recording
from ledger import Ledger
from policy import Curve, library
from sim import Game
from tui import cli, wording

ADVICE_KEYS = {"turn", "gold", "tier", "shop", "board", "hand", "actions", "elapsed_ms"}
MATCH_KEYS = {"id", "build", "mode", "hero", "place", "complete"}


@pytest.fixture(scope="module")
def beats():
    from daemon.demo import logged_match

    return list(logged_match(Game(seed=2), 2))


@pytest.fixture
def record(tmp_path, beats):
    path = tmp_path / "[red]炉石" / "Power.log.gz"
    path.parent.mkdir()
    path.write_bytes(gzip.compress(b"".join(beat.text for beat in beats), 1))
    return path


def test_every_command_is_documented():
    page = "".join(path.read_text(encoding="utf-8") for path in (Path(__file__).parents[2] / "docs").glob("*.md"))
    documented = set(re.findall(r"^\| `tapster ([a-z]+)", page, re.MULTILINE))
    assert documented == {command.name for command in (*cli.app.registered_commands, *cli.app.registered_groups)}


def test_help_imports_nothing_heavy():
    code = "import sys, tui.cli; tui.cli.app(['--help'], standalone_mode=False); print(*sys.modules, file=sys.stderr)"
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True)
    assert "suggest" in done.stdout
    assert not {"sim", "ledger", "daemon", "textual", "rich", "numpy"} & set(done.stderr.split())


def test_import_then_list_show_events_and_rebuild(tapster, record):
    (imported,) = tapster("import", record, "--json").rows
    assert imported["file"] == str(record)
    (match,) = tapster("matches", "--json").rows
    assert match.keys() >= MATCH_KEYS and [match["id"]] == imported["matches"]
    (shown,) = tapster("show", match["id"], "--json").rows
    assert shown.pop("fights")[0].keys() == {"turn", "result", "damage"} and shown == match
    events = tapster("events", "--json").rows
    assert [event["seq"] for event in events] == list(range(1, len(events) + 1))
    assert [event["match"] for event in tapster("events", "--kind", "match.started", "--json").rows] == [match["id"]]
    assert tapster("rebuild", "--json").rows == [{"matches": 1}]
    assert tapster("matches", "--json").rows == [match]

    again = tapster("import", record).out
    assert str(record) in again and "0 new matches, 1 already known" in again
    for words in (["matches"], ["show", match["id"]]):
        text = tapster(*words).out
        assert match["id"] in text and "simulated" in text and wording.ordinal(match["place"]) in text
    assert "match.completed" in tapster("events").out


def test_advise_answers_for_the_last_open_decision(tapster, tmp_path, beats):
    cut = next(i for i, beat in enumerate(beats) if beat.view and beat.view.turn == 4 and not beat.view.choice)
    (tmp_path / "cut.log").write_bytes(b"".join(beat.text for beat in beats[: cut + 1]))
    view = beats[cut].view
    (row,) = tapster("advise", tmp_path / "cut.log", "--json").rows
    assert row.keys() >= ADVICE_KEYS
    assert (row["turn"], row["gold"], row["shop"]) == (4, view.gold, [card.card for card in view.shop])
    assert row["actions"][0]["kind"] in {action.kind for action in view.legal}
    text = tapster("advise", tmp_path / "cut.log").out
    assert row["actions"][0]["text"] in text and wording.name(view.shop[0].card) in text


def test_the_demo_advises_and_records_a_marked_match_once_per_seed(tapster, home, monkeypatch):
    # Among these opponents the match is soon over.
    giants = library("hard", Curve((500,) * 10, (0.1,) * 10))
    monkeypatch.setattr("daemon.demo.playback.Game", partial(Game, opponents=giants))
    *decisions, end = tapster("demo", "--seed", 3, "--json").rows
    assert len(decisions) > 20 and all(row["actions"] for row in decisions)
    with Ledger(home) as ledger:
        made = [move.action.kind for move in read_recording(ledger, end["match"]).moves]
    advised = [row["actions"][0]["kind"] for row in decisions]
    counted = ("buy", "sell", "refresh", "upgrade")
    assert [kind for kind in made if kind in counted] == [kind for kind in advised if kind in counted]
    text = tapster("demo", "--seed", 3).out
    assert "Turn 3" in text and "fight:" in text and f"tapster show {end['match']}" in text
    (match,) = tapster("matches", "--json").rows
    assert (match["id"], match["place"], match["simulated"], match["complete"]) == (
        end["match"],
        end["place"],
        True,
        True,
    )


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["import", "RECORD", "absent.log"], "absent.log"),
        (["import", "RECORD", "notes.log"], "notes.log"),
        (["advise", "absent.log"], "absent.log"),
        (["advise", "notes.log"], "notes.log"),
        (["show", "[/nope]"], "[/nope]"),
        (["show"], "ID"),
        (["suggest"], "not running"),
        (["daemon", "--logs", "absent"], "absent is not a folder"),
        (["nightly", "--minutes", "soon"], "--minutes"),
        (["nightly", "--minutes", "nan"], "--minutes"),
        (["advice"], "advice"),
        ([], "needs a terminal"),
    ],
)
def test_bad_input_gets_one_line_and_stores_nothing(tapster, tmp_path, monkeypatch, record, words, cause):
    monkeypatch.chdir(tmp_path)
    Path("notes.log").write_text("milk, eggs\n")
    run = tapster(*(record if word == "RECORD" else word for word in words))
    (line,) = run.err.splitlines()
    assert run.status != 0 and run.out == "" and cause in line
    assert tapster("events", "--json").rows == []


@pytest.mark.parametrize("command", ["daemon", "nightly"])
def test_a_broken_settings_file_stops_what_reads_it(tapster, home, command):
    home.mkdir()
    (home / "settings.toml").write_text("night_time = 'late'")
    run = tapster(command)
    (line,) = run.err.splitlines()
    assert run.status == 1 and "settings.toml" in line and "late" in line
    assert [path.name for path in home.iterdir()] == ["settings.toml"]


def test_stopping_no_daemon_is_no_failure(tapster):
    assert tapster("stop", "--json").rows == [{"stopped": False}]


@pytest.mark.parametrize(("share", "text"), [(0, "0%"), (0.001, "<1%"), (0.5, "50%"), (0.999, ">99%"), (1, "100%")])
def test_certainty_is_shown_only_when_every_run_agreed(share, text):
    assert wording.percent(share) == text
