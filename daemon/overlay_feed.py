"""Keeps the full overlay in step with the daemon's State and the turn's clock."""

import logging
import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress

from msgspec.structs import replace

from controller.overlay import Overlay
from controller.overlay.content import Coaching, PanelRow, PanelSection
from controller.overlay.markers import markers
from controller.overlay.panel import PanelBuilder
from controller.screen.layout import PLACES
from daemon.broadcast import Broadcast
from daemon.coach import Coach
from daemon.countdown import SECONDS_PER_MOVE, Countdown
from daemon.hurry import shorten_plan
from daemon.messages import State
from daemon.own_record import OwnRecord
from daemon.settings import PlayerSettings
from daemon.shop_keys import name_keys
from ledger import Ledger
from sim import Advice, TapsterError, View
from sim.view import PlannedMove

# The countdown is a lower bound, so at its end there may still be time to buy and play a minion.
_LEAST_ROOM = 2
# With time for more moves than this, no plan is cut.
_AMPLE_ROOM = 8
_TICK_SECONDS, _PATIENCE_SECONDS = 0.5, 5
logger = logging.getLogger(__name__)


class OverlayFeed:
    """Works out what the overlay shows, on a thread of its own, and sends it to the overlay's window."""

    def __init__(
        self, ledger: Ledger, settings: PlayerSettings, broadcast: Broadcast, coach: Coach, overlay: Overlay
    ) -> None:
        self._settings, self._broadcast, self._coach, self._overlay = settings, broadcast, coach, overlay
        self._places = PLACES | settings.execute.places
        self._countdown, self._record = Countdown(), OwnRecord(ledger)
        self.is_hidden = False
        self._lock, self._stopping = threading.RLock(), threading.Event()
        # The overlay's latest content, and the inputs that it was made from.
        self._inputs: object = None
        self._coaching: Coaching | None = None
        self._turn: object = None
        # The cards that the last advice said to look for.
        self._looked_for: tuple[str, ...] = ()
        self._picking = False
        # The turn in which drawing failed. The next one tries again.
        self._failed_turn: object = None
        self._has_failed = False

    @contextmanager
    def running(self) -> Iterator[None]:
        thread = threading.Thread(target=self._run, name="overlay", daemon=True)
        thread.start()
        try:
            yield
        finally:
            self._stopping.set()
            thread.join(_PATIENCE_SECONDS)

    def toggle(self) -> None:
        """Hides the overlay or brings it back."""
        with self._lock:
            self.is_hidden = not self.is_hidden
            self.draw()

    def _run(self) -> None:
        for _ in self._broadcast.changes(_TICK_SECONDS):
            if self._stopping.is_set():
                return
            self.draw()

    def draw(self) -> None:
        """Brings the overlay up to date. The work is done only if the State or the time for moves has changed."""
        with self._lock:
            state = self._broadcast.state
            self._countdown.see(state)
            # A demo is not what the game's window shows.
            view = None if state.demo else state.view
            turn = view and (state.log, view.turn)
            if turn and turn == self._failed_turn:
                return
            try:
                if view and not self._coaching:
                    self._overlay.check()
                self._update_coaching(state, view)
                self._overlay.stand(None if self.is_hidden else self._coaching)
            # Recording and advice must outlive any fault here. A panic in the kernel is not an Exception.
            except BaseException as error:
                if not isinstance(error, TapsterError):
                    logger.exception("The overlay failed")
                self._failed_turn, self._has_failed, self._inputs, self._coaching = turn, True, None, None
                self._broadcast.set_off("overlay", str(error) or type(error).__name__)
                with suppress(TapsterError):
                    self._overlay.stand(None)
            else:
                if view and self._has_failed:
                    self._failed_turn, self._has_failed = None, False
                    self._broadcast.set_off("overlay", None)

    def _update_coaching(self, state: State, view: View | None) -> None:
        """Updates `_coaching` if anything that it depends on has changed."""
        # The executing key makes the first move of the whole plan, so the plan is not shortened while it is on.
        seconds = None if state.executing else self._countdown.seconds_left()
        room = _AMPLE_ROOM + 1 if seconds is None else max(int(seconds / SECONDS_PER_MOVE), _LEAST_ROOM)
        inputs = view, state.advice, state.fight_odds, state.asked, state.off.get("advice"), min(room, _AMPLE_ROOM + 1)
        if inputs != self._inputs:
            self._coaching = self._coaching_for(state, view, room) if view else None
            self._inputs, self._turn = inputs, view and (view.turn, view.phase)

    def _coaching_for(self, state: State, view: View, room: int) -> Coaching:
        rules = self._coach.advisor.rules.at(view.patch)
        panel, advice = PanelBuilder(view, rules.catalog), state.advice
        shows_advice = state.always_advise or state.asked
        if self._turn != (view.turn, view.phase):
            self._looked_for = ()
        if view.choice and not self._picking:
            with suppress(TapsterError):  # if the ledger is busy, only the newest matches are missing
                self._record.refresh()
        self._picking = view.choice is not None
        picks = tuple(panel.pick_tags(advice if shows_advice else None, self._record.places)) if view.choice else ()
        base = Coaching(tags=picks, rivals=panel.rivals())
        if view.phase == "combat":
            return replace(base, sections=(panel.fight(state.fight_odds),) if state.fight_odds else ())
        if not (advice and advice.suggestions):
            note = advice.note if advice else state.off.get("advice") and f"Advice is off: {state.off['advice']}"
            # Between two moves the panel stays, so that it does not blink. Markers would point at the wrong cards.
            kept = self._coaching.sections if self._coaching and self._turn == (view.turn, view.phase) else ()
            return replace(base, sections=(_note(note),) if note else kept)
        forecast = [panel.fight(advice.forecast)] if advice.forecast else []
        if not shows_advice:
            rows = *panel.habit(advice), *_note(f"Press {state.hotkey or 'the hotkey'} for advice").rows
            return replace(base, sections=(*forecast, PanelSection("moves", rows)))
        moves, why, alert = self._moves(view, advice, room)
        sections = *forecast, panel.moves(advice, moves, why, alert), panel.build(advice)
        tags = picks if view.choice else tuple(panel.shop_tags(advice, self._looked_for))
        if advice.look_for:
            self._looked_for = tuple(one.card for one in advice.look_for)
        marked = markers(view, [move.action for move in moves], rules, self._places)
        return replace(base, markers=marked, sections=tuple(one for one in sections if one.rows), tags=tags)

    def _moves(
        self, view: View, advice: Advice, room: int
    ) -> tuple[tuple[PlannedMove, ...], tuple[str, ...], str | None]:
        """Returns the moves to show, the reasons for the first, and a warning if the plan has been shortened."""
        advisor, best = self._coach.advisor, advice.suggestions[0]
        plan = advice.moves or (PlannedMove(action=best.action, text=best.text),)

        def order(table: View) -> Sequence[int]:
            return advice.order if advice.order and table.us.board == view.us.board else advisor.order(table)

        shortened = shorten_plan(view, plan, room, advisor.rules.at(view.patch), order) if room <= _AMPLE_ROOM else None
        if shortened is None:
            return plan, advice.why, None
        moves = name_keys(replace(advice, moves=shortened.moves), self._settings.shop_keys).moves
        why = advice.why if moves[0].action == best.action else (shortened.reason,)
        return moves, why, f"Hurry: time for about {room} moves"


def _note(text: str) -> PanelSection:
    return PanelSection("moves", (PanelRow(text, "dim"),))
