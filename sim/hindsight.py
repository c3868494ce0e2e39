"""The kernel's tools for looking back on a move: the search's plan for that shop, and paired replays."""

from collections.abc import Sequence

from msgspec import Struct, json
from msgspec.structs import replace

from sim import _kernel
from sim.errors import refusals
from sim.game import kernel_seed
from sim.lookahead import ValueNet
from sim.opponents import Opponents, in_kernel
from sim.view import Action, View

__all__ = ["Replays", "ShopPlan", "plan_shop"]

# How often each fight of a replay is run again to measure its luck.
_RERUNS = 12


class ShopPlan(Struct, frozen=True):
    """How the shop search uses one shop, in one draw of chance, and the seat's value afterwards.

    Every move numbers its cards as they lie in the View, and has no index for a card that comes later. The last move
    leaves the shop: `refresh`, `end_turn`, or `freeze` for ending the turn with the shop frozen.
    """

    moves: tuple[Action, ...]
    value: float


def plan_shop(net: ValueNet, view: View, first: Action | None = None) -> ShopPlan:
    """Plans the View's shop, beginning with `first` if it is given. Raises TapsterError if that move is not legal."""
    with refusals():
        return json.decode(_kernel.plan_shop(net._net, json.encode(view), json.encode(first)), type=ShopPlan)


class Replays:
    """Plays on from a View with the shop search, among rivals that bring the boards of `opponents`."""

    def __init__(self, net: ValueNet, opponents: Opponents) -> None:
        rivals = in_kernel(opponents, net.rules)
        assert rivals is not None
        self._players = net._net, rivals

    def places(self, view: View, lines: Sequence[Sequence[Action]], seed: int, fights: int) -> list[list[float]]:
        """Makes each line's moves, plays on, and returns the expected final place after each of the next `fights`.

        All lines meet the same rivals and like shops. The luck of each fight is measured and taken out, which leaves
        the mean as it is. Once the seat is out or has won, the figure rests on its real place.
        """
        asked = json.encode((lines, kernel_seed(seed), fights, _RERUNS))
        with refusals():
            return _kernel.replay_lines(*self._players, json.encode(_in_first_seat(view)), asked)


def _in_first_seat(view: View) -> View:
    def swapped(seat: int) -> int:
        return {0: view.seat, view.seat: 0}.get(seat, seat)

    rivals = tuple(replace(rival, seat=swapped(rival.seat)) for rival in view.rivals)
    opponent = None if view.next_opponent is None else swapped(view.next_opponent)
    return replace(view, seat=0, rivals=rivals, next_opponent=opponent)
