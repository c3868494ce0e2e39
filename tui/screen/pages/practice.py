"""A whole game against the agent or the scripted bots, from the hero pick or from a reviewed position."""

from collections.abc import Callable, Iterator, Sequence
from itertools import takewhile
from random import randrange
from typing import TYPE_CHECKING, ClassVar

from msgspec.structs import replace
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Vertical
from textual.widgets import Static

import sim
from daemon.deepening import SEARCH_SECONDS, deepen
from ledger import Ledger
from sim import Action, Advice, Card, Choice, Fight, Odds, TapsterError, View
from tui import wording
from tui.screen.backend import Backend
from tui.screen.dialogs import PickDialog
from tui.screen.page import Page
from tui.screen.pages.minions import MinionsPage
from tui.screen.pages.opponents import OpponentsPage
from tui.screen.pages.review import ReviewPage
from tui.screen.table import Cursor, TableState, TableWidget
from tui.screen.text import line

if TYPE_CHECKING:
    from daemon.practice import PracticeGame
    from policy import Advisor
    from tui.habits import HabitDrill

ZONES = ("shop", "board", "hand")
_USES = {"shop": ("buy", "choose"), "board": ("activate",), "hand": ("play",)}
_NEW_GAMES = {"against Tapster's agent in every seat": True, "against easier, scripted bots": False}
_KEYS = (
    "Enter buys, picks, plays or activates the card. < and > move a minion, f freezes, h uses your hero power, and g "
    "takes a Dark Gift. o shows the opponents, t the lobby's minions, d drills a habit, and n starts a new game."
)
_REFUSALS = {
    "shop": "You cannot take that now: too little gold, or a full hand.",
    "board": "That minion has nothing to activate. s sells it, and < > move it.",
    "hand": "That card cannot be played now.",
    "refresh": "Too little gold to refresh.",
    "upgrade": "You cannot upgrade now.",
    "hero_power": "Your hero power cannot be used now.",
    "dark_gift": "No Dark Gift can be taken now.",
    "sell": "Put the cursor on a minion of your board to sell it.",
}


def _blocked(choice: Choice | None, picking: bool) -> str | None:
    """Why an open choice refuses a move."""
    if choice and choice.kind == "timewarp":
        return (
            "You cannot take that: too little Chronum, or a full hand."
            if picking
            else "Make your choice first, or leave with e."
        )
    return "Make your choice first." if choice and not picking else None


