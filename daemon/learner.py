"""Reads from the ledger how far the night's learner has come. `daemon/night/training.py` trains it."""

from datetime import datetime

from msgspec import Struct

from ledger import Ledger
from ledger.model_events import LearnerStarted, TrainingFinished

__all__ = ["Learner", "read_learner"]


class Learner(Struct, kw_only=True):
    """The one model that goes on training from night to night. It never advises: its exports face the gates."""

    # The number of the event that started it.
    seq: int
    # The model that it started from, when, and why.
    start: str
    time: datetime
    reason: str
    # Each seat of a lobby counts as a game.
    games: int = 0
    seconds: float = 0
    exports: list[str] = []
    # The hashes of the weights that it started from or exported.
    weights: set[str] = set()

    def __str__(self) -> str:
        since = f"since {self.time.astimezone():%Y-%m-%d}, when it started from model {self.start}"
        return f"The learner has played {self.games:,} games in {self.seconds / 60:,.0f} minutes {since}."


def read_learner(ledger: Ledger) -> Learner | None:
    """Returns the learner, or None if no night has started one."""
    if not (entry := ledger.latest(LearnerStarted)):
        return None
    started = entry.decode(LearnerStarted)
    learner = Learner(
        seq=entry.seq, start=started.model, time=entry.time, reason=started.reason, weights={started.weights}
    )
    for session in (
        one.decode(TrainingFinished) for one in ledger.events(TrainingFinished.kind()) if one.seq > entry.seq
    ):
        learner.games, learner.seconds = session.learner_games, learner.seconds + session.seconds
        if session.model:
            learner.exports.append(session.model)
            learner.weights.add(session.weights)
    return learner
