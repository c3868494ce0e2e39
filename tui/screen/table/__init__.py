"""The widget that lays a View out as the game's table, for the Live, Practice and Review pages."""

from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical

from tui.screen.table.advice import AdvicePanel
from tui.screen.table.cards import BoardRow, HandRow, ShopRow
from tui.screen.table.hero import EffectsPanel, Headline
from tui.screen.table.lobby import LobbyPanel
from tui.screen.table.panel import Cursor, Panel, TableState

__all__ = ["LEGEND", "Cursor", "Sight", "Table", "TableState", "TableWidget"]

LEGEND = (
    "▶ is on the advised card and ◎ on its target. ◆ marks a card to look for, or one that a likely build needs. ★ is "
    "golden, and ! marks a card whose effect Tapster does not know. Your expected place is where you finish on average "
    "from here, and a move that is 0.03 places worse adds that much to it. T4 is Tavern tier 4, and 22+3 is Health and "
    "Armor."
)
# In lines: the table on a terminal of 80x24, the most that the shop and the board can use, and the advice's least.
_LEAST_HEIGHT, _MOST_FOR_CARDS, _FEWEST_FOR_ADVICE = 22, 18, 5


class TableWidget(Vertical):
    _advice_lines = _FEWEST_FOR_ADVICE

    def compose(self) -> ComposeResult:
        yield Headline()
        yield AdvicePanel()
        yield Horizontal(ShopRow(), BoardRow(), id="upper")
        yield Horizontal(LobbyPanel(), Vertical(HandRow(), EffectsPanel(), id="ours"), id="lower")

    def show(self, sight: TableState | None, roomy: bool) -> None:
        """Shows a TableState, or with None hides the table."""
        self.display = sight is not None
        if sight:
            for panel in self.query(Panel):
                panel.show(sight, roomy)
            self._share_lines(sight)

    def _share_lines(self, state: TableState) -> None:
        """Divides the terminal's height between the advice, the cards and the lobby, which gets what is left."""
        width, height = self.app.size
        extra, advice = max(height - 2 - _LEAST_HEIGHT, 0), self.query_one(AdvicePanel)
        # A full hand needs five lines and its title.
        most = min(8 + extra // 8 + advice.is_large, 12) - (not extra and len(state.view.us.hand) > 8)
        if state.view.phase == "combat":
            self._advice_lines = _FEWEST_FOR_ADVICE + advice.is_large
        elif extra:
            self._advice_lines = most
        else:
            # The smallest screen lends the advice three of the lobby's lines. They stay lent until the fight, so that
            # the table does not jump from move to move.
            self._advice_lines = min(max(advice.lines_wanted(width, most), self._advice_lines), most)
        advice.styles.height = self._advice_lines
        self.query_one("#upper").styles.height = min(8 + max(extra - 1, 0) * 8 // 15, _MOST_FOR_CARDS)


# Names from release 1.
Sight, Table = TableState, TableWidget
