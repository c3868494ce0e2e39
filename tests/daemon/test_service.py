"""The daemon as a process, following a simulated match's log."""

import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import daemon
from daemon import Answer, Done, NotRunning, Suggest, ask
from daemon.hotkeys import overlay_line
from ledger import Ledger
from sim import TapsterError

linux_only = pytest.mark.skipif(sys.platform != "linux", reason="needs X or /proc")


def grow(log, beats):
    with log.open("ab") as file:
        file.write(b"".join(beat.text for beat in beats)[log.stat().st_size :])


def decision(beats, turn):
    """The beats up to a turn's first decision in the shop."""
    return beats[: 1 + next(i for i, b in enumerate(beats) if b.view and b.view.turn == turn and not b.view.choice)]


def recorded(home):
    with Ledger(home) as ledger:
        return [ledger.match(match.id) for match in ledger.matches()]


def test_it_advises_survives_a_kill_and_records_the_match_once(home, log, beats, start_daemon, state, eventually):
    first = start_daemon()
    with pytest.raises(TapsterError, match="No match is in progress"):
        ask(home, Suggest(), Answer)
    grow(log, decision(beats, 2))
    eventually(lambda: (view := state().view) and view.turn == 2 and view.legal)
    assert state().log == str(log) and not state().asked
    answer = ask(home, Suggest(), Answer)
    assert answer.advice.suggestions[0].action in answer.view.legal and state().asked

    first.kill()
    first.wait()
    grow(log, decision(beats, 4))
    second = start_daemon()
    eventually(lambda: ask(home, Suggest(), Answer).view.turn == 4)
    grow(log, beats)
    (match,) = eventually(lambda: [match for match in recorded(home) if match.complete])
    assert len(recorded(home)) == 1
    assert [fight.turn for fight in match.fights] == list(range(1, len(match.fights) + 1))

    if sys.platform == "linux":
        assert "libtorch" not in Path(f"/proc/{second.pid}/maps").read_text()
        assert "display" in state().off["hotkey"]
    daemon.stop(home)
    assert second.wait() == 0
    with pytest.raises(NotRunning):
        state()


def test_a_second_daemon_says_so_in_one_line(home, start_daemon, state):
    first = start_daemon()
    second = start_daemon(wait=False)
    (line,) = second.communicate()[1].splitlines()
    assert second.returncode == 1 and "already running" in line
    assert state().logs and first.poll() is None


def test_the_background_daemon_starts_once_and_takes_its_settings(home, log, state):
    home.mkdir()
    # The player has deleted the game's Logs folder.
    shutil.rmtree(log.parents[1])
    (log.parents[2] / "Hearthstone.exe").touch()
    daemon.settings_path(home).write_text(f"logs = '{log.parents[1]}'\nhotkey = ''\nalways_advise = false")
    (home / "daemon.log").write_text("Why the last daemon crashed\n")
    daemon.ensure_running(home)
    try:
        assert (home / "daemon.log").read_text(encoding="utf-8").startswith("Why the last daemon crashed\n")
        channel = (home / "daemon.json").read_bytes()
        daemon.ensure_running(home)
        assert (home / "daemon.json").read_bytes() == channel
        assert (state().logs, state().always_advise) == (str(log.parents[1]), False)
        # Windows knows where this user's log.config belongs, and finds none there.
        assert state().off.keys() <= ({"logging"} if sys.platform == "win32" else set())
    finally:
        daemon.stop(home)


def test_a_demo_plays_until_a_real_match_needs_the_screen(home, log, beats, start_daemon, state, eventually):
    start_daemon()
    ask(home, daemon.PlayDemo(), Done)
    eventually(lambda: state().demo and state().advice)
    ask(home, daemon.EndDemo(), Done)
    assert state().view is None and not state().demo
    ask(home, daemon.PlayDemo(), Done)
    eventually(lambda: state().demo)
    grow(log, decision(beats, 3))
    eventually(lambda: (now := state()).view and now.view.turn == 3 and not now.demo)
    assert not (home / "demo").exists()


@pytest.fixture
def own_display(monkeypatch, request):
    if not (shutil.which("Xvfb") and shutil.which("xdotool")):
        pytest.skip("needs Xvfb and xdotool")
    command = ["Xvfb", "-displayfd", "1", "-nolisten", "tcp", *getattr(request, "param", ())]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        monkeypatch.setenv("DISPLAY", f":{server.stdout.readline().strip()}")
        yield
        server.terminate()


@linux_only
@pytest.mark.parametrize(("keys", "pressed"), [("F8", "F8"), ("ctrl_r+alt+s", "Control_R+alt+s")])
def test_the_hotkey_asks_for_advice(own_display, home, log, beats, start_daemon, state, eventually, keys, pressed):
    home.mkdir()
    daemon.settings_path(home).write_text(f'hotkey = "{keys}"')
    grow(log, decision(beats, 1))
    start_daemon()
    eventually(lambda: state().advice)
    assert state().hotkey == keys and not state().asked
    subprocess.run(["xdotool", "key", pressed], check=True)
    eventually(lambda: state().asked)
    line = ["xdotool", "search", "--onlyvisible", "--name", "^Tapster: ", "getwindowname"]

    def shown():
        return subprocess.run(line, capture_output=True, text=True).stdout.strip()

    # A deeper search may change the move meanwhile.
    assert eventually(lambda: shown() == f"Tapster: {overlay_line(state().advice)}")


@linux_only
def test_a_misspelt_hotkey_is_named_and_the_daemon_runs_on(own_display, home, start_daemon, state):
    home.mkdir()
    daemon.settings_path(home).write_text('hotkey = "ctlr+s"')
    start_daemon()
    assert "ctlr+s" in state().off["hotkey"]


@linux_only
@pytest.mark.parametrize("own_display", [["-extension", "RECORD"]], indirect=True)
def test_a_display_that_cannot_be_listened_to_is_named_and_the_daemon_runs_on(own_display, start_daemon, state):
    start_daemon()
    assert "listen" in state().off["hotkey"]
