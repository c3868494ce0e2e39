"""The page that fights one recorded fight again, in another board order."""

from typing import ClassVar

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, VerticalScroll
from textual.widgets import Static

import sim
from ledger import RecordedFight
from sim import Odds, Scene, View
from sim.fights import reordered
from tui import wording
from tui.fight_log import narrate
from tui.screen.backend import Backend
from tui.screen.page import BACK, Drawing, Page
from tui.screen.table import Cursor, TableState
from tui.screen.table.advice import odds_bar
from tui.screen.table.cards import BoardRow, ShopRow
from tui.screen.text import GOLD, line, stacked

RUNS = 4000
Order = tuple[int, ...]


class RerunPage(Page):
    NAME = "Rerun a fight"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("up", "cursor(-1)", "Minion", key_display="↑↓", tooltip="Another minion", priority=True),
        Binding("down", "cursor(1)", show=False, priority=True),
        Binding("comma,less_than_sign", "shift(-1)", "Move", key_display="< >", tooltip="Move the minion"),
        Binding("full_stop,greater_than_sign", "shift(1)", show=False),
        Binding("b", "best", "Best", tooltip="Search for the best order"),
        Binding("r", "reset", "As played", tooltip="Go back to the order that was played"),
        Binding("w", "watch", "Watch", tooltip="Show one run, attack by attack; PgUp and PgDn scroll it"),
        BACK,
    ]

    def __init__(self, backend: Backend, fight: RecordedFight, scene: Scene) -> None:
        super().__init__(backend)
        self._fight, self._scene = fight, scene
        self._played = self._order = tuple(range(len(scene.us.board)))
        self._cursor = self._watched = 0
        self._odds: dict[Order, Odds] = {}
        self._searching = False

    def body(self) -> ComposeResult:
        yield Drawing(self._verdict, "verdict")
        yield Horizontal(BoardRow(), ShopRow(), id="upper")
        yield VerticalScroll(Static(id="fight-log"), id="frame", classes="framed")

    def on_mount(self) -> None:
        self.title_of("frame", "Fight log")
        self._find_odds("played", self._played)
        self._show_log([])

    def draw(self) -> None:
        scene = reordered(self._scene, self._order)
        view = View(turn=scene.turn, phase="combat", us=scene.us, fight=scene, patch=scene.patch)
        state = TableState(view=view, fight_odds=self._odds.get(self._played), cursor=Cursor("board", self._cursor))
        self.query_one(BoardRow).show(state, self.roomy)
        self.query_one(ShopRow).show(state, self.roomy)

    def action_cursor(self, step: int) -> None:
        self._cursor = (self._cursor + step) % max(len(self._order), 1)
        self.redraw()

    def action_shift(self, step: int) -> None:
        order, to = list(self._order), self._cursor + step
        if to in range(len(order)):
            order.insert(to, order.pop(self._cursor))
            self._cursor = to
            self._arrange(tuple(order))

    def action_reset(self) -> None:
        self._arrange(self._played)

    def action_best(self) -> None:
        self._searching = True
        self.work("best", lambda: sim.arrange(self._scene, rules=self.backend.rules()).order, self._found)
        self.redraw()

    def action_watch(self) -> None:
        self._watched += 1
        scene, seed = reordered(self._scene, self._order), self._watched

        def watch() -> list[str]:
            return list(narrate(sim.watch(scene, seed, self.backend.rules()), scene.patch))

        self.work("watch", watch, self._show_log)

    def failed(self, reason: str) -> None:
        self._searching = False
        super().failed(reason)

    def _found(self, order: Order) -> None:
        self._searching = False
        self._arrange(order)

    def _arrange(self, order: Order) -> None:
        self._order = order
        self._find_odds("tried", order)
        self.redraw()

    def _find_odds(self, job: str, order: Order) -> None:
        scene = reordered(self._scene, order)
        self.work(
            job,
            lambda: sim.odds(scene, RUNS, rules=self.backend.rules()),
            lambda odds: self._odds.update({order: odds}),
        )

    def _show_log(self, steps: list[str]) -> None:
        text = stacked([line(step) for step in steps]) if steps else line("Press w to watch one run.", style="dim")
        self.query_one("#fight-log", Static).update(text)
        self.query_one("#frame").scroll_home(animate=False)

    def _verdict(self, width: int, _: int) -> list[Text]:
        fight, played = self._fight, self._odds.get(self._played)
        title = f" Turn {fight.turn} against {wording.name(self._scene.them.hero)}: "
        tried = line(" Move a minion with < and >, or press b for the best order.", style="dim")
        if self._searching:
            tried = line(" Searching for the best order…")
        elif self._order != self._played:
            tried = self._chances(" ".join(str(index + 1) for index in self._order), self._odds.get(self._order))
        warning = wording.doubts(played) if played else ""
        return [
            line(title, wording.outcome(fight.result, fight.damage), style="bold"),
            self._chances("As played", played),
            tried,
            line(f" ! {warning}" if warning else "", style=GOLD),
        ]

    def _chances(self, label: str, odds: Odds | None) -> Text:
        if odds is None:
            return line(f" {label:<14}…")
        return line(f" {label:<14}", line(odds_bar(odds), "  ") if self.roomy else "", wording.chances(odds))
