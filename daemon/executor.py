"""Handles a press of the executing key: takes the current advice, tries the move once, and records the outcome."""

import logging
import threading
import time
from collections.abc import Sequence
from pathlib import Path

from controller.executor import Attempt, Options
from controller.overlay import DesktopLabel, Overlay
from controller.screen.layout import places_with
from daemon.broadcast import Broadcast
from daemon.coach import Coach, same_decision
from daemon.settings import ExecuteSettings
from ledger import Ledger
from ledger.executor_events import MoveAttempted, Outcome
from sim import Action, Suggestion, TapsterError, View

DRY_RUN_PICTURE = "dry-run.png"
_STALE = "the advice is stale: the game has moved on"
logger = logging.getLogger(__name__)


class Executor:
    """Makes the advised move with the mouse on a thread of its own. With `dry`, it only shows where it would click."""

    def __init__(
        self, ledger: Ledger, settings: ExecuteSettings, broadcast: Broadcast, coach: Coach, overlay: Overlay, dry: bool
    ) -> None:
        self._ledger, self._broadcast, self._coach, self._overlay, self._dry = ledger, broadcast, coach, overlay, dry
        places = places_with(settings.places)
        self._options = Options(settings.window, settings.step_seconds, settings.confirm_seconds, places)
        self._busy, self._stopping = threading.Lock(), threading.Event()
        self._thread: threading.Thread | None = None
        # A decision whose move was made, but which the log reader still showed as open.
        self._answered: View | None = None

    def press(self) -> None:
        """Starts making the advised move. A press during an attempt is ignored, not queued."""
        if self._busy.acquire(blocking=False):
            self._stopping.clear()
            self._thread = threading.Thread(target=self._run, args=(self._coach.settle(),), name="executor")
            self._thread.start()

    def stop(self) -> None:
        self._stopping.set()

    def close(self) -> None:
        self.stop()
        if self._thread:
            self._thread.join()

    def _run(self, view: View | None) -> None:
        started = time.monotonic()
        move: Suggestion | None = None
        outcome: Outcome = "halted"
        labels: Sequence[DesktopLabel] = ()
        reason = None
        try:
            view, move = self._advised(view)
            outcome, labels = self._attempt(view, move.action)
        except (TapsterError, OSError) as error:
            reason = str(error)
        except Exception as error:
            logger.exception("Executing failed")
            reason = f"an error in Tapster ({error!r})"
        finally:
            self._busy.release()
        event = MoveAttempted(
            outcome=outcome,
            reason=reason,
            turn=view.turn if view else None,
            action=move.action if move else None,
            text=move.text if move else None,
            elapsed_ms=round(1000 * (time.monotonic() - started)),
        )
        self._report(event, labels)

    def _advised(self, pressed_at: View | None) -> tuple[View, Suggestion]:
        """Returns the View and its advised move. It waits for advice, but only for the decision open at the press."""
        if self._broadcast.state.demo:
            raise TapsterError("a demo is playing")
        answer = self._coach.suggest()
        if not answer.advice.suggestions:
            raise TapsterError(answer.advice.note or "there is no advice")
        if not same_decision(pressed_at, answer.view) or same_decision(self._answered, answer.view):
            raise TapsterError(_STALE)
        self._answered = None
        return answer.view, answer.advice.suggestions[0]

    def _attempt(self, view: View, action: Action) -> tuple[Outcome, Sequence[DesktopLabel]]:
        def check() -> None:
            self._check_stop()
            if not same_decision(view, self._broadcast.state.view):
                raise TapsterError(_STALE)

        if action.kind == "end_turn":  # only the clock ends a turn
            return "nothing", ()
        attempt = Attempt(view, action, self._options, check)
        self._overlay.hide()
        if self._dry:
            return "drawn", attempt.draw(self._ledger.home / DRY_RUN_PICTURE)
        attempt.make(Path(self._broadcast.state.log or ""), self._check_stop)
        deadline = time.monotonic() + self._options.confirm_seconds
        while same_decision(view, self._broadcast.state.view):
            if self._stopping.wait(0.01) or time.monotonic() > deadline:
                self._answered = view
                break
        return "made", ()

    def _check_stop(self) -> None:
        if self._stopping.is_set():
            raise TapsterError("the stop key was pressed")

    def _report(self, event: MoveAttempted, labels: Sequence[DesktopLabel]) -> None:
        opening = {"made": "Done: ", "drawn": "Dry run: ", "halted": "Halted: ", "nothing": ""}[event.outcome]
        line = f"{opening}{event.reason or event.text}"
        logger.info("%s", line)
        self._overlay.show(line, labels)
        self._broadcast.update(attempt=line)
        try:
            self._ledger.append(event)
        except TapsterError as error:
            logger.info("The attempt was not recorded: %s", error)
