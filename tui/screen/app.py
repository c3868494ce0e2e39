"""The Textual app, which follows the daemon's State and holds the pages."""

import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import ClassVar

from textual import work
from textual.app import App
from textual.binding import Binding, BindingType
from textual.message import Message
from textual.worker import get_current_worker

import daemon
from daemon import State
from sim import TapsterError
from sim.card_settings import fetched_build
from tui.screen.backend import Backend
from tui.screen.page import Page
from tui.screen.pages.builds import BuildsPage
from tui.screen.pages.help import HelpPage
from tui.screen.pages.history import HistoryPage
from tui.screen.pages.live import LivePage
from tui.screen.pages.minions import MinionsPage
from tui.screen.pages.models import ModelsPage
from tui.screen.pages.playbook import PlaybookPage
from tui.screen.pages.practice import PracticePage
from tui.screen.pages.recap import RecapPage
from tui.screen.pages.rerun import RerunPage
from tui.screen.pages.research import ResearchPage
from tui.screen.pages.review import ReviewPage
from tui.screen.pages.steps import StepsPage

RECONNECT_SECONDS = 0.25
# Each gets a digit, and is made when first shown.
TABS: tuple[type[Page], ...] = (LivePage, HistoryPage, PracticePage, ModelsPage, PlaybookPage, BuildsPage)
# Opened from another page; listed for the help.
INNER: tuple[type[Page], ...] = (MinionsPage, RecapPage, ReviewPage, StepsPage, RerunPage, ResearchPage)


class StateChanged(Message):
    """The daemon has a new State. It is None when the daemon has stopped."""

    def __init__(self, state: State | None) -> None:
        super().__init__()
        self.state = state


class TapsterApp(App[None]):
    TITLE = "Tapster"
    CSS_PATH = "app.tcss"
    ENABLE_COMMAND_PALETTE = False
    BINDINGS: ClassVar[list[BindingType]] = [
        *(
            Binding(str(key), f"switch_mode('{page.NAME}')", page.NAME, tooltip=page.NAME)
            for key, page in enumerate(TABS, 1)
        ),
        Binding("question_mark", "help", key_display="?", tooltip="This help"),
        Binding("q,ctrl+c", "quit", key_display="q", tooltip="Close the screen; Tapster goes on recording"),
    ]

    def __init__(self, home: Path, first: Callable[[Backend], Page] | None = None) -> None:
        """`first` makes a page that opens at once, above the Practice tab."""
        super().__init__()
        self.backend, self._first = Backend(home), first
        self._fetched_build = fetched_build(home)
        # The app has ended because a process reads the card data only once, and newer data has come.
        self.needs_restart = False

    @property
    def state(self) -> State | None:
        return self.backend.state

    async def on_mount(self) -> None:
        for page in TABS:
            self.add_mode(page.NAME, partial(page, self.backend))
        await self.switch_mode(PracticePage.NAME if self._first else TABS[0].NAME)
        if self._first:
            await self.push_screen(self._first(self.backend))
        self._follow()

    def on_state_changed(self, message: StateChanged) -> None:
        self.backend.see(message.state)
        is_idle = message.state and (message.state.view is None or message.state.view.phase == "over")
        if is_idle and isinstance(self.screen, LivePage) and fetched_build(self.backend.home) != self._fetched_build:
            self.needs_restart = True
            self.exit()
        for page in self.screen_stack:
            if isinstance(page, Page) and page.is_current:
                page.redraw()

    def action_help(self) -> None:
        if isinstance(self.screen, HelpPage):
            self.pop_screen()
        else:
            pages = sorted((*TABS, *INNER), key=lambda page: not isinstance(self.screen, page))
            self.push_screen(HelpPage(self.backend, pages))

    @work(thread=True)
    def _follow(self) -> None:
        worker, connected = get_current_worker(), True
        while not worker.is_cancelled:
            try:
                for state in daemon.watch(self.backend.home, lambda: worker.is_cancelled):
                    connected = self.post_message(StateChanged(state))
            except TapsterError:
                if connected:
                    self.post_message(StateChanged(None))
                connected = False
                time.sleep(RECONNECT_SECONDS)
