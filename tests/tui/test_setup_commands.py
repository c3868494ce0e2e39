"""`setup`, `doctor`, `service` and `execute`, on a made-up machine."""

import io
import json
import os
import plistlib
import shlex
import subprocess
import sys
from contextlib import nullcontext
from pathlib import Path
from types import SimpleNamespace

import pytest

import daemon
from controller.game_config import logging_configs
from daemon import autostart
from daemon.broadcast import Broadcast
from daemon.channel import listening
from daemon.monitor import EnvironmentMonitor
from ledger import Ledger
from ledger.executor_events import ModeChosen

POWER = "[Power]\nLogLevel=1\nFilePrinting=true\nVerbose=true"
pytestmark = pytest.mark.skipif(sys.platform == "darwin", reason="lays out a Windows drive")
linux_only = pytest.mark.skipif(sys.platform != "linux", reason="needs Linux's file names and desktop entries")


@pytest.fixture(autouse=True)
def user(tmp_path, monkeypatch):
    monkeypatch.setattr(Path, "home", lambda: tmp_path)
    monkeypatch.setenv("XDG_CONFIG_HOME", str(tmp_path / ".config"))
    # Windows itself looks in these places.
    monkeypatch.setenv("PROGRAMFILES(X86)", str(tmp_path / ".wine/drive_c/Program Files (x86)"))
    monkeypatch.setenv("LOCALAPPDATA", str(tmp_path / ".wine/drive_c/users/ann/AppData/Local"))
    monkeypatch.setattr("controller.install._UNINSTALL_KEY", "No such key")
    for name in ("WINEPREFIX", "DISPLAY", "WAYLAND_DISPLAY"):
        monkeypatch.delenv(name, raising=False)
    return tmp_path


def wine(prefix, name="ann"):
    install = prefix / "drive_c/Program Files (x86)/Hearthstone"
    for folder in (install, prefix / "drive_c/users/Public", prefix / "drive_c/users" / name):
        folder.mkdir(parents=True)
    (install / "Hearthstone.exe").touch()
    return install, prefix / "drive_c/users" / name / "AppData/Local/Blizzard/Hearthstone/log.config"


def findings(tapster):
    run = tapster("doctor", "--json")
    rows = {row["check"]: row for row in map(json.loads, run.out.splitlines())}
    assert all(bool(row["remedy"]) == (row["status"] != "ok") for row in rows.values())
    assert bool(run.status) == any(row["status"] == "failed" for row in rows.values())
    return {name: row["detail"] for name, row in rows.items() if row["status"] != "ok"}


OTHER_PREFIXES = ["Games/battlenet", ".local/share/Steam/steamapps/compatdata/7/pfx"]


@pytest.mark.parametrize("prefix", [".wine", *(pytest.param(other, marks=linux_only) for other in OTHER_PREFIXES)])
def test_setup_writes_both_files_once(tapster, user, home, prefix):
    install, log_config = wine(user / prefix)
    assert "Restart Hearthstone" in tapster("setup").out
    assert log_config.read_text() == POWER
    assert (install / "client.config").read_bytes() == b"[Log]\nFileSizeLimit.Int=-1"
    assert "# hotkey" in daemon.settings_path(home).read_text()
    assert [row["changed"] for row in tapster("setup", "--json").rows] == [False] * 3


@pytest.mark.parametrize("bom", ["", "\ufeff"])
@pytest.mark.parametrize("newline", ["\n", "\r\n"])
@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("[Zone]\nVerbose=false", f"[Zone]\nVerbose=false\n{POWER}"),
        (
            "[power]\nfileprinting = false\nLogLevel=1\nScreenPrinting=false\n\n[Zone]\nVerbose=false\n",
            "[Power]\nFilePrinting=true\nLogLevel=1\nScreenPrinting=false\nVerbose=true\n\n[Zone]\nVerbose=false\n",
        ),
        ("[Power]\n[Zone]\n", f"{POWER}\n[Zone]\n"),
        (
            f"{POWER}\n[Power]\nVerbose=false\nLogLevel=1\n",
            f"{POWER}\n[Power]\nVerbose=true\nLogLevel=1\nFilePrinting=true\n",
        ),
    ],
)
def test_log_config_is_merged_and_backed_up(tapster, user, bom, newline, before, after):
    _, log_config = wine(user / ".wine")
    before, after = ((bom + text.replace("\n", newline)).encode() for text in (before, after))
    log_config.parent.mkdir(parents=True)
    log_config.write_bytes(before)
    row = tapster("setup", "--json").rows[1]
    assert (log_config.read_bytes(), Path(row["backup"]).read_bytes()) == (after, before)


