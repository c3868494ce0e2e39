"""Trains the adapters of a new policy, and then judges them, over as many nights as it takes."""

import os
import time
from pathlib import Path
from typing import NamedTuple

from msgspec.structs import replace

from ledger import Event
from ledger.playbook_events import PartWeighed
from policy.model import Model
from policy.playbook import Playbook
from policy.playbook.builds import builds_for
from policy.playbook.lora import learning
from policy.playbook.lora.weights import Adapters, adapters_for, policy_fingerprint
from sim import Rules

# Less would go on loading torch and the networks.
_LEAST_SECONDS = 20


class AdapterProgress(NamedTuple):
    book: Playbook
    # The groups of games that trained them tonight.
    rounds: int = 0
    events: tuple[Event, ...] = ()


def train_adapters(book: Playbook, folder: Path, rules: Rules, seconds: float) -> AdapterProgress:
    """Spends at most about `seconds`, and none once the adapters of this model's policy have been judged."""
    end, model, builds = time.monotonic() + seconds, Model(folder), builds_for(book.builds, rules)
    old = adapters_for(book.adapters, model) or Adapters(base=policy_fingerprint(model))
    if builds is None or old.passed is not None or seconds < _LEAST_SECONDS:
        return AdapterProgress(book)

    def go_on(_: int) -> bool:
        return time.monotonic() < end

    new = learning.trained(old, folder, [(rules, builds)], learning.GROUPS, go_on)
    if new.groups >= learning.GROUPS:
        new = learning.judged(new, folder, [(rules, builds)], learning.TRIAL_GAMES, os.cpu_count() or 1, go_on)
    verdict = PartWeighed(part="skills", games=new.trial.games, gain=new.trial.interval, weighted=bool(new.passed))
    return AdapterProgress(replace(book, adapters=new), new.groups - old.groups, (verdict,) * (new.passed is not None))
