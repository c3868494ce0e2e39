"""Keeps the current View and the advice for it."""

import logging
import math
import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor

from msgspec.structs import replace

import sim
from daemon.broadcast import Broadcast
from daemon.deepening import SEARCH_SECONDS, deepen
from daemon.messages import Answer
from daemon.shop_keys import ShopKeys, name_keys
from policy import Advisor
from sim import Action, Advice, Odds, TapsterError, View

FIGHT_RUNS = 1000
# A match whose table has stood still for this long is over, whatever its log says.
QUIET_SECONDS = 600
logger = logging.getLogger(__name__)


class Coach:
    """A View is published at once, and its first answer when a thread has worked it out.

    The thread then deepens the search while the table stands. Only the newest View is thought about.
    """

    def __init__(
        self,
        broadcast: Broadcast,
        advisor: Advisor,
        shop_keys: ShopKeys | None = None,
        on_advice: Callable[[View, Advice], None] = lambda view, advice: None,
    ) -> None:
        """`on_advice` hears each advice of a real match, once it is published."""
        self._broadcast = broadcast
        self._advisor = advisor
        self._on_advice = on_advice
        self._last_seen, self._ended = -math.inf, True
        self._shop_keys = shop_keys or {}
        self._changed = threading.Condition()
        # One lasting thread, since the advisor remembers by thread which order it has asked for the board.
        self._thread = ThreadPoolExecutor(1, "coach")
        self._thinker: Future[None] | None = None
        # The move on show may no longer change, for as long as its decision is open.
        self._settled = False
        # The build that was pinned when the thought under way began.
        self._thought_pin: str | None = None
        # A View of an earlier turn than this belongs to a new match.
        self._last_turn = 0

    def see(self, view: View | None, **also: object) -> None:
        """Publish a View, and `also` any other fields of the State, as one change. Never waits for advice."""
        with self._changed:
            old = self._broadcast.state
            if view == old.view:
                self._broadcast.update(**also)
                return
            if view:
                self._last_seen, self._ended = time.monotonic(), view.phase == "over"
            if view and old.pinned_build and (view.phase == "over" or view.turn < self._last_turn):
                self._advisor.pin(None, view)
                also |= {"pinned_build": None}
            if not same_decision(view, old.view):
                also |= {"advice": None, "fight_odds": None}
                self._settled = False
            asked = old.asked and _table(view) == _table(old.view)
            self._broadcast.update(view=view, thinking=view is not None, asked=asked, **also)
            self._last_turn = view.turn if view else self._last_turn
            self._wake(view)

    def _wake(self, view: View | None) -> None:
        self._changed.notify_all()
        if view and not self._thinker:
            self._thinker = self._thread.submit(self._catch_up)

    def pin(self, build: str | None) -> None:
        """The advice plays for that build, or for none, from the open decision until the match ends."""
        with self._changed:
            view = self._broadcast.state.view
            if view is None or view.phase == "over":
                raise TapsterError("A build can be pinned once a match has begun.")
            self._advisor.pin(build, view)
            if build != self._broadcast.state.pinned_build:
                self._settled = False
                self._broadcast.update(pinned_build=build, advice=None, thinking=True)
                self._wake(view)

    @property
    def advisor(self) -> Advisor:
        return self._advisor

    def playing(self) -> bool:
        """In a match, or likely to be between two."""
        return time.monotonic() - self._last_seen < QUIET_SECONDS

    def in_match(self) -> bool:
        """Also while the client restarts, and there is no View."""
        return self.playing() and not self._ended

    def replace_advisor(self, advisor: Advisor) -> bool:
        """Refuses during a match."""
        with self._changed:
            if self.in_match():
                return False
            self._advisor = advisor
            self._broadcast.update(pinned_build=None)
            return True

    def suggest(self) -> Answer:
        """The hotkey's request. Waits for the first answer, and never for a deeper one."""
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
        """The advice again whenever a deeper search changes the move that `answer` gave. Ends with the search."""
        told = answer.advice
        while True:
            with self._changed:
                state = self._broadcast.state
                if not (state.advice and same_decision(answer.view, state.view)):
                    return
                if _first_move(state.advice) == _first_move(told):
                    if not self._thinker:
                        return
                    self._changed.wait()
                    continue
            yield (told := state.advice)

    def settle(self) -> View | None:
        """Keep the move on show, or else the first answer to come, for the open decision. Returns its View."""
        with self._changed:
            self._settled = True
            return self._broadcast.state.view

    def _catch_up(self) -> None:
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
                self._thought_pin = self._broadcast.state.pinned_build
                return self._broadcast.state.view
            self._thinker = None
            self._changed.notify_all()
            return None

    def _think(self, view: View) -> None:
        """The first View of a patch also builds that patch's rules, so that happens here, at the hero pick."""
        passes = self._passes(view)
        advice = next(passes)
        fight = view.fight if view.mode == "solo" else None
        odds = sim.odds(fight, FIGHT_RUNS, rules=self._advisor.rules) if fight else None
        self._broadcast.set_off("advice", None)
        # After news from the lobby the move on show may rest on a deeper search, so only a whole search unseats it.
        while self._publish(view, advice, odds, may_unseat=False) and (deeper := next(passes, None)):
            if _first_move(deeper) != _first_move(advice):
                self._publish(view, deeper, odds)
            advice = deeper
        if view == self._broadcast.state.view:
            self._publish(view, advice, odds)

    def _passes(self, view: View) -> Iterator[Advice]:
        if _between_decisions(view):
            yield replace(self._advisor.advise(replace(view, legal=())), suggestions=(), note=None)
        else:
            yield from (name_keys(advice, self._shop_keys) for advice in deepen(self._advisor, view, SEARCH_SECONDS))

    def _publish(self, view: View, advice: Advice | None, odds: Odds | None, may_unseat: bool = True) -> bool:
        """Returns whether a deeper search of this View is still wanted."""
        with self._changed:
            state = self._broadcast.state
            if not same_decision(view, state.view) or self._thought_pin != state.pinned_build:
                return False
            unseats = state.advice and advice and _first_move(advice) != _first_move(state.advice)
            shown = state.advice if unseats and (self._settled or not may_unseat) else advice
            self._broadcast.update(advice=shown, fight_odds=odds, thinking=view != state.view)
            self._changed.notify_all()
            wanted = view == state.view and not self._settled
        if shown and shown != state.advice and not state.demo:
            self._on_advice(view, shown)
        return wanted


def _first_move(advice: Advice) -> Action | None:
    return advice.suggestions[0].action if advice.suggestions else None


def same_decision(one: View | None, other: View | None) -> bool:
    """Whether advice for one holds for the other. News from the rest of the lobby leaves it standing."""
    return bool(one and other and (_table(one), one.legal, one.fight) == (_table(other), other.legal, other.fight))


def _between_decisions(view: View) -> bool:
    """Freezing is always legal, so a bare end of turn means that the client has not listed the moves yet."""
    return view.mode == "solo" and [action.kind for action in view.legal] == ["end_turn"]


def _table(view: View | None) -> object:
    return view and (view.turn, view.phase, view.gold, view.shop, view.us, view.choice)