def test_another_trackers_file_is_left_alone_and_utf16_is_named(tapster, user):
    _, log_config = wine(user / ".wine")
    log_config.parent.mkdir(parents=True)
    log_config.write_text(POWER.replace("true", "True"))
    assert not tapster("setup", "--json").rows[1]["changed"]
    log_config.write_text(POWER, encoding="utf-16")
    assert "not UTF-8" in tapster("setup").err and log_config.read_text(encoding="utf-16") == POWER


@linux_only
def test_a_game_elsewhere_is_given_once_and_remembered(tapster, user, home):
    install, _ = wine(user / 'odd "炉石" place')
    assert "--game" in tapster("setup").err
    assert "not the game's folder" in tapster("setup", "--game", user).err
    daemon.settings_path(home).write_text('hotkey = "f2" # mine\n[execute]\nstop = "f3"\n')
    assert tapster("setup", "--game", install).status == 0
    settings = daemon.load_settings(home)
    assert (settings.logs, settings.hotkey, settings.execute.stop) == (str(install / "Logs"), "f2", "f3")
    assert [row["changed"] for row in tapster("setup", "--json").rows] == [False] * 3


@pytest.mark.parametrize(("system", "folder"), [("win32", "Local"), ("darwin", "Library/Preferences")])
def test_where_other_systems_keep_log_config(user, monkeypatch, system, folder):
    monkeypatch.setenv("LOCALAPPDATA", str(user / "Local"))
    monkeypatch.setattr(sys, "platform", system)
    assert [config.path for config in logging_configs(user)] == [user / folder / "Blizzard/Hearthstone/log.config"]


def test_doctor_names_each_fault_until_it_is_mended(tapster, user, home):
    no_desktop = {"hotkeys", "overlay", "screen capture", "daemon"}
    assert findings(tapster).keys() - no_desktop == {"game"}
    install, _ = wine(user / ".wine")
    assert findings(tapster).keys() - no_desktop == {"logging", "size cap", "logs"}
    tapster("setup")
    # Under Wine the desktop is empty, and so is black.
    left = {name for name, detail in findings(tapster).items() if detail != "the capture is all black"}
    assert left == ({"daemon"} if sys.platform == "win32" else no_desktop)
    log = install / "Logs/Hearthstone_2026_01_01_20_00_00/Power.log"
    log.parent.mkdir()
    start = "GameState.DebugPrintPower() - CREATE_GAME\nGameState.DebugPrintGame() - BuildNumber=9999999"
    log.write_text(f"{start}\nTruncating log, which has reached the size limit")
    daemon.settings_path(home).write_text("[execute.places]\nreroll = [0, 0]")
    found = findings(tapster)
    assert "cut off" in found["size cap"] and "9999999" in found["card build"] and "reroll" in found["settings"]


def test_doctor_warns_of_a_daemon_with_a_part_off(tapster, home):
    with listening(home, lambda request: [daemon.State(off={"overlay": "its window closed"})]):
        assert findings(tapster)["daemon"] == "overlay is off: its window closed"


def test_setup_and_doctor_run_with_no_native_library(user):
    wine(user / ".wine")
    broken = ["onnxruntime", "numpy", "torch", "cv2", "PySide6", "lxml", "mss", "watchdog", "sim._kernel"]
    code = f"import sys; sys.modules.update(dict.fromkeys({broken})); from tui.cli import main; main()"
    setup, doctor, demo = (
        subprocess.run(
            [sys.executable, "-c", code, command, "--json"],
            env=os.environ | {"WINEPREFIX": str(user / ".wine")},
            capture_output=True,
            text=True,
        )
        for command in ("setup", "doctor", "demo")
    )
    rows = {row["check"]: row for row in map(json.loads, doctor.stdout.splitlines())}
    assert (setup.returncode, rows["settings"]["status"], rows["logging"]["status"]) == (0, "ok", "ok")
    assert "Visual C++" in rows["model"]["remedy"] and "daemon" in rows and doctor.stderr == "Failed: model.\n"
    assert demo.stderr.startswith("A library does not load") and demo.stderr.count("\n") == 1


