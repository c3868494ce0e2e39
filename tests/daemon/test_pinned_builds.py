"""A pinned build lasts for its match, whatever happens to the daemon."""

from contextlib import closing, contextmanager

from daemon import State
from daemon.broadcast import Broadcast
from daemon.coach import Coach
from daemon.demo import logged_match
from daemon.sources import LogSources
from ledger import Ledger
from policy import Advisor
from sim import Game


def test_a_pin_outlives_the_daemon_and_ends_with_its_match(home, log, eventually):
    @contextmanager
    def daemon():
        broadcast = Broadcast(State())
        coach = Coach(broadcast, Advisor(effort=0.05))
        with Ledger(home) as ledger, closing(LogSources(ledger, broadcast, coach)) as sources:
            sources.follow(log.parents[1])
            eventually(lambda: broadcast.state.view)
            yield sources, coach, broadcast
            coach.settle()

    def pinned(coach):
        return [build.name for build in coach.suggest().advice.builds if build.pinned_cost is not None]

    log.write_bytes(next(logged_match(Game(seed=1), 1)).text)
    with daemon() as (sources, coach, broadcast):
        build = coach.suggest().advice.builds[-1].name
        sources.pin_build(build)
    with daemon() as (sources, coach, broadcast):
        assert pinned(coach) == [broadcast.state.pinned_build] == [build]
        first = broadcast.state.view
        with log.open("ab") as file:
            file.write(next(logged_match(Game(seed=2), 2)).text)
        eventually(lambda: broadcast.state.view not in (first, None))
        assert pinned(coach) == [] and broadcast.state.pinned_build is None
