"""Asks a player who only uses the tray whether the daemon may download card data, and lets them change the answer."""

from contextlib import suppress
from pathlib import Path

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QMessageBox

from daemon import State
from daemon.card_updates import consent, record_consent
from ledger import Ledger
from sim import TapsterError


class FetchingConsent(QAction):
    """The menu's tick for downloading card data. Its `question` opens when the daemon needs an answer."""

    state_changed = Signal(State)

    def __init__(self, home: Path) -> None:
        super().__init__("Download card data after a patch", checkable=True)
        self._home, self._was_due = home, False
        self.question = QMessageBox(QMessageBox.Icon.Question, "Tapster", "")
        self.question.setTextFormat(Qt.TextFormat.PlainText)
        self.question.setStandardButtons(QMessageBox.StandardButton.Yes | QMessageBox.StandardButton.No)
        self.question.finished.connect(lambda answer: self._record(answer == QMessageBox.StandardButton.Yes))
        self.triggered.connect(self._record)
        self.state_changed.connect(self._follow)

    def show_answer(self) -> None:
        """Sets the tick from the ledger, where a command may have changed the answer."""
        with suppress(TapsterError), Ledger(self._home, patience=0.5) as ledger:
            self.setChecked(bool(consent(ledger)))

    def _follow(self, state: State) -> None:
        # A window that opened during a match would take the keyboard from the game.
        is_playing = state.view is not None and state.view.phase != "over" and not state.demo
        if not state.card_question:
            self._was_due = False
            self.question.hide()
        elif not (is_playing or self._was_due):
            self._was_due = True
            self.question.setText(f"Hearthstone has been patched. {state.card_question}")
            self.question.show()

    def _record(self, allowed: bool) -> None:
        try:
            with Ledger(self._home) as ledger:
                record_consent(ledger, allowed)
        except TapsterError as error:
            QMessageBox.warning(self.question, "Tapster", f"Your answer could not be saved: {error}")