def test_the_daemon_notices_what_changes_under_it(tapster, user, monkeypatch):
    install, log_config = wine(user / ".wine")
    tapster("setup")
    broadcast = Broadcast(daemon.State(logs=str(install / "Logs"), hotkey="f8"))
    monitor = EnvironmentMonitor(daemon.PlayerSettings(), broadcast)
    (install / "client.config").unlink()
    monitor.look()
    assert broadcast.state.off == {} and "FileSizeLimit.Int=-1" in (install / "client.config").read_text()
    log_config.unlink()
    monkeypatch.setattr("daemon.monitor.is_out_of_reach", "炉石传说".__eq__)
    monitor.look()
    assert broadcast.state.off.keys() == {"logging", "hotkey"}


def test_redirected_text_is_utf8_whatever_the_code_page(user):
    game = user / "炉石 Игры"
    run = subprocess.run(
        [sys.executable, "-m", "tui", "setup", "--game", game],
        env=os.environ | {"PYTHONIOENCODING": "cp1252"},
        capture_output=True,
    )
    assert game.name in run.stderr.decode()


@linux_only
def test_the_login_entry_starts_the_daemon_and_is_removed(tapster, home):
    home.mkdir()
    daemon.settings_path(home).write_text("hotkey = ''")
    entry = Path(tapster("service", "install", "--json").rows[0]["entry"])
    (command,) = (line.removeprefix("Exec=") for line in entry.read_text().splitlines() if line.startswith("Exec="))
    subprocess.run(shlex.split(command), check=True)
    daemon.stop(home)
    assert tapster("service", "uninstall", "--json").rows == [{"removed": True}] and not entry.exists()
    assert tapster("service", "uninstall", "--json").rows == [{"removed": False}]


@linux_only
def test_a_desktop_entry_escapes_its_words(user):
    assert r'/100%% \\$x \\"y\\""' in Path(autostart.install(user / '100% $x "y"')).read_text()


@linux_only
def test_the_login_entries_of_macos_and_windows(user, monkeypatch):
    monkeypatch.setattr(sys, "platform", "darwin")
    job = plistlib.loads(Path(autostart.install(user / "my home")).read_bytes())
    assert job["RunAtLoad"] and job["ProgramArguments"][-1] == str(user / "my home") and autostart.uninstall()
    values = {}
    registry = SimpleNamespace(HKEY_CURRENT_USER=0, REG_SZ=1, CreateKey=lambda *_: nullcontext())
    registry.SetValueEx = lambda key, name, _, kind, value: values.update({name: value})
    registry.DeleteValue = lambda key, name: values.pop(name)
    monkeypatch.setitem(sys.modules, "winreg", registry)
    monkeypatch.setattr(sys, "platform", "win32")
    autostart.install(user / "my home")
    assert "pythonw.exe" in values["Tapster"] and values["Tapster"].endswith(f'"{user / "my home"}"')
    assert autostart.uninstall() and not values


def test_executing_is_off_until_the_warning_is_accepted(tapster, home, monkeypatch):
    def mode():
        return tapster("execute", "--json").rows[0]["mode"]

    for answer in ("", "\n", "y\n"):
        monkeypatch.setattr(sys, "stdin", io.StringIO(answer))
        refused = tapster("execute", "on")
        assert refused.status == 1 and "banned" in refused.err and mode() == "off"
    monkeypatch.setattr(sys, "stdin", io.StringIO("i accept\r\n"))
    assert tapster("execute", "on").status == 0 and mode() == "on"
    daemon.settings_path(home).write_text("broken")
    assert tapster("execute", "off").status == 0
    with Ledger(home) as ledger:
        on, off = ledger.read(ModeChosen)
    assert "banned" in on.accepted and off.mode == "off"
