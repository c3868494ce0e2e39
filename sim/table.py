"""A lobby that is played from Python: some seats are the caller's, and rivals play the others."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Protocol, runtime_checkable

from sim.errors import TapsterError
from sim.game import Game
from sim.opponents import Opponents
from sim.rules import Rules
from sim.view import Action, View

__all__ = ["Chooser", "Player", "Table", "choose_turn", "end_turn"]

Chooser = Callable[[View], Action]
# Plays one seat of a game to the end of its turn.
Player = Callable[[Game, int], object]


@runtime_checkable
class PlayerMaker(Protocol):
    """An agent that has to know the rules and the game's seed, as `policy.Agent` does."""

    def player(self, rules: Rules, seed: int) -> Player: ...


# None stands for the scripted bot.
Rivals = PlayerMaker | Chooser | Opponents | None


def choose_turn(choose: Chooser, game: Game, seat: int) -> None:
    """Plays the seat's turn with the moves that `choose` gives for its Views."""
    turn = game.turn
    while game.turn == turn and (view := game.view(seat)).legal:
        move: object = choose(view)
        if not isinstance(move, Action):
            raise TapsterError(f"an agent must return a sim.Action, and on turn {turn} one returned {move!r:.60}")
        try:
            game.step(seat, move)
        except TapsterError as fault:
            raise TapsterError(f"on turn {turn} an agent made an illegal {move.kind} move: {fault}") from None


def end_turn(game: Game, seat: int, turn: int) -> None:
    """Ends that turn for the seat, unless it has ended. The scripted bot makes any pick that is in the way."""
    ending = Action(kind="end_turn")
    while game.turn == turn and (legal := game.legal(seat)):
        game.step(seat, ending if ending in legal else game.bot_action(seat))


class Table:
    """The game of `Game(seed)`, in which the caller plays `seats`."""

    def __init__(self, seed: int, rules: Rules, rivals: Rivals = None, seats: Sequence[int] = (0,)) -> None:
        self.game, self._seats = Game(seed, rules, rivals if isinstance(rivals, Opponents) else None, seats), seats
        self._rival: Player
        if rivals is None or isinstance(rivals, Opponents):
            self._rival = Game.bot_turn
        elif isinstance(rivals, PlayerMaker):
            self._rival = rivals.player(rules, seed)
        elif callable(rivals):
            self._rival = partial(choose_turn, rivals)
        else:
            raise TapsterError(f"rivals must be an agent or a library of opponents, not {rivals!r:.60}")

    def next_seat(self) -> int | None:
        """Lets the rivals play until one of the caller's seats has a move to make. None once all of those are out."""
        game = self.game
        while living := [seat for seat in self._seats if game.place(seat) is None]:
            if (seat := game.current) is None:
                # Nobody has a move in this round, which this call ends.
                game.bots_until(living[0])
            elif seat in self._seats:
                return seat
            else:
                self._rival(game, seat)
        return None
