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
from policy import Advisor
from sim import Advice, Game, View
from tui.screen import TapsterApp

TURN, SECONDS = 10, 80


def telling_decision() -> tuple[View, Advice]:
    """The first decision of that turn with a plan of several moves."""
    advisor = Advisor()
    for seed in range(20):
        game = Game(seed)
        while game.turn < TURN and not game.place(0):
            game.bot_turn(0)
            game.bots_until(0)
        while game.turn == TURN and not game.place(0):
            view = replace(game.view(0), turn_seconds=SECONDS)
            advice = advisor.advise(view)
            if advice.forecast and advice.odds and len(advice.plan) >= 3:
                return view, advice
            game.step(0, game.bot_action(0))
            game.bots_until(0)
    raise SystemExit("No game had such a turn.")


async def draw(home: Path, broadcast: Broadcast) -> str:
    view, found = telling_decision()
    app = TapsterApp(home)
    async with app.run_test(size=(160, 50)) as pilot:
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
