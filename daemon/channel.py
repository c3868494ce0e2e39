"""The owner-only local channel: a Unix socket in a private folder or a Windows named pipe, carrying JSON.

The address and a fresh key lie in a file in the home that only its owner can read. A connection sends one request
with that key and reads the replies.
"""

import hmac
import secrets
import shutil
import sys
import tempfile
import threading
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from multiprocessing.connection import Client, Connection, Listener
from pathlib import Path
from typing import TypeVar

import msgspec

from daemon.locks import restoring
from daemon.messages import Refusal, Reply, Request, State, Watch
from ledger.files import atomic_write
from ledger.location import make_home
from sim import TapsterError

MAX_REQUEST_BYTES = 65_536
PATIENCE_SECONDS = 30.0

# A handler yields None while it has nothing to say, which lets the channel notice that the client has left.
Handler = Callable[[Request], Iterable[Reply | None]]
R = TypeVar("R", bound=Reply)


class NotRunning(TapsterError):
    def __init__(self) -> None:
        super().__init__("The daemon is not running; start it with `tapster` or `tapster daemon`.")


class _Address(msgspec.Struct):
    address: str
    key: str


class _Envelope(msgspec.Struct):
    key: str
    request: Request


_replies: msgspec.json.Decoder[Reply] = msgspec.json.Decoder(Reply)


def _address_file(home: Path) -> Path:
    return home / "daemon.json"


class _Server:
    """Accepts connections at one new address."""

    def __init__(self, answer: Callable[[Connection], None]) -> None:
        # The folder that `multiprocessing` would choose is made only once, and cleaners of /tmp delete it.
        self._folder = None if sys.platform == "win32" else tempfile.mkdtemp(prefix="tapster-")
        self._listener = Listener(self._folder and f"{self._folder}/socket", backlog=16)
        self.address = str(self._listener.address)
        self._answer, self._closing = answer, threading.Event()
        self._acceptor = threading.Thread(target=self._accept, name="channel", daemon=True)
        self._acceptor.start()

    def is_reachable(self) -> bool:
        """Returns whether the socket still exists. A named pipe is not a file, so it cannot be deleted."""
        return self._folder is None or Path(self.address).is_socket()

    def close(self) -> None:
        self._closing.set()
        # Where the socket is gone, nothing can wake the acceptor, and it is left asleep.
        with suppress(OSError):
            Client(self.address).close()
            self._acceptor.join()
        with suppress(OSError):
            self._listener.close()
        if self._folder:
            shutil.rmtree(self._folder, ignore_errors=True)

    def _accept(self) -> None:
        while not self._closing.is_set():
            try:
                threading.Thread(target=self._answer, args=(self._listener.accept(),), daemon=True).start()
            except OSError:
                # A client that gave up, or no file handle to spare.
                self._closing.wait(0.1)


@contextmanager
def listening(home: Path, handle: Handler) -> Iterator[None]:
    """Serve requests on background threads. The caller holds the home's daemon lock.

    A socket or an address file that is deleted or damaged is made again.
    """
    key, file = secrets.token_hex(32), _address_file(home)
    answer = partial(_answer, key=key, handle=handle)
    server = _Server(answer)

    def publish() -> None:
        nonlocal server
        if not server.is_reachable():
            lost, server = server, _Server(answer)
            lost.close()
        content = msgspec.json.encode(_Address(server.address, key))
        if not (file.exists() and file.read_bytes() == content):
            make_home(home)
            with atomic_write(file) as new:
                new.touch(0o600)
                new.write_bytes(content)

    try:
        publish()
        with restoring(publish):
            yield
    finally:
        # Windows refuses while a client reads it, and one that is left does no harm.
        with suppress(OSError):
            file.unlink()
        server.close()


def _answer(connection: Connection, key: str, handle: Handler) -> None:
    """Reads one request from a connection and sends the handler's replies."""
    with connection, suppress(OSError, EOFError):
        try:
            for reply in handle(_read_request(connection, key)):
                if reply is not None:
                    connection.send_bytes(msgspec.json.encode(reply))
                elif connection.poll():
                    return
        except TapsterError as error:
            connection.send_bytes(msgspec.json.encode(Refusal(reason=str(error))))


def _read_request(connection: Connection, key: str) -> Request:
    if not connection.poll(PATIENCE_SECONDS):
        raise EOFError
    try:
        envelope = msgspec.json.decode(connection.recv_bytes(MAX_REQUEST_BYTES), type=_Envelope)
    except OSError as error:
        raise TapsterError(f"A request is limited to {MAX_REQUEST_BYTES:,} bytes.") from error
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError) as error:
        raise TapsterError(f"The daemon does not understand this request: {error}") from error
    if not hmac.compare_digest(envelope.key.encode(), key.encode()):
        raise TapsterError("The daemon's key is not the one given.")
    return envelope.request


@contextmanager
def _send_request(home: Path, request: Request) -> Iterator[Connection]:
    """Connects to the daemon, sends the request, and yields the open connection."""
    try:
        found = msgspec.json.decode(_address_file(home).read_bytes(), type=_Address)
        with Client(found.address) as connection:
            connection.send_bytes(msgspec.json.encode(_Envelope(found.key, request)))
            yield connection
    except PermissionError as error:
        raise TapsterError("The daemon runs as administrator or as another user; run `tapster stop` as that") from error
    except (OSError, EOFError, ValueError, msgspec.DecodeError) as error:
        raise NotRunning from error


def _receive(connection: Connection, expected: type[R]) -> R:
    reply = _replies.decode(connection.recv_bytes())
    if not isinstance(reply, expected):
        raise TapsterError(reply.reason if isinstance(reply, Refusal) else "The daemon answered another question.")
    return reply


def ask(home: Path, request: Request, expected: type[R]) -> R:
    """Sends a request to the daemon and returns its first reply. A refusal is raised as a TapsterError."""
    with _send_request(home, request) as connection:
        if not connection.poll(PATIENCE_SECONDS):
            raise TapsterError(f"The daemon did not answer within {PATIENCE_SECONDS:.0f} seconds.")
        return _receive(connection, expected)


def watch(home: Path, cancelled: Callable[[], bool]) -> Iterator[State]:
    """Yields each State that the daemon sends, until `cancelled()` is true. Raises NotRunning if the daemon ends."""
    with _send_request(home, Watch()) as connection:
        while not cancelled():
            if connection.poll(0.2):
                yield _receive(connection, State)
