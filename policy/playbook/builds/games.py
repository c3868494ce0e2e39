"""The self-play games that builds are mined from."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from policy.model import Model
from sim import Game, Rules, Side
from sim.lookahead import ValueNet
from sim.selfplay import SEATS, Lobby, Seat, play_lobbies
from sim.view import Tribe

__all__ = ["LEAST_LOBBIES", "LOBBIES", "play_runs"]

# The lobbies that give steady builds, the fewest that give any, and those played at a time.
LOBBIES, LEAST_LOBBIES, _BATCH = 440, 48, 8
# Apart from the seeds of the arena and of training.
_FIRST_SEED = 2**48
# These seats lean towards one minion type, so that every type is played often enough to show its builds.
_BIASED_SEATS, _TYPE_BONUS = 2, 0.08


class Run(NamedTuple):
    """One seat's game."""

    lobby: int
    tribes: tuple[Tribe, ...]
    # As each turn ended.
    sides: dict[int, Side]
    place: int
    is_biased: bool

    @property
    def last_turn(self) -> int:
        return max(self.sides)


def _play(numbers: Sequence[int], net: ValueNet, rules: Rules, threads: int) -> list[Run]:
    biased = Seat(net=0, build=tuple(rules.types), build_bonus=_TYPE_BONUS)
    seats = (*[biased] * _BIASED_SEATS, *[Seat(net=0)] * (SEATS - _BIASED_SEATS))
    lobbies = [
        Lobby(seed=_FIRST_SEED + number, seats=seats, types=Game(_FIRST_SEED + number, rules).view(0).tribes)
        for number in numbers
    ]
    records, _ = play_lobbies(lobbies, [net], rules, threads, keep_sides=True)
    return [
        Run(number, lobby.types, sides, record.place, record.forced is not None)
        for number, lobby, seated in zip(numbers, lobbies, records, strict=True)
        for record in seated
        if (sides := {turn.turn: turn.side for turn in record.turns if turn.side})
    ]


def play_runs(
    model: Model, rules: Rules, lobbies: int, threads: int = 1, go_on: Callable[[int], bool] = lambda _: True
) -> list[Run]:
    """The shop search plays every seat. `go_on` hears how many lobbies have been played, and may end the games."""
    net, runs, played = model.value_net(rules), list[Run](), 0
    while played < lobbies and go_on(played):
        numbers = range(played, min(played + max(_BATCH, threads), lobbies))
        runs, played = runs + _play(numbers, net, rules, threads), numbers.stop
    return runs
