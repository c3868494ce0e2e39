"""The first start and the tray, with a real daemon, on a made-up machine."""

import os
import sys
from contextlib import closing
from pathlib import Path

import pytest
from msgspec.structs import replace
from PySide6.QtWidgets import QFileDialog, QMessageBox

import daemon
from daemon import autostart
from daemon.broadcast import Broadcast
from daemon.card_updates import CardUpdates, consent
from daemon.process import is_running
from ledger import Ledger
from sim import Side, View, catalog
from tests.daemon.conftest import wait_for
from tui.tray import icon
from tui.tray.consent import FetchingConsent
from tui.tray.status import status_lines


@pytest.fixture
def game(tmp_path, home, monkeypatch):
    """Installed where Tapster does not look."""
    for name in ("DISPLAY", "WINEPREFIX"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv("LOCALAPPDATA", str(tmp_path / "Local"))
    monkeypatch.setattr(autostart, "_file", lambda: tmp_path / "login entry")
    monkeypatch.setattr(autostart, "_NAME", "Tapster under test")
    monkeypatch.setattr("controller.install._places", lambda: [])
    monkeypatch.setattr("controller.game_config._preferences", lambda *_: tmp_path / "preferences")
    if sys.platform != "win32":
        monkeypatch.setitem(os.environ, "QT_QPA_PLATFORM", "offscreen")
    home.mkdir()
    daemon.settings_path(home).write_text("hotkey = ''\noverlay = 'off'\nnight_minutes = 0")
    (folder := tmp_path / "Игры & 炉石").mkdir()
    (folder / "Hearthstone.exe").touch()
    icon.application()
    return folder


def until(condition):
    return wait_for(lambda: icon.application().processEvents() or condition())


def item(tray, text):
    return next(action for action in tray.menu.actions() if action.text() == text)


def test_the_first_start_sets_the_game_up_and_offers_the_demo(game, home, tmp_path, monkeypatch):
    screens, chosen = [], iter([tmp_path, game])
    monkeypatch.setattr(icon, "open_screen", lambda: screens.append(daemon.ask(home, daemon.Watch(), daemon.State)))
    monkeypatch.setattr(icon, "_RESTART_MS", 0)
    monkeypatch.setattr(QFileDialog, "getExistingDirectory", lambda *_: str(next(chosen)))
    with closing(icon.Tray(home)) as tray:
        welcome = tray.welcome
        assert welcome.isVisible() and welcome.headline.text() == "Hearthstone was not found"
        welcome.choose.click()
        assert "not the game's folder" in welcome.detail.text()
        welcome.choose.click()
        assert welcome.headline.text() == "Restart Hearthstone" and not welcome.choose.isVisible()
        assert "Verbose=true" in (tmp_path / "preferences/log.config").read_text()

        welcome.at_login.click()
        assert autostart.is_installed() and item(tray, "Start at login").isChecked()
        item(tray, "Start at login").trigger()
        assert not autostart.is_installed()

        welcome.demo.click()
        until(lambda: screens and tray.menu.actions()[0].text() == "Playing a demo")
        assert screens[0].logs == str(game / "Logs") and not welcome.isVisible()

        daemon.stop(home)
        until(lambda: tray.lines[1:] and "Choose Restart" in tray.lines[1])
        item(tray, "Restart").trigger()
        until(lambda: tray.lines[0] == "Waiting for a match")
    assert not is_running(home)

    daemon.settings_path(home).write_text("hotkeys = ''")
    with closing(icon.Tray(home)) as tray:
        until(lambda: tray.lines[0] == "Not running")
        assert "hotkeys" in tray.lines[1] and not tray.welcome.isVisible()


def test_the_status_names_what_is_off():
    assert status_lines(daemon.State()) == ["Hearthstone was not found"]
    state = daemon.State(logs="Logs", off={"overlay": "no display"}, warning="Newer game.")
    assert status_lines(state) == ["Waiting for a match", "Overlay is off: no display", "Newer game."]


def test_a_player_who_only_has_the_tray_is_asked_once_about_card_data(game, home):
    broadcast, consenting = Broadcast(daemon.State()), FetchingConsent(home)

    def is_asked(**state):
        updates.look(catalog().build + 1)
        consenting.state_changed.emit(replace(broadcast.state, **state))
        return consenting.question.isVisible()

    with Ledger(home) as ledger:
        updates = CardUpdates(ledger, "http://127.0.0.1:1/v1", broadcast)
        assert not is_asked(view=View(turn=3, phase="recruit", us=Side(board=())))
        assert is_asked() and "from http://127.0.0.1:1/v1" in consenting.question.text()
        consenting.question.button(QMessageBox.StandardButton.No).click()
        assert consent(ledger) is False and not is_asked()
        consenting.trigger()
        assert consent(ledger) is True


def test_editing_the_settings_opens_them_even_if_they_were_deleted(game, home, monkeypatch):
    opened = []
    monkeypatch.setattr(daemon, "ensure_running", lambda _: None)
    monkeypatch.setattr(icon.subprocess, "Popen", lambda command: opened.append(command[1]))
    monkeypatch.setattr(icon.QDesktopServices, "openUrl", lambda url: opened.append(Path(url.toLocalFile())))
    with closing(icon.Tray(home)) as tray:
        daemon.settings_path(home).unlink()
        item(tray, "Edit the settings").trigger()
    assert opened == [daemon.settings_path(home)] and "# hotkey" in opened[0].read_text(encoding="utf-8")
