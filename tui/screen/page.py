"""The base class of every page. It draws the tabs and the key line, and runs work in the background."""

from collections.abc import Callable, Iterable, Iterator
from itertools import islice
from typing import Any, ClassVar, TypeVar

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding
from textual.message import Message
from textual.screen import Screen
from textual.widget import Widget
from textual.widgets import DataTable
from textual.worker import get_current_worker

from sim import TapsterError
from tui.screen.backend import Backend
from tui.screen.text import BAD, GOLD, GOOD, ends, fitted, line, stacked, tail

T = TypeVar("T")
BACK = Binding("escape", "app.pop_screen", "Back", key_display="esc", tooltip="Go back")
# On a narrower screen the top line is set tighter.
_WIDE = 100


class Drawing(Widget):
    """A widget that calls `draw(width, height)` for its lines whenever it is refreshed."""

    ALLOW_SELECT: ClassVar[bool] = False

    def __init__(self, draw: Callable[[int, int], list[Text]], id: str, classes: str = "") -> None:
        super().__init__(id=id, classes=classes)
        self._draw = draw

    def render(self) -> Text:
        return stacked(self._draw(*self.size))


class Listing(DataTable[Text]):
    """A table of plain text. It adds rows only as they come near the screen, because thousands are slow to add."""

    def __init__(self, id: str) -> None:
        super().__init__(id=id, classes="framed", cursor_type="row")
        self._unlisted: Iterator[Iterable[Text | str]] = iter(())

    def fill(self, headings: Iterable[str], rows: Iterable[Iterable[Text | str]]) -> None:
        """Replaces the table's content. The cursor stays on the same row number."""
        kept, self._unlisted = self.cursor_row, iter(())
        self.clear(columns=True)
        # Textual marks the cursor by colour alone, so the first column is for a sign.
        for heading in map(line, (" ", *headings)):
            self.add_column(heading, width=heading.cell_len)
        self._unlisted = iter(rows)
        self._list_past(kept)
        self.move_cursor(row=kept)
        self._mark()

    def _list_past(self, row: int | None) -> None:
        """Adds rows until there are two screens' worth after `row`, or with None adds them all."""
        count = None if row is None else max(row + 2 * self.app.size.height - self.row_count, 0)
        rows = [[line(" "), *map(line, cells)] for cells in islice(self._unlisted, count)]
        # Textual measures columns later, and may keep a line that it drew too narrow in the meantime.
        for cells in rows:
            for column, cell in zip(self.ordered_columns, cells, strict=True):
                column.width = max(column.width, cell.cell_len)
        self.add_rows(rows)

    def watch_scroll_y(self, old_value: float, new_value: float) -> None:
        super().watch_scroll_y(old_value, new_value)
        self._list_past(round(new_value))

    def on_resize(self) -> None:
        self._list_past(round(self.scroll_y))

    def action_scroll_bottom(self) -> None:
        self._list_past(None)
        super().action_scroll_bottom()

    def on_data_table_row_highlighted(self) -> None:
        self._mark()

    def on_focus(self) -> None:
        self.call_later(self._mark)

    def on_blur(self) -> None:
        self.call_later(self._mark)

    def _mark(self) -> None:
        for index, row in enumerate(self.ordered_rows):
            sign, column = "»" if self.has_focus and index == self.cursor_row else " ", self.ordered_columns[0].key
            if self.get_cell(row.key, column).plain != sign:
                self.update_cell(row.key, column, line(sign))


class WorkResult(Message, bubble=False):
    """One result of a page's background work."""

    def __init__(self, job: str, run: int, deliver: Callable[[], None]) -> None:
        super().__init__()
        self.job, self.run, self.deliver = job, run, deliver


