"""The home's playbook: the latest revision in the ledger, with the player's habits and less what they have retired."""

import logging
from pathlib import Path

from msgspec.structs import replace

from daemon.habits import habits_in_force, retired_by_player
from daemon.models import model_in_use
from ledger import Ledger
from ledger.database import FILE
from ledger.playbook_events import HabitsReviewed, LessonRetired, PlaybookRevised
from policy.model import Model
from policy.playbook import Playbook, decode_playbook, starting_playbook
from policy.playbook.lora.weights import Adapters, adapters_for
from sim import TapsterError

__all__ = ["adapters_in_use", "playbook_in_use", "retire_lesson"]

logger = logging.getLogger(__name__)


def playbook_stamp(ledger: Ledger) -> object:
    """It changes whenever the playbook does."""
    kinds = (event.kind() for event in (PlaybookRevised, HabitsReviewed, LessonRetired))
    return [entry.seq for kind in kinds for entry in ledger.events(kind)]


def playbook_of(ledger: Ledger) -> Playbook:
    return replace(_latest(ledger).without(retired_by_player(ledger)), habits=habits_in_force(ledger))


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
    sentences = {one.lesson.id: one.lesson.sentence(book.bank) for one in (*book.lessons, *book.pending)}
    sentences |= {one.habit.id: one.habit.sentence() for one in book.habits}
    if (lesson := typed.strip().lower()) not in sentences:
        raise TapsterError(f"No lesson in force has the id {typed!r}; `tapster lessons` lists them")
    event = LessonRetired(lesson=lesson, sentence=sentences[lesson], by="player", reason="the player's word")
    ledger.append(event)
    return event
