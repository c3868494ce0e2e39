"""The first start's window. It sets the game up, says what the player must do, and offers the demo."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QCheckBox, QDialog, QFileDialog, QHBoxLayout, QLabel, QPushButton, QVBoxLayout

from daemon import load_settings, settings_path
from daemon.setup import GameNotFound, find_install, set_up
from sim import TapsterError

_ABOUT = (
    "Tapster stays in the tray, beside the clock, and coaches each Battlegrounds match. "
    "Play borderless or in a window, since exclusive full screen hides the advice.\n\n"
    "Blizzard does not approve live advice. The risk to your account is yours."
)


class Welcome(QDialog):
    """The first start's window. It calls `on_found` once the player has chosen the game's folder."""

    def __init__(self, home: Path, on_found: Callable[[], None], on_demo: Callable[[], None]) -> None:
        """Lays the window out. Its texts are filled in by `set_up`."""
        super().__init__()
        self._home, self._on_found = home, on_found
        self.setWindowTitle("Welcome to Tapster")
        self.setMinimumWidth(480)
        self.headline, self.detail = (QLabel(wordWrap=True, textFormat=Qt.TextFormat.PlainText) for _ in range(2))
        self.headline.setStyleSheet("font-size: 14pt; font-weight: 600")
        self.at_login = QCheckBox("Start Tapster when I log in")
        self.choose, self.demo = QPushButton("Choose the game's folder…"), QPushButton("Watch a demo")
        close = QPushButton("Close")
        self.choose.clicked.connect(self._choose_game)
        self.demo.clicked.connect(on_demo)
        self.demo.clicked.connect(self.accept)
        close.clicked.connect(self.accept)
        page, buttons = QVBoxLayout(self), QHBoxLayout()
        page.setSpacing(12)
        for widget in (self.headline, self.detail, QLabel(_ABOUT, wordWrap=True), self.at_login):
            page.addWidget(widget)
        page.addLayout(buttons)
        buttons.addStretch()
        for button in (self.choose, self.demo, close):
            buttons.addWidget(button)

    def set_up(self, game: Path | None = None) -> bool:
        """Turns the game's log on, shows the outcome, and returns whether the game is ready to be followed."""
        ready = False
        try:
            changed = [one.changed for one in set_up(self._home, game) if one.file != settings_path(self._home)]
            found = f"The game is in {find_install(self._home, load_settings(self._home))}, and its log is turned on."
        except GameNotFound:
            headline, detail = "Hearthstone was not found", "Choose the folder that holds Hearthstone.exe."
        except (TapsterError, OSError) as error:
            headline, detail = "Hearthstone could not be set up", str(error)
        else:
            ready, headline, detail = True, "Hearthstone is ready", found
            if any(changed):
                headline, detail = "Restart Hearthstone", f"{found} It reads that setting only when it starts."
        self.headline.setText(headline)
        self.detail.setText(detail)
        self.choose.setVisible(not ready)
        (self.demo if ready else self.choose).setDefault(True)
        return ready

    def _choose_game(self) -> None:
        folder = QFileDialog.getExistingDirectory(self, "The folder that holds Hearthstone.exe")
        if folder and self.set_up(Path(folder)):
            self._on_found()
