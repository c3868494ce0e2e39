"""One recorded match: its costliest decisions beside the advised ones, and its fights beside their odds."""

import threading
from collections.abc import Iterator
from typing import TYPE_CHECKING, ClassVar

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.widgets import DataTable

import sim
from ledger import Ledger, Match
from sim import Odds
from tui import wording
from tui.screen.backend import Backend
from tui.screen.page import BACK, Drawing, Listing, Page
from tui.screen.pages.rerun import RerunPage
from tui.screen.pages.steps import StepsPage
from tui.screen.text import RESULTS, fitted, line

if TYPE_CHECKING:
    from daemon.review import Decision, Verdict
    from policy import Advisor

COSTLIEST = 20
# A smaller cost is not worth a player's attention.
LEAST_COST = 0.02


class ReviewPage(Page):
    NAME = "Review"
    LEGEND = "A decision's cost is the expected final place that it gave up, as the advisor reckons it."
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "select_cursor", "Open", tooltip="See the decision, or rerun the fight, under the cursor"),
        Binding("s", "steps", "Step through", tooltip="Step through the match from its start"),
        Binding("tab", "app.focus_next", "Other list", tooltip="Go between the decisions and the fights"),
        BACK,
    ]

    def __init__(self, backend: Backend, match: str) -> None:
        super().__init__(backend)
        self._match_id = match
        self._match: Match | None = None
        # None until the raw log has been read.
        self._decisions: list[Decision] | None = None
        self._verdicts: dict[int, Verdict] = {}
        self._judged = 0
        self._costliest: list[int] = []
        self._odds: dict[int, Odds] = {}
        self._advisor: Advisor | None = None
        self._judging = threading.Lock()

    def body(self) -> ComposeResult:
        yield Drawing(self._summary, "summary")
        yield Listing("decisions")
        yield Listing("fights")

    def on_mount(self) -> None:
        self.title_of("decisions", "Costliest decisions")
        self.title_of("fights", "Fights")
        self.work("match", self._read, self._take_match)

    def on_resize(self) -> None:
        self._list_decisions()

    def on_data_table_row_selected(self, message: DataTable.RowSelected) -> None:
        assert self._match
        if message.data_table.id == "decisions":
            self.action_steps(self._costliest[message.cursor_row])
        elif (fight := self._match.fights[message.cursor_row]).scene:
            self.app.push_screen(RerunPage(self.backend, fight, fight.scene))
        else:
            self.warn("The log does not hold this fight's boards.")

    def action_steps(self, start: int | None = None) -> None:
        if self._match is None or self._decisions is None:
            self.warn("The match is still being read.")
        elif self._decisions or any(fight.scene for fight in self._match.fights):
            self.app.push_screen(StepsPage(self.backend, self._decisions, self._match.fights, self._verdict, start))
        else:
            self.warn("This record holds no move or fight to step through.")

    def failed(self, reason: str) -> None:
        self._decisions = self._decisions or []
        self.warn(reason)

    def _read(self) -> Match:
        with Ledger(self.backend.home) as ledger:
            return ledger.match(self._match_id)

    def _take_match(self, match: Match) -> None:
        def odds() -> dict[int, Odds]:
            return {f.turn: sim.odds(f.scene, rules=self.backend.rules()) for f in match.fights if f.scene}

        def moves() -> list["Decision"]:
            from daemon.review import decisions

            with Ledger(self.backend.home) as ledger:
                return decisions(ledger, match.id, wording.locale())

        self._match = match
        self._list_fights({})
        self.work("odds", odds, self._list_fights)
        self.work("decisions", moves, self._take_decisions)

    def _take_decisions(self, decisions: list["Decision"]) -> None:
        def judge_all() -> Iterator[int]:
            for index in range(len(decisions)):
                self._verdict(index)
                yield index + 1

        self._decisions = decisions
        self.stream("judge", judge_all, self._count)

    def _verdict(self, index: int) -> "Verdict":
        """Runs on a worker. Each decision is judged once, so the list and the steps agree."""
        from daemon.review import judge

        with self._judging:
            self._advisor = self._advisor or self.backend.advisor()
        if index not in self._verdicts:
            assert self._decisions
            self._verdicts.setdefault(index, judge(self._decisions[index], self._advisor))
        return self._verdicts[index]

    def _count(self, judged: int) -> None:
        self._judged = judged
        costs = {index: self._verdicts[index].cost or 0 for index in range(judged)}
        costliest = sorted((i for i in costs if costs[i] >= LEAST_COST), key=lambda i: -costs[i])[:COSTLIEST]
        if costliest != self._costliest:
            self._costliest = costliest
            self._list_decisions()

    def _list_decisions(self) -> None:
        room, rows = (self.app.size.width - (28 if self.roomy else 23)) // 2, []
        for index in self._costliest:
            assert self._decisions
            decision, verdict = self._decisions[index], self._verdicts[index]
            moves = (decision.text, verdict.advice.suggestions[0].text)
            played, advised = (fitted(move if self.roomy else wording.brief(move), room) for move in moves)
            rows.append((line(str(decision.view.turn)), line(f"{verdict.cost:+.2f}"), played, advised))
        self.query_one("#decisions", Listing).fill(("Turn", "Cost", "You played", "Advised"), rows)

    def _list_fights(self, odds: dict[int, Odds]) -> None:
        assert self._match
        rows = (
            (
                line(str(fight.turn)),
                fitted(wording.name(fight.scene.them.hero if fight.scene else None), 28 if self.roomy else 16),
                line(wording.outcome(fight.result, fight.damage), style=RESULTS.get(fight.result or "", "")),
                line(_chances(odds[fight.turn], self.roomy) if fight.turn in odds else ""),
            )
            for fight in self._match.fights
        )
        self.query_one("#fights", Listing).fill(("Turn", "Against", "Result", "Odds"), rows)

    def _summary(self, width: int, _: int) -> list[Text]:
        match, decisions = self._match, self._decisions
        if match is None:
            return [line(" Reading the ledger…")]
        if decisions is None:
            progress = "reading its log…"
        elif self._judged < len(decisions):
            progress = f"judging move {self._judged + 1} of {len(decisions)}…"
        else:
            agreed = sum(verdict.agreed for verdict in self._verdicts.values())
            progress = f"{agreed} of {len(decisions)} moves as advised" if decisions else "no moves on record"
        place = f" came {wording.ordinal(match.place)}" if match.place else ""
        return [line((f" {wording.name(match.hero)}{place}", "bold"), f" · {progress}")]


def _chances(odds: Odds, roomy: bool) -> str:
    doubts = wording.doubts(odds)
    if roomy:
        return f"{wording.chances(odds)}  {'! ' * bool(doubts)}{doubts}"
    return wording.chances(odds, lethal=False) + " !" * bool(doubts)
