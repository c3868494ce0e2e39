"""The teacher's part."""

from itertools import count
from types import SimpleNamespace

import pytest
from msgspec import to_builtins

from policy.llm import LlmClient
from policy.playbook.prompts import PlaybookPrompts
from policy.playbook.reflection import Hint
from tests.mock_llm import SILENCE, MockLlm
from tests.playbook.making import LEVEL


def prompts(mock, failures):
    return PlaybookPrompts(LlmClient(mock.settings), lambda: 600, failures.append)


def test_it_reflects_and_mutates_in_the_playbooks_own_types():
    with MockLlm(to_builtins(LEVEL)) as mock:
        assert prompts(mock, []).reflected([Hint(LEVEL.when, "tier", 3, "so it went")], []) == LEVEL
        assert prompts(mock, []).mutated(LEVEL, [1, 1, -1]) == LEVEL
    first, second = (request["messages"][0]["content"] for request in mock.requests)
    assert "at 25 health or more: more tier (so it went)" in first and "better in 2 games and worse in 1" in second


@pytest.mark.parametrize(
    "reply",
    [
        "I would upgrade.",
        429,
        SILENCE,
        {"when": [], "favour": "luck", "strength": 1},
        {"when": [], "favour": "tier", "strength": 0},
        {"when": [{"reading": "life", "side": "at least", "level": 900}], "favour": "tier", "strength": 1},
    ],
)
def test_a_bad_answer_costs_one_candidate(reply):
    failures = []
    with MockLlm(reply, to_builtins(LEVEL), seconds=1 if reply is SILENCE else 30) as mock:
        asked = prompts(mock, failures)
        assert asked.reflected([], []) is None and asked.reflected([], []) == LEVEL
    assert len(failures) == 1


def test_a_teacher_that_keeps_failing_is_left_in_peace():
    with MockLlm(429) as mock:
        asked = prompts(mock, [])
        assert not any(asked.reflected([], []) for _ in range(9))
    assert len(mock.requests) == 4


def test_a_slow_teacher_leaves_time_for_the_tests(monkeypatch):
    monkeypatch.setattr("policy.playbook.prompts.time", SimpleNamespace(monotonic=count(0, 50).__next__))
    with MockLlm(to_builtins(LEVEL)) as mock:
        asked = prompts(mock, [])
        assert [asked.reflected([], []) for _ in range(8)] == [LEVEL] * 6 + [None] * 2
