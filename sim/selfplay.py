"""Whole lobbies in the kernel, with any of its agents in any seat: their records, and the samples to learn from."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from msgspec import Struct, json
from numpy.typing import NDArray

from sim import _kernel
from sim.errors import refusals
from sim.game import Game, kernel_seed
from sim.language.nodes import FLAGS
from sim.lookahead import CARD_FEATURES, LOBBY_INPUTS, SCORES, SEAT_INPUTS, Correction, Forecast, ValueBias, ValueNet
from sim.opponents import Opponents, in_kernel
from sim.rules import Rules
from sim.view import Result, Side, Tribe, View

__all__ = [
    "SEATS",
    "HeadStart",
    "Lobby",
    "Position",
    "SampleSettings",
    "Samples",
    "Seat",
    "SeatRecord",
    "play_lobbies",
    "samples_of",
]

SEATS = 8
# The coming fight is a win, a tie, a loss, dying, killing, and the damage taken and dealt in tens; NaN on turn 0.
LABELS = np.dtype(
    [
        ("places", "f4", SEATS),
        ("scores", "f4", SCORES),
        ("fight", "f4", 7),
        ("alive", "f4"),
        ("turn", "f4"),
        ("value", "f4"),
        ("place", "f4"),
    ]
)
AFTER_FIGHT = np.dtype([("row", "f4"), ("places", "f4", SEATS), ("alive", "f4"), ("lobby", "f4", LOBBY_INPUTS)])
_RESULTS: tuple[Result | None, ...] = (None, "win", "tie", "loss")


class HeadStart(Struct, frozen=True, kw_only=True):
    """What a seat of self-play is given in mid-game, so that it learns to use the high tiers."""

    turn: int
    # Its Tavern is upgraded to this tier for free.
    tier: int = 1
    # It gets up to four minions: first those of its type's core, and then random ones of tier 4 to 6.
    minions: int = 1
    cores: dict[Tribe, tuple[str, ...]] = {}
    # For that turn and `keep_turns` more, each of them on its board is worth this many places extra.
    keep_bonus: float = 0.4
    keep_turns: int = 4


class Seat(Struct, frozen=True, kw_only=True):
    """Who plays a seat: the shop search with one of the value networks, or else the scripted bot."""

    net: int | None = None
    # It brings recorded boards in the bot's place.
    replays: bool = False
    # The size of its random biases towards cards, tiers and heroes, in points of value.
    noise: float = 0
    # It is made to play one of these types that the lobby has: each such minion on its board is worth the bonus.
    build: tuple[Tribe, ...] = ()
    build_bonus: float = 0
    # What each Tavern tier is worth to it, beyond its value.
    tier_bonus: float = 0
    head_start: HeadStart | None = None
    biases: tuple[ValueBias, ...] = ()
    # What it adds to its network's correction.
    nudge: Correction = ()


class Position(Struct, frozen=True):
    """A recruit phase from which a lobby can start."""

    # What the player saw.
    seen: View
    # The same View, in which each rival's `last_seen` is the side that it now has.
    actual: View


class Lobby(Struct, frozen=True, kw_only=True):
    seed: int
    seats: tuple[Seat, ...]
    # Types that it must have. The seed draws the rest.
    types: tuple[Tribe, ...] = ()
    # The game is played a second time from the start of this turn, with other chance. 0 for no second time.
    replayed_from_turn: int = 0
    # The game starts here, and not at the hero pick.
    start: Position | None = None
    # Every seat starts with this much more armor, which makes the game longer.
    extra_armor: int = 0


class SampleSettings(Struct, frozen=True, kw_only=True):
    # TD(lambda) from one turn to the next, for the place and for the scores.
    place_lambda: float = 0.6
    score_lambda: float = 0.35
    # At each turn's end a seat fights its opponent, and each other living rival, this many times.
    opponent_runs: int = 20
    rival_runs: int = 4
    # A turn's score is the share of those rivals that it beats, less a half, plus these for its margin of damage as a
    # share of the cap, and for the log of its stats against the turn's usual ones.
    damage_weight: float = 0.3
    growth_weight: float = 0.16


class TurnRecord(Struct, frozen=True):
    turn: int
    tier: int
    life: int
    # The board's Attack and Health, with those of a Deity that it can summon.
    stats: int
    # What the seat's value network said as the turn ended.
    expected_place: float
    forecast: Forecast
    result: int
    side: Side | None

    @property
    def outcome(self) -> Result | None:
        return _RESULTS[self.result]


class SeatRecord(Struct, frozen=True):
    """Only a searching seat has turns. A lobby ends when the last of those is out, and a seat still in has place 0."""

    place: int
    hero: str
    # The type of which its last board had the most, if it had three; and the type that it was made to play.
    build: Tribe | None
    forced: Tribe | None
    # The plain ids of its last board.
    board: tuple[str, ...]
    # The trinkets and Timewarp cards that it ever had.
    offers: tuple[str, ...]
    # How many values its search asked for.
    values: int
    turns: tuple[TurnRecord, ...]


class Samples(NamedTuple):
    """A seat each time that it left a shop. `search/samples.rs` explains the labels."""

    labels: NDArray[np.void]
    # The seat's inputs, and then the lobby's.
    seats: NDArray[np.float32]
    # How many rows of `cards` and `features` each has.
    sizes: NDArray[np.int64]
    # The place, then the card and two attachments as indices into `lookahead.names`.
    cards: NDArray[np.uint16]
    features: NDArray[np.float32]
    after_fights: NDArray[np.void]


def _mask(types: Sequence[Tribe]) -> int:
    return sum(FLAGS[tribe] for tribe in set(types))


def _order(lobby: Lobby) -> dict[str, object]:
    plain = ("net", "replays", "noise", "build_bonus", "tier_bonus", "head_start", "biases", "nudge")
    seats = [{name: getattr(seat, name) for name in plain} | {"build_types": _mask(seat.build)} for seat in lobby.seats]
    start = {"seed": kernel_seed(lobby.seed), "types": _mask(lobby.types), "start": lobby.start}
    return start | {"seats": seats, "replayed_from_turn": lobby.replayed_from_turn, "extra_armor": lobby.extra_armor}


def play_lobbies(
    lobbies: Sequence[Lobby],
    nets: Sequence[ValueNet],
    rules: Rules,
    threads: int = 1,
    *,
    opponents: Opponents | None = None,
    sampling: SampleSettings | None = None,
    keep_sides: bool = False,
) -> tuple[list[list[SeatRecord]], Samples]:
    """Plays the lobbies. With `sampling`, the first network labels samples from every searching seat."""
    orders = json.encode(([_order(lobby) for lobby in lobbies], sampling, keep_sides))
    with refusals():
        records, arrays = _kernel.play_lobbies(
            rules._library, [net._net for net in nets], in_kernel(opponents, rules), orders, threads
        )
    return json.decode(records, type=list[list[SeatRecord]]), _samples(*arrays)


def samples_of(game: Game, seat: int, net: ValueNet) -> tuple[list[float], Samples]:
    """Returns the expected place and the network's inputs, if the seat ends its turn, freezes or refreshes.

    The game is not over, so the labels hold only the network's own scores and value.
    """
    with refusals():
        places, arrays = _kernel.samples_of(net._net, game._game, seat, json.encode(SampleSettings()))
    return places, _samples(*arrays)


def _samples(*arrays: NDArray[Any]) -> Samples:
    labels, seats, sizes, cards, features, after_fights = arrays
    return Samples(
        labels.view(LABELS),
        seats.reshape(-1, SEAT_INPUTS + LOBBY_INPUTS),
        sizes,
        cards.reshape(-1, 4),
        features.reshape(-1, CARD_FEATURES),
        after_fights.view(AFTER_FIGHT),
    )
