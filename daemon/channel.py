"""The owner-only local channel: a Unix socket in a private folder or a Windows named pipe, carrying JSON.

The address and a fresh key lie in a file in the home that only its owner can read. A connection sends one request
with that key and reads the replies.
"""

import hmac
import secrets
import threading
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from multiprocessing.connection import Client, Connection, Listener
from pathlib import Path
from typing import TypeVar

import msgspec

from daemon.messages import Refusal, Reply, Request, State, Watch
from ledger.files import written_whole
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


@contextmanager
def listening(home: Path, handle: Handler) -> Iterator[None]:
    """Serve requests on background threads. The caller holds the home's daemon lock."""
    key, closing = secrets.token_hex(32), threading.Event()
    with Listener(backlog=16) as listener:

        def accept() -> None:
            while not closing.is_set():
                try:
                    threading.Thread(target=_converse, args=(listener.accept(), key, handle), daemon=True).start()
                except OSError:
                    # A client that gave up, or no file handle to spare.
                    closing.wait(0.1)

        acceptor = threading.Thread(target=accept, name="channel", daemon=True)
        acceptor.start()
        try:
            with written_whole(_address_file(home)) as partial:
                partial.touch(0o600)
                partial.write_bytes(msgspec.json.encode(_Address(str(listener.address), key)))
            yield
        finally:
            # Windows refuses while a client reads it, and one that is left does no harm.
            with suppress(OSError):
                _address_file(home).unlink()
            closing.set()
            Client(listener.address).close()  # wakes the acceptor
            acceptor.join()


def _converse(connection: Connection, key: str, handle: Handler) -> None:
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
def _sent(home: Path, request: Request) -> Iterator[Connection]:
    try:
        found = msgspec.json.decode(_address_file(home).read_bytes(), type=_Address)
        with Client(found.address) as connection:
            connection.send_bytes(msgspec.json.encode(_Envelope(found.key, request)))
            yield connection
    except PermissionError as error:
        raise TapsterError("The daemon runs as administrator or as another user; run `tapster stop` as that") from error
    except (OSError, EOFError, msgspec.DecodeError) as error:
        raise NotRunning from error


def _receive(connection: Connection, expected: type[R]) -> R:
    reply = _replies.decode(connection.recv_bytes())
    if not isinstance(reply, expected):
        raise TapsterError(reply.reason if isinstance(reply, Refusal) else "The daemon answered another question.")
    return reply


def ask(home: Path, request: Request, expected: type[R]) -> R:
    """The daemon's first reply. A refusal is raised as a TapsterError."""
    with _sent(home, request) as connection:
        if not connection.poll(PATIENCE_SECONDS):
            raise TapsterError(f"The daemon did not answer within {PATIENCE_SECONDS:.0f} seconds.")
        return _receive(connection, expected)


def watch(home: Path, cancelled: Callable[[], bool]) -> Iterator[State]:
    """Each State as it is pushed, until `cancelled()`. Raises NotRunning when the daemon goes."""
    with _sent(home, Watch()) as connection:
        while not cancelled():
            if connection.poll(0.2):
                yield _receive(connection, State)