class Page(Screen[None]):
    """A page that fills the terminal. A subclass defines `NAME`, `BINDINGS`, `body` and `draw`.

    A binding's description is its word in the key line, and its tooltip is its line in the help.
    """

    NAME: ClassVar[str]
    # What its signs mean, for the help.
    LEGEND: ClassVar[str] = ""

    def __init__(self, backend: Backend) -> None:
        super().__init__()
        self.backend = backend
        self._runs: dict[str, int] = {}
        self._is_ready = False

    def body(self) -> ComposeResult:
        raise NotImplementedError

    def draw(self) -> None:
        """Bring the widgets up to date. Called when the page comes to the front, and on news from the daemon."""

    def aside(self) -> str:
        """Returns the text for the free end of the key line."""
        return ""

    @property
    def roomy(self) -> bool:
        return self.app.size.width >= 120 and self.app.size.height >= 30

    def compose(self) -> ComposeResult:
        yield Drawing(self._top_line, "top")
        yield from self.body()
        yield Drawing(self._key_line, "keys")

    def on_mount(self) -> None:
        self._is_ready = True
        self.redraw()

    def on_screen_resume(self) -> None:
        self.redraw()

    def on_resize(self) -> None:
        self.redraw()

    def redraw(self) -> None:
        if self._is_ready:
            self.set_class(self.roomy, "roomy")
            self.set_class(self.app.size.width >= 140 and self.app.size.height >= 48, "large")
            self.draw()
            for drawing in self.query(Drawing):
                drawing.refresh()

    def title_of(self, id: str, title: str) -> None:
        self.query_one(f"#{id}").border_title = line(title)

    def warn(self, words: str) -> None:
        self.notify(words, severity="warning", markup=False)

    def work(self, job: str, task: Callable[[], T], then: Callable[[T], None]) -> None:
        """Runs `task` on a thread, and then calls `then` here with its result."""
        self.stream(job, lambda: (task() for _ in range(1)), then)

    def stream(self, job: str, task: Callable[[], Iterator[T]], then: Callable[[T], None]) -> None:
        """Run `task` on a thread, and `then` here with each of its results. It replaces a job of the same name."""
        run = self._runs[job] = self._runs.get(job, 0) + 1

        def post(take: Callable[[Any], None], result: object) -> None:
            self.post_message(WorkResult(job, run, lambda: take(result)))

        def work() -> None:
            try:
                for result in task():
                    if get_current_worker().is_cancelled:
                        return
                    post(then, result)
            except (TapsterError, OSError) as error:
                post(self.failed, str(error))

        self.run_worker(work, job, group=job, exclusive=True, thread=True)

    def failed(self, reason: str) -> None:
        """Called with the message when background work fails."""
        self.warn(reason)

    def on_work_result(self, message: WorkResult) -> None:
        if message.run == self._runs[message.job]:
            message.deliver()
            self.redraw()

    def _top_line(self, width: int, _: int) -> list[Text]:
        tabs = line()
        for binding in Binding.make_bindings(self.app.BINDINGS):
            if binding.action.startswith("switch_mode"):
                current = binding.description == self.app.current_mode
                words = f"{binding.key} {binding.description}"
                tabs.append(
                    f"[{words}]" if current else f" {words}{' ' * (width >= _WIDE)}", "bold reverse" if current else ""
                )
        return [ends(tabs, self._daemon(width - tabs.cell_len - 2), width)]

    def _daemon(self, room: int) -> Text:
        state = self.backend.state
        if state is None:
            return line("○ service stopped", style=BAD) if self.backend.has_tried else line("○ connecting")
        path = state.log or state.logs
        if path is None:
            return line(("● ", GOOD), "no game found")
        verb = "watching " * (self.app.size.width >= _WIDE)
        return line(("● ", GOOD), (f"{verb}{tail(path, room - 2 - len(verb))}", "dim"))

    def _key_line(self, width: int, _: int) -> list[Text]:
        keys = line(" ")
        for binding in Binding.make_bindings(self.BINDINGS):
            # Keys that share a binding share its entry.
            entry = f"{key_name(binding)} {binding.description}  "
            if binding.show and entry not in keys.plain and self.check_action(binding.action.split("(")[0], ()):
                keys.append(key_name(binding), f"bold {GOLD}").append(f" {binding.description}  ")
        right = line(("?", f"bold {GOLD}"), " Help ")
        if aside := self.aside():
            right = line(fitted(line(aside, style=GOLD), width - keys.cell_len - right.cell_len - 2), " ", right)
        elif keys.cell_len + 16 < width:
            right.append(line((" q", f"bold {GOLD}"), " Quit "))
        return [ends(keys, right, width)]


def key_name(binding: Binding) -> str:
    return binding.key_display or binding.key
