"""Compares the advised move with the best move that really differs from it, and measures what its lead rests on."""

from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import NamedTuple

from policy.explain.counterfactuals import Row, Slot, card_at, row_of, slots, stats_of
from sim import Action, Card, View
from sim.lookahead import Forecast, ValueBias, ValueNet
from sim.what_if import IdeaResult, try_ideas

LEAVING = ("refresh", "freeze", "end_turn")
_ROWS: dict[str, Row] = {
    "buy": "shop",
    "play": "hand",
    "sell": "board",
    "activate": "board",
    "move": "board",
    "hero_power": "hero_powers",
    "choose": "choice",
}
# Moves that compete for the turn's Gold.
_SPENDING = ("buy", "upgrade", "dark_gift", "hero_power")
_BOARD_SIZE = 7
# A cause is stated only if taking it away costs the move this much of its lead in value.
LEAST_SHRINK = 0.015


class MoveOption(NamedTuple):
    """A first move that the search weighed."""

    # The move, and those that followed it in one draw of chance.
    line: tuple[Action, ...]
    place: float
    # None if the model cannot predict fights.
    forecast: Forecast | None


class Reason(NamedTuple):
    """One sentence of an explanation."""

    text: str
    # The kind of its cause, such as "triple".
    cause: str
    # The View with that cause taken away. A sentence that only reports the search's own figures has none.
    without: View | None = None


def slot_of(view: View, action: Action) -> Slot | None:
    """Returns the position of the card that a move acts on, if there is one."""
    row = _ROWS.get(action.kind)
    return (
        Slot(row, action.index) if row and action.index is not None and action.index < len(row_of(view, row)) else None
    )


def _spending(view: View, line: Iterable[Action]) -> dict[tuple[str, str], Action]:
    """Returns what a line of moves spends Gold on, each with the action that would do that at once."""
    shop, spent = list(enumerate(view.shop)), dict[tuple[str, str], Action]()
    for action in (action for action in line if action.kind in _SPENDING):
        if action.kind != "buy":
            spent[action.kind, ""] = action
        elif (action.index or 0) < len(shop):
            index, card = shop.pop(action.index or 0)
            spent["buy", card.card] = Action(kind="buy", index=index)
    return spent


class Comparison:
    """The advised move and its runner-up. `options` must be best first."""

    def __init__(self, view: View, options: Sequence[MoveOption], net: ValueNet, biases: Sequence[ValueBias]) -> None:
        self.view, self.net, self.rules, self.biases = view, net, net.rules, biases
        self.best, *self.others = options
        self.moves = self._advised_moves()
        # What the first move is for: itself, or the move that its sale pays or makes room for.
        self.aim = self.moves[-1]
        self.slot = slot_of(view, self.aim)
        self.runner_up, self.instead = self._runner_up()

    def name(self, card: Card | str) -> str:
        return self.rules.catalog.name(card if isinstance(card, str) else card.card, self.view.locale)

    def is_full(self) -> bool:
        return len(self.view.us.board) >= _BOARD_SIZE

    def _advised_moves(self) -> tuple[Action, ...]:
        """Returns the advised move. If that is a sale, it includes the move that the sale pays or makes room for."""
        line, view = self.best.line, self.view
        sales = next((at for at, action in enumerate(line) if action.kind != "sell"), 0)
        aim, slot = line[sales], slot_of(view, line[sales])
        needs_room = aim.kind in ("buy", "play") and slot and stats_of(card_at(view, slot), self.rules)[1] > 0
        needs_gold = aim.kind in _SPENDING and not any(
            (action.kind, action.index) == (aim.kind, aim.index) for action in view.legal
        )
        return line[: sales + 1] if needs_gold or (needs_room and self.is_full()) else line[:1]

    def _runner_up(self) -> tuple[MoveOption | None, Action | None]:
        """Returns the best option that is not the same moves in another order, and the move in which it differs."""
        view, aim = self.view, self.aim
        if aim.kind == "choose":
            for option in self.others:
                slot = slot_of(view, option.line[0])
                if not (slot and self.slot and card_at(view, slot) == card_at(view, self.slot)):
                    return option, option.line[0]
        elif aim.kind in LEAVING:
            for option in self.others:
                spent = next(iter(_spending(view, option.line).values()), None)
                if spent or option.line[0].kind in LEAVING:
                    return option, spent or option.line[0]
        elif aim.kind in _SPENDING:
            own, advised = _spending(view, self.best.line), _spending(view, [aim])
            for option in self.others:
                theirs = _spending(view, option.line)
                if advised.keys().isdisjoint(theirs):
                    instead = next((move for what, move in theirs.items() if what not in own), option.line[-1])
                    return option, instead
        elif aim.target or aim.option is not None:
            for option in self.others:
                if (option.line[0].kind, option.line[0].index) == (aim.kind, aim.index) and len(self.moves) == 1:
                    return option, option.line[0]
        return None, None

    @cached_property
    def _rival_moves(self) -> tuple[Action, ...]:
        """The moves that the lead is measured against: the runner-up's, or none if it does not compete for Gold."""
        competes = self.aim.kind in (*_SPENDING, "choose") and self.instead and self.instead.kind not in LEAVING
        return (self.instead,) if competes and self.instead and self.instead in self.view.legal else ()

    @cached_property
    def tried(self) -> list[IdeaResult | None]:
        """The results of the advised moves, of the rival moves, and of doing nothing."""
        return try_ideas(self.net, self.view, [self.moves, self._rival_moves, ()], self.biases)

    def kept(self) -> list[Slot]:
        """Returns the minions on the board that the advised moves do not sell."""
        board, mine = slots(self.view, "board"), self.tried[0]
        for action in mine.steps if mine else self.moves:
            if action.kind == "sell" and (action.index or 0) < len(board):
                del board[action.index or 0]
        return board

    def _lead(self, mine: IdeaResult, rival: IdeaResult) -> float:
        # With Gold left the network counts a card in hand as good as played, so a play is judged at the turn's end.
        return mine.ended_value - rival.ended_value if self.aim.kind == "play" else mine.value - rival.value

    def shrink(self, without: View) -> float:
        """Returns how many places of its lead the advised move loses in the View `without`.

        If the move cannot be made there, that is everything it gains.
        """
        mine, rival, unchanged = self.tried
        if not (mine and rival and unchanged):
            return 0.0
        ideas = [self.moves, self._rival_moves]
        then, rival_then = try_ideas(self.net, without, ideas, self.biases)
        if then is None:
            return self._lead(mine, unchanged)
        return self._lead(mine, rival) - self._lead(then, rival_then) if rival_then else 0.0

    def weighed(self, reasons: Iterable[Reason], least: float = LEAST_SHRINK) -> list[tuple[float, Reason]]:
        """Returns the reasons whose cause is worth at least `least` places, each with its worth, largest first."""
        shrinks = [(self.shrink(reason.without), reason) for reason in reasons if reason.without]
        return sorted((one for one in shrinks if one[0] >= least), key=lambda one: -one[0])

    def confirmed(self, reasons: Iterable[Reason]) -> list[Reason]:
        return [reason for _, reason in self.weighed(reasons)]
