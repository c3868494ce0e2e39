"""Draws docs/live.svg: the Live page on a simulated match, with the shipped model's real advice.

python docs/make_screenshot.py
"""

import asyncio
import re
import tempfile
from pathlib import Path

from msgspec.structs import replace

from daemon import State
from daemon.broadcast import Broadcast
from daemon.channel import listening
from policy import Advisor, Agent
from sim import Advice, View
from sim.table import Table
from tui.screen import TapsterApp

TURN, SECONDS = 9, 80


def telling_decision() -> tuple[View, Advice]:
    """The first decision of that turn with a plan of several moves."""
    advisor, agent = Advisor(), Agent("planner")
    for seed in range(20):
        table = Table(seed, advisor.rules, agent)
        game, play = table.game, agent.player(advisor.rules, seed)
        while table.next_seat() is not None and game.turn < TURN:
            play(game, 0)
        while game.turn == TURN and not game.place(0):
            view = replace(game.view(0), turn_seconds=SECONDS)
            advice = advisor.advise(view)
            if advice.forecast and advice.odds and len(advice.plan) >= 3 and advice.look_for:
                return view, advice
            game.step(0, advice.suggestions[0].action)
            table.next_seat()
    raise SystemExit("No game had such a turn.")


async def draw(home: Path, broadcast: Broadcast) -> str:
    view, found = telling_decision()
    app = TapsterApp(home)
    async with app.run_test(size=(120, 40)) as pilot:
        for shown, advice in ((replace(view, phase="combat"), None), (view, found)):
            broadcast.update(view=shown, advice=advice)
            while not (app.state and app.state.view == shown):
                await pilot.pause(0.05)
        await pilot.pause()
        return app.export_screenshot(simplify=True)


def main() -> None:
    broadcast = Broadcast(State(demo=True, logs="Logs", log="demo/Power.log"))
    with tempfile.TemporaryDirectory() as home, listening(Path(home), lambda _: broadcast.changes()):
        svg = asyncio.run(draw(Path(home), broadcast))
    # The picture must fetch no font from the web.
    svg = re.sub(r"@font-face \{.*?\}\s*", "", svg, flags=re.DOTALL)
    svg = svg.replace("<svg ", '<svg xml:space="preserve" ', 1)
    Path(__file__).with_name("live.svg").write_text(svg, encoding="utf-8")


if __name__ == "__main__":
    main()
