"""Small playbooks and games, made by hand."""

from collections import Counter

import numpy as np

from ledger.playbook_events import PlaybookRevised
from policy.evaluation.sequential import Tally
from policy.playbook import Playbook, encode_playbook
from policy.playbook.graph import refined
from policy.playbook.lessons import Clause, Lesson, LessonVerdict
from policy.playbook.readings import AT, READINGS, Turn
from policy.playbook.segments import Segment
from policy.playbook.skills import Bank

GAIN = Tally(400, 0.3, 0.1, 0.5)
LEVEL = Lesson((Clause("life", "at least", 25),), "tier", 3)


def turn(number, moves=(), context=(), **readings):
    values = np.zeros(len(READINGS))
    for name, value in {"turn": number, "tier": 1, "life": 30, **readings}.items():
        values[AT[name]] = value
    return Turn(values, context, np.zeros(4), Counter(moves))


def segment(*effects, turn=3, context=(), place=4):
    return Segment(turn, 2, (), effects, "level", {"upgrade": 1}, context, place)


def verdict(lesson=LEVEL, **fields):
    return LessonVerdict(
        **{"lesson": lesson, "source": "regeneration", "passed": True, "same": GAIN, "fresh": GAIN, **fields}
    )


def forked_book(**fields):
    """After tier 2, the hero "A" does well with Beasts and "B" with Mechs."""
    games = [
        [segment("+tier 2", turn=1, context=context, place=place), segment(way, context=context, place=place)]
        for hero, good in (("A", "+3 Beasts"), ("B", "+3 Mechs"))
        for way in ("+3 Beasts", "+3 Mechs")
        for context, place in [((hero, "beast", "mech"), 1 if way == good else 8)] * 12
    ]
    bank, _ = Bank().curated([one for game in games for one in game])
    return Playbook(bank=bank, edges=refined((), bank, games), **fields)


def store(ledger, book):
    file = ledger.files.put(encode_playbook(book), ".playbook.json.xz")
    ledger.append(
        PlaybookRevised(file=file, model="shipped", games=0, rounds=0, tests=0, matches=(), teacher_failures=())
    )
    return file
