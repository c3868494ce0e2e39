import gzip
import os
import queue
import sqlite3
import time
from contextlib import closing

import pytest

from controller import LogFollower
from tests.controller.log_builder import Log


class Client:
    """A Logs folder, and a follower that is stepped by hand."""

    def __init__(self, logs, ledger):
        self.logs, self.ledger, self.updates = logs, ledger, []
        self.restart()

    def restart(self):
        self.follower = LogFollower(self.logs, self.updates.append, self.ledger)

    def write(self, launch, content, name="Power.log"):
        path = self.logs / f"Hearthstone_2026_12_25_{launch}_00_00" / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content)
        return path

    def settle(self):
        while self.follower.poll():
            pass
        return self.updates[-1]


@pytest.fixture
def client(tmp_path, ledger):
    return Client(tmp_path / "Logs", ledger)


def test_it_waits_for_the_log_and_tells_where(client, log):
    assert (client.settle().view, client.settle().path) == (None, client.logs / "Power.log")
    path = client.write(20, b"", "Hearthstone.log").with_name("Power.log")
    assert (client.settle().view, client.settle().path) == (None, path)
    path.write_bytes(log.bytes())
    update = client.settle()
    assert (update.view, update.build, update.match) == (log.view(), 254477, client.ledger.matches()[0].id)
    assert len(client.updates) == 3


def test_a_finished_game_is_stored_and_never_current(client, log):
    client.write(20, log.fight(True, 2).end(3).bytes())
    client.settle()
    assert [update.view for update in client.updates] == [None]
    match = client.ledger.match(client.ledger.matches()[0].id)
    assert (match.place, gzip.decompress(client.ledger.files.read(match.logs[0].file))) == (3, log.bytes())


@pytest.mark.parametrize(("over", "silence"), [(False, 3600), (True, 60)])
def test_a_game_that_the_client_has_left_is_not_current(client, log, over, silence):
    with log.setting_up():
        log.screen("TURN", 2)
    path = client.write(20, (log.end(8) if over else log).bytes())
    assert client.settle().view.phase == "combat"
    os.utime(path, (time.time() - silence,) * 2)
    assert client.settle().view is None
    assert len(client.ledger.logs(client.ledger.matches()[0].id)) == 1


@pytest.mark.parametrize("name", ["Power.log", "Zone.log"])
def test_a_launch_that_reached_the_size_cap_shows_no_shop_and_says_why(client, log, name):
    path = client.write(20, log.bytes())
    assert client.settle().view
    with path.with_name(name).open("ab") as file:
        file.write(b"\n====\nTruncating log, which has reached the size limit of 10000KB\n====\n")
    assert client.settle().view is None and "size cap" in client.settle().problem
    client.write(21, log.bytes())
    assert client.settle().view and client.settle().problem is None


def test_a_result_is_recorded_at_once_but_told_with_the_screen(client, log):
    def told():
        return [event.kind() for update in client.updates for event in update.events]

    log.screen("TURN", 1)
    client.write(20, log.fight(False, 9).bytes())
    match = client.settle().match
    assert client.ledger.match(match).fights[0].result == "loss"
    assert "match.fight_ended" not in told()
    log.screen("TURN", 3)
    client.write(20, log.bytes())
    assert client.settle().view.turn == 2
    assert told().count("match.fight_ended") == 1


def test_a_new_launch_takes_over_and_the_old_game_goes(client, log):
    client.write(20, log.bytes())
    client.settle()
    client.write(20, log.fight(True, 2).bytes())
    new = client.write(21, b"")
    assert (client.settle().view, client.settle().path) == (None, new)
    assert len(client.ledger.match(client.ledger.matches()[0].id).fights) == 1


@pytest.mark.parametrize("following", [True, False])
def test_a_reconnect_in_a_new_folder_keeps_the_match_and_its_boards(client, log, following):
    client.write(20, log.fight(True, 2).bytes())
    if following:
        client.settle()
    client.write(21, log.reconnect(5).bytes())
    view = client.settle().view
    assert (view.turn, view.rivals[0].last_seen_turn, len(client.ledger.matches())) == (3, 1, 1)


