"""The Help page, which lists every page's keys from their bindings."""

from collections.abc import Iterable, Sequence
from typing import ClassVar

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import VerticalScroll
from textual.widgets import Static

from tui.screen import notice
from tui.screen.backend import Backend
from tui.screen.page import BACK, Page, key_name
from tui.screen.text import GOLD, columns, line, stacked, wrapped

_MANY = 20


class HelpPage(Page):
    NAME = "Help"
    BINDINGS: ClassVar[list[BindingType]] = [BACK]

    def __init__(self, backend: Backend, pages: Sequence[type[Page]]) -> None:
        super().__init__(backend)
        self._pages = pages

    def body(self) -> ComposeResult:
        yield VerticalScroll(Static(id="help"), id="frame", classes="framed")

    def draw(self) -> None:
        self.title_of("frame", "Help (↑↓ scroll)")
        across = 2 if self.roomy else 1
        width = (self.app.size.width - 4) // across - 2
        sections = [_section(page.NAME, page.BINDINGS, page.LEGEND, width) for page in self._pages]
        sections.insert(1, _section("Everywhere", self.app.BINDINGS, self._status(), width))
        blocks: list[list[Text]] = [[] for _ in range(across)]
        for section in sections:
            min(blocks, key=len).extend(section)
        self.query_one("#help", Static).update(stacked(columns([(block, width) for block in blocks])))

    def _status(self) -> str:
        state = self.backend.state
        if state is None:
            return "The background service is not running."
        notes = [f"{state.hotkey} asks for advice from any window."] if state.hotkey else []
        notes += [f"Tapster watches {state.log or state.logs}"] if state.logs else []
        return "\n".join(notes + notice.status(state))


def _section(name: str, bindings: Iterable[BindingType], legend: str, width: int) -> list[Text]:
    keys = {key_name(binding): binding.tooltip for binding in Binding.make_bindings(bindings) if binding.tooltip}
    lines = [line((f"  {key:<7}", f"bold {GOLD}"), words) for key, words in keys.items()]
    return [line(name, style="bold underline"), *lines, *wrapped(legend, width, _MANY, 2), line()]
