"""No child outlives its parent, and Ctrl-C prints no traceback."""

import os
import signal
import socket
import subprocess
import sys
from contextlib import suppress

import pytest

from tests.daemon.conftest import TAPSTER

# Each starts its children, says so, and waits.
READERS = """
import os, time
from daemon.replay import cache
from ledger import Ledger, home
os.cpu_count = lambda: 2
wait = cache.ProcessPoolExecutor.map
def forever():
    print(flush=True)
    while True:
        yield time.sleep(0.1)
def started(*given):
    wait(*given)
    return forever()
cache.ProcessPoolExecutor.map = started
list(cache.read_ahead(Ledger(home()), map(str, range(8))))
"""
NIGHT = """
import time
from daemon.night.child import ChildProcess
from ledger import Ledger, home
Ledger(home()).close()
try:
    (child := ChildProcess(home(), False)).start()
    print(flush=True)
    time.sleep(600)
finally:
    child.close()
"""
posix = pytest.mark.skipif(sys.platform == "win32", reason="needs process groups")


def started(command):
    # A shell's background job ignores Ctrl-C, and its children would inherit that.
    before, pipe = signal.signal(signal.SIGINT, signal.default_int_handler), subprocess.PIPE
    try:
        return subprocess.Popen(command, stdout=pipe, stderr=pipe, text=True, start_new_session=True)
    finally:
        signal.signal(signal.SIGINT, before)


def test_the_workers_of_a_replay_end_when_it_is_killed():
    parent = started([sys.executable, "-c", READERS])
    assert parent.stdout.readline() == "\n"
    parent.kill()
    # The pipes close only when every process that inherited them has ended.
    assert parent.communicate(timeout=120)[0] == ""


def test_pip_ends_when_the_replay_that_fetches_with_it_is_killed():
    with socket.create_server(("127.0.0.1", 0)) as index:
        index.settimeout(120)
        variables = {
            "INDEX_URL": f"http://127.0.0.1:{index.getsockname()[1]}",
            "TIMEOUT": "600",
            "CONFIG_FILE": os.devnull,
        }
        environment = {name: value for name, value in os.environ.items() if not name.startswith("PIP_")}
        environment |= {f"PIP_{name}": value for name, value in variables.items()} | {"no_proxy": "*"}
        fetch = (
            "from daemon.replay.card_data import fetch_card_data; from ledger import home; fetch_card_data(home(), 1)"
        )
        with subprocess.Popen([sys.executable, "-c", fetch], env=environment) as parent:
            connection, _ = index.accept()
            parent.kill()
    # The index never answers, so only pip's end closes the connection.
    with connection, suppress(ConnectionResetError):
        connection.settimeout(120)
        while connection.recv(4096):
            pass


@posix
@pytest.mark.parametrize("script", [READERS, NIGHT], ids=["replay", "night"])
def test_ctrl_c_is_silent_even_in_children_that_are_still_starting(script):
    parent = started([sys.executable, "-c", f"import tui\n{script}"])
    assert parent.stdout.readline() == "\n"
    os.killpg(parent.pid, signal.SIGINT)
    assert parent.communicate(timeout=120) == ("", "") and parent.returncode == -signal.SIGINT


@posix
def test_ctrl_c_ends_a_command_in_silence():
    command = started([*TAPSTER, "demo"])
    assert command.stdout.readline()
    os.killpg(command.pid, signal.SIGINT)
    assert "Traceback" not in command.communicate(timeout=120)[1] and command.returncode == 130
