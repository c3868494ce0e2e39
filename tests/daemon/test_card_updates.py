"""Fetching card data, from a local stand-in for HearthstoneJSON."""

import gzip
import json
import subprocess
import sys
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from itertools import chain
from types import SimpleNamespace

import pytest

import daemon
from daemon.broadcast import Broadcast
from daemon.card_updates import CardUpdates, consent, update_cards
from daemon.messages import State
from ledger.card_events import CardFetchingChosen
from sim import TapsterError, catalog
from sim.card_settings import fetched_build
from tests.daemon.conftest import TAPSTER
from tests.daemon.played import log_of, record
from tests.sim.launch_data import write_card_defs
from tests.sim.new_cards import new_card

BUILD = catalog().build + 10


class Service(BaseHTTPRequestHandler):
    """`server.files` holds a file, or a status, for each build. It redirects `latest`, and it compresses."""

    def do_GET(self):
        server, build = self.server, self.path.split("/")[2]
        server.asked.append(build)
        found = 302 if build == "latest" else server.files.get(int(build), 404)
        self.send_response(found if isinstance(found, int) else 200)
        body = b"" if isinstance(found, int) else gzip.compress(found, 1)
        self.send_header("Location", f"/v1/{max(server.files)}/CardDefs.xml")
        self.send_header("Content-Encoding", "gzip")
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body[: len(body) // 2] if server.breaks_off else body)

    def log_message(self, *_):
        pass


@pytest.fixture(scope="module")
def card_defs(tmp_path_factory):
    folder = tmp_path_factory.mktemp("patch")
    new = [new_card("Busker", "Rally: Gain +2/+1."), new_card("Juggler", "Rally: Juggle.")]
    printed = [card for card in catalog().battlegrounds() if "PREVIEW" not in card.id]
    cards = SimpleNamespace(build=BUILD, battlegrounds=lambda: chain(printed, *new))
    write_card_defs(cards, folder / "CardDefs.xml")
    return (folder / "CardDefs.xml").read_bytes()


@pytest.fixture
def service(home, card_defs, monkeypatch):
    monkeypatch.setenv("NO_PROXY", "127.0.0.1")
    server = ThreadingHTTPServer(("127.0.0.1", 0), Service)
    server.files, server.asked, server.breaks_off = {BUILD: card_defs}, [], False
    server.url = f"http://127.0.0.1:{server.server_port}/v1"
    home.mkdir(exist_ok=True)
    (home / "settings.toml").write_text(f'card_server = "{server.url}"\nnight_minutes = 0')
    threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
    yield server
    server.shutdown()
    server.server_close()


def tapster(*words):
    done = subprocess.run([*TAPSTER, *words], capture_output=True, text=True, check=False, stdin=subprocess.DEVNULL)
    assert done.returncode == 0, done.stderr
    return done.stdout


def test_the_command_fetches_and_the_new_cards_are_derived_and_reported(service, ledger):
    assert json.loads(tapster("cards", "update", "--json")) == {"updated": True, "build": BUILD}
    assert service.asked == ["latest", str(BUILD)] and consent(ledger) is None
    assert "derived: no real match has tested it yet\n    on.rally(do.buff(who.ME, 2, 1))" in tapster(
        "cards", "BG99_Busker"
    )
    report = " ".join(tapster("report").split())
    assert "2 new or reworded cards: 1 derived from their texts, 0 stale and 1 unmodelled" in report
    assert json.loads(tapster("cards", "update", "--auto", "--json")) == {"updated": False, "build": BUILD}
    assert consent(ledger)


@pytest.mark.parametrize(
    ("served", "cause"),
    [
        (lambda whole: {BUILD: whole}, "the download broke off"),
        (lambda whole: {BUILD: whole[: len(whole) // 2]}, "not a whole CardDefs.xml"),
        (lambda whole: {BUILD: b"<html>Log in to this network</html>"}, "is not a CardDefs.xml"),
        (lambda whole: {BUILD: 503}, "it answered 503"),
        (lambda whole: {1: whole.replace(b"%d" % BUILD, b"1", 1)}, f"does not have the card data of build {BUILD} yet"),
    ],
)
def test_a_failed_download_changes_nothing(service, home, card_defs, served, cause):
    service.files, service.breaks_off = served(card_defs), "broke off" in cause
    with pytest.raises(TapsterError, match=cause):
        update_cards(home, service.url, BUILD)
    assert fetched_build(home) == 0 and {path.name for path in (home / "fetched-cards").iterdir()} <= {"lock"}


@pytest.mark.parametrize("allowed", [None, False])
def test_nothing_is_fetched_without_consent(service, ledger, allowed, monkeypatch):
    if allowed is not None:
        ledger.append(CardFetchingChosen(allowed=allowed))
    monkeypatch.setattr(threading.Thread, "start", lambda thread: thread.run())
    updates = CardUpdates(ledger, service.url, Broadcast(State()))
    updates.look(BUILD)
    assert service.asked == [] and not updates.has_newer


@pytest.mark.skipif(sys.platform == "win32", reason="there the daemon goes on as another process")
def test_the_daemon_fetches_a_newer_clients_build_and_goes_on_with_it(
    service, home, ledger, start_daemon, state, eventually
):
    record(ledger, log_of(0, turns=1, build=BUILD))
    process = start_daemon()
    assert "tapster cards update" in eventually(lambda: state().warning)
    ledger.append(CardFetchingChosen(allowed=True))
    eventually(lambda: fetched_build(home) and state().warning is None, 120)
    assert service.asked == [str(BUILD)] and process.poll() is None
    daemon.stop(home)
    assert "Starting again" in process.communicate()[1]


def test_the_daemon_starts_again_on_upgraded_card_data_but_not_on_broken(
    home, tmp_path, ledger, card_defs, start_daemon, state, eventually, monkeypatch
):
    record(ledger, log_of(0, turns=1, build=BUILD))
    (file := tmp_path / "CardDefs.xml").write_bytes(
        card_defs.replace(b'build="%d"' % BUILD, b'build="%d"' % (BUILD - 1))
    )
    monkeypatch.setenv("TAPSTER_CARD_DATA", str(file))
    start_daemon()
    try:
        eventually(lambda: state().warning)
        file.write_bytes(card_defs[:5000])
        eventually(lambda: "cannot be used" in state().off.get("card update", ""))
        file.write_bytes(card_defs)
        eventually(lambda: (now := state()).warning is None and "card update" not in now.off)
    finally:
        daemon.stop(home)
