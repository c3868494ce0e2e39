"""One game of eight seats."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Self

from msgspec import json

from sim import _kernel
from sim.errors import refusals
from sim.opponents import Opponents, in_kernel
from sim.rules import Rules, default_rules
from sim.trace import Step
from sim.view import Action, Record, Result, Scene, View

_SEED_MASK = 2**64 - 1


class Fight(Record, frozen=True, kw_only=True):
    """A fight that a seat has had. `damage` is what its loser took."""

    scene: Scene
    opponent: int
    result: Result
    damage: int


def kernel_seed(seed: int) -> int:
    return seed & _SEED_MASK


class Game:
    """A game of eight seats, which act in any order.

    When the last has ended its turn, the fights and the next turn's start follow.

    The same seed and moves give the same game, bit for bit.
    """

    def __init__(
        self,
        seed: int = 0,
        rules: Rules | None = None,
        opponents: Opponents | None = None,
        played: Sequence[int] = (0,),
    ) -> None:
        """Starts a game at the hero pick.

        With `opponents`, a bot's turn for a seat not in `played` replays one of their runs. `save` omits them.
        """
        rules = rules or default_rules()
        self._game = _kernel.Game(rules._library, kernel_seed(seed), in_kernel(opponents, rules), played)

    @classmethod
    def _wrapping(cls, game: _kernel.Game) -> Self:
        self = cls.__new__(cls)
        self._game = game
        return self

    @classmethod
    def from_view(cls, view: View, seed: int = 0, rules: Rules | None = None) -> Self:
        """Returns a game that shows this View.

        The seed draws what it hides; rivals go on from their last seen boards.
        """
        library = (rules or default_rules()).at(view.patch)._library
        with refusals():
            return cls._wrapping(_kernel.Game.from_view(library, json.encode(view), kernel_seed(seed)))

    @classmethod
    def restore(cls, saved: bytes, rules: Rules | None = None) -> Self:
        """Returns the game that `save` returned, under the same rules and release."""
        library = (rules or default_rules())._library
        with refusals():
            return cls._wrapping(_kernel.Game.restore(library, saved))

    def save(self) -> bytes:
        return self._game.save()

    def clone(self, seed: int | None = None) -> Self:
        """Copies the game.

        Without a new seed the copy has the same future, so to look ahead use `from_view` instead.
        """
        return self._wrapping(self._game.copy(seed if seed is None else kernel_seed(seed)))

    @property
    def turn(self) -> int:
        """Returns the turn, which is 0 while heroes are picked."""
        return self._game.turn()

    @property
    def over(self) -> bool:
        return self._game.over()

    @property
    def current(self) -> int | None:
        """Returns the first seat that has a move to make."""
        return next(iter(self._game.acting()), None)

    def place(self, seat: int) -> int | None:
        with refusals():
            return self._game.place(seat) or None

    def view(self, seat: int) -> View:
        with refusals():
            return json.decode(self._game.view(seat), type=View)

    def legal(self, seat: int) -> tuple[Action, ...]:
        """Returns the seat's legal moves.

        They play a minion to the right end; `step` also takes any other `position`.
        """
        with refusals():
            return json.decode(self._game.legal(seat), type=tuple[Action, ...])

    def last_fight(self, seat: int) -> Fight | None:
        with refusals():
            fight: Fight | None = json.decode(self._game.last_fight(seat), type=Fight | None)
        return fight

    def step(self, seat: int, action: Action) -> None:
        """Makes a move. An illegal move raises TapsterError and changes nothing."""
        with refusals():
            self._game.step(seat, json.encode(action))

    def bot_action(self, seat: int) -> Action:
        with refusals():
            return json.decode(self._game.bot_action(seat), type=Action)

    def bot_turn(self, seat: int) -> None:
        """Has the scripted bot play the seat until it has ended this turn."""
        with refusals():
            self._game.bot_turn(seat)

    def bots_until(self, seat: int) -> None:
        """Has the scripted bot play the other seats until this one has a move to make, or is out."""
        with refusals():
            self._game.bots_until(seat)

    @contextmanager
    def traced(self) -> Iterator[list[Step]]:
        """Gives a list that, once the block is left, holds what happened within it."""
        steps: list[Step] = []
        self._game.take_trace(True)
        try:
            yield steps
        finally:
            steps += json.decode(self._game.take_trace(False), type=list[Step])
