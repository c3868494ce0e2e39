"""The night's sitting, the ledger's record of it, and the daemon's advisor."""

import json

import pytest
from msgspec import to_builtins

from daemon import State
from daemon.advising import Advisors
from daemon.broadcast import Broadcast
from daemon.night import studying
from daemon.playbooks import playbook_of, retire_lesson
from ledger import Ledger
from ledger.playbook_events import BeliefsChecked, LessonRefused, LessonVerified, PlaybookRevised
from policy.playbook import Playbook
from policy.playbook.lessons import Lesson
from policy.playbook.readings import bias_towards
from policy.playbook.search import Effort
from policy.playbook.study import Study
from tests.daemon.played import log_of, record
from tests.mock_llm import MockLlm
from tests.playbook.making import LEVEL, forked_book, store, verdict

TINY = Effort(batch=8, batches=1, tests=3, fresh=32, breadth=2, depth=1)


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


def test_the_teachers_lessons_face_the_same_trial_and_its_faults_do_not_stop_the_night(ledger, monkeypatch):
    good, bad = Lesson((), "tempo", 3), Lesson((), "minions", -3)

    def sitting(self, seconds, new, recent, teacher):
        # The planner throws fights away, and the steps are counted rather than timed.
        self._arena.quirk = lambda turn: [bias_towards("tempo", -6)]
        run(self, 0, new, recent, teacher)
        self._prompts._left = lambda: 600
        self.search()

    run = Study.run
    monkeypatch.setattr(Study, "run", sitting)
    monkeypatch.setattr("policy.playbook.search.POPULATION", 3)
    monkeypatch.setattr("policy.playbook.reflection.Reflection.regenerated", lambda *_: bad)
    monkeypatch.setenv("TAPSTER_TEACHER_KEY", "sk-very-secret")
    store(ledger, Playbook())
    with MockLlm("nonsense", to_builtins(good), 429) as mock:
        (ledger.home / "settings.toml").write_text(mock.toml)
        summary = studying.study_playbook(ledger, 0, TINY)
    (verified,), (refused,) = ledger.read(LessonVerified), ledger.read(LessonRefused)
    assert (verified.lesson, verified.source, refused.lesson) == (good.id, "teacher", bad.id) and verified.fresh.low > 0
    assert playbook_of(ledger).advising_lessons() == [good] and "rate limit" in summary
    assert "very-secret" not in json.dumps([mock.requests, summary, [entry.fields for entry in ledger.events()]])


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
