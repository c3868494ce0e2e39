"""An OpenAI-compatible server on the loopback, which says what a test tells it to.

with MockTeacher("words", {"a": 1}, calls("look", card="x"), 429, (400, b"why"), SILENCE, b"raw body") as mock:
    Teacher(mock.settings).chat(...)   # mock.toml is the same for settings.toml; mock.requests is what it was sent

Replies are used in turn and the last one repeats. One may also be a function of the request's body.
A refusal asks for a day's pause, and so is final, unless its Retry-After is given: (503, b"", "1").
"""

import json
import threading
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from policy.llm import LlmSettings

SILENCE, BLANK_LINES = object(), object()


def calls(tool, /, **arguments):
    """A reply that calls a tool."""
    function = {"name": tool, "arguments": json.dumps(arguments)}
    return completion(content=None, tool_calls=[{"id": f"call-{tool}", "type": "function", "function": function}])


def completion(**message):
    return json.dumps({"choices": [{"message": {"role": "assistant", **message}}]}).encode()


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        mock = self.server.mock
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        reply = mock.replies[min(len(mock.requests), len(mock.replies) - 1)]
        mock.requests.append(body)
        mock.keys.append(self.headers["Authorization"])
        reply = reply(body) if callable(reply) else reply
        if reply is SILENCE:
            mock.closing.wait()
            return
        if reply is BLANK_LINES:
            with suppress(OSError):
                self.wfile.write(b"HTTP/1.1 200 OK\r\nTransfer-Encoding: chunked\r\n\r\n")
                while not mock.closing.wait(0.01):
                    self.wfile.write(b"1\r\n\n\r\n")
            return
        status = reply if isinstance(reply, int) else 200 if self.path == "/v1/chat/completions" else 404
        status, reply, *retry_after = reply if isinstance(reply, tuple) else (status, reply)
        if not isinstance(reply, bytes):
            reply = completion(content=reply if isinstance(reply, str) else json.dumps(reply))
        self.send_response(status)
        self.send_header("Content-Length", str(len(reply)))
        self.send_header("Retry-After", retry_after[0] if retry_after else "86400")
        self.end_headers()
        self.wfile.write(reply)

    def log_message(self, *_):
        pass


class MockLlm:
    def __init__(self, *replies, seconds=30):
        self.replies, self.requests, self.keys, self.closing = replies, [], [], threading.Event()
        self._server = ThreadingHTTPServer(("127.0.0.1", 0), _Handler)
        self._server.mock = self
        url = f"http://127.0.0.1:{self._server.server_port}/v1"
        self.settings = LlmSettings(url=url, model="mock", seconds=seconds)
        self.toml = f'[teacher]\nurl = "{url}"\nmodel = "mock"\nseconds = {seconds}\n'

    def __enter__(self):
        threading.Thread(target=self._server.serve_forever, args=(0.02,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self.closing.set()
        self._server.shutdown()
        self._server.server_close()
