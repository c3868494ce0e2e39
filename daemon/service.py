"""The daemon itself: takes the home's lock, starts each part, and answers requests until it is told to stop."""

import logging
import signal
import threading
from collections.abc import Iterator
from contextlib import ExitStack, suppress
from functools import partial
from pathlib import Path

from apscheduler.schedulers.background import BackgroundScheduler

from controller import find_logs_folder
from controller.elevation import own_as_user
from controller.game_config import is_install
from daemon.advising import AdviceLog, Advisors
from daemon.broadcast import Broadcast
from daemon.card_updates import CardUpdates
from daemon.card_watch import CardFileWatch
from daemon.channel import listening
from daemon.coach import Coach
from daemon.hotkeys import Hotkeys
from daemon.locks import sole_daemon
from daemon.messages import (
    Done,
    EndDemo,
    ExecutingSwitched,
    PinBuild,
    PlayDemo,
    Reply,
    Request,
    State,
    Stop,
    Suggest,
    ToggleType,
    Watch,
)
from daemon.monitor import EnvironmentMonitor
from daemon.night.schedule import follow_clock, scheduled_nights
from daemon.process import start_again
from daemon.rulings import write_rulings
from daemon.settings import PlayerSettings, load_settings, settings_path
from daemon.sources import LogSources
from ledger import Ledger
from policy import Advisor
from sim import Advice, TapsterError, View
from sim.card_settings import follow_card_settings

__all__ = ["serve"]

# How often the daemon checks the game's folder, settings and the clock, and how often its model and card data.
CHECK_SECONDS = 15
MODEL_SECONDS = 3
logger = logging.getLogger(__name__)


def serve(home: Path, logs: Path | None = None) -> None:
    """Run in the main thread until stopped by a request, Ctrl-C or SIGTERM. `logs` overrides the setting."""
    own_as_user()
    settings = load_settings(home)
    follow_card_settings(home)
    logs = _chosen_logs(home, settings, logs)
    has_new_cards = False
    with sole_daemon(home):
        _log_to_stderr()
        signal.signal(signal.SIGTERM, signal.default_int_handler)
        with suppress(KeyboardInterrupt), Ledger(home) as ledger:
            has_new_cards = Service(ledger, settings).run(logs)
        logger.info("Starting again, with the new card data." if has_new_cards else "Stopped.")
    if has_new_cards:
        start_again(home)


class Service:
    """Wires the daemon's parts together, and routes each request to the part that handles it."""

    def __init__(self, ledger: Ledger, settings: PlayerSettings, advisor: Advisor | None = None) -> None:
        self._stopping = threading.Event()
        self._ledger = ledger
        self._settings = settings
        self._broadcast = Broadcast(State(always_advise=settings.always_advise))
        # Advice must not wait long for a locked ledger, and the follower tries again in any case.
        self._impatient = Ledger(ledger.home, patience=0.5)
        # A kill may have come between a ruling and the file that hands it to the simulator.
        write_rulings(ledger)
        self._advisors, self._advice_log = Advisors(ledger, self._broadcast), AdviceLog(self._impatient)
        self._model, first = self._advisors.first()
        self._next: tuple[str, Advisor] | None = None
        self._coach = Coach(self._broadcast, advisor or first, settings.shop_keys, self._note_advice)
        self._hotkeys = Hotkeys(ledger, settings, self._broadcast, self._coach)
        self._sources = LogSources(self._impatient, self._broadcast, self._coach)

    def run(self, logs: Path | None) -> bool:
        """Runs until it is stopped or newer card data needs a new process. Returns True in the second case."""
        cards = CardUpdates(self._impatient, self._settings.card_server, self._broadcast)
        card_file = CardFileWatch(self._ledger.home, self._broadcast)
        with self._impatient, ExitStack() as parts:
            parts.callback(self._advice_log.flush)
            parts.callback(self._coach.settle)
            parts.callback(self._sources.close)
            parts.enter_context(self._hotkeys.listening())
            nights = self._start_nights(parts)
            self._look_for_logs(logs)
            (monitor := EnvironmentMonitor(self._settings, self._broadcast)).look()
            parts.enter_context(listening(self._ledger.home, self._handle))
            # Windows delivers Ctrl-C only between waits, so each is short.
            waited = 0
            while not self._stopping.wait(1):
                waited += 1
                if waited % CHECK_SECONDS == 0 and self._broadcast.state.logs is None:
                    self._look_for_logs(None)
                if waited % CHECK_SECONDS == 0:
                    monitor.look()
                if waited % CHECK_SECONDS == 0 and nights:
                    follow_clock(nights)
                if waited % MODEL_SECONDS == 0 and not self._coach.in_match():
                    self._follow_models()
                if waited % MODEL_SECONDS == 0:
                    cards.look(self._sources.client_build)
                    card_file.look()
                    if (cards.has_newer or card_file.is_ready) and not self._coach.in_match():
                        return True
        return False

    def _follow_models(self) -> None:
        """Gives the coach a newer advisor, if there is one. If a match began while it loaded, it waits for the end."""
        self._next = self._advisors.changed() or self._next
        if self._next and self._coach.replace_advisor(self._next[1]):
            self._model, self._next = self._next[0], None

    def _note_advice(self, view: View, advice: Advice) -> None:
        self._advice_log.note(self._model, view, advice)

    def _look_for_logs(self, logs: Path | None) -> None:
        if logs is None:
            search = find_logs_folder()
            logs, searched = search.folder, tuple(map(str, search.looked))
            if logs is None:
                if searched != self._broadcast.state.searched:
                    logger.info("Hearthstone was not found in %s", ", ".join(searched))
                self._broadcast.update(searched=searched)
                return
        logger.info("Watching %s", logs)
        self._sources.follow(logs)

    def _start_nights(self, parts: ExitStack) -> BackgroundScheduler | None:
        if self._settings.night_minutes:
            logger.info("The night runs at %s.", self._settings.night_time)
        elif not self._settings.idle_hours:
            return None
        report = partial(self._broadcast.set_off, "night")
        return parts.enter_context(scheduled_nights(self._ledger, self._settings, self._coach.playing, report))

    def _handle(self, request: Request) -> Iterator[Reply | None]:
        match request:
            case Suggest():
                yield self._coach.suggest()
            case Watch():
                yield from self._broadcast.changes()
            case PlayDemo():
                self._sources.play_demo()
                yield Done()
            case EndDemo():
                self._sources.end_demo()
                yield Done()
            case ExecutingSwitched():
                self._hotkeys.follow_switch()
                yield Done()
            case ToggleType():
                self._sources.toggle_type(request.tribe)
                yield Done()
            case PinBuild():
                self._sources.pin_build(request.build)
                yield Done()
            case Stop():
                yield Done()
                self._stopping.set()


def _chosen_logs(home: Path, settings: PlayerSettings, given: Path | None) -> Path | None:
    logs = given or settings.logs_folder(home)
    # Players delete the game's Logs folder, and the game makes it again.
    if logs and not (logs.is_dir() or (logs.name == "Logs" and is_install(logs.parent))):
        origin = "" if given else f" (`logs` in {settings_path(home)})"
        raise TapsterError(f"{logs} is not a folder{origin}")
    return logs and logs.resolve()


def _log_to_stderr() -> None:
    logging.basicConfig(format="%(asctime)s %(message)s", datefmt="%Y-%m-%d %H:%M:%S")
    logging.getLogger("daemon").setLevel(logging.INFO)
