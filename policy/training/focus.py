"""Points part of self-play at what matters to this player now: their real positions, and the cards of a new patch."""

import math
import random
from collections.abc import Sequence
from dataclasses import dataclass

from msgspec.structs import replace

from policy.opponents.curves import LADDER, Curve, scaled, stats
from policy.opponents.libraries import simulated_runs
from sim import Rival, Rules, Side, View
from sim.lookahead import BIAS_FEATURES, ValueBias, names
from sim.selfplay import SEATS, Lobby, Position, Seat

# The share of lobbies that start from a real position. With fewer positions than this, it is smaller in proportion.
_POSITION_SHARE, _FULL_POSITIONS = 0.2, 80
# The share of seats that try out changed cards, how many each tries, and the most value that a copy adds for it.
_TRYING_SHARE, _CARDS_TRIED, _MOST_BONUS = 0.4, 12, 0.6
# A board that was seen more turns ago than this has mostly been sold since.
_OLDEST_SIGHTING = 3


@dataclass(frozen=True)
class Focus:
    """Changes some of the league's lobbies. With no positions and no changed cards, it changes none."""

    positions: Sequence[View] = ()
    # How strong the rivals of those positions are.
    curve: Curve = LADDER
    # The search would never buy a card that it had learned to ignore, and so never learn that it has become good.
    changed_cards: Sequence[str] = ()

    def apply(self, lobby: Lobby, rules: Rules) -> Lobby:
        rng, seats = random.Random(f"focus {lobby.seed}"), list(lobby.seats)
        if self.changed_cards:
            seats = [self._try_cards(seat, rules, rng) if rng.random() < _TRYING_SHARE else seat for seat in seats]
        if rng.random() >= _POSITION_SHARE * min(len(self.positions) / _FULL_POSITIONS, 1):
            return replace(lobby, seats=tuple(seats))
        view = rng.choice(self.positions)
        searching = next(at for at, seat in enumerate(seats) if not seat.replays)
        seats[searching], seats[view.seat] = seats[view.seat], replace(seats[searching], head_start=None)
        return Lobby(seed=lobby.seed, seats=tuple(seats), start=position_from(view, self.curve, rng))

    def _try_cards(self, seat: Seat, rules: Rules, rng: random.Random) -> Seat:
        cards, ids = rng.sample(self.changed_cards, min(len(self.changed_cards), _CARDS_TRIED)), names(rules)[0]
        bonuses = {card: rng.uniform(0, _MOST_BONUS) for card in cards}
        # A golden card has the same id as its plain one, and a feature that always reads 0.
        biases = (
            ValueBias(len(BIAS_FEATURES) + at, bonuses[card], 2) for at, card in enumerate(ids) if card in bonuses
        )
        return replace(seat, biases=(*seat.biases, *biases))


def position_from(view: View, curve: Curve, rng: random.Random) -> Position:
    """Returns the View with a plausible side for each rival, as it stood in the last turn's fight.

    A rival keeps its real Health and tier. It also keeps its real board, grown as `curve` grows, if the player saw that
    lately. Otherwise it gets a simulated board, of a strength drawn from `curve`.
    """
    turn = view.turn - 1

    def side_of(rival: Rival) -> Side:
        if rival.last_seen and rival.last_seen_turn and view.turn - rival.last_seen_turn <= _OLDEST_SIGHTING:
            return scaled(rival.last_seen, curve.median(turn) / curve.median(rival.last_seen_turn))
        side = rng.choice([run[turn - 1] for run in simulated_runs("training") if len(run) >= turn] or [view.us])
        strength = curve.median(turn) * math.exp(rng.gauss(0, curve.spread(turn)))
        return scaled(side, strength / max(stats(side), 1))

    # The client may not yet have ranked the latest to die.
    dead = sorted((rival for rival in view.rivals if rival.health <= 0), key=lambda rival: -(rival.place or 0))
    ghosts = (replace(rival, place=SEATS - rank, last_seen=side_of(rival)) for rank, rival in enumerate(dead))
    living = (replace(rival, last_seen=side_of(rival)) for rival in view.rivals if rival.health > 0)
    return Position(view, replace(view, rivals=(*living, *ghosts)))
