import os
import shutil
import subprocess
import sys
import time
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path

import pytest

import daemon
from daemon.messages import ExecutingSwitched
from daemon.process import is_running
from ledger import Ledger
from ledger.executor_events import ModeChosen, MoveAttempted


class Player:
    """Sits at the stand-in, with a daemon running."""

    def __init__(self, stand_in, ledger, process):
        self.process = process
        self.game, self.desktop, self.ledger, self.home = stand_in, stand_in.desktop, ledger, ledger.home

    @property
    def state(self):
        return daemon.ask(self.home, daemon.Watch(), daemon.State)

    @property
    def attempts(self):
        return self.ledger.read(MoveAttempted)

    @property
    def overlay_pid(self):
        if sys.platform == "win32":
            return self.desktop.overlay_pid
        threads = Path(f"/proc/{self.process.pid}/task").glob("*/children")
        children = " ".join(thread.read_text() for thread in threads).split()
        return next(int(pid) for pid in children if b"overlay.window" in Path(f"/proc/{pid}/cmdline").read_bytes())

    def switch(self, mode):
        self.ledger.append(ModeChosen(mode=mode))
        daemon.ask(self.home, ExecutingSwitched(), daemon.Done)

    def until(self, condition):
        """The limit only keeps a broken run from hanging."""
        deadline = time.monotonic() + 60
        while not (value := condition()):
            assert time.monotonic() < deadline, "the condition never held"
            self.game.take_input()
        self.game.take_input()
        return value

    def wait(self, seconds):
        end = time.monotonic() + seconds
        self.until(lambda: time.monotonic() > end)

    def sit_down(self, game, script, window=(30, 40, 800, 450)):
        """Ends any earlier match first, so that advice is known to be for the new one."""
        if self.state.view:
            self.game.client.end_match(self.game.view)
            self.game.write()
            self.until(lambda: not self.state.view)
        self.desktop.place(*window)
        self.desktop.focus(self.desktop.game)
        self.game.begin(game, script)
        self.await_advice()

    def await_advice(self):
        def ready():
            state, view = self.state, self.game.view
            moves = state.advice.suggestions if state.advice and not state.thinking else ()
            return moves and moves[0].action == self.game.advised and state.view.turn == max(view.turn, 1)

        self.until(ready)

    def press(self, then=lambda: None):
        """Press the executing key, and return the attempt's event."""
        before = len(self.attempts)
        self.desktop.key("F9")
        then()
        (attempt,) = self.until(lambda: self.attempts[before:])
        assert not self.desktop.button_down
        return attempt


@contextmanager
def desktop_of(size):
    """A desktop to play on, and the variables that lead a program to it."""
    if os.environ.get("TAPSTER_TEST_KEYBOARD"):
        from tests.executor.windows_desktop import WindowsDesktop

        with closing(WindowsDesktop()) as desktop:
            yield desktop, {}
        return
    if sys.platform != "linux" or not shutil.which("Xvfb"):
        pytest.skip("needs Xvfb, or Wine as .ci/windows sets it up")
    from tests.executor.stand_in import Desktop

    xvfb = ["Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-screen", "0", f"{size}x24"]
    with subprocess.Popen(xvfb, stdout=subprocess.PIPE, text=True) as server, ExitStack() as stack:
        stack.callback(server.terminate)
        screen = f":{server.stdout.readline().strip()}"
        desktop = Desktop(screen)
        stack.callback(desktop.server.close)
        yield desktop, {"DISPLAY": screen}


@contextmanager
def seated(folder, settings, screen="1280x800", scripted=True):
    """The daemon advises the stand-in's scripted moves or, if not `scripted`, its own."""
    home, log, advice = folder / "home", folder / "Logs" / "Power.log", folder / "advice.json"
    home.mkdir()
    log.parent.mkdir()
    log.touch()
    daemon.settings_path(home).write_text(f"night_minutes = 0\noverlay_seconds = 600\n{settings}")
    with ExitStack() as stack:
        desktop, variables = stack.enter_context(desktop_of(screen))
        from tests.executor.stand_in import StandIn

        environment = os.environ | variables | {"TAPSTER_HOME": str(home)}
        command = [sys.executable, Path(__file__).with_name("scripted_daemon.py"), log.parent, advice]
        command = (
            command
            if scripted
            else [sys.executable, "-c", "from tui.cli import main; main()", "daemon", "--logs", log.parent]
        )
        process = stack.enter_context(subprocess.Popen(command, env=environment))
        stack.callback(process.kill)
        while not is_running(home):
            assert process.poll() is None
            time.sleep(0.05)
        yield Player(StandIn(desktop, log, advice), stack.enter_context(Ledger(home)), process)
        if process.returncode is None:
            daemon.stop(home)
            assert process.wait(60) == 0


@pytest.fixture(scope="module")
def player(tmp_path_factory):
    with seated(tmp_path_factory.mktemp("quick"), "[execute]\nstep_seconds = 0.002\nconfirm_seconds = 30") as player:
        player.switch("on")
        yield player


@pytest.fixture(scope="module")
def slow_player(tmp_path_factory):
    """A drag takes a second, which leaves time to break in."""
    with seated(tmp_path_factory.mktemp("slow"), "[execute]\nstep_seconds = 0.25\nconfirm_seconds = 2") as player:
        yield player
