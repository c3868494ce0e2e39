"""A daemon's end of the real channel, with States put in by hand, and ways to read the screen."""

import asyncio
import time
from contextlib import ExitStack

import pytest
from msgspec.structs import replace

from daemon import Answer, Done, PinBuild, PlayDemo, State, Suggest, ToggleType, Watch
from daemon.broadcast import Broadcast
from daemon.channel import listening
from sim import Action, Advice, Card, Odds, Rival, Side, Suggestion, View, catalog

SIZES = [(80, 24), (160, 50)]
MINIONS = [facts.id for facts in catalog().battlegrounds() if facts.tier and facts.attack and not facts.is_golden]
SHORT = [Card(card=card) for card in MINIONS if len(catalog().name(card)) <= 12]
HEROES = [f"TB_BaconShop_HERO_{number}" for number in (11, 12, 15, 16, 17, 18, 21, 22)]
ODDS = Odds(
    win=0.6, tie=0.004, loss=0.396, damage_taken=3, damage_dealt=4, lethal_taken=0.1, lethal_dealt=0, runs=1000,
    unmodelled=(),
)  # fmt: skip
FULL = View(
    turn=9,
    phase="recruit",
    gold=7,
    upgrade_cost=5,
    us=Side(board=tuple(SHORT[:7]), hand=tuple(SHORT[7:17]), hero=HEROES[0], tier=4, health=22, armor=3),
    shop=tuple(SHORT[17:24]),
    rivals=tuple(
        Rival(seat=seat, hero=HEROES[seat], place=seat, last_seen=Side(board=tuple(SHORT[:5])), last_seen_turn=6)
        for seat in range(1, 8)
    ),
    next_opponent=2,
)
ADVICE = Advice(
    suggestions=(
        Suggestion(action=Action(kind="buy", index=2), text="Buy the third", probability=0.7),
        Suggestion(action=Action(kind="refresh"), text="Refresh the shop", probability=0.3),
    ),
    elapsed_ms=1,
    forecast=replace(ODDS, runs=0),
    odds=replace(ODDS, win=0.95, loss=0.046),
)
LIVE = State(view=FULL, advice=ADVICE, logs="/games/Logs", log="/games/Logs/Hearthstone_1/Power.log")


class Server:
    def __init__(self, home):
        self.home = home
        self.requests = []
        self.broadcast = Broadcast(State())
        self._open = ExitStack()

    def start(self, state):
        self.broadcast = Broadcast(state)
        self._open.enter_context(listening(self.home, self._handle))

    def stop(self):
        self._open.close()
        self.broadcast.update(logs="gone")

    def _handle(self, request):
        if isinstance(request, Watch):
            for state in self.broadcast.changes():
                if state and state.logs == "gone":
                    return
                yield state
        self.requests.append(request)
        if isinstance(request, Suggest):
            self.broadcast.update(asked=True)
            yield Answer(view=FULL, advice=ADVICE)
        elif isinstance(request, PinBuild):
            self.broadcast.update(pinned_build=request.build)
            yield Done()
        elif isinstance(request, ToggleType):
            view = self.broadcast.state.view
            view = replace(view, tribes=(*view.tribes, request.tribe))
            self.broadcast.update(view=view, entered_types=(request.tribe,))
            yield Done()
        else:
            self.broadcast.update(demo=request == PlayDemo(), view=FULL if request == PlayDemo() else None)
            yield Done()


def text_of(app):
    return "\n".join(strip.text for strip in app.screen._compositor.render_strips())


async def sees(pilot, wanted):
    deadline = time.monotonic() + 30
    while time.monotonic() < deadline:
        await pilot.pause()
        if wanted in (text := text_of(pilot.app)):
            return text
        await asyncio.sleep(0.02)
    pytest.fail(f"{wanted!r} never showed:\n{text}")
