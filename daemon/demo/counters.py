"""Logs a player's counters and lasting effects, in the tags and enchantments where a client keeps them."""

from collections.abc import Mapping

from controller.game.counters import (
    COUNTER_ENCHANTMENTS,
    COUNTER_TAGS,
    MAX_GOLD,
    SHARED_ENCHANTMENTS,
    THIS_TURN,
    USUAL_MAX_GOLD,
    likely_counters,
)
from daemon.demo.enchantments import Enchantment, Enchantments, number_tags, on_player
from daemon.demo.power_log import PowerLog
from sim import Counter, Side

_TAGS = {counter: str(own[0]) for counter, own in COUNTER_TAGS.items()} | {
    Counter.FODDER: "BACON_FODDERS_IN_REFRESH",
    Counter.FREE_REFRESHES: "BACON_FREE_REFRESH_COUNT",
    Counter.GOLD_NEXT_TURN: "BACON_PLAYER_EXTRA_GOLD_NEXT_TURN",
    Counter.CHRONUM: "BACON_BLACK_MARKET_EXTRA_CHRONUM",
}
# A client has no number for these. One enchantment stands for all that share a counter.
_UNLOGGED = (Counter.UNDEAD_HEALTH, Counter.BALLER_HEALTH)
_ENCHANTMENTS = COUNTER_ENCHANTMENTS | {
    card: own for own, card in {v: k for k, v in SHARED_ENCHANTMENTS.items()}.items()
}


class Counters:
    def __init__(self, log: PowerLog, player: int) -> None:
        self._log, self._player = log, player
        self._held = {card: likely_counters(log.needs, card) or own for card, own in _ENCHANTMENTS.items()}
        self._enchantments = Enchantments(log, player)

    def show(self, side: Side) -> None:
        """Logs the side's counters, which must be totals that include auras, as a client's are."""
        log, counters = self._log, side.counters
        log.set(self._player, {tag: counters.get(counter, 0) for counter, tag in _TAGS.items()})
        log.set(self._player, {str(MAX_GOLD): USUAL_MAX_GOLD + counters.get(Counter.EXTRA_MAX_GOLD, 0)})
        held = {card: [counters.get(c, 0) for c in own if c not in _UNLOGGED] for card, own in self._held.items()}
        enchantments = [Enchantment(card, number_tags(numbers)) for card, numbers in held.items() if any(numbers)]
        self._enchantments.show(enchantments + on_player(log.needs, side))

    def show_turn_start(self, counters: Mapping[str, int]) -> None:
        """Logs the running totals as they were at the start of the turn that has these counters."""
        before = {_TAGS[total]: counters.get(total, 0) - counters.get(own, 0) for own, total in THIS_TURN.items()}
        self._log.set(self._player, before)
