"""The Curves page, which plots a game's tier and stats by turn against Tapster's and the ladder's."""

from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING, ClassVar

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import BindingType
from textual.containers import Horizontal

from tui.review_wording import PACE_NOTE
from tui.screen import plots
from tui.screen.backend import Backend
from tui.screen.page import BACK, Drawing, Page
from tui.screen.text import GOLD, GOOD, NOTE, line, wrapped

if TYPE_CHECKING:
    from daemon.review import TurnRow

_SERIES = {"you": ("●", GOOD, "You"), "agent": ("T", GOLD, "Tapster"), "ladder": ("L", NOTE, "Ladder")}


class CurvesPage(Page):
    NAME = "Curves"
    BINDINGS: ClassVar[list[BindingType]] = [BACK]

    def __init__(self, backend: Backend, turns: Sequence["TurnRow"]) -> None:
        super().__init__(backend)
        self._turns = turns

    def body(self) -> ComposeResult:
        yield Drawing(self._legend, "verdict")
        yield Horizontal(*(Drawing(partial(self._plot, id), id, "framed") for id in ("tier", "stats")), id="lists")

    def on_mount(self) -> None:
        self.title_of("tier", "Tavern tier by turn")
        self.title_of("stats", "Stats by turn")

    def _legend(self, width: int, height: int) -> list[Text]:
        signs = line(*(line((f" {sign}", style), f" {name} ") for sign, style, name in _SERIES.values()))
        return [signs, *wrapped(PACE_NOTE, width, height - 1, 1)]

    def _plot(self, figure: str, width: int, height: int) -> list[Text]:
        series = {
            (sign, style): {row.turn: getattr(pace, figure) for row in self._turns if (pace := getattr(row, who))}
            for who, (sign, style, _) in _SERIES.items()
        }
        if not any(series.values()):
            return [line(" This record holds no boards.")]
        return plots.by_turn(series, width, height, logarithmic=figure == "stats")
