"""The research loop's memory, its goal, and its questions for the player."""

from collections.abc import Callable
from typing import ClassVar, get_args

from textual.binding import Binding, BindingType

from ledger import Ledger
from ledger.research import ResearchMemory
from ledger.research_events import Aim, GoalSet
from tui.research_memory import PARTS, MemoryRow
from tui.screen.backend import Backend
from tui.screen.browser import RELOAD, Browser, browsing_keys
from tui.screen.dialogs import PickDialog
from tui.screen.page import BACK, Listing
from tui.screen.text import fitted

_AIMS = ("balanced: both", "strength: a stronger agent", "fidelity: a truer simulator")


class ResearchPage(Browser):
    NAME = "Research"
    LEGEND = "`tapster research` runs the loop, and so does the night when it has time left."
    BINDINGS: ClassVar[list[BindingType]] = [
        *browsing_keys("Findings, experiments and more", show_tab=False),
        Binding("g", "goal", "Goal", tooltip="Set the goal of research"),
        Binding("a", "answer", "Answer", tooltip="Answer the question, as your ruling"),
        RELOAD,
        BACK,
    ]

    def __init__(self, backend: Backend) -> None:
        super().__init__(backend)
        self._goal = GoalSet()
        self._rows: dict[str, list[MemoryRow]] = {part: [] for part in PARTS}

    @property
    def _part(self) -> str:
        return list(PARTS)[self.at]

    def topics(self) -> list[tuple[str, int]]:
        return [(part.capitalize(), len(rows)) for part, rows in self._rows.items()]

    def remark(self) -> str:
        return self._goal.note

    def aside(self) -> str:
        return f"Goal: {self._goal.aim}"

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "answer" or (self._part == "questions" and bool(self._rows["questions"]))

    def action_load(self) -> None:
        self._after("load", lambda ledger: None)

    def action_goal(self) -> None:
        def take(index: int | None) -> None:
            if index is not None:
                goal = GoalSet(aim=get_args(Aim)[index], note=self._goal.note)
                self._after("goal", lambda ledger: ledger.append(goal))

        self.app.push_screen(PickDialog("What should research improve?", _AIMS), take)

    def action_answer(self) -> None:
        from daemon.research import answer

        if (row := self._row()) is None:
            return
        number, choices = row.number, row.fields["choices"]

        def take(index: int | None) -> None:
            if index is not None:
                self._after("answer", lambda ledger: answer(ledger, number, choices[index]))

        self.app.push_screen(PickDialog(row.text, choices), take)

    def _after(self, job: str, change: Callable[[Ledger], object]) -> None:
        """Makes the change, and reads the memory again."""

        def read() -> tuple[GoalSet, dict[str, list[MemoryRow]]]:
            with Ledger(self.backend.home) as ledger:
                change(ledger)
                memory = ResearchMemory(ledger)
                return memory.goal, {part: list(rows(memory))[::-1] for part, rows in PARTS.items()}

        def take(found: tuple[GoalSet, dict[str, list[MemoryRow]]]) -> None:
            self._goal, self._rows = found
            self.relist()
            if job != "load":
                # One that began before the change must not have the last word.
                self.action_load()

        self.work(job, read, take)

    def _row(self) -> MemoryRow | None:
        return self.under_cursor(self._rows[self._part])

    def draw(self) -> None:
        self.title_of("rows", self._part.capitalize())
        self.title_of("frame", "Details")
        self.tell((row.text, *row.details) if (row := self._row()) else [f"Nothing yet. {self.LEGEND}"])

    def relist(self) -> None:
        room = self.app.size.width - (30 if self.roomy else 26)
        rows = ((str(row.number), row.status, fitted(row.text, room)) for row in self._rows[self._part])
        self.query_one(Listing).fill(("No.", "Status", "In brief"), rows)
