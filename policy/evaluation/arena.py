"""The arena: any agent in any seats of a real lobby. The same seeds give the same places, on any number of cores."""

from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import cached_property
from statistics import fmean
from typing import Self

from msgspec import Struct

from ledger.interval import Interval
from policy.evaluation.agents import Agent
from policy.opponents.packed import pack, unpack
from policy.workers import Workers
from sim import Opponents, Rules, TapsterError
from sim.selfplay import SEATS, Lobby, Seat, play_lobbies
from sim.table import Table

__all__ = ["EVEN_PLACE"]

EVEN_PLACE = (1 + SEATS) / 2
# For each core, between two reports of progress.
_LOBBIES_A_STEP = 8


class Placements(Struct, frozen=True):
    """An agent's places, seed by seed. It took `seats` seats in each seed's lobby."""

    places: tuple[int, ...]
    seats: int = 1

    def by_seed(self) -> list[float]:
        """Its mean place in each lobby. The seats of one lobby are not independent, so intervals go by these."""
        return [fmean(self.places[start : start + self.seats]) for start in range(0, len(self.places), self.seats)]

    @property
    def mean_place(self) -> Interval:
        return Interval.of_mean(self.by_seed(), 1, SEATS)

    def rate(self, within: int) -> Interval:
        """How often it took one of the first `within` places."""
        hits = sum(place <= within for place in self.places)
        return Interval.of_rate(hits / self.seats, len(self.places) // self.seats)

    def gains(self, other: Self) -> list[float]:
        """The places that it gained on the other, on each seed."""
        return [theirs - ours for ours, theirs in zip(self.by_seed(), other.by_seed(), strict=True)]

    def gain_over(self, other: Self) -> Interval:
        return Interval.of_mean(self.gains(other), 1 - SEATS, SEATS - 1)


class Arena:
    """Lobbies in which the agent to be measured takes `seats`, and `rivals` take the others.

    The rivals are an agent, or a library of boards to replay. By default they are the shipped model's shop search.
    """

    def __init__(self, rivals: Agent | Opponents | None = None, seats: Sequence[int] = (0,)) -> None:
        if not 0 < len(set(seats)) == len(seats) < SEATS or not set(seats) <= set(range(SEATS)):
            raise TapsterError(f"an agent takes from 1 to {SEATS - 1} different seats, numbered from 0 to {SEATS - 1}")
        self.rivals, self.seats = rivals or Agent("planner"), tuple(seats)

    def table(self, seed: int, rules: Rules) -> Table:
        """One lobby, whose open seats the caller plays."""
        return Table(seed, rules, self.rivals, self.seats)

    def evaluate(
        self, agent: Agent, seeds: range, workers: Workers, progress: Callable[[int], None] = lambda lobbies: None
    ) -> Placements:
        """Plays a lobby for each seed. `progress` hears how many are done."""
        job, step, places = _Job(agent, self._packed_rivals, self.seats), _LOBBIES_A_STEP * workers.cores, list[int]()
        for start in range(0, len(seeds), step):
            for share in workers.submit(job, seeds[start : start + step]).results():
                places += share
            progress(len(places) // len(self.seats))
        return Placements(tuple(places), len(self.seats))

    def gains(self, ours: Agent, theirs: Agent, seeds: range, workers: Workers) -> list[float]:
        """Each plays every seed among the rivals. Returns the places that ours gained on each."""
        return self.evaluate(ours, seeds, workers).gains(self.evaluate(theirs, seeds, workers))

    @cached_property
    def _packed_rivals(self) -> Agent | bytes:
        return pack(self.rivals.runs) if isinstance(self.rivals, Opponents) else self.rivals

    def _places(self, agent: Agent, seeds: range, rules: Rules, threads: int) -> list[int]:
        rivals = self.rivals.plays if isinstance(self.rivals, Agent) else None
        # The kernel's loop ends when the last searching seat is out, which may be before a scripted one.
        if agent.plays in ("planner", "scripted") and rivals in (agent.plays, "scripted", None):
            return self._places_in_kernel(agent, seeds, rules, threads)

        def play(seed: int) -> list[int]:
            table, player = self.table(seed, rules), agent.player(rules, seed)
            while (seat := table.next_seat()) is not None:
                player(table.game, seat)
            return [table.game.place(seat) or 0 for seat in self.seats]

        # Someone else's function may keep notes on its game, so it plays one game at a time.
        shareable = all(one.is_built_in for one in (agent, self.rivals) if isinstance(one, Agent))
        with ThreadPoolExecutor(threads if shareable else 1) as pool:
            return [place for places in pool.map(play, seeds) for place in places]

    def _places_in_kernel(self, agent: Agent, seeds: range, rules: Rules, threads: int) -> list[int]:
        library = self.rivals if isinstance(self.rivals, Opponents) else None
        searching = [one for one in (agent, self.rivals) if isinstance(one, Agent) and one.plays == "planner"]
        ours, theirs = (
            Seat(net=searching.index(one)) if one in searching else Seat(replays=one is library)
            for one in (agent, self.rivals)
        )
        seats = tuple(ours if seat in self.seats else theirs for seat in range(SEATS))
        lobbies, nets = [Lobby(seed=seed, seats=seats) for seed in seeds], [one.value_net(rules) for one in searching]
        records, _ = play_lobbies(lobbies, nets, rules, threads, opponents=library)
        return [lobby[seat].place for lobby in records for seat in self.seats]


@dataclass(frozen=True)
class _Job:
    agent: Agent
    rivals: Agent | bytes
    seats: tuple[int, ...]

    def __call__(self, seeds: range, rules: Rules, threads: int) -> list[int]:
        rivals = unpack(self.rivals, rules) if isinstance(self.rivals, bytes) else self.rivals
        return Arena(rivals, self.seats)._places(self.agent, seeds, rules, threads)


def head_to_head(ours: Agent, theirs: Agent, seeds: range, workers: Workers) -> list[float]:
    """Seats the two in four seats each, and plays each seed again with the seats swapped.

    Returns how far ahead ours finished on each seed: their mean place less its own.
    """
    halves = (Arena(theirs, range(first, SEATS, 2)).evaluate(ours, seeds, workers).by_seed() for first in (0, 1))
    return [2 * (EVEN_PLACE - fmean(places)) for places in zip(*halves, strict=True)]
