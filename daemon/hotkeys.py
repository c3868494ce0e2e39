"""Listens for the player's hotkeys, and answers them on the overlay."""

import logging
import threading
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from functools import partial
from itertools import chain

from controller.hotkey import global_hotkey
from controller.overlay import Overlay
from daemon.broadcast import Broadcast
from daemon.coach import Coach
from daemon.overlay_feed import OverlayFeed
from daemon.settings import PlayerSettings
from ledger import Ledger
from ledger.executor_events import chosen_mode
from sim import Advice, TapsterError
from sim.chances import forecast_chances

logger = logging.getLogger(__name__)


class Hotkeys:
    """Owns the advice key, the executing keys and the overlay."""

    def __init__(self, ledger: Ledger, settings: PlayerSettings, broadcast: Broadcast, coach: Coach) -> None:
        self._ledger, self._settings, self._broadcast, self._coach = ledger, settings, broadcast, coach
        report = partial(broadcast.set_off, "overlay")
        self._overlay = Overlay(settings.overlay, settings.overlay_seconds, report, settings.execute.window)
        self._feed = OverlayFeed(ledger, settings, broadcast, coach, self._overlay)
        self._executor_keys, self._switching = ExitStack(), threading.Lock()

    @contextmanager
    def listening(self) -> Iterator[None]:
        with closing(self._overlay), ExitStack() as keys, self._executor_keys:
            if self._settings.overlay == "full":
                keys.enter_context(self._feed.running())
            if self._settings.hotkey:
                self._listen_for_advice(keys, self._settings.hotkey)
            self.follow_switch()
            yield

    def follow_switch(self) -> None:
        """Listens for the executing keys if, and only if, the player has turned executing on."""
        with self._switching:
            self._executor_keys.close()
            mode, line, reason = chosen_mode(self._ledger), None, None
            if mode != "off":
                try:
                    line = self._listen_for_moves(dry=mode == "dry")
                except TapsterError as error:
                    self._executor_keys.close()
                    reason = str(error)
                logger.info("%s", line or f"Executing is off: {reason}")
            self._broadcast.set_off("executing", reason)
            self._broadcast.update(executing=line, attempt=None)

    def _listen_for_moves(self, dry: bool) -> str:
        """Starts listening for the executing keys, and returns a line that describes them."""
        from daemon.executor import Executor  # brings in OpenCV

        execute, keys = self._settings.execute, self._executor_keys
        if clash := self._settings.key_clash():
            raise TapsterError(clash)
        executor = keys.enter_context(
            closing(Executor(self._ledger, execute, self._broadcast, self._coach, self._overlay, dry))
        )
        on_loss = partial(self._broadcast.set_off, "executing")
        keys.enter_context(global_hotkey(execute.stop, executor.stop, on_loss=on_loss))
        keys.enter_context(global_hotkey(execute.hotkey, executor.press, by_hand=True, on_loss=on_loss))
        self._overlay.start()
        if dry:
            return f"Dry run: {execute.hotkey} shows where it would click."
        return f"Executing is on: {execute.hotkey} makes the advised move, and {execute.stop} halts it."

    def _ask(self) -> None:
        """Answers on a new thread, so that the next press does not wait for this one's deeper search."""
        threading.Thread(target=self._answer, daemon=True).start()

    def _listen_for_advice(self, stack: ExitStack, keys: str) -> None:
        try:
            stack.enter_context(global_hotkey(keys, self._ask, on_loss=partial(self._broadcast.set_off, "hotkey")))
        except TapsterError as error:
            logger.info("Hotkey is off: %s. `tapster suggest` makes the same request.", error)
            self._broadcast.set_off("hotkey", str(error))
        else:
            logger.info("Press %s for advice.", keys)
            self._overlay.start()
            self._broadcast.update(hotkey=keys)

    def _answer(self) -> None:
        """Handles the advice key.

        With the full overlay on the game, the key hides or shows it, or reveals advice that is held back until asked
        for. Otherwise the advice is shown as one line.
        """
        state = self._broadcast.state
        in_match = state.view is not None and not state.demo and "overlay" not in state.off
        if not (self._settings.overlay == "full" and in_match and self._overlay.game_has_focus()):
            self._answer_by_line()
        elif state.always_advise or state.asked or self._feed.is_hidden or not (state.view and state.view.legal):
            self._feed.toggle()
            self._overlay.show(f"{state.hotkey} shows the overlay again" if self._feed.is_hidden else "")
        else:
            with suppress(TapsterError):  # the panel says why there is no advice
                self._coach.suggest()

    def _answer_by_line(self) -> None:
        """Shows the advised move as a line, and updates it if a deeper search changes the move.

        The line therefore always names the move that the executing key would make.
        """
        try:
            answer = self._coach.suggest()
        except TapsterError as error:
            self._show_line(str(error))
            return
        for advice in chain([answer.advice], self._coach.revisions(answer)):
            self._show_line(overlay_line(advice))

    def _show_line(self, line: str) -> None:
        logger.info("Asked for advice: %s", line)
        self._overlay.show(line)


def overlay_line(advice: Advice) -> str:
    """Returns the advised move and the next fight's chances as one line."""
    move = advice.suggestions[0].text if advice.suggestions else advice.note or "Nothing to decide."
    return f"{move}  ·  Next fight: {forecast_chances(advice.forecast)}" if advice.forecast else move
