"""The night's sitting, the ledger's record of it, and the daemon's advisor."""

import pytest

from daemon import State
from daemon.advising import Advisors
from daemon.broadcast import Broadcast
from daemon.night import studying
from daemon.playbooks import playbook_of, retire_lesson
from ledger import Ledger
from ledger.playbook_events import BeliefsChecked, PlaybookRevised
from policy.playbook import Playbook
from tests.daemon.played import log_of, record
from tests.playbook.making import LEVEL, forked_book, store, verdict


@pytest.fixture
def ledger(home):
    with Ledger(home) as ledger:
        yield ledger


def test_a_night_without_time_still_reads_each_real_match_once(ledger):
    matches = record(ledger, log_of(1, turns=5), log_of(2, real=False), log_of(3, turns=99), log_of(4))
    studying.study_playbook(ledger, 0)
    studying.study_playbook(ledger, 0)
    first, second = ledger.read(PlaybookRevised)
    # The second is simulated, and the last may still be going on.
    assert (first.matches, second.matches) == ((matches[0], matches[2]), ())
    book, (check,) = playbook_of(ledger), ledger.read(BeliefsChecked)
    assert book.real_games == 2
    assert check.real and check.figures["fights"] >= 8


def test_the_daemon_takes_up_a_new_playbook_and_a_retirement(ledger):
    advisors = Advisors(ledger, Broadcast(State()))
    advisors.first()
    assert advisors.changed() is None
    store(ledger, forked_book(lessons=(verdict(),)))
    assert advisors.changed() and advisors.changed() is None
    retire_lesson(ledger, LEVEL.id)
    assert advisors.changed()
    # A night that began before the retirement still has the lesson.
    store(ledger, forked_book(lessons=(verdict(),), games=1))
    assert not playbook_of(ledger).lessons


def test_a_damaged_playbook_gives_way_to_the_one_before(ledger):
    store(ledger, forked_book())
    ledger.files.path(store(ledger, Playbook())).write_bytes(b"")
    assert playbook_of(ledger) == forked_book()
