"""The session recap: what the moves cost and how the luck ran, over a session's matches."""

from collections.abc import Iterator
from typing import TYPE_CHECKING, ClassVar

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.widgets import DataTable

from ledger import Ledger
from tui import review_wording as words
from tui import wording
from tui.screen.backend import Backend
from tui.screen.page import BACK, Drawing, Listing, Page
from tui.screen.pages.review import ReviewPage, recorded
from tui.screen.text import captioned, fitted, line

if TYPE_CHECKING:
    from daemon.review import Recap


class RecapPage(Page):
    NAME = "Session recap"
    LEGEND = "Luck in wins is the number of fights that you won, minus the number that the odds predicted."
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "select_cursor", "Review", tooltip="Review the match under the cursor"),
        BACK,
    ]

    def __init__(self, backend: Backend, match: str) -> None:
        super().__init__(backend)
        self._match = match
        self._recap: Recap | None = None
        self._done = 0.0
        self._listed: object = None

    def body(self) -> ComposeResult:
        yield Drawing(self._findings, "findings")
        yield Listing("reviews")

    def on_mount(self) -> None:
        def stages() -> Iterator[tuple[float, "Recap"]]:
            from daemon.review import recap_stages

            with Ledger(self.backend.home) as ledger:
                yield from recap_stages(ledger, self._match, wording.locale())

        def take(stage: tuple[float, "Recap"]) -> None:
            self._done, self._recap = stage

        self.title_of("reviews", "Matches")
        self.stream("recap", stages, take)

    def draw(self) -> None:
        self.query_one("#findings").styles.height = len(self._findings(self.app.size.width, 0))
        rows = [words.session_cells(review) for review in self._recap.reviews] if self._recap else []
        if self._listed != rows:
            self._listed = rows
            cells = ([fitted(hero, 28 if self.roomy else 12), *map(line, rest)] for hero, *rest in rows)
            self.query_one(Listing).fill(words.SESSION_HEADINGS, cells)

    def on_data_table_row_selected(self, message: DataTable.RowSelected) -> None:
        if self._recap and (match := self._recap.reviews[message.cursor_row].match):
            self.app.push_screen(ReviewPage(self.backend, recorded(self.backend, match)))

    def _findings(self, width: int, _: int) -> list[Text]:
        if self._recap is None:
            return [line(" Reading the session…")]
        progress = f" · reviewing, {self._done:.0%} done…" if self._done < 1 else ""
        lines = captioned(words.session_findings(self._recap), width, 4)
        return [line((f" {words.session_title(self._recap)}", "bold"), progress), *lines]
