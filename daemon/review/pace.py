"""The tiers and board sizes by turn that a player's own are held against."""

from pathlib import Path
from statistics import fmean, median

from daemon.models import hash_of
from daemon.review.findings import Pace
from policy.model import Model
from policy.opponents.curves import LADDER, LADDER_TIERS
from sim import Rules, Side
from sim.cache import cached_on_disk
from sim.selfplay import SEATS, Lobby, Seat, play_lobbies

LOBBIES = 8
# A turn that fewer seats reached has no figure.
_LEAST_SEATS = 6


def pace_of(side: Side, rules: Rules) -> Pace:
    total = 0
    for card in side.board:
        facts = rules.facts(card.card)
        printed = (facts.attack, facts.health) if facts else (0, 0)
        total += sum(
            own if own is not None else usual for own, usual in zip((card.attack, card.health), printed, strict=True)
        )
    return Pace(side.tier, total)


def ladder_pace(turn: int) -> Pace | None:
    """Season 14's mean tier and median stats, as far as they were measured."""
    return Pace(LADDER_TIERS[turn - 1], round(LADDER.median(turn))) if 0 < turn <= len(LADDER_TIERS) else None


def agent_pace(model: Path, rules: Rules) -> dict[int, Pace]:
    """By turn, the mean tier and median stats of that model's shop search in lobbies of eight such seats."""

    def play() -> dict[int, Pace]:
        lobbies = [Lobby(seed=seed, seats=(Seat(net=0),) * SEATS) for seed in range(LOBBIES)]
        records, _ = play_lobbies(lobbies, [Model(model).value_net(rules)], rules)
        seats: dict[int, list[Pace]] = {}
        for turn in (turn for lobby in records for seat in lobby for turn in seat.turns):
            seats.setdefault(turn.turn, []).append(Pace(turn.tier, turn.stats))
        return {
            turn: Pace(round(fmean(one.tier for one in own), 1), round(median(one.stats for one in own)))
            for turn, own in seats.items()
            if len(own) >= _LEAST_SEATS
        }

    return cached_on_disk(("agent pace", hash_of(model), rules.patch, rules.catalog.build, LOBBIES), play)
