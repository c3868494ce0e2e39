"""The base of pages that show one list for each topic, with the details of the row under the cursor."""

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, TypeVar

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import VerticalScroll
from textual.widgets import Static

from tui.screen.backend import Backend
from tui.screen.page import Drawing, Listing, Page
from tui.screen.text import NOTE, fitted, line, stacked, wrapped

if TYPE_CHECKING:
    from tui.playbook import Item, Topic

T = TypeVar("T")
RELOAD = Binding("r", "load", "Reload", tooltip="Read the ledger again")
_MOST_LINES = 12


def browsing_keys(topics: str, show_tab: bool = True) -> list[Binding]:
    return [
        Binding("left", "topic(-1)", "Topic", key_display="←→", tooltip=topics, priority=True),
        Binding("right", "topic(1)", show=False, priority=True),
        Binding("tab", "app.focus_next", "Details", show=show_tab, tooltip="Go between the list and its details"),
    ]


class Browser(Page):
    """A page of topics. `at` is the index of the one shown.

    A subclass implements `topics`, `action_load`, `relist` and `draw`.
    """

    def __init__(self, backend: Backend) -> None:
        super().__init__(backend)
        self.at = 0

    def topics(self) -> list[tuple[str, int]]:
        """Returns each topic's name and number of rows."""
        raise NotImplementedError

    def action_load(self) -> None:
        raise NotImplementedError

    def relist(self) -> None:
        """Fill the `Listing` with the topic's rows."""
        raise NotImplementedError

    def remark(self) -> str:
        """Returns the text to show after the topics' names."""
        return ""

    def above(self) -> ComposeResult:
        """Yields any widgets that go between the topics and the list."""
        yield from ()

    def body(self) -> ComposeResult:
        yield Drawing(self._tabs, "summary")
        yield from self.above()
        yield Listing("rows")
        yield VerticalScroll(Static(id="details"), id="frame", classes="framed")

    def on_screen_resume(self) -> None:
        self.action_load()

    def on_resize(self) -> None:
        self.relist()

    def on_data_table_row_highlighted(self) -> None:
        self.redraw()

    def action_topic(self, step: int) -> None:
        self.at = (self.at + step) % max(len(self.topics()), 1)
        self.query_one(Listing).move_cursor(row=0)
        self.relist()
        self.redraw()

    def list_cells(self, headings: Sequence[str], rows: Sequence[Sequence[str]]) -> None:
        """Fills the `Listing`, and cuts the last column to fit the screen."""
        columns = list(zip(headings, *rows, strict=True))
        room = self.app.size.width - sum(max(map(len, column)) + 2 for column in columns[:-1]) - 7 - 4 * self.roomy
        self.query_one(Listing).fill(headings, ([*map(line, row[:-1]), fitted(row[-1], room)] for row in rows))

    def under_cursor(self, rows: Sequence[T]) -> T | None:
        return rows[min(self.query_one(Listing).cursor_row, len(rows) - 1)] if rows else None

    def tell(self, paragraphs: Iterable[Text | str], id: str = "details") -> None:
        """Shows these paragraphs in the details pane."""
        width = self.app.size.width - 6
        lines = [part for one in paragraphs for part in wrapped(one, width, _MOST_LINES, style="")]
        self.query_one(f"#{id}", Static).update(stacked(lines))

    def _tabs(self, width: int, _: int) -> list[Text]:
        tabs = ((f" [{n} {c}]", "bold") if at == self.at else f"  {n} {c} " for at, (n, c) in enumerate(self.topics()))
        return [fitted(line(*tabs, "   ", (self.remark(), NOTE)), width)]


class TopicBrowser(Browser):
    """A Browser of ready-made `Topic`s. A subclass sets `_topics`, and gives `action_load` and `draw`."""

    def __init__(self, backend: Backend) -> None:
        super().__init__(backend)
        self._topics: list[Topic] = []

    def topics(self) -> list[tuple[str, int]]:
        return [(topic.name, len(topic.items)) for topic in self._topics]

    def relist(self) -> None:
        if topic := self._topic():
            self.list_cells(topic.headings, [item.cells for item in topic.items])

    def _topic(self) -> "Topic | None":
        return self._topics[self.at] if self._topics else None

    def _item(self) -> "Item | None":
        topic = self._topic()
        return self.under_cursor(topic.items if topic else [])

    def _tell_details(self) -> None:
        item, topic = self._item(), self._topic()
        self.tell(labelled(item.details) if item else [topic.otherwise if topic else "Reading…"])


def labelled(details: Iterable[tuple[str, str]]) -> list[Text]:
    return [line((f"{name}: ", NOTE), words) for name, words in details if words]
