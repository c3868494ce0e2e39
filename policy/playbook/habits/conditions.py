"""The situations that a habit can be tied to. Each is read from what the player can see."""

from collections.abc import Sequence
from typing import Literal

from msgspec import Struct

from policy.opponents.curves import LADDER, stats
from sim import Counter, View
from sim.view import players_alive

Reading = Literal["turn", "health", "tier", "gold", "minions", "hand", "players", "strength", "lost"]
Readings = dict[Reading, float]
# For each reading: the levels that are tried, and the words for "at least" and "at most".
_READINGS: dict[Reading, tuple[tuple[int, ...], str, str]] = {
    "turn": ((3, 5, 7, 9, 11), "from turn {}", "up to turn {}"),
    "health": ((10, 15, 20, 25, 30, 35), "at {} Health or more", "at {} Health or less"),
    "tier": ((2, 3, 4, 5), "at tier {} or above", "at tier {} or below"),
    "gold": ((3, 5, 7), "with {} Gold or more", "with {} Gold or less"),
    "minions": ((4, 7), "with {} or more minions", "with {} minions or fewer"),
    "hand": ((3,), "with {} or more cards in hand", "with {} cards in hand or fewer"),
    "players": ((5,), "with {} or more players left", "with {} players left or fewer"),
    "strength": ((50, 100), "with at least {}% of the usual stats", "with at most {}% of the usual stats"),
    "lost": ((1,), "after a lost fight", "after a fight that you did not lose"),
}
# The value of the counter `LAST_RESULT` for a loss.
_LOST = 3


def readings(view: View) -> Readings:
    """Health includes Armor, and `strength` is the board's stats as a percentage of a ladder board's of last turn."""
    return {
        "turn": view.turn,
        "health": view.us.health + view.us.armor,
        "tier": view.us.tier,
        "gold": view.gold,
        "minions": len(view.us.board),
        "hand": len(view.us.hand),
        "players": players_alive(view),
        "strength": round(100 * stats(view.us) / LADDER.median(view.turn - 1)),
        "lost": view.us.counters.get(Counter.LAST_RESULT) == _LOST,
    }


class Condition(Struct, frozen=True, order=True):
    reading: Reading
    side: Literal["at least", "at most"]
    level: int

    def holds(self, read: Readings) -> bool:
        return read[self.reading] >= self.level if self.side == "at least" else read[self.reading] <= self.level

    def words(self) -> str:
        _, least, most = _READINGS[self.reading]
        return (least if self.side == "at least" else most).format(self.level)


# Each level splits the positions in two.
CONDITIONS: Sequence[Condition] = [
    condition
    for reading, (levels, _, _) in _READINGS.items()
    for level in levels
    for condition in (Condition(reading, "at least", level), Condition(reading, "at most", level - 1))
]