class PracticePage(Page):
    NAME = "Practice"
    LEGEND = "A practice game has no clock, and is not recorded. A minion is played to the right end of the board."
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("up", "cursor(-1)", show=False, key_display="↑↓", tooltip="Another card"),
        Binding("down", "cursor(1)", show=False),
        Binding("left", "zone(-1)", show=False, key_display="←→", tooltip="Go between shop, board and hand"),
        Binding("right,tab", "zone(1)", show=False),
        Binding(
            "enter,space", "use", "Use", show=False, key_display="⏎", tooltip="Buy, pick, play or activate the card"
        ),
        Binding("s", "sell", "Sell", tooltip="Sell the minion"),
        Binding("comma,less_than_sign", "shift(-1)", show=False, key_display="< >", tooltip="Move the minion"),
        Binding("full_stop,greater_than_sign", "shift(1)", show=False),
        Binding("r", "press('refresh')", "Roll", tooltip="Refresh the shop"),
        Binding("f", "press('freeze')", show=False, tooltip="Freeze the shop"),
        Binding("u", "press('upgrade')", "Level", tooltip="Upgrade the Tavern"),
        Binding("h", "press('hero_power')", show=False, tooltip="Use your hero power"),
        Binding("g", "press('dark_gift')", show=False, tooltip="Take a Dark Gift"),
        Binding("e", "end", "End", tooltip="End the turn, or leave a Timewarp"),
        Binding("a", "advise", "Advice", tooltip="Ask for advice"),
        Binding("y", "follow", show=False, tooltip="Make the advised move"),
        Binding("o", "opponents", show=False, tooltip="Every opponent's trinkets and last board"),
        Binding("t", "minions", show=False, tooltip="This lobby's minions by tier"),
        Binding("z", "undo", "Undo", tooltip="Take your last move back, even the end of a turn"),
        Binding("v", "review", "Review", tooltip="Review this game so far"),
        Binding("n", "new", "New", show=False, tooltip="Start a new game, and choose your opponents"),
        Binding("d", "drill", "Drill", show=False, tooltip="Drill a position in which one of your habits showed"),
        Binding("escape", "leave", "Back", key_display="esc", tooltip="Go back to where this position came from"),
    ]

    def __init__(self, backend: Backend, start: View | None = None, drill: "HabitDrill | None" = None) -> None:
        """With `start`, every game goes on from that position."""
        super().__init__(backend)
        self._position, self._drill = start, drill
        self._game: PracticeGame | None = None
        self._advisor: Advisor | None = None
        self._view: View | None = None
        self._advice: Advice | None = None
        self._thinking = False
        self._cursor = Cursor("shop", 0)
        self._refusal = ""
        # The fight that ended the last turn, while it is shown.
        self._fight: Fight | None = None
        self._odds: Odds | None = None

    def body(self) -> ComposeResult:
        yield TableWidget()
        yield Vertical(Static(id="notice"), id="notice-frame")

    def on_mount(self) -> None:
        self._start(against_agent=True)

    def draw(self) -> None:
        view = self._view
        playing = view is not None and view.phase != "over"
        self.query_one(TableWidget).show(self._sight(view) if view and playing else None, self.roomy)
        self.query_one("#notice-frame").display = not playing
        if not playing:
            words = self._refusal or "Setting the table…"
            if view and view.place:
                words = f"{wording.name(view.us.hero)} came {wording.ordinal(view.place)}. "
                words += "Press v to review the game, z to take your last move back, or n for a new game."
            self.query_one("#notice", Static).update(line(words, style="bold"))

    def failed(self, reason: str) -> None:
        self._refusal, self._thinking = reason, False

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action in ("new", "drill", "leave"):
            return action != "leave" or self._position is not None
        if action in ("undo", "review"):
            return self._game is not None
        if self._fight:
            return action in ("use", "opponents", "minions")
        return self._view is not None and self._view.phase != "over"

    def action_new(self) -> None:
        def answered(index: int | None) -> None:
            if index is not None and index >= len(staying):
                self._start(list(_NEW_GAMES.values())[index - len(staying)])

        staying = ["Play on"] if self._view and self._view.phase in ("recruit", "combat") else []
        games = [f"{'This position again' if self._position else 'A new game'}, {rivals}" for rivals in _NEW_GAMES]
        self.app.push_screen(PickDialog("New game", [*staying, *games]), answered)

    def action_drill(self) -> None:
        pick_drill(self, instead=self._drill is not None)

    def action_leave(self) -> None:
        self.app.pop_screen()

    def action_undo(self) -> None:
        assert self._game
        if self._game.undo():
            self._fight = self._odds = None
            self._look(self._cursor)
        else:
            self._refusal = "There is no move to take back."
            self.redraw()

    def action_review(self) -> None:
        assert self._game
        played = self._game.played()
        self.app.push_screen(ReviewPage(self.backend, lambda: played))

    def action_cursor(self, step: int) -> None:
        self._aim(self._cursor.zone, (self._cursor.place + step) % max(len(self._row(self._cursor.zone)), 1))

    def action_zone(self, step: int) -> None:
        start = ZONES.index(self._cursor.zone)
        zones = (ZONES[(start + step * n) % len(ZONES)] for n in (1, 2))
        self._aim(next((zone for zone in zones if self._row(zone)), self._cursor.zone), self._cursor.place)

    def action_use(self) -> None:
        zone, place = self._cursor
        if self._fight:
            self._fight = self._odds = None
            self._look(Cursor("shop", 0))
        else:
            self._offer(lambda move: move.kind in _USES[zone] and move.index == place, _REFUSALS[zone])

    def action_sell(self) -> None:
        self._offer(lambda move: move.kind == "sell" and ("board", move.index) == self._cursor, _REFUSALS["sell"])

    def action_shift(self, step: int) -> None:
        zone, place = self._cursor
        move = Action(kind="move", index=place, position=place + step)
        if zone == "board" and self._view and move in self._view.legal:
            self._cursor = Cursor(zone, place + step)
            self._make(move)

    def action_press(self, kind: str) -> None:
        if kind == "dark_gift" and self._game and not self._game.rules.settings.dark_gift_uses:
            self._refusal = f"Season {self._game.rules.season} has no Dark Gifts."
            self.redraw()
            return
        self._offer(lambda move: move.kind == kind, _REFUSALS.get(kind, ""))

    def action_end(self) -> None:
        self._offer(lambda move: move.kind in ("end_turn", "choose") and move.index is None, "")

    def action_advise(self) -> None:
        self._think(lambda advice: None)

    def action_follow(self) -> None:
        self._think(lambda advice: self._make(advice.suggestions[0].action))

    def action_opponents(self) -> None:
        self.app.push_screen(OpponentsPage(self.backend, lambda: self._view))

    def action_minions(self) -> None:
        self.app.push_screen(MinionsPage(self.backend, lambda: self._view))

    def _start(self, against_agent: bool) -> None:
        def deal() -> tuple["PracticeGame", "Advisor"]:
            from daemon.models import model_in_use
            from daemon.practice import PracticeGame
            from policy import Agent

            advisor = self._advisor or self.backend.advisor()
            rivals = Agent("planner", model_in_use(self.backend.home)) if against_agent else None
            return PracticeGame(randrange(2**31), advisor.rules, rivals, self._position), advisor

        def begin(dealt: tuple["PracticeGame", "Advisor"]) -> None:
            (self._game, self._advisor), self._fight, self._odds = dealt, None, None
            self._look(Cursor("shop", 0))

        self.work("deal", deal, begin)

    def _think(self, then: Callable[[Advice], None]) -> None:
        view, advisor = self._view, self._advisor

        def search() -> Iterator[Advice]:
            assert view and advisor
            return takewhile(lambda _: view is self._view, deepen(advisor, view, SEARCH_SECONDS))

        def take(advice: Advice) -> None:
            # The player may have moved on while the search ran.
            if view is self._view and advice.suggestions:
                self._advice, self._thinking = advice, False
                then(advice)

        self._refusal = ""
        if self._advice:
            then(self._advice)
        elif view and advisor:
            self._thinking = True
            self.stream("advice", search, take)
        self.redraw()

    def _offer(self, wanted: Callable[[Action], bool], refusal: str) -> None:
        """Make the legal move that is wanted, asking which if there are several."""
        from policy.phrasing import Phrasing

        assert self._view and self._game
        moves = list(filter(wanted, self._view.legal))
        if len(moves) == 1:
            self._make(moves[0])
        elif moves:
            question = PickDialog("Which way?", list(map(Phrasing(self._view, self._game.rules.catalog).say, moves)))
            self.app.push_screen(question, lambda index: None if index is None else self._make(moves[index]))
        else:
            self._refusal = _blocked(self._view.choice, refusal == _REFUSALS["shop"]) or refusal
            self.redraw()

    def _make(self, move: Action) -> None:
        game, before = self._game, self._view
        assert game and before
        try:
            fight = game.make(move, wording.locale())
        except TapsterError as error:
            self._refusal = str(error)
            self.redraw()
            return
        if fight:
            self._fight, self._advice, self._thinking, self._refusal = fight, None, False, ""
            self._view = replace(before, phase="combat", fight=fight.scene, shop=(), choice=None, legal=())
            self.work("odds", lambda: sim.odds(fight.scene, rules=game.rules), self._take_odds)
            self.redraw()
        else:
            self._look(self._cursor)

    def _take_odds(self, odds: Odds) -> None:
        self._odds = odds if self._fight else None

    def _look(self, cursor: Cursor) -> None:
        assert self._game
        self._view, self._advice, self._thinking = self._game.view(wording.locale()), None, False
        self._aim(next((zone for zone in (cursor.zone, *ZONES) if self._row(zone)), "shop"), cursor.place)

    def _aim(self, zone: str, place: int) -> None:
        self._cursor, self._refusal = Cursor(zone, max(min(place, len(self._row(zone)) - 1), 0)), ""
        self.redraw()

    def _row(self, zone: str) -> Sequence[Card]:
        view = self._view
        assert view
        if view.choice:
            return view.choice.cards if zone == "shop" else ()
        return {"shop": view.shop, "board": view.us.board, "hand": view.us.hand}[zone]

    def _drill_note(self, view: View) -> str:
        """During a drill's turn: its question, and after the first move its answer."""
        if not (self._drill and self._game and view.turn == self._drill.drill.turn):
            return ""
        return self._drill.answer() if self._game.played().decisions else self._drill.briefing()

    def _sight(self, view: View) -> TableState:
        if self._fight:
            ending = wording.outcome(self._fight.result, self._fight.damage).capitalize()
            message, remark = f"{ending}. Press enter.", self._drill_note(view)
            return TableState(view=view, fight_odds=self._odds, message=message, remark=remark, label="PRACTICE")
        row = self._row(self._cursor.zone)
        # The small layout has no room for card texts, so it tells that of the card under the cursor.
        card = row[self._cursor.place] if row and not self.roomy else None
        text = wording.rules_text(card.card, view.patch, card.numbers) if card else _KEYS
        hint = (
            "Thinking…"
            if self._thinking
            else "Your move. Arrows and enter use a card; a asks for advice, y follows it."
        )
        return TableState(
            view=view,
            advice=self._advice,
            message=self._refusal or hint,
            remark=self._refusal if self._advice else self._drill_note(view) or text,
            label="PRACTICE",
            cursor=self._cursor,
        )


def pick_drill(page: Page, habit: str | None = None, instead: bool = False) -> None:
    """Ask which drill to open, among all or those of one habit. With `instead`, it takes this page's place."""

    def read() -> list[tuple["HabitDrill", View]]:
        from daemon.habits import habits_in_force
        from daemon.practice import drill_position
        from tui.habits import drills, overview

        with Ledger(page.backend.home) as ledger:
            found = [one for one in drills(habits_in_force(ledger)) if habit in (None, one.habit.habit.id)]
            if not found:
                raise TapsterError(f"There is nothing to drill. {overview(ledger)}")
        return [(one, drill_position(page.backend.home, one.drill)) for one in found]

    def ask(found: list[tuple["HabitDrill", View]]) -> None:
        def open_(index: int | None) -> None:
            if index is not None:
                drill, position = found[index]
                show = page.app.switch_screen if instead else page.app.push_screen
                show(PracticePage(page.backend, position, drill))

        page.app.push_screen(PickDialog("Drill which position?", [one.title() for one, _ in found]), open_)

    page.work("drills", read, ask)
