"""The home's playbook: the latest revision in the ledger, less the lessons that the player has retired."""

import logging
from pathlib import Path

from daemon.models import model_in_use
from ledger import Ledger
from ledger.database import FILE
from ledger.playbook_events import LessonRetired, PlaybookRevised
from policy.model import Model
from policy.playbook import Playbook, decode_playbook, starting_playbook
from policy.playbook.lora.weights import Adapters, adapters_for
from sim import TapsterError

__all__ = ["adapters_in_use", "playbook_in_use", "retire_lesson"]

logger = logging.getLogger(__name__)


def playbook_stamp(ledger: Ledger) -> object:
    """It changes whenever the playbook does."""
    return [entry.seq for event in (PlaybookRevised, LessonRetired) for entry in ledger.events(event.kind())]


def playbook_of(ledger: Ledger) -> Playbook:
    return _latest(ledger).without({event.lesson for event in ledger.read(LessonRetired) if event.by == "player"})


def playbook_in_use(home: Path) -> Playbook:
    """A home that has no ledger is left untouched."""
    if not (home / FILE).exists():
        return starting_playbook()
    with Ledger(home) as ledger:
        return playbook_of(ledger)


def adapters_in_use(home: Path, book: Playbook) -> Adapters | None:
    """Returns the adapters of the model that gives the advice, if it has any."""
    return adapters_for(book.adapters, Model(model_in_use(home)))


def _latest(ledger: Ledger) -> Playbook:
    for revision in reversed(ledger.read(PlaybookRevised)):
        try:
            return decode_playbook(ledger.files.read(revision.file), revision.file)
        except TapsterError as error:
            logger.warning("%s; the playbook before it is used", error)
    return starting_playbook()


def retire_lesson(ledger: Ledger, typed: str) -> LessonRetired:
    book = playbook_of(ledger)
    for lesson in (verdict.lesson for verdict in (*book.lessons, *book.pending)):
        if lesson.id == typed.strip().lower():
            sentence = lesson.sentence(book.bank)
            event = LessonRetired(lesson=lesson.id, sentence=sentence, by="player", reason="the player's word")
            ledger.append(event)
            return event
    raise TapsterError(f"No lesson in force has the id {typed!r}; `tapster lessons` lists them")
