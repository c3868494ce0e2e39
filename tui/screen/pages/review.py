"""The Review page: skill and luck, the turning points with their reasons, and each turn's figures."""

from collections.abc import Callable, Iterator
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
from tui.screen.pages.curves import CurvesPage
from tui.screen.pages.rerun import RerunPage
from tui.screen.pages.steps import StepsPage, play_on
from tui.screen.text import BAD, GOOD, RESULTS, captioned, fitted, line, wrapped

if TYPE_CHECKING:
    from daemon.review import PlayedGame, Review, Reviewer, TurningPoint

_POINT_STYLES = {"lucky": GOOD, "unlucky": BAD, "out": BAD}


def recorded(backend: Backend, match: str) -> Callable[[], "PlayedGame"]:
    """Returns a function that reads a recorded match, for `ReviewPage`."""

    def read() -> "PlayedGame":
        from daemon.review import recorded_game

        with Ledger(backend.home) as ledger:
            return recorded_game(ledger, match, wording.locale())

    return read


class ReviewPage(Page):
    NAME = "Review"
    LEGEND = (
        "Places given up are how much worse you finish on average because of a move, by Tapster's estimate. "
        f"{words.PACE_NOTE} ! marks odds that may be wrong because of a card."
    )
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "select_cursor", "Open", tooltip="See the move, or rerun the fight, under the cursor"),
        Binding("s", "steps", "Step", tooltip="Step through the match from its start"),
        Binding("p", "play_on", "Play on", tooltip="Play on in Practice from the move or turn under the cursor"),
        Binding("c", "curves", "Curves", tooltip="Plot your tier and stats against Tapster's and the ladder's"),
        Binding("tab", "app.focus_next", "Lists", tooltip="Go between the turning points and the turns"),
        BACK,
    ]

    def __init__(self, backend: Backend, read: Callable[[], "PlayedGame"]) -> None:
        """`read` gives the game, and may take a while."""
        super().__init__(backend)
        self._read = read
        self._loaded: tuple[PlayedGame, Reviewer] | None = None
        self._review: Review | None = None
        self._done = 0.0
        self._failure = ""
        self._listed: dict[str, object] = {}

    def body(self) -> ComposeResult:
        yield Drawing(self._findings, "findings")
        yield Listing("points")
        yield Drawing(self._reason, "reason")
        yield Listing("turns")

    def on_mount(self) -> None:
        def load() -> tuple["PlayedGame", "Reviewer"]:
            from daemon.review import Reviewer

            return self._read(), Reviewer(self.backend.home)

        self.title_of("points", "Turning points")
        self.work("load", load, self._begin)

    def draw(self) -> None:
        review, width = self._review, self.app.size.width
        self.query_one("#findings").styles.height = len(self._findings(width, 0))
        if review is None:
            return
        if self._is_new("points", review.turning_points):
            rows = (
                (
                    str(point.turn),
                    line(words.point_size(point), style=_POINT_STYLES.get(point.kind, "bold")),
                    fitted(words.point_event(point, review), width - 32),
                )
                for point in review.turning_points
            )
            self.query_one("#points", Listing).fill(("Turn", "Cost", "What happened"), rows)
        if self._is_new("turns", review.turns):
            headings, cells = words.turn_table(review.turns, brief=not self.roomy)
            coloured = ([line(cell, style=RESULTS.get(cell.partition(",")[0], "")) for cell in row] for row in cells)
            self.query_one("#turns", Listing).fill(headings, coloured)
            is_compared = any(row.ladder for row in review.turns)
            self.title_of(
                "turns", "Your tier and stats" + ", beside Tapster's usual game and the ladder's" * is_compared
            )

    def _is_new(self, id: str, rows: object) -> bool:
        before, self._listed[id] = self._listed.get(id), (rows, self.app.size)
        return before != self._listed[id]

    def failed(self, reason: str) -> None:
        self._failure = reason

    def on_data_table_row_highlighted(self) -> None:
        self.redraw()

    def on_data_table_row_selected(self, _: DataTable.RowSelected) -> None:
        assert self._loaded
        turn, decision = self._under_cursor()
        fight = next((fight for fight in self._loaded[0].fights if fight.turn == turn), None)
        if decision is not None:
            self.action_steps(decision)
        elif fight and fight.scene:
            self.app.push_screen(RerunPage(self.backend, fight, fight.scene))
        else:
            self.warn("The log does not hold this fight's boards.")

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return self._review is not None or action not in ("steps", "play_on", "curves", "select_cursor")

    def action_steps(self, start: int | None = None) -> None:
        assert self._loaded
        game = self._loaded[0]
        if game.decisions or any(fight.scene for fight in game.fights):
            self.app.push_screen(StepsPage(self.backend, *self._loaded, start))
        else:
            self.warn("This record holds no move or fight to step through.")

    def action_play_on(self) -> None:
        assert self._loaded
        play_on(self, self._loaded[0], *self._under_cursor())

    def action_curves(self) -> None:
        assert self._review
        self.app.push_screen(CurvesPage(self.backend, self._review.turns))

    def _begin(self, loaded: tuple["PlayedGame", "Reviewer"]) -> None:
        def stages() -> Iterator[tuple[float, "Review"]]:
            return loaded[1].stages(loaded[0])

        def take(stage: tuple[float, "Review"]) -> None:
            self._done, self._review = stage

        self._loaded = loaded
        self.stream("review", stages, take)

    def _point(self) -> "TurningPoint | None":
        points = self._review.turning_points if self._review else ()
        return points[min(self.query_one("#points", Listing).cursor_row, len(points) - 1)] if points else None

    def _under_cursor(self) -> tuple[int | None, int | None]:
        """Returns the turn under the cursor, and the decision's index if the cursor is on one."""
        turns, rows, point = (
            self.query_one("#turns", Listing),
            self._review.turns if self._review else (),
            self._point(),
        )
        if point and not turns.has_focus:
            return point.turn, point.decision
        return rows[turns.cursor_row].turn if rows else None, None

    def _findings(self, width: int, _: int) -> list[Text]:
        if self._failure or self._review is None:
            return wrapped(self._failure or "Reading the match…", width, 3, 1, "")
        progress = f" · weighing your moves, {self._done:.0%} done…" if self._done < 1 else ""
        lines = captioned(words.findings(self._review), width, 4 if self.app.size.height >= 30 else 3)
        return [line((f" {words.title(self._review)}", "bold"), progress), *lines]

    def _reason(self, width: int, height: int) -> list[Text]:
        if self._review and (point := self._point()):
            why = [("Why", words.point_reason(point, self._review))]
            better = [("Better", fitted(wording.brief(point.advised), width - 9).plain)] if point.advised else []
            return captioned([*better, *why], width, height - len(better))
        return [line(" No move or fight stands out.", style="dim")] * (self._done == 1)
