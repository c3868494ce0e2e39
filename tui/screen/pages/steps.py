"""The page that steps through a recorded match, one move at a time."""

from typing import TYPE_CHECKING, ClassVar

from msgspec.structs import replace
from textual.app import ComposeResult
from textual.binding import Binding, BindingType

import sim
from sim import Odds, View
from sim.view import AS_GOOD
from tui import wording
from tui.screen.backend import Backend
from tui.screen.page import BACK, Page
from tui.screen.pages.opponents import OpponentsPage
from tui.screen.pages.rerun import RerunPage
from tui.screen.table import TableState, TableWidget

if TYPE_CHECKING:
    from daemon.review import MoveVerdict, PlayedGame, Reviewer


def play_on(page: Page, game: "PlayedGame", turn: int | None, decision: int | None) -> None:
    """Opens Practice at that decision, or else at the turn's first."""
    # The Practice page imports the Review page, so importing it above would be circular.
    from tui.screen.pages.practice import PracticePage

    views = [one.view for index, one in enumerate(game.decisions) if index == decision or decision is None]
    if view := next((view for view in views if view.turn == turn), None):
        page.app.push_screen(PracticePage(page.backend, view))
        if game.other_season:
            page.warn("This match is from another season. It goes on with today's cards and rules.")
    else:
        page.warn("The record holds no shop of this turn to play on from.")


class StepsPage(Page):
    NAME = "Step through a match"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("left", "step(-1)", "Move", key_display="←→", tooltip="The move before, or the next"),
        Binding("right,space", "step(1)", show=False),
        Binding("up", "turn(-1)", "Turn", key_display="↑↓", tooltip="The turn before, or the next"),
        Binding("down", "turn(1)", show=False),
        Binding("f", "rerun", "Fight", tooltip="Rerun this turn's fight in another order"),
        Binding("p", "play_on", "Play on", tooltip="Play on from here in Practice"),
        Binding("o", "opponents", "Opponents", tooltip="The opponents, as you knew them then"),
        BACK,
    ]

    def __init__(self, backend: Backend, game: "PlayedGame", reviewer: "Reviewer", start: int | None) -> None:
        """`start` is the index of the decision to show first."""
        super().__init__(backend)
        self._game, self._decisions, self._reviewer = game, game.decisions, reviewer
        self._fights = {fight.turn: fight for fight in game.fights if fight.scene}
        # A turn, and a decision's index or None for the fight that ends it.
        steps: list[tuple[int, int | None]] = [(one.view.turn, index) for index, one in enumerate(game.decisions)]
        self._steps = sorted(steps + [(turn, None) for turn in self._fights], key=lambda step: step[0])
        self._at = 0 if start is None else self._steps.index(steps[start])
        self._verdict: MoveVerdict | None = None
        self._odds: Odds | None = None

    def body(self) -> ComposeResult:
        yield TableWidget()

    def on_mount(self) -> None:
        self._go(self._at)

    def draw(self) -> None:
        self.query_one(TableWidget).show(self._table_state(), self.roomy)

    def action_step(self, step: int) -> None:
        self._go(min(max(self._at + step, 0), len(self._steps) - 1))

    def action_turn(self, step: int) -> None:
        turns = [turn for turn, _ in self._steps]
        known = sorted(set(turns))
        self._go(turns.index(known[min(max(known.index(turns[self._at]) + step, 0), len(known) - 1)]))

    def action_rerun(self) -> None:
        fight = self._fights.get(self._steps[self._at][0])
        if fight and fight.scene:
            self.app.push_screen(RerunPage(self.backend, fight, fight.scene))
        else:
            self.warn("The log does not hold this turn's fight.")

    def action_play_on(self) -> None:
        play_on(self, self._game, *self._steps[self._at])

    def action_opponents(self) -> None:
        self.app.push_screen(OpponentsPage(self.backend, self._view))

    def _go(self, at: int) -> None:
        self._at, self._verdict, self._odds = at, None, None
        index, scene = self._steps[at][1], self._view().fight

        def weigh() -> tuple["MoveVerdict | None", Odds | None]:
            odds = sim.odds(scene, rules=self.backend.rules()) if scene else None
            return None if index is None else self._reviewer.verdict(self._game, index), odds

        def take(found: tuple["MoveVerdict | None", Odds | None]) -> None:
            self._verdict, self._odds = found

        self.work("weigh", weigh, take)
        self.redraw()

    def _view(self) -> View:
        turn, index = self._steps[self._at]
        if index is not None:
            return self._decisions[index].view
        scene = self._fights[turn].scene
        assert scene
        last = next((one.view for one in reversed(self._decisions) if one.view.turn == turn), None)
        lobby = last or View(turn=turn, phase="combat", us=scene.us, patch=scene.patch)
        return replace(lobby, phase="combat", us=scene.us, fight=scene, shop=(), choice=None)

    def _table_state(self) -> TableState:
        turn, index = self._steps[self._at]
        state = TableState(view=self._view(), label=f"REVIEW {self._at + 1}/{len(self._steps)}")
        if index is None:
            ending = wording.outcome(self._fights[turn].result, self._fights[turn].damage)
            return replace(state, fight_odds=self._odds, message=f"The fight: {ending}")
        verdict = self._verdict
        remark = f"You{_judgement(verdict)}: {wording.brief(self._decisions[index].text)}"
        message = "Not judged: this match is from another season." if self._game.other_season else "Thinking…"
        advice = verdict and replace(verdict.advice, why=verdict.why or verdict.advice.why)
        return replace(state, advice=advice, message=message, remark=remark)


def _judgement(verdict: "MoveVerdict | None") -> str:
    if verdict is None:
        return ""
    if verdict.agreed:
        return " (as advised)"
    if verdict.cost is None:
        return " (not judged)"
    return f" ({verdict.cost:.2f} places worse)" if verdict.cost >= AS_GOOD else " (as good)"
