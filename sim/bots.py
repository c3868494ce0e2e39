"""Whole games of the scripted bot, played in the kernel."""

from collections.abc import Sequence

from msgspec import json

from sim.game import Fight, kernel_seed
from sim.opponents import Opponents, in_kernel
from sim.rules import Rules, default_rules
from sim.view import Record


class BotResult(Record, frozen=True, kw_only=True):
    """How seat 0 did in one game."""

    place: int
    fights: tuple[Fight, ...]


def play_bots(
    seeds: Sequence[int],
    threads: int = 1,
    fights: bool = False,
    rules: Rules | None = None,
    opponents: Opponents | None = None,
) -> list[BotResult]:
    """Plays each seed's game to its end, with eight bots or with one among `opponents`.

    With `fights`, it keeps seat 0's.
    """
    rules = rules or default_rules()
    played = rules._library.play_bots(list(map(kernel_seed, seeds)), fights, threads, in_kernel(opponents, rules))
    return json.decode(played, type=list[BotResult])
