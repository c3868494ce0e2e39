import json
import stat
import sys
from contextlib import suppress
from multiprocessing.connection import Client
from pathlib import Path

import pytest

from daemon import Answer, Done, NotRunning, PlayDemo, State, Suggest, Watch, ask, watch
from daemon.broadcast import Broadcast
from daemon.channel import MAX_REQUEST_BYTES, listening
from sim import TapsterError


@pytest.fixture
def broadcast(tmp_path):
    broadcast = Broadcast(State(logs="first"))

    def handle(request):
        if isinstance(request, Suggest):
            raise TapsterError("No match")
        return broadcast.changes() if isinstance(request, Watch) else [Done()]

    with listening(tmp_path, handle):
        yield broadcast


def published(home):
    return json.loads((home / "daemon.json").read_text())


def send(home, payload):
    with Client(published(home)["address"]) as connection:
        connection.send_bytes(payload)
        return json.loads(connection.recv_bytes())


def test_requests_and_replies_are_plain_json(tmp_path, broadcast):
    request = {"key": published(tmp_path)["key"], "request": {"type": "playdemo"}}
    assert send(tmp_path, json.dumps(request).encode()) == {"type": "done"}


def test_a_daemon_that_shuts_us_out_is_not_taken_for_none(tmp_path, broadcast, monkeypatch):
    def refuse(address):
        raise PermissionError

    with monkeypatch.context() as patch, pytest.raises(TapsterError, match="as administrator"):
        patch.setattr("daemon.channel.Client", refuse)
        ask(tmp_path, Watch(), State)


def test_a_refusal_reaches_the_client_as_its_reason(tmp_path, broadcast):
    with pytest.raises(TapsterError, match="No match"):
        ask(tmp_path, Suggest(), Answer)


def test_every_watcher_gets_the_state_and_then_its_changes(tmp_path, broadcast):
    watchers = [watch(tmp_path, lambda: False) for _ in range(2)]
    assert [next(states).logs for states in watchers] == ["first", "first"]
    broadcast.set_off("hotkey", "no display")
    assert [next(states).off for states in watchers] == [{"hotkey": "no display"}] * 2
    broadcast.set_off("hotkey", None)
    assert next(watchers[0]).off == {}


def test_a_slow_watcher_skips_to_the_newest_state():
    broadcast = Broadcast(State())
    changes = broadcast.changes()
    next(changes)
    for logs in "abc":
        broadcast.update(logs=logs)
    assert next(changes).logs == "c"


@pytest.mark.parametrize(
    "payload",
    [b'{"key": "stale", "request": {"type": "watch"}}', b"not json", b"{}", b'{"a":' + b"[" * 60_000],
    ids=range(4),
)
def test_a_wrong_key_or_a_garbled_request_is_refused_and_serving_goes_on(tmp_path, broadcast, payload):
    assert send(tmp_path, payload)["type"] == "refusal"
    assert ask(tmp_path, PlayDemo(), Done) == Done()


def test_an_oversized_request_is_refused(tmp_path, broadcast):
    with Client(published(tmp_path)["address"]) as connection:
        # The daemon may have answered and hung up before it has all been sent.
        with suppress(BrokenPipeError):
            connection.send_bytes(b" " * (MAX_REQUEST_BYTES + 1))
        assert "limited to 65,536 bytes" in json.loads(connection.recv_bytes())["reason"]
    assert ask(tmp_path, PlayDemo(), Done) == Done()


def test_a_silent_client_holds_up_no_other(tmp_path, broadcast):
    with Client(published(tmp_path)["address"]):
        assert ask(tmp_path, PlayDemo(), Done) == Done()


@pytest.mark.skipif(sys.platform == "win32", reason="file modes are POSIX's")
def test_the_key_and_the_socket_are_the_owners_alone(tmp_path, broadcast):
    for path in (tmp_path / "daemon.json", Path(published(tmp_path)["address"]).parent):
        assert stat.S_IMODE(path.stat().st_mode) & 0o077 == 0


def test_a_closed_channel_reads_as_not_running_even_if_its_file_is_left(tmp_path):
    with listening(tmp_path, lambda request: [Done()]):
        left = (tmp_path / "daemon.json").read_bytes()
    with pytest.raises(NotRunning):
        ask(tmp_path, PlayDemo(), Done)
    (tmp_path / "daemon.json").write_bytes(left)
    with pytest.raises(NotRunning):
        ask(tmp_path, PlayDemo(), Done)
