"""Chooses which log the coach sees: the game's, or a demo's until a real match needs the screen."""

import threading
from contextlib import ExitStack
from pathlib import Path

from controller import LogFollower, LogUpdate
from daemon.broadcast import Broadcast
from daemon.card_age import warning
from daemon.card_updates import newest_client
from daemon.coach import Coach, same_decision
from daemon.demo import paced_demo
from daemon.entered_types import EnteredTypes
from daemon.messages import Finished
from daemon.pinned_builds import PinnedBuilds
from ledger import Ledger, MatchCompleted, MatchPlaced
from sim import Advice, View
from sim.view import Tribe


class LogSources:
    """Follows the game's log and any demo's, and passes the Views of one of them to the coach."""

    def __init__(self, ledger: Ledger, broadcast: Broadcast, coach: Coach) -> None:
        self._ledger = ledger
        self._broadcast = broadcast
        self._coach = coach
        self._follower: LogFollower | None = None
        self._real: LogUpdate | None = None
        self._shown: LogUpdate | None = None
        self._types, self._pins = EnteredTypes(ledger), PinnedBuilds(ledger)
        self._warning = _last_warning(ledger)
        # The newest known build of the player's game.
        self.client_build = newest_client(ledger)
        self._demo = ExitStack()
        self._demo_shown = False
        # Followers call back under `_showing`, and are started and stopped under `_switching` alone.
        self._showing = threading.Lock()
        self._switching = threading.RLock()

    def follow(self, logs: Path) -> None:
        self._broadcast.update(logs=str(logs), searched=())
        self._follower = LogFollower(logs, self._on_real, self._ledger)
        self._follower.start()

    def play_demo(self) -> None:
        with self._switching:
            self.end_demo()
            with self._showing:
                self._demo_shown = True
            logs = self._demo.enter_context(paced_demo(self._ledger.home / "demo", self._advice_for))
            follower = LogFollower(logs, self._on_demo, self._ledger)
            follower.start()
            self._demo.callback(follower.stop)

    def end_demo(self) -> None:
        with self._switching:
            self._demo.close()
            with self._showing:
                self._demo_shown = False
                self._show(self._real)

    def toggle_type(self, tribe: Tribe) -> None:
        with self._showing:
            self._types.toggle(self._shown.match if self._shown else None, tribe)
            self._show(self._shown)

    def pin_build(self, build: str | None) -> None:
        with self._showing:
            self._coach.pin(build)
            if self._shown and self._shown.match:
                self._pins.pin(self._shown.match, build)

    def close(self) -> None:
        self.end_demo()
        if self._follower:
            self._follower.stop()

    def _advice_for(self, view: View) -> Advice | None:
        """Returns the current advice for that decision, or None while it is being worked out.

        The advice is empty if advice is off.
        """
        state = self._broadcast.state
        if not same_decision(view, state.view) or (state.thinking and not state.advice):
            return None
        return state.advice or Advice(suggestions=(), elapsed_ms=0)

    def _on_real(self, update: LogUpdate) -> None:
        self._note_ending(update)
        self.client_build = update.build or self.client_build
        self._warning = warning(update.build, update.patch) if update.build else self._warning
        with self._showing:
            moved = update.view is not None and update.view != (self._real and self._real.view)
            self._real = update
            if not self._demo_shown:
                self._show(update)
            displaces_demo = self._demo_shown and moved
        if displaces_demo:
            self.end_demo()

    def _on_demo(self, update: LogUpdate) -> None:
        self._note_ending(update)
        with self._showing:
            self._show(update)
        if any(isinstance(event, MatchCompleted) for event in update.events):
            # A follower cannot be stopped from its own thread.
            threading.Thread(target=self.end_demo, daemon=True).start()

    def _show(self, update: LogUpdate | None) -> None:
        self._shown = update
        view, match, log = (update.view, update.match, str(update.path)) if update else (None, None, None)
        self._coach.see(
            self._types.added_to(view, match) if view else None,
            log=log,
            demo=self._demo_shown,
            entered_types=self._types.of(match),
            pinned_build=self._pins.of(match) if view and view.phase != "over" else None,
            warning=None if self._demo_shown else self._warning,
            locale=self._real.locale if self._real else None,
        )
        self._broadcast.set_off("recording", update.problem if update else None)

    def _note_ending(self, update: LogUpdate) -> None:
        if ended := [event.match for event in update.events if isinstance(event, MatchPlaced | MatchCompleted)]:
            match = self._ledger.match(ended[-1])
            finished = Finished(match=match.id, hero=match.hero, place=match.place, simulated=match.simulated)
            self._broadcast.update(finished=finished)


def _last_warning(ledger: Ledger) -> str | None:
    """Returns the warning about old card data that applies to the newest recorded match.

    It stands in until a game begins, because a new launch's log names no build before that.
    """
    newest = max(reversed(ledger.matches(real_only=True)), key=lambda match: match.build or 0, default=None)
    if newest is None:
        return None
    patches = [fight.scene.patch for fight in ledger.match(newest.id).fights if fight.scene]
    return warning(newest.build, patches[-1] if patches else None)
