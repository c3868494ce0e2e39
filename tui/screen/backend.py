"""What every page draws on: the home, the daemon's latest State, and the rules."""

import threading
from pathlib import Path
from typing import TYPE_CHECKING

from daemon import State
from daemon.countdown import Countdown
from daemon.settings import rule_texts
from sim import Rules, rules_at
from tui import wording

if TYPE_CHECKING:
    from policy import Advisor


class Backend:
    def __init__(self, home: Path) -> None:
        self.home = home
        # None while the daemon is not running.
        self.state: State | None = None
        self.has_tried = False
        self._countdown = Countdown()
        self._loading = threading.RLock()
        self._rules: tuple[object, Rules] | None = None

    def see(self, state: State | None) -> None:
        self._countdown.see(after := state or State())
        if locale := after.view.locale if after.view else after.locale:
            wording.use_locale(locale)
        self.state, self.has_tried = state, True

    def seconds_left(self) -> int | None:
        return self._countdown.seconds_left()

    def rules(self) -> Rules:
        """Returns the home's rules. This is slow the first time and after a new ruling, so call it in a worker."""
        with self._loading:
            texts = rule_texts(self.home)
            if not self._rules or self._rules[0] != texts:
                self._rules = texts, rules_at(self.home)
            return self._rules[1]

    def advisor(self) -> "Advisor":
        """Returns a new advisor for the calling worker. The imports are late, because the Live page needs none."""
        from daemon.models import model_in_use
        from daemon.playbooks import playbook_in_use
        from policy import Advisor

        with self._loading:
            return Advisor(model_in_use(self.home), self.rules(), playbook=playbook_in_use(self.home))
