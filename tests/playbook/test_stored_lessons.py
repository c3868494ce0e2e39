"""The lessons that release 1 stored."""

from policy.playbook import Playbook
from policy.playbook.lessons import Clause, Lesson
from tests.playbook.making import LEVEL, forked_book, verdict


def test_a_lesson_reads_as_a_sentence():
    book = forked_book()
    assert LEVEL.sentence(book.bank) == "At 25 health or more: upgrade sooner (strongly)."
    shunned = Lesson((Clause("turn", "at most", 0),), book.bank.skills[0].id, -2)
    assert shunned.sentence(book.bank) == 'At hero choice: steer away from "Reach tier 2".'


def test_a_retired_lesson_is_barred_in_any_form():
    book = Playbook(lessons=(verdict(),)).without({LEVEL.id})
    assert not book.lessons and book.bars(Lesson((), "tier", 1)) and not book.bars(Lesson((), "tier", -1))
