"""The Opponents page, which shows every opponent in full."""

from collections.abc import Callable
from typing import ClassVar

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import BindingType
from textual.containers import VerticalScroll
from textual.widgets import Static

from sim import Card, Rival, View
from tui import wording
from tui.screen.backend import Backend
from tui.screen.page import BACK, Page
from tui.screen.table.hero import counters
from tui.screen.table.lobby import is_gone, ranked, summary
from tui.screen.text import GOLD, NOTE, columns, line, stacked, wrapped

_CARD_WIDTH = 34


class OpponentsPage(Page):
    NAME = "Opponents"
    BINDINGS: ClassVar[list[BindingType]] = [BACK]

    def __init__(self, backend: Backend, view: Callable[[], View | None]) -> None:
        super().__init__(backend)
        self._view = view

    def body(self) -> ComposeResult:
        yield VerticalScroll(Static(id="rivals"), id="frame", classes="framed")

    def draw(self) -> None:
        view, width = self._view(), self.app.size.width - 6
        self.title_of("frame", "Opponents, the next one first (↑↓ scroll)")
        lines = [line("No opponent is known yet.")]
        if view and view.rivals:
            rivals = sorted(ranked(view), key=lambda rival: rival.seat != view.next_opponent)
            lines = [one for rival in rivals for one in _rival(rival, view, width)]
        self.query_one("#rivals", Static).update(stacked(lines))


def _rival(rival: Rival, view: View, width: int) -> list[Text]:
    lines = [summary(rival, view, min(width, 90))]
    if is_gone(rival, view):
        return lines
    for trinket in rival.trinkets:
        lines += wrapped(
            line((wording.name(trinket), GOLD), (f" {wording.rules_text(trinket, view.patch)}", "dim")), width, 2, 5, ""
        )
    if side := rival.last_seen:
        cards = [_card(number, card, view.patch) for number, card in enumerate(side.board, 1)]
        across = max((width - 3) // (_CARD_WIDTH + 1), 1)
        down = -(-len(cards) // across)
        blocks = [(cards[start * down : (start + 1) * down], (width - 4) // across - 1) for start in range(across)]
        lines += [line("     ", row) for row in columns(blocks, 1) or [line("no minions")]]
        lines += wrapped(" · ".join(counters(side, view.patch)), width, 2, 5)
    return [*lines, line()]


def _card(number: int, card: Card, patch: str | None) -> Text:
    title = (wording.title(card), GOLD if wording.is_golden(card) else "")
    stats, traits = wording.stats(card, patch), wording.traits(card, patch)
    return line((f"{number} ", "dim"), (stats, "bold"), " ", title, (f" {traits}", NOTE))
