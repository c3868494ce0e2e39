"""The History page: the recorded matches, with places, ratings and heroes."""

from datetime import datetime
from pathlib import Path
from statistics import fmean
from typing import ClassVar

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal
from textual.widgets import DataTable

from ledger import Ledger, MatchSummary
from ledger.match_events import Mode
from ledger.ratings import Rating, enter_rating, ratings
from tui import wording
from tui.export import export
from tui.screen import plots
from tui.screen.backend import Backend
from tui.screen.dialogs import AskDialog
from tui.screen.page import Drawing, Listing, Page
from tui.screen.pages.recap import RecapPage
from tui.screen.pages.review import ReviewPage, recorded
from tui.screen.text import GOOD, fitted, line, wrapped

KINDS = ("solo", "duos", "simulated")
# The matches of each kind, and all ratings.
Records = tuple[dict[str, list[MatchSummary]], list[Rating]]


class HistoryPage(Page):
    NAME = "History"
    LEGEND = "Beside each place is how often you took it, then a dot for each match, the newest at the right."
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "review", "Review", tooltip="Review the match under the cursor"),
        Binding("s", "recap", "Session", tooltip="Sum up the session of the match under the cursor"),
        Binding("r", "rating", "Rating", tooltip="Enter your rating, which the game does not log"),
        Binding("m", "kind", "Mode", tooltip="Solo, Duos or simulated matches"),
        Binding("e", "export", "Export", tooltip="Write everything as CSV and JSON, in the home's exports folder"),
        Binding("tab", "app.focus_next", "Heroes", show=False, tooltip="Go between the matches and the heroes"),
    ]

    def __init__(self, backend: Backend) -> None:
        super().__init__(backend)
        self._kind = KINDS[0]
        self._records: Records | None = None
        self._finished: object = None
        self._listed: object = None

    def body(self) -> ComposeResult:
        yield Drawing(self._summary, "summary")
        yield Horizontal(
            Drawing(self._places, "places", "framed"), Drawing(self._curve, "rating", "framed"), id="plots"
        )
        yield Horizontal(Listing("matches"), Listing("heroes"), id="lists")

    def on_screen_resume(self) -> None:
        self._load()

    def draw(self) -> None:
        finished = self.backend.state.finished if self.backend.state else None
        if finished != self._finished:
            self._finished = finished
            self._kind = "simulated" if finished and finished.simulated else KINDS[0]
            self._load()
        titles = {"places": "Places", "rating": "Rating", "matches": "Matches", "heroes": "By hero"}
        for id, title in titles.items():
            self.title_of(id, title)
        if self._listed != (listed := (self._records, self._kind, self.app.size, wording.locale())):
            self._listed = listed
            self._list_matches()
            self._list_heroes()

    def on_data_table_row_selected(self, message: DataTable.RowSelected) -> None:
        if message.data_table.id == "matches":
            self.action_review()

    def action_review(self) -> None:
        if match := self._under_cursor():
            self.app.push_screen(ReviewPage(self.backend, recorded(self.backend, match)))

    def action_recap(self) -> None:
        if match := self._under_cursor():
            self.app.push_screen(RecapPage(self.backend, match))

    def _under_cursor(self) -> str | None:
        matches = self._matches()
        return matches[-1 - self.query_one("#matches", Listing).cursor_row].id if matches else None

    def action_kind(self) -> None:
        self._kind = KINDS[(KINDS.index(self._kind) + 1) % len(KINDS)]
        self.redraw()

    def action_rating(self) -> None:
        mode: Mode = "duos" if self._kind == "duos" else "solo"

        def enter(typed: str) -> None:
            with Ledger(self.backend.home) as ledger:
                enter_rating(ledger, wording.read_rating(typed), mode)

        def answered(typed: str | None) -> None:
            if typed:
                self.work("rating", lambda: enter(typed), lambda _: self._load())

        self.app.push_screen(AskDialog(f"Your {mode} rating now"), answered)

    def action_export(self) -> None:
        def write() -> Path:
            folder = self.backend.home / "exports" / f"{datetime.now():%Y-%m-%d-%H%M%S}"
            with Ledger(self.backend.home) as ledger:
                export(ledger, folder, replace=True)
            return folder

        self.work("export", write, lambda folder: self.notify(f"Exported to {folder}", timeout=15, markup=False))

    def _load(self) -> None:
        def read() -> Records:
            kinds: dict[str, list[MatchSummary]] = {kind: [] for kind in KINDS}
            with Ledger(self.backend.home) as ledger:
                for match in ledger.matches():
                    kinds["simulated" if match.simulated else match.mode].append(match)
                return kinds, ratings(ledger)

        self.work("load", read, self._take)

    def _take(self, records: Records) -> None:
        self._records = records

    def _matches(self) -> list[MatchSummary]:
        return self._records[0][self._kind] if self._records else []

    def _ratings(self) -> list[Rating]:
        return [rating for rating in self._records[1] if rating.mode == self._kind] if self._records else []

    def _placed(self) -> list[int]:
        return [match.place for match in self._matches() if match.place]

    def _top(self) -> int:
        """Returns the last place that counts as the top half."""
        return 2 if self._kind == "duos" else 4

    def _summary(self, width: int, _: int) -> list[Text]:
        if self._records is None:
            return [line(" Reading the ledger…")]
        places, number = self._placed(), len(self._matches())
        parts = [wording.count(number, f"{self._kind} match", f"{self._kind} matches")]
        if places:
            top = wording.percent(fmean(place <= self._top() for place in places))
            parts += [f"mean place {fmean(places):.2f}", f"top {self._top()} {top}", f"won {places.count(1)}"]
        if known := self._ratings():
            change = f" ({known[-1].rating - known[-2].rating:+})" if len(known) > 1 else ""
            parts.append(f"rating {known[-1].rating}{change}")
        hint = "" if number else "  Play with Tapster running, or use `tapster import`."
        return [line(" ", (" · ".join(parts), "bold"), hint)]

    def _places(self, width: int, _: int) -> list[Text]:
        return plots.placements(self._placed(), width, self._top())

    def _curve(self, width: int, height: int) -> list[Text]:
        if self._records is None or self._kind == "simulated":
            return []
        if known := self._ratings():
            return plots.curve([rating.rating for rating in known], width, height)
        return wrapped("The log lacks your rating. Press r after a match to enter it.", width, height, 1)

    def _list_matches(self) -> None:
        rated = {rating.after: str(rating.rating) for rating in self._ratings()}
        headings = ("Played", "Hero", "Place", "Rating", "Match")[: 3 + self.roomy + (self.app.size.width >= 160)]

        def cells(match: MatchSummary) -> list[Text | str]:
            place = wording.ordinal(match.place) if match.place else "?" if match.complete else "-"
            style = GOOD if match.place and match.place <= self._top() else ""
            row: list[Text | str] = [f"{match.time.astimezone():%m-%d %H:%M}", self._hero(match.hero)]
            row += [line(place, style=style), rated.get(match.id, ""), match.id]
            return row[: len(headings)]

        self.query_one("#matches", Listing).fill(headings, map(cells, reversed(self._matches())))

    def _list_heroes(self) -> None:
        places: dict[str | None, list[int]] = {}
        for match in self._matches():
            if match.place:
                places.setdefault(match.hero, []).append(match.place)
        rows = []
        for hero, own in sorted(places.items(), key=lambda pair: (-len(pair[1]), fmean(pair[1]))):
            top = wording.percent(fmean(place <= self._top() for place in own))
            row: list[Text | str] = [self._hero(hero), str(len(own)), f"{fmean(own):.2f}", top, str(own.count(1))]
            rows.append(row if self.roomy else row[:3])
        headings = ("Hero", "Games", "Mean", f"Top {self._top()}", "Won")
        self.query_one("#heroes", Listing).fill(headings if self.roomy else headings[:3], rows)

    def _hero(self, hero: str | None) -> Text:
        return fitted(wording.name(hero), 24 if self.roomy else 16)
