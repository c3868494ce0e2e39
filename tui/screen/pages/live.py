"""The Live page, which shows the match being played."""

from typing import ClassVar

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import VerticalScroll
from textual.widgets import Static

import daemon
from daemon import State
from sim import View
from tui.screen import notice
from tui.screen.backend import Backend
from tui.screen.page import Page
from tui.screen.pages.minions import MinionsPage
from tui.screen.pages.opponents import OpponentsPage
from tui.screen.table import LEGEND, TableState, TableWidget
from tui.screen.text import GOLD


class LivePage(Page):
    NAME, LEGEND = "Live", LEGEND
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("a", "advise", "Advice", tooltip="Ask for advice, as the hotkey does"),
        Binding("o", "opponents", "Opponents", tooltip="Every opponent's trinkets and last board, in full"),
        Binding("t", "minions", "Types", tooltip="Enter the lobby's types, and list its minions by tier"),
        Binding("d", "demo", "Demo", tooltip="Watch a simulated match, when no real one is on"),
        Binding("x", "end_demo", "End demo", tooltip="End the simulated match"),
        Binding("s", "start", "Start service", tooltip="Start the background service, if it has stopped"),
    ]

    def __init__(self, backend: Backend) -> None:
        super().__init__(backend)
        self._starting = False
        self._start_failure: str | None = None
        self._seconds: int | None = None

    def body(self) -> ComposeResult:
        yield TableWidget()
        yield VerticalScroll(Static(id="notice"), id="notice-frame")
        yield Static(id="off")

    def on_mount(self) -> None:
        self.set_interval(0.25, self._tick)

    def draw(self) -> None:
        state = self.backend.state
        self._seconds = self.backend.seconds_left()
        table = self._table_state(state, state.view) if state and state.view else None
        self.query_one(TableWidget).show(table, self.roomy)
        self.query_one("#notice-frame").display = table is None
        if state is None and self.backend.has_tried:
            self._write("#notice", notice.starting() if self._starting else notice.no_daemon(self._start_failure))
        elif state and table is None:
            self._write("#notice", notice.no_match(state, daemon.settings_path(self.backend.home)))
        status = "\n".join(
            filter(None, (notice.warning(state) if state else None, "" if self.aside() else self._status()))
        )
        self._write("#off", Text(status, style=GOLD))
        self.query_one("#off").display = bool(status)

    def aside(self) -> str:
        # A match on a small screen has no line to spare.
        return self._status() if self._view() and not self.roomy else ""

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        state = self.backend.state
        return {
            "start": state is None and self.backend.has_tried and not self._starting,
            "advise": self._view() is not None,
            "opponents": self._view() is not None,
            "demo": state is not None and not state.demo and state.view is None,
            "end_demo": state is not None and state.demo,
        }.get(action, True)

    def action_advise(self) -> None:
        self._send(daemon.Suggest(), daemon.Answer)

    def action_demo(self) -> None:
        self._send(daemon.PlayDemo(), daemon.Done)

    def action_end_demo(self) -> None:
        self._send(daemon.EndDemo(), daemon.Done)

    def action_opponents(self) -> None:
        self.app.push_screen(OpponentsPage(self.backend, self._view))

    def action_minions(self) -> None:
        self.app.push_screen(MinionsPage(self.backend, self._view, is_live=True))

    def action_start(self) -> None:
        self._starting, self._start_failure = True, None
        self.redraw()
        self.work("start", lambda: daemon.ensure_running(self.backend.home), self._started)

    def failed(self, reason: str) -> None:
        if self._starting:
            self._started(reason)
        else:
            self.warn(reason)

    def _started(self, failure: str | None) -> None:
        self._starting, self._start_failure = False, failure

    def _send(self, request: daemon.Request, expected: type[daemon.Reply]) -> None:
        self.work("request", lambda: daemon.ask(self.backend.home, request, expected), lambda _: None)

    def _view(self) -> View | None:
        return self.backend.state.view if self.backend.state else None

    def _status(self) -> str:
        return " · ".join(notice.status(self.backend.state)) if self.backend.state else ""

    def _tick(self) -> None:
        if self.is_current and self.backend.seconds_left() != self._seconds:
            self.redraw()

    def _write(self, selector: str, text: Text) -> None:
        # An update lays the whole page out again.
        widget = self.query_one(selector, Static)
        if widget.content != text:
            widget.update(text)

    def _table_state(self, state: State, view: View) -> TableState:
        advice = state.advice
        if view.phase == "combat" and view.mode == "solo":
            message = "Fighting. Advice returns with the shop."
        elif advice is None and state.thinking:
            probable = f" Probably: {state.probable_move}" if state.probable_move else ""
            message = f"Thinking…{probable}" if state.always_advise or state.asked else ""
        elif advice and advice.suggestions:
            message = f"Press a{f' here, or {state.hotkey} anywhere,' if state.hotkey else ''} for advice."
        else:
            message = (advice and advice.note) or ""
        return TableState(
            view=view,
            advice=advice,
            withheld=not (state.always_advise or state.asked),
            asked=state.asked,
            fight_odds=state.fight_odds,
            message=message,
            label="DEMO" if state.demo else (state.executing or "").partition(":")[0].upper(),
            seconds_left=self._seconds,
        )
