"""The real daemon, advising whatever move a file holds: `python scripted_daemon.py LOGS ADVICE_FILE`."""

import logging
import sys
import time
from pathlib import Path

import msgspec

from daemon import load_settings
from daemon.service import Service
from ledger import Ledger, home
from sim import Action, Advice, Suggestion, default_rules


class ScriptedAdvisor:
    def __init__(self, file):
        self.rules, self._file = default_rules(), file

    def advise(self, view):
        action = msgspec.json.decode(self._file.read_bytes(), type=Action)
        while self._file.with_suffix(".hold").exists():
            time.sleep(0.02)
        moves = (Suggestion(action=action, text=action.kind, probability=1),) if view.legal else ()
        return Advice(suggestions=moves, elapsed_ms=0)

    def deepen(self, view):
        yield self.advise(view)


if __name__ == "__main__":
    logging.basicConfig()
    logs, advice_file = map(Path, sys.argv[1:])
    with Ledger(home()) as ledger:
        Service(ledger, load_settings(home()), ScriptedAdvisor(advice_file)).run(logs)
