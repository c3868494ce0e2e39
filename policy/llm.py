"""A language model behind an OpenAI-compatible endpoint. Nothing needs one, and nothing that it says is trusted."""

import os
import re
import time
from collections.abc import Sequence
from contextlib import suppress
from email.utils import parsedate_to_datetime
from http import HTTPStatus
from typing import Annotated, Any, Literal, TypeVar

import msgspec
from msgspec import Meta, Struct

from sim import TapsterError

__all__ = ["LlmClient", "LlmError", "LlmSettings", "llm_client_for"]

T = TypeVar("T")
# Local servers take any word as a key, such as "ollama", and that word may belong in an answer.
_SHORTEST_SECRET = 8
_CAUSES = {
    400: "it does not take this request; check the model's name, and that the model can call tools",
    401: "it wants another key",
    402: "the account has no credit left",
    403: "it wants another key",
    408: "it gave up waiting",
    413: "the question is too long for it",
    429: "its rate limit is reached",
    **dict.fromkeys((500, 502, 504), "the server has a fault"),
    **dict.fromkeys((503, 529), "it is overloaded, or is still loading the model"),
}
_PASSING_FAULTS = {408, 429, 500, 502, 503, 504, 529}
# The seconds before each new try, unless the server names its own.
_PAUSES = (0.5, 2.0, 8.0)
# Where servers put a model's thoughts. Some refuse a tool's result unless the call's thoughts come back with it.
_REASONING = ("reasoning_content", "reasoning", "reasoning_details", "thinking_blocks", "extra_content")
# Fields of a request, and the word by which a refusal is known to be about each.
_REFUSABLE = {"max_tokens": b"max_completion_tokens", "response_format": b"response_format"}


class LlmError(TapsterError):
    """One question went without a usable answer. The message holds nothing that the server said."""


class LlmSettings(Struct, frozen=True, forbid_unknown_fields=True):
    url: Annotated[str, Meta(pattern=r"^https?://[^\s@?#]+$")] | None = None
    model: str = ""
    key_variable: str = "TAPSTER_TEACHER_KEY"
    seconds: Annotated[float, Meta(gt=0, le=3600)] = 60


class Function(Struct, frozen=True):
    name: str
    # JSON, which `parse` reads.
    arguments: str = "{}"


class ToolCall(Struct, frozen=True):
    function: Function
    id: str = ""
    type: str = "function"
    # Gemini's signature of its thoughts.
    extra_content: Any = None

    def __post_init__(self) -> None:
        if self.type != "function":
            raise ValueError("not a function call")


class ChatMessage(Struct, frozen=True):
    role: Literal["system", "user", "assistant", "tool"]
    content: str | None = None
    tool_calls: tuple[ToolCall, ...] | None = None
    # On a tool's result: the call that it answers.
    tool_call_id: str | None = None
    # On a message with calls: the server's own fields, to be sent back as they came.
    reasoning: dict[str, Any] = {}


class Tool(Struct, frozen=True):
    name: str
    description: str
    # A Struct.
    arguments: type


class _Part(Struct):
    text: str = ""


class _ReplyMessage(Struct):
    # Some servers give the words in parts, beside parts that hold the model's thoughts.
    content: str | list[_Part] | None = None
    tool_calls: tuple[ToolCall, ...] | None = None


class _Choice(Struct):
    message: dict[str, Any]
    finish_reason: str | None = None


class _Completion(Struct):
    choices: Annotated[list[_Choice], Meta(min_length=1)]


def _schema(kind: Any) -> dict[str, Any]:
    """Servers want an object at the top, where msgspec puts a reference."""
    schema = msgspec.json.schema(kind)
    if reference := schema.pop("$ref", None):
        schema |= schema["$defs"][reference.rpartition("/")[2]]
    return schema


def _as_sent(message: ChatMessage) -> dict[str, Any]:
    fields = msgspec.to_builtins(message)
    reasoning: dict[str, Any] = fields.pop("reasoning")
    for call in fields["tool_calls"] or ():
        if call["extra_content"] is None:
            del call["extra_content"]
    return {name: value for name, value in fields.items() if value or name == "content"} | reasoning


def _pause(retry_after: str, usual: float) -> float:
    """The header holds seconds or a date."""
    with suppress(ValueError):
        return max(0, float(retry_after))
    with suppress(ValueError):
        return max(0, parsedate_to_datetime(retry_after).timestamp() - time.time())
    return usual


def parse(text: str | None, kind: type[T]) -> T:
    """The JSON object in a model's words, which may think aloud first, or fence it in."""
    words = (text or "").rpartition("</think>")[2]
    found = re.search(r"\{.*\}", words, re.DOTALL)
    try:
        return msgspec.json.decode(found[0] if found else "", type=kind, strict=False)
    except (msgspec.DecodeError, RecursionError):
        raise LlmError(f"the teacher's answer is not a valid {kind.__name__}") from None


