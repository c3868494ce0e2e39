"""Small playbooks and games, made by hand."""

from ledger.playbook_events import PlaybookRevised
from policy.evaluation.sequential import Tally
from policy.playbook import Playbook, encode_playbook
from policy.playbook.lessons import Clause, Lesson, LessonVerdict
from policy.playbook.skills import Bank, Skill

GAIN = Tally(400, 0.3, 0.1, 0.5)
LEVEL = Lesson((Clause("life", "at least", 25),), "tier", 3)


def verdict(lesson=LEVEL, **fields):
    return LessonVerdict(
        **{"lesson": lesson, "source": "regeneration", "passed": True, "same": GAIN, "fresh": GAIN, **fields}
    )


def forked_book(**fields):
    """A playbook with a skill of release 1."""
    facts = {"needs": (), "first_turn": 1, "last_turn": 2, "patience": 2, "intent": "level", "moves": {}, "place": 4}
    return Playbook(
        bank=Bank((Skill(id="s1", name="Reach tier 2", contract=("+tier 2",), uses=48, **facts),)), **fields
    )


def store(ledger, book):
    file = ledger.files.put(encode_playbook(book), ".playbook.json.xz")
    ledger.append(
        PlaybookRevised(file=file, model="shipped", games=0, rounds=0, tests=0, matches=(), teacher_failures=())
    )
    return file