def test_a_renamed_log_is_read_to_its_end(client, log):
    path = client.write(20, log.bytes())
    client.settle()
    client.write(20, log.fight(True, 2).bytes()).rename(path.with_name("Power_old.log"))
    assert client.settle().view.turn == 2
    client.write(20, Log(seed=2, time="21:00:00").start().bytes())
    assert client.settle().view.turn == 1
    assert [len(client.ledger.match(match.id).fights) for match in client.ledger.matches()] == [1, 0]


@pytest.mark.parametrize("name", ["Power_old.log", "Power.log.bak"])
@pytest.mark.parametrize("meanwhile", ["nothing", "an empty Power.log", "a restart"])
def test_a_log_that_is_renamed_in_play_is_followed_to_the_end(client, log, name, meanwhile):
    path = client.write(20, log.bytes())
    client.settle()
    path.rename(path.with_name("Power_old.log" if meanwhile == "a restart" else name))
    name = next(path.parent.iterdir()).name
    if meanwhile == "an empty Power.log":
        path.touch()
    elif meanwhile == "a restart":
        client.restart()
    assert client.settle().view.turn == 1
    for turn in (2, 3):
        client.write(20, log.fight(True, 2).bytes(), name)
        assert client.settle().view.turn == turn
    client.write(20, log.end(3).bytes(), name)
    assert client.settle().view is None
    (match,) = [client.ledger.match(match.id) for match in client.ledger.matches()]
    assert (match.place, gzip.decompress(client.ledger.files.read(match.logs[0].file))) == (3, log.bytes())


def test_a_game_goes_on_in_the_log_that_takes_the_renamed_one_s_place(client, log):
    path = client.write(20, log.bytes())
    client.settle()
    path.rename(path.with_name("Power_old.log"))
    log.lines.clear()
    log.set(log.us, RESOURCES=7)
    client.write(20, log.bytes())
    assert client.settle().view.gold == 7


def test_a_truncated_log_goes_on_with_the_same_game(client, log):
    client.write(20, log.bytes() + b"D 20:00:00.1 GameState.DebugPrintPower() - TAG_CH")
    client.settle()
    log.lines.clear()
    log.set(log.us, RESOURCES=7)
    client.write(20, log.bytes())
    assert client.settle().view.gold == 7


def test_a_log_replaced_by_a_longer_one_is_read_from_its_start(client, log):
    client.write(20, log.bytes())
    client.settle()
    other = Log(seed=2, time="21:00:00").start().fight(True, 2)
    client.write(20, other.bytes())
    assert (client.settle().view, len(client.ledger.matches())) == (other.view(), 2)


def test_missed_games_are_caught_up_on_and_a_restart_doubles_nothing(client, log):
    client.write(18, Log(seed=1).start().end(1).bytes(), "Power_old.log")
    client.write(19, Log(seed=2).start().end(2).bytes())
    client.write(20, Log(seed=3).start().end(3).bytes() + log.bytes())
    assert client.settle().view == log.view()
    assert {match.place for match in client.ledger.matches()} == {1, 2, 3, None}
    before = list(client.ledger.events())
    client.restart()
    assert not client.follower.poll()
    assert list(client.ledger.events()) == before


def test_events_wait_while_the_ledger_refuses_them(client, log):
    client.write(20, log.bytes())
    with closing(sqlite3.connect(client.ledger.path)) as other:
        other.execute("create trigger full before insert on events begin select raise(abort, 'disk is full'); end")
        update = client.settle()
        assert ("disk is full" in update.problem, update.view) == (True, log.view())
        other.execute("drop trigger full")
    assert (client.settle().problem, len(client.ledger.matches())) == (None, 1)


def test_the_thread_follows_outlives_a_failing_callback_and_stores_on_stop(client, log):
    updates = queue.Queue()

    def fail(update):
        updates.put(update)
        raise RuntimeError("a fault of the listener")

    follower = LogFollower(client.logs, fail, client.ledger)
    follower.start()
    try:
        assert updates.get(timeout=30).view is None
        client.write(20, log.bytes())
        while (update := updates.get(timeout=30)).view is None:
            pass
    finally:
        follower.stop()
    assert len(client.ledger.logs(update.match)) == 1
