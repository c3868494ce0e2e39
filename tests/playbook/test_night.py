"""The night's sitting, the ledger's record of it, and the daemon's advisor."""

import pytest

from daemon import State
from daemon.advising import Advisors
from daemon.broadcast import Broadcast
from daemon.playbooks import playbook_of, retire_lesson
from ledger import Ledger
from policy.playbook import Playbook
from tests.playbook.making import LEVEL, forked_book, store, verdict


@pytest.fixture
def ledger(home):
    with Ledger(home) as ledger:
        yield ledger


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