class LlmClient:
    def __init__(self, settings: LlmSettings) -> None:
        if not settings.url:
            raise TapsterError("no teacher is set up: give its url under [teacher] in settings.toml")
        self._settings = settings
        self._url = settings.url.rstrip("/").removesuffix("/chat/completions") + "/chat/completions"
        # Fields that this server has turned down.
        self._unwanted: set[str] = set()

    def chat(
        self,
        messages: Sequence[ChatMessage],
        tools: Sequence[Tool] = (),
        *,
        answer: type | None = None,
        tokens: int = 1024,
        seconds: float | None = None,
    ) -> ChatMessage:
        """The model's next message. `answer` asks for JSON of that type, and `seconds` shortens the time-out."""
        body: dict[str, Any] = {
            "model": self._settings.model,
            "max_tokens": tokens,
            "messages": [_as_sent(message) for message in messages],
        }
        if tools:
            body["tools"] = [
                {"type": "function", "function": {"name": name, "description": about, "parameters": _schema(kind)}}
                for name, about, kind in map(msgspec.structs.astuple, tools)
            ]
        if answer:
            wanted = {"name": answer.__name__, "schema": _schema(answer)}
            body["response_format"] = {"type": "json_schema", "json_schema": wanted}
        limit = self._settings.seconds if seconds is None else min(seconds, self._settings.seconds)
        try:
            choice = msgspec.json.decode(self._complete(body, max(limit, 0.01)), type=_Completion).choices[0]
            said = msgspec.convert(choice.message, _ReplyMessage)
        except (msgspec.DecodeError, UnicodeDecodeError):
            raise LlmError("the teacher's answer is not a chat completion") from None
        content, calls = said.content, said.tool_calls
        words = "".join(part.text for part in content) if isinstance(content, list) else content
        if choice.finish_reason == "length" and not (words or calls):
            raise LlmError(f"the teacher spent its {tokens} tokens on thinking; use a model that answers at once")
        reasoning = {
            name: choice.message[name] for name in _REASONING if calls and choice.message.get(name) is not None
        }
        # Sent back, a message with neither words nor calls is refused.
        return ChatMessage("assistant", words if calls else words or "", calls, reasoning=reasoning)

    def ask(self, question: str, kind: type[T], *, tokens: int = 1024, seconds: float | None = None) -> T:
        """One question, answered as a Struct."""
        return parse(
            self.chat([ChatMessage("user", question)], answer=kind, tokens=tokens, seconds=seconds).content, kind
        )

    def _complete(self, body: dict[str, Any], seconds: float) -> bytes:
        """OpenAI's newer models refuse `max_tokens`, which other servers need, and some servers refuse a schema."""
        began, pauses = time.monotonic(), list(_PAUSES)
        while True:
            sent = {name: value for name, value in body.items() if name not in self._unwanted}
            if "max_tokens" in self._unwanted:
                sent["max_completion_tokens"] = body["max_tokens"]
            status, retry_after, content = self._post(sent, began, seconds)
            if status == HTTPStatus.OK:
                return content
            if status in _PASSING_FAULTS and pauses:
                pause = _pause(retry_after, pauses.pop(0))
                if time.monotonic() + pause < began + seconds:
                    time.sleep(pause)
                    continue
            blamed = {name for name, sign in _REFUSABLE.items() if name in sent and sign in content}
            if not (blamed and status in (HTTPStatus.BAD_REQUEST, HTTPStatus.UNPROCESSABLE_ENTITY)):
                cause = _CAUSES.get(status, "check its url and model")
                raise LlmError(f"the teacher refused with HTTP {status}: {cause}")
            self._unwanted |= blamed

    def _post(self, body: dict[str, Any], began: float, seconds: float) -> tuple[int, str, bytes]:
        # Every command reads the settings, and few need this.
        import requests

        key = os.environ.get(self._settings.key_variable, "").strip()
        if not re.fullmatch(r"[!-~]*", key):
            raise LlmError("the teacher's key has characters that no key has")
        headers = {"Authorization": f"Bearer {key}"} if key else {}
        deadline, content = began + seconds, b""
        try:
            left = max(deadline - time.monotonic(), 0.01)
            with requests.post(
                self._url, json=body, headers=headers, timeout=left, allow_redirects=False, stream=True
            ) as reply:
                # That time-out is for a silence, and a busy server sends blank lines to keep it from running out.
                for piece in reply.iter_content(None):
                    content += piece
                    if time.monotonic() > deadline:
                        raise requests.Timeout
        except requests.RequestException as error:
            if isinstance(error, requests.Timeout) or time.monotonic() > deadline:
                raise LlmError(f"the teacher did not answer within {seconds:g} s") from None
            raise LlmError(f"the teacher at {self._settings.url} cannot be reached") from None
        # Some servers repeat what they were sent.
        content = content.replace(key.encode(), b"[key]") if len(key) >= _SHORTEST_SECRET else content
        return reply.status_code, reply.headers.get("Retry-After", ""), content


def llm_client_for(settings: LlmSettings) -> LlmClient | None:
    return LlmClient(settings) if settings.url else None
