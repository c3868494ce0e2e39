"""The places that the player has taken with each hero, minion and trinket."""

from collections import defaultdict

from ledger import Ledger
from sim import catalog

# Reading a match's fights takes some milliseconds, and older matches had other cards.
_MATCHES_READ = 500


class OwnRecord:
    """The player's final places in real solo matches, by card.

    A minion or a trinket counts in a match if the player took it into a fight.
    """

    def __init__(self, ledger: Ledger) -> None:
        self._ledger = ledger
        self._cards: dict[str, set[str]] = {}
        self._places: dict[str, list[int]] = {}

    def places(self, card: str) -> list[int]:
        return self._places.get(card, [])

    def refresh(self) -> None:
        """Reads the matches that have ended since the last call."""
        placed = [match for match in self._ledger.matches(real_only=True) if match.place and match.mode == "solo"]
        for match in placed[-_MATCHES_READ:]:
            if match.id not in self._cards:
                sides = [fight.scene.us for fight in self._ledger.match(match.id).fights if fight.scene]
                held = {card.card for side in sides for card in (*side.board, *side.trinkets)}
                self._cards[match.id] = set(map(catalog().plain, held))
        places = defaultdict(list)
        for match in placed:
            for card in {match.hero or "", *self._cards.get(match.id, ())}:
                places[card].append(match.place or 0)
        self._places = places
