import subprocess
import sys
import time

import pytest

import daemon
from daemon.process import is_running
from ledger import Ledger
from sim import TapsterError

TAPSTER = [sys.executable, "-c", "from tui.cli import main; main()"]


def wait_for(condition, seconds=180):
    """The condition's first true value. The limit only keeps a broken run from hanging."""
    deadline = time.monotonic() + seconds
    while True:
        try:
            if value := condition():
                return value
        except TapsterError:
            if time.monotonic() > deadline:
                raise
        assert time.monotonic() < deadline, "the condition never held"
        time.sleep(0.03)


@pytest.fixture
def eventually():
    return wait_for


@pytest.fixture(scope="session")
def beats():
    """One simulated match, as the pieces of its log."""
    from daemon.demo import logged_match
    from sim import Game

    return list(logged_match(Game(seed=1), 1))


@pytest.fixture
def log(tmp_path):
    path = tmp_path / "Logs" / "Hearthstone_2026_01_01_20_00_00" / "Power.log"
    path.parent.mkdir(parents=True)
    path.touch()
    return path


@pytest.fixture(autouse=True)
def no_display(monkeypatch):
    """No test listens to the developer's own keyboard."""
    monkeypatch.delenv("DISPLAY", raising=False)


@pytest.fixture
def start_daemon(home, log):
    started = []

    def start(wait=True):
        command = [*TAPSTER, "daemon", "--logs", log.parents[1]]
        started.append(subprocess.Popen(command, stderr=subprocess.PIPE, text=True))
        if wait:
            wait_for(lambda: started[-1].poll() is not None or is_running(home))
            assert started[-1].poll() is None, started[-1].stderr.read()
        return started[-1]

    yield start
    for process in started:
        process.kill()
        process.wait()
        process.stderr.close()


@pytest.fixture
def state(home):
    return lambda: daemon.ask(home, daemon.Watch(), daemon.State)


@pytest.fixture
def ledger(home):
    with Ledger(home) as ledger:
        yield ledger
