"""Loads the daemon's advisor, reloads it when its inputs change, and records the advice that it gives."""

import hashlib
import logging
import threading
from datetime import UTC, datetime, timedelta

from msgspec import json

from daemon.broadcast import Broadcast
from daemon.models import SHIPPED_ID, ModelRegistry, folder_of, last_intact, read_registry
from daemon.playbooks import playbook_of, playbook_stamp
from daemon.settings import rule_texts
from ledger import Ledger
from ledger.model_events import AdviceGiven
from policy import Advisor
from sim import Action, Advice, TapsterError, View, rules_at
from sim.view import AS_GOOD

_LONGEST_MATCH = timedelta(hours=1)
logger = logging.getLogger(__name__)


def table_key(view: View) -> str:
    """Returns a short hash of a decision, which is the same when seen live and when read from the log later."""
    rows = view.shop, view.us.board, view.us.hand, view.choice.cards if view.choice else ()
    table = view.turn, view.gold, [[(card.card, card.entity, card.frozen) for card in row] for row in rows]
    return hashlib.sha256(json.encode(table)).hexdigest()[:12]


class Advisors:
    """Builds a new advisor whenever the model in use, the playbook or the rules have changed."""

    def __init__(self, ledger: Ledger, broadcast: Broadcast) -> None:
        self._ledger, self._broadcast = ledger, broadcast
        self._stamp: object = None

    def first(self) -> tuple[str, Advisor]:
        """Returns the model's id and the advisor to start with.

        A daemon that starts in the middle of a match goes on with the model that the match began with.
        """
        open_matches = [one for one in self._ledger.matches(real_only=True)[-1:] if not (one.place or one.complete)]
        began = next((one.recorded for one in open_matches if datetime.now(UTC) - one.recorded < _LONGEST_MATCH), None)
        return self._load(read_registry(self._ledger, began))

    def changed(self) -> tuple[str, Advisor] | None:
        """Returns the model's id and a new advisor, or None if nothing has changed or loading fails."""
        try:
            registry = read_registry(self._ledger)
            return self._load(registry) if self._stamp_of(registry.in_use) != self._stamp else None
        except (TapsterError, OSError) as error:
            self._broadcast.set_off("model", f"{error}; the advisor stays as it was")
            return None

    def _stamp_of(self, model: str) -> object:
        return model, rule_texts(self._ledger.home), playbook_stamp(self._ledger)

    def _load(self, registry: ModelRegistry) -> tuple[str, Advisor]:
        self._stamp = self._stamp_of(registry.in_use)
        rules, book = rules_at(self._ledger.home), playbook_of(self._ledger)
        model, fault = last_intact(self._ledger.home, registry)
        try:
            advisor = Advisor(folder_of(self._ledger.home, model), rules, playbook=book)
        except TapsterError as error:
            model, advisor, fault = (
                SHIPPED_ID,
                Advisor(rules=rules, playbook=book),
                f"{error}; the shipped model advises instead",
            )
        self._broadcast.set_off("model", fault)
        logger.info("Advising with model %s and %d rulings.", model, len(rules.rulings))
        return model, advisor


class AdviceLog:
    """Collects the advised moves of a turn, and appends them to the ledger when the turn is over."""

    def __init__(self, ledger: Ledger) -> None:
        self._ledger, self._lock = ledger, threading.RLock()
        self._turn: tuple[str, int] = ("", 0)
        self._moves: dict[str, tuple[Action, ...]] = {}

    def note(self, model: str, view: View, advice: Advice) -> None:
        """Notes the best move for this View, and any others that are as good."""
        with self._lock:
            if (model, view.turn) != self._turn or view.phase in ("combat", "over"):
                self.flush()
            self._turn = model, view.turn
            if advice.suggestions:
                best, *others = advice.suggestions
                # These also count as advised, since the order among equals is arbitrary.
                good = [one for one in others if one.place and best.place and one.place - best.place < AS_GOOD]
                self._moves[table_key(view)] = tuple(one.action for one in (best, *good))

    def flush(self) -> None:
        with self._lock:
            moves, self._moves = self._moves, {}
            try:
                self._ledger.append(*([AdviceGiven(model=self._turn[0], moves=moves)] if moves else []))
            except TapsterError as error:
                logger.info("The advice was not recorded: %s", error)
