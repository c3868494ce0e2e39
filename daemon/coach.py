"""Keeps the current View and the advice for it."""

import logging
import math
import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress

from msgspec.structs import replace

import sim
from daemon.broadcast import Broadcast
from daemon.deepening import SEARCH_SECONDS, deepen
from daemon.messages import Answer
from daemon.shop_keys import ShopKeys, name_keys
from policy import Advisor
from sim import Action, Advice, Odds, TapsterError, View

FIGHT_RUNS = 1000
# If the first answer takes longer than this, the policy's move is shown meanwhile, if it is at least this likely.
LATE_SECONDS, CONFIDENT = 0.1, 0.7
# A match whose table has not changed for this long counts as over, whatever its log says.
QUIET_SECONDS = 600
logger = logging.getLogger(__name__)


class Coach:
    """Publishes each View at once, and the advice for it as soon as a background thread has worked it out.

    The thread then deepens the search until the table changes. It only ever works on the newest View.
    """

    def __init__(
        self,
        broadcast: Broadcast,
        advisor: Advisor,
        shop_keys: ShopKeys | None = None,
        on_advice: Callable[[View, Advice], None] = lambda view, advice: None,
    ) -> None:
        """`on_advice` is called with each advice of a real match, once it is published."""
        self._broadcast = broadcast
        self._advisor = advisor
        self._on_advice = on_advice
        self._last_seen, self._ended = -math.inf, True
        self._shop_keys = shop_keys or {}
        self._changed = threading.Condition()
        # One lasting thread, since the advisor remembers by thread which order it has asked for the board.
        self._thread = ThreadPoolExecutor(1, "coach")
        self._search: Future[None] | None = None
        # Whether the advised move is fixed until its decision closes.
        self._settled = False
        # The build that was pinned when the running search began, and the one that the advisor was last given.
        self._search_pin: str | None = None
        self._advisor_pin: str | None = None

    def see(self, view: View | None, **fields: object) -> None:
        """Publishes a View and any other fields of the State as one change. It never waits for advice."""
        with self._changed:
            old = self._broadcast.state
            if view == old.view:
                self._broadcast.update(**fields)
                return
            if view:
                self._last_seen, self._ended = time.monotonic(), view.phase == "over"
            if not same_decision(view, old.view):
                fields |= {"advice": None, "probable_move": None, "fight_odds": None}
                self._settled = False
            asked = old.asked and _table(view) == _table(old.view)
            self._broadcast.update(view=view, thinking=view is not None, asked=asked, **fields)
            self._wake(view)

    def _wake(self, view: View | None) -> None:
        self._changed.notify_all()
        if view and not self._search:
            self._search = self._thread.submit(self._catch_up)

    def pin(self, build: str | None) -> None:
        """Makes the advice play for the named build, or for none, starting with the open decision."""
        with self._changed:
            view = self._broadcast.state.view
            if view is None or view.phase == "over":
                raise TapsterError("A build can be pinned once a match has begun.")
            self._advisor.pin(build, view)
            self._advisor_pin = build
            if build != self._broadcast.state.pinned_build:
                self._settled = False
                self._broadcast.update(pinned_build=build, advice=None, probable_move=None, thinking=True)
                self._wake(view)

    @property
    def advisor(self) -> Advisor:
        return self._advisor

    def playing(self) -> bool:
        """Returns whether the player is in a match, or probably between two."""
        return time.monotonic() - self._last_seen < QUIET_SECONDS

    def in_match(self) -> bool:
        """Returns whether a match is in progress, even while the client restarts and there is no View."""
        return self.playing() and not self._ended

    def replace_advisor(self, advisor: Advisor) -> bool:
        """Switches to another advisor and returns True, unless a match is in progress."""
        with self._changed:
            if self.in_match():
                return False
            self._advisor, self._advisor_pin = advisor, None
            return True

    def suggest(self) -> Answer:
        """Returns the advice for the open decision. It waits for the first answer, but not for a deeper one."""
        with self._changed:
            self._changed.wait_for(lambda: self._broadcast.state.advice or not self._broadcast.state.thinking)
            state = self._broadcast.state
            if state.view is None:
                raise TapsterError(
                    f"No match is in progress; watching {state.logs}" if state.logs else "Hearthstone was not found."
                )
            if state.advice is None:
                raise TapsterError(f"Advice is off: {state.off.get('advice')}")
            if not state.advice.suggestions and state.view.mode == "solo":
                raise TapsterError("No decision is open at this moment.")
            self._broadcast.update(asked=True)
            return Answer(view=state.view, advice=state.advice, warning=state.warning)

    def revisions(self, answer: Answer) -> Iterator[Advice]:
        """Yields the advice each time a deeper search changes the move in `answer`, until the search ends."""
        last_given = answer.advice
        while True:
            with self._changed:
                state = self._broadcast.state
                if not (state.advice and same_decision(answer.view, state.view)):
                    return
                if _first_move(state.advice) == _first_move(last_given):
                    if not self._search:
                        return
                    self._changed.wait()
                    continue
            yield (last_given := state.advice)

    def settle(self) -> View | None:
        """Stops the advised move from changing while this decision is open, and returns its View.

        If there is no advice yet, the first answer is the one that is kept.
        """
        with self._changed:
            self._settled = True
            return self._broadcast.state.view

    def _catch_up(self) -> None:
        """Works out advice until the newest View has some."""
        while view := self._unanswered():
            try:
                self._think(view)
            # Recording must outlive any fault in advice. A panic in the kernel is not an Exception.
            except BaseException as error:
                if "advice" not in self._broadcast.state.off:
                    logger.exception("Advice failed")
                self._broadcast.set_off("advice", str(error) or type(error).__name__)
                self._publish(view, None, None)

    def _unanswered(self) -> View | None:
        with self._changed:
            if self._broadcast.state.thinking:
                self._search_pin = self._broadcast.state.pinned_build
                return self._broadcast.state.view
            self._search = None
            self._changed.notify_all()
            return None

    def _think(self, view: View) -> None:
        """Publishes the first answer for a View, and then any better move that a deeper search finds.

        The first View of a patch also builds that patch's rules, so that cost falls on the hero pick.
        """
        self._apply_pin(view)
        passes, late = self._passes(view), threading.Timer(LATE_SECONDS, self._show_probable_move, [view])
        late.start()
        try:
            advice = next(passes)
        finally:
            late.cancel()
        fight = view.fight if view.mode == "solo" else None
        odds = sim.odds(fight, FIGHT_RUNS, rules=self._advisor.rules) if fight else None
        self._broadcast.set_off("advice", None)
        # If only the lobby has changed, the advised move may rest on a deeper search. A first pass must not replace it.
        while self._publish(view, advice, odds, may_replace=False) and (deeper := next(passes, None)):
            if _first_move(deeper) != _first_move(advice):
                self._publish(view, deeper, odds)
            advice = deeper
        if view == self._broadcast.state.view:
            self._publish(view, advice, odds)

    def _show_probable_move(self, view: View) -> None:
        # The policy knows nothing of a pinned build.
        if view.mode != "solo" or view.phase != "recruit" or len(view.legal) < 2 or self._search_pin:
            return
        # The search meets the same fault, and reports it.
        with suppress(TapsterError):
            move = self._advisor.instant(view)
            with self._changed:
                state = self._broadcast.state
                if move.probability >= CONFIDENT and same_decision(view, state.view) and not state.advice:
                    self._broadcast.update(probable_move=move.text)

    def _apply_pin(self, view: View) -> None:
        """Gives the advisor a pin that came with a View, as after a restart. One that no longer fits is ignored."""
        with self._changed:
            pin = self._broadcast.state.pinned_build
            if pin != self._advisor_pin:
                self._advisor_pin = pin
                try:
                    self._advisor.pin(pin, view)
                except TapsterError:
                    self._advisor.pin(None, view)

    def _passes(self, view: View) -> Iterator[Advice]:
        if _between_decisions(view):
            yield replace(self._advisor.advise(replace(view, legal=())), suggestions=(), note=None)
        else:
            yield from (name_keys(advice, self._shop_keys) for advice in deepen(self._advisor, view, SEARCH_SECONDS))

    def _publish(self, view: View, advice: Advice | None, odds: Odds | None, may_replace: bool = True) -> bool:
        """Publishes advice if its decision is still open. Returns whether the search should go on."""
        with self._changed:
            state = self._broadcast.state
            if not same_decision(view, state.view) or self._search_pin != state.pinned_build:
                return False
            differs = state.advice and advice and _first_move(advice) != _first_move(state.advice)
            shown = state.advice if differs and (self._settled or not may_replace) else advice
            self._broadcast.update(advice=shown, probable_move=None, fight_odds=odds, thinking=view != state.view)
            self._changed.notify_all()
            goes_on = view == state.view and not self._settled
        if shown and shown != state.advice and not state.demo:
            self._on_advice(view, shown)
        return goes_on


def _first_move(advice: Advice) -> Action | None:
    return advice.suggestions[0].action if advice.suggestions else None


def same_decision(one: View | None, other: View | None) -> bool:
    """Returns whether advice for one View holds for the other. Changes in the rest of the lobby do not count."""
    return bool(one and other and (_table(one), one.legal, one.fight) == (_table(other), other.legal, other.fight))


def _between_decisions(view: View) -> bool:
    """Returns whether the client has yet to list the legal moves. A real list always has a freeze."""
    return view.mode == "solo" and [action.kind for action in view.legal] == ["end_turn"]


def _table(view: View | None) -> object:
    return view and (view.turn, view.phase, view.gold, view.shop, view.us, view.choice)
