"""The installed download, started as its shortcut starts it. These tests run with the download's own Python."""

import ctypes
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

import daemon
from controller.elevation import is_out_of_reach
from daemon.night.sleep import kept_awake
from daemon.process import is_running
from ledger import Ledger
from ledger.night_events import NightEnded, NightStarted, StageEnded
from tests.daemon.conftest import wait_for

PROGRAM = Path(sys.prefix)
TRAY = [PROGRAM / "pythonw.exe", "-m", "tui.tray"]
pytestmark = pytest.mark.skipif(not (PROGRAM / "python311._pth").exists(), reason="needs the download for Windows")


@pytest.fixture
def game(tmp_path, monkeypatch):
    monkeypatch.setenv("PROGRAMFILES(X86)", str(tmp_path))
    monkeypatch.setenv("LOCALAPPDATA", str(tmp_path / "Local"))
    # Another Python on the PC must not matter.
    monkeypatch.setenv("PYTHONHOME", str(tmp_path / "Python27"))
    (tmp_path / "Hearthstone").mkdir()
    (tmp_path / "Hearthstone/Hearthstone.exe").touch()
    return tmp_path / "Hearthstone"


def test_the_first_start_sets_up_and_the_daemon_makes_up_its_night(game, home, tmp_path):
    from tests.executor.windows_desktop import window_titles

    with Ledger(home) as ledger:
        ledger.append(NightStarted(minutes=1, scheduled=True))
        daemon.settings_path(home).write_text("night_minutes = 0.2")
        tray = subprocess.Popen(TRAY, creationflags=subprocess.DETACHED_PROCESS)
        try:
            wait_for(lambda: "Welcome to Tapster" in window_titles())
            assert "Verbose=true" in (tmp_path / "Local/Blizzard/Hearthstone/log.config").read_text()
            assert "FileSizeLimit.Int=-1" in (game / "client.config").read_text()
            wait_for(lambda: ledger.read(NightEnded), seconds=1200)
            state = daemon.ask(home, daemon.Watch(), daemon.State)
            assert (state.logs, state.hotkey, state.off) == (str((game / "Logs").resolve()), "f8", {})
            stages = {stage.stage: stage for stage in ledger.read(StageEnded)}
            assert [stages[name].status for name in ("train", "gate")] == ["ok", "ok"], stages
            assert not re.search("refused at G[12]", stages["gate"].detail)
        finally:
            subprocess.run([*TRAY, "--quit"], check=True)
    assert tray.wait(60) == 0 and not is_running(home) and not (home / "tray.log").read_text()


def test_the_visual_cpp_runtime_is_the_downloads_own():
    from policy.model import Model

    Model()
    for library in ("vcruntime140", "vcruntime140_1", "msvcp140"):
        ctypes.windll.kernel32.GetModuleFileNameW(
            ctypes.c_void_p(ctypes.WinDLL(library)._handle), path := ctypes.create_unicode_buffer(500), len(path)
        )
        assert Path(path.value).is_relative_to(PROGRAM)


def test_the_commands_run_from_its_prompt_and_write_utf8(tmp_path):
    folder = tmp_path / "炉石 Игры"
    path = {"PATH": f"{PROGRAM / 'bin'};{os.environ['PATH']}"}
    run = subprocess.run(f'tapster setup --game "{folder}"', shell=True, env=os.environ | path, capture_output=True)
    assert run.returncode == 1 and f"{folder} is not the game's folder" in run.stderr.decode()


def test_the_night_holds_off_sleep_and_lets_go():
    def asked_for():
        return ctypes.windll.kernel32.SetThreadExecutionState(ctypes.c_uint(0x80000000)) & 1

    with kept_awake():
        assert asked_for()
    with kept_awake():
        pass
    assert not asked_for()


def test_a_game_with_our_own_rights_is_within_reach():
    from tests.executor.windows_desktop import WindowsDesktop, window_titles

    desktop = WindowsDesktop()
    assert "炉石传说" in window_titles() and not is_out_of_reach("炉石传说") and not is_out_of_reach("No such window")
    desktop.close()
