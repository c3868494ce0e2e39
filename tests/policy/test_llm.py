import time
from email.utils import formatdate
from types import SimpleNamespace

import pytest
from msgspec import Struct

from policy.llm import ChatMessage, LlmClient, LlmError, LlmSettings, Tool, llm_client_for, parse
from tests.mock_llm import BLANK_LINES, SILENCE, MockLlm, calls, completion

KEY = "sk-not-a-real-key"


class Card(Struct):
    tier: int


def test_there_is_no_default_teacher():
    assert llm_client_for(LlmSettings()) is None


@pytest.mark.parametrize("words", ['{"tier": 3}', 'So:\n```json\n{"tier": "3"}\n```', '<think>{1}</think>{"tier": 3}'])
def test_an_answer_is_parsed_into_its_type(words):
    with MockLlm(words) as mock:
        assert LlmClient(mock.settings).ask("Which tier?", Card) == Card(3)
    assert mock.requests[0]["response_format"]["json_schema"]["schema"]["required"] == ["tier"]


def test_an_answer_may_come_in_parts():
    parts = [{"type": "thinking", "thinking": []}, {"type": "text", "text": '{"tier"'}, {"type": "text", "text": ":3}"}]
    with MockLlm(completion(content=parts)) as mock:
        assert LlmClient(mock.settings).ask("Which tier?", Card) == Card(3)


def test_a_field_that_the_server_refuses_is_not_sent_again():
    refusals = (400, b"Use 'max_completion_tokens' instead."), (400, b"This response_format type is unavailable")
    with MockLlm(*refusals, {"tier": 3}) as mock:
        teacher = LlmClient(mock.settings)
        assert [teacher.ask("Which tier?", Card, tokens=9) for _ in range(2)] == [Card(3)] * 2
    first, _, *later = mock.requests
    assert first["max_tokens"] == 9
    assert later == [{"model": "mock", "messages": first["messages"], "max_completion_tokens": 9}] * 2


def test_a_tool_is_called_and_answered():
    with MockLlm(calls("look", tier=2), "done") as mock:
        teacher, talk = LlmClient(mock.settings), [ChatMessage("user", "Go.")]
        reply = teacher.chat(talk, [Tool("look", "Lists a tier.", Card)])
        [call] = reply.tool_calls
        assert (call.function.name, parse(call.function.arguments, Card)) == ("look", Card(2))
        assert teacher.chat([*talk, reply, ChatMessage("tool", "none", tool_call_id=call.id)]).content == "done"
    assert mock.requests[0]["tools"][0]["function"]["parameters"]["type"] == "object"
    assert mock.requests[1]["messages"][1]["tool_calls"][0]["type"] == "function"
    assert mock.requests[1]["messages"][2] == {"role": "tool", "content": "none", "tool_call_id": "call-look"}


def test_a_calls_reasoning_goes_back_with_it_unchanged():
    call = {"function": {"name": "look", "arguments": "{}"}, "id": "1", "type": "function", "extra_content": {"a": 1}}
    said = {"content": None, "tool_calls": [call], "reasoning_content": "", "reasoning_details": [{"data": "x"}]}
    with MockLlm(completion(**said, refusal=None), "done") as mock:
        teacher = LlmClient(mock.settings)
        teacher.chat([teacher.chat([ChatMessage("user", "Go.")])])
    assert mock.requests[1]["messages"] == [{"role": "assistant", **said}]


def test_a_passing_fault_is_tried_again_after_the_pause_that_the_server_names(monkeypatch):
    pauses = []
    monkeypatch.setattr("policy.llm.time", SimpleNamespace(monotonic=time.monotonic, time=int, sleep=pauses.append))
    faults = (429, b"", "7"), (503, b"", ""), (502, b"", formatdate(11, usegmt=True))
    with MockLlm(*faults, {"tier": 3}, *faults) as mock:
        assert LlmClient(mock.settings).ask("Which tier?", Card) == Card(3) and pauses == [7, 2, 11]
        with pytest.raises(LlmError, match="502"):
            LlmClient(mock.settings).ask("Which tier?", Card)
    assert len(mock.requests) == 8


@pytest.mark.parametrize(
    ("reply", "cause"),
    [
        (429, "rate limit"),
        (401, "key"),
        (500, "500"),
        (400, "model's name"),
        (402, "credit"),
        (503, "overloaded"),
        ((400, b"response_format, max_completion_tokens"), "400"),
        (SILENCE, "within"),
        (BLANK_LINES, "within"),
        (b'{"choices": [{"message": {"content": null}, "finish_reason": "length"}]}', "tokens on thinking"),
        (b"<html>\xff", "not a chat completion"),
        (b'{"choices": []}', "not a chat completion"),
        ("I like turtles", "not a valid Card"),
        ({"tier": KEY}, "not a valid Card"),
    ],
)
def test_every_failure_is_one_typed_line_without_the_key(monkeypatch, reply, cause):
    monkeypatch.setenv("TAPSTER_TEACHER_KEY", KEY)
    with MockLlm(reply) as mock, pytest.raises(LlmError, match=cause) as failure:
        LlmClient(mock.settings).ask("Which tier?", Card, seconds=0.1 if cause == "within" else None)
    assert KEY not in str(failure.value) and "\n" not in str(failure.value)


def test_the_key_travels_in_the_header_alone(monkeypatch):
    monkeypatch.setenv("TAPSTER_TEACHER_KEY", KEY + "\r\n")
    with MockLlm(f"You sent {KEY}") as mock:
        assert LlmClient(mock.settings).chat([ChatMessage("user", "Hello")]).content == "You sent [key]"
    assert mock.keys == [f"Bearer {KEY}"] and KEY not in str(mock.requests)
