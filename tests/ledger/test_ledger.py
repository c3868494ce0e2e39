import sqlite3
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

import ledger as package
from ledger import (
    Event,
    FightEnded,
    FightStarted,
    HeroChosen,
    Ledger,
    LogStored,
    MatchCompleted,
    MatchPlaced,
    MatchStarted,
    RecordedFight,
)
from sim import Card, Scene, Side, TapsterError

SCENE = Scene(
    us=Side(board=(Card(card="BG25_001", attack=4),), counters={"gem_attack": 2}), them=Side(board=()), patch="36.6.3"
)
GAME = (
    MatchStarted(match="a", mode="solo", seat=2, build=254477),
    HeroChosen(match="a", hero="TB_BaconShop_HERO_36"),
    FightStarted(match="a", turn=1, opponent=5, scene=SCENE),
    FightEnded(match="a", turn=1, result="win", damage=3),
    FightStarted(match="a", turn=2, opponent=1, scene=SCENE),
    MatchPlaced(match="a", place=8),
    MatchCompleted(match="a", place=7),
)


class Weighed(Event, frozen=True, tag="test.weighed"):
    by_turn: dict[int, float]


@pytest.fixture
def ledger(home):
    with Ledger(home) as opened:
        yield opened


def test_home_follows_the_environment(home, monkeypatch):
    assert package.home() == home
    monkeypatch.delenv("TAPSTER_HOME")
    assert package.home().name == "tapster"


def test_events_project_into_a_match(ledger):
    ledger.append(*GAME)
    match = ledger.match("a")
    assert (match.hero, match.place, match.complete, match.build) == ("TB_BaconShop_HERO_36", 7, True, 254477)
    assert match.fights == (
        RecordedFight(turn=1, result="win", damage=3, opponent=5, scene=SCENE),
        RecordedFight(turn=2, opponent=1, scene=SCENE),
    )
    assert match.recorded == next(ledger.events()).time


def test_known_facts_are_not_stored_again(ledger):
    assert ledger.append(*GAME[:3]) == list(GAME[:3])
    assert ledger.append(*GAME) == list(GAME[3:])
    assert ledger.append(*GAME) == []
    assert [entry.seq for entry in ledger.events()] == list(range(1, len(GAME) + 1))


def test_a_late_provisional_place_does_not_undo_the_final_one(ledger):
    ledger.append(*GAME, MatchPlaced(match="a", place=6, revision=1))
    assert ledger.match("a").place == 7


def test_the_longest_copy_of_a_log_is_the_one_listed(ledger):
    copies = [LogStored(match="a", file=f"{n}.gz", format="log", part="000", packets=n) for n in (10, 30, 20)]
    ledger.append(GAME[0], *copies)
    assert [log.file for log in ledger.match("a").logs] == ["30.gz"]


def test_a_new_kind_needs_only_a_subclass(ledger):
    event = Weighed(by_turn={3: 0.5})
    ledger.append(event, GAME[0], event)
    assert ledger.read(Weighed) == [event, event]
    assert [(entry.seq, entry.fields) for entry in ledger.events("test")] == [
        (n, {"by_turn": {"3": 0.5}}) for n in (1, 3)
    ]


def test_a_kind_must_be_subject_dot_verb(ledger):
    class Untagged(Event, frozen=True):
        pass

    with pytest.raises(ValueError, match=r"subject\.verb"):
        ledger.append(Untagged())


def test_simulated_matches_are_not_real(ledger):
    ledger.append(GAME[0], MatchStarted(match="b", mode="solo", seat=0, simulated=True))
    assert [(match.id, match.simulated) for match in ledger.matches()] == [("a", False), ("b", True)]
    assert [match.id for match in ledger.matches(real_only=True)] == ["a"]


def test_rebuild_restores_dropped_projections(ledger):
    ledger.append(*GAME)
    before = ledger.match("a")
    with closing(sqlite3.connect(ledger.path)) as other:
        other.execute("drop table fights")
    ledger.rebuild()
    assert ledger.match("a") == before


def test_an_append_is_all_or_nothing(ledger):
    with pytest.raises(TypeError):
        ledger.append(GAME[0], Weighed(by_turn={1: object()}))
    assert (list(ledger.events()), ledger.matches()) == ([], [])


def test_stored_events_cannot_be_changed(ledger):
    ledger.append(*GAME)
    with closing(sqlite3.connect(ledger.path)) as other:
        for statement in ("delete from events", "update events set kind = 'x.y'"):
            with pytest.raises(sqlite3.IntegrityError, match="immutable"):
                other.execute(statement)


def test_a_newer_ledger_is_refused_untouched(home):
    Ledger(home).close()
    with closing(sqlite3.connect(home / "ledger.db")) as other:
        other.execute("pragma user_version = 99")
    before = (home / "ledger.db").read_bytes()
    with pytest.raises(TapsterError, match="format 99"):
        Ledger(home)
    assert (home / "ledger.db").read_bytes() == before


def test_a_newer_event_is_refused(ledger):
    class WeighedAnew(Weighed, frozen=True, tag="test.weighed"):
        version = 2

    ledger.append(WeighedAnew(by_turn={}))
    with pytest.raises(TapsterError, match="newer Tapster"):
        ledger.read(Weighed)


def test_failures_name_their_cause(ledger, tmp_path):
    with pytest.raises(TapsterError, match="No match has the id 'zz'"):
        ledger.match("zz")
    (tmp_path / "ledger.db").write_bytes(b"a shopping list, " * 100)
    with pytest.raises(TapsterError, match="it is damaged"):
        Ledger(tmp_path)


def test_processes_write_to_a_new_home_at_once(home):
    script = (
        "import ledger\n"
        "book = ledger.Ledger(ledger.home())\n"
        "for n in range(60): book.append(ledger.MatchStarted(match=str(n), mode='solo', seat=0))"
    )
    writers = [subprocess.Popen([sys.executable, "-c", script]) for _ in range(3)]
    assert [writer.wait() for writer in writers] == [0, 0, 0]
    with Ledger(home) as ledger:
        assert len(ledger.matches()) == len(list(ledger.events())) == 60


def test_threads_share_a_ledger(ledger):
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(lambda n: ledger.append(*[Weighed(by_turn={n: 1})] * 30), range(40)))
    assert len(ledger.read(Weighed)) == 1200


def test_files_are_named_by_content_and_checked(ledger):
    name = ledger.files.put(b"weights", ".onnx")
    assert ledger.files.put(b"weights", ".onnx") == name
    assert [path.name for path in ledger.files.path(name).parent.iterdir()] == [name]
    ledger.files.path(name).write_bytes(b"rot")
    with pytest.raises(TapsterError, match="corrupt"):
        ledger.files.read(name)
    ledger.files.put(b"weights", ".onnx")
    assert ledger.files.read(name) == b"weights"
