"""The data that the table shows, and the base class of its panels."""

from typing import ClassVar, NamedTuple

from msgspec import Struct
from rich.text import Text
from textual.widget import Widget

from sim import Action, Advice, Odds, Side, Suggestion, View
from tui.screen.text import line, stacked

BUILDS = 2


class Cursor(NamedTuple):
    # "shop" (or the open choice), "board" or "hand".
    zone: str
    place: int


class TableState(Struct, frozen=True, kw_only=True):
    """A View, and what a page has to say about it."""

    view: View
    advice: Advice | None = None
    # Hides the advice's moves, but not its odds and warnings.
    withheld: bool = False
    asked: bool = False
    # The odds of `view.fight`.
    fight_odds: Odds | None = None
    # Shown in place of the move when there is none.
    message: str = ""
    # A line under the move, before the plan.
    remark: str = ""
    # Marks a game that is not being played for real.
    label: str = ""
    seconds_left: int | None = None
    cursor: Cursor | None = None

    @property
    def suggestions(self) -> tuple[Suggestion, ...]:
        return self.advice.suggestions if self.advice and not self.withheld else ()

    @property
    def best(self) -> Action | None:
        return self.suggestions[0].action if self.suggestions else None

    @property
    def looked_for(self) -> set[str]:
        """The cards to look for, and those that the likeliest builds lack."""
        if not (self.advice and self.suggestions):
            return set()
        missing = {card for build in self.advice.builds[:BUILDS] for card in build.missing}
        return missing | {one.card for one in self.advice.look_for}

    @property
    def us(self) -> Side:
        return self.view.fight.us if self.view.fight else self.view.us

    @property
    def patch(self) -> str | None:
        return self.view.patch or (self.view.fight.patch if self.view.fight else None)

    @property
    def doubted(self) -> tuple[str, ...]:
        """The cards that are unmodelled or uncertain."""
        result = self.fight_odds or self.advice
        return result.unmodelled + result.uncertain if result else ()


class Panel(Widget):
    """Draws a TableState, to fit the size that it has."""

    ALLOW_SELECT: ClassVar[bool] = False
    state = TableState(view=View(turn=0, phase="over", us=Side(board=())))
    roomy = False
    _heading = ""
    _painted: Text | None = None

    def show(self, state: TableState, roomy: bool) -> None:
        self.state, self.roomy = state, roomy
        if (heading := self.heading()) != self._heading:
            self._heading, self.border_title = heading, line(heading)
        # Painting costs more than building the lines, and most updates change only one panel.
        if not (self.size and self._painted and self._painted == stacked(self.lines(*self.size))):
            self.refresh()

    @property
    def is_large(self) -> bool:
        """The terminal has room for frames and large letters."""
        return self.screen.has_class("large")

    def heading(self) -> str:
        return ""

    def lines(self, width: int, height: int) -> list[Text]:
        raise NotImplementedError

    def render(self) -> Text:
        self._painted = stacked(self.lines(*self.size))
        return self._painted
