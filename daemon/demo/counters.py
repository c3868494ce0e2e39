"""A player's lasting numbers, in the tags and enchantments where a client keeps them."""

from collections.abc import Mapping

from controller.game.counters import COUNTER_ENCHANTMENTS, COUNTER_TAGS, MAX_GOLD, USUAL_MAX_GOLD
from daemon.demo.power_log import PowerLog, Tags
from sim import Counter

_NUMBERS = ("TAG_SCRIPT_DATA_NUM_1", "TAG_SCRIPT_DATA_NUM_2")
_OWED = {
    Counter.FODDER: "BACON_FODDERS_IN_REFRESH",
    Counter.FREE_REFRESHES: "BACON_FREE_REFRESH_COUNT",
    Counter.GOLD_NEXT_TURN: "BACON_PLAYER_EXTRA_GOLD_NEXT_TURN",
}


class Counters:
    def __init__(self, log: PowerLog, player: int, controller: int) -> None:
        self._log, self._player, self._controller = log, player, controller
        self._enchantments: dict[str, int] = {}

    def show(self, counters: Mapping[str, int]) -> None:
        log, player = self._log, self._player
        tags = {counter: str(own[0]) for counter, own in COUNTER_TAGS.items()} | _OWED
        log.set(player, {tag: counters.get(counter, 0) for counter, tag in tags.items()})
        log.set(player, {str(MAX_GOLD): USUAL_MAX_GOLD + counters.get(Counter.EXTRA_MAX_GOLD, 0)})
        for card, held in COUNTER_ENCHANTMENTS.items():
            numbers = {tag: counters.get(counter, 0) for tag, counter in zip(_NUMBERS, held, strict=False)}
            if card in self._enchantments:
                log.set(self._enchantments[card], numbers)
            elif any(numbers.values()):
                place: Tags = {
                    "CONTROLLER": self._controller,
                    "ZONE": "PLAY",
                    "CARDTYPE": "ENCHANTMENT",
                    "ATTACHED": player,
                }
                self._enchantments[card] = log.create(card, {**place, **numbers})
