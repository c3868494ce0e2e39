"""Draws the pictures of the player's guide from the real product, into docs/pictures.

    python -m docs.make_pictures [welcome] [game] [review] [report]

It needs Linux with Xvfb and the DejaVu fonts, as .ci/run installs them. The matches are simulated, and the overlay is
drawn on the window that stands in for the game in the tests.
"""

import asyncio
import io
import math
import os
import sys
import tempfile
import textwrap
from collections.abc import Iterable, Iterator
from contextlib import chdir, redirect_stdout
from datetime import datetime, timedelta
from pathlib import Path

from msgspec.structs import replace
from PIL import Image, ImageDraw, ImageFont, ImageQt
from rich.cells import cell_len
from rich.segment import Segment
from rich.style import Style
from rich.terminal_theme import MONOKAI

from controller import import_paths
from daemon import State
from daemon.demo import SEAT, logged_match
from daemon.night.habits import review_habits
from ledger import Ledger
from policy import Advisor, library
from policy.model import Model
from sim import Action, Game, default_rules
from tests.executor.conftest import seated
from tests.playbook.players import HABITS, Player
from tests.tui.screens import Server, sees, text_of
from tui.report import show
from tui.report.sections import _habits
from tui.screen import TapsterApp

PICTURES = Path(__file__).resolve().with_name("pictures")
SEED, TURN, REPORTED_MATCHES = 3, 7, 5
WINDOW, EMPTY_MARGIN, COLUMNS = (1440, 810), 180, 120
# The size of a terminal's cell, in pixels.
CELL_WIDTH, CELL_HEIGHT, FONT_SIZE = 9, 17, 15


def save(name: str, picture: Image.Image) -> None:
    path = PICTURES / f"{name}.png"
    picture.convert("RGB").quantize(96, Image.Quantize.FASTOCTREE).save(path, optimize=True)
    print(f"{path.name}: {path.stat().st_size // 1000} kB")


def terminal(lines: list[Iterable[Segment]], columns: int) -> Image.Image:
    """Draws lines of styled text as a terminal would."""
    fonts = [ImageFont.truetype(f"DejaVuSansMono{weight}.ttf", FONT_SIZE) for weight in ("", "-Bold")]
    picture = Image.new("RGB", (columns * CELL_WIDTH, len(lines) * CELL_HEIGHT), MONOKAI.background_color)
    pen = ImageDraw.Draw(picture)
    for row, line in enumerate(lines):
        left, top = 0, row * CELL_HEIGHT
        for text, style, _ in line:
            style = style or Style()
            ink = style.color.get_truecolor(MONOKAI) if style.color else MONOKAI.foreground_color
            paper = style.bgcolor.get_truecolor(MONOKAI, False) if style.bgcolor else MONOKAI.background_color
            ink, paper = (paper, ink) if style.reverse else (ink, paper)
            ink = tuple((2 * a + b) // 3 for a, b in zip(ink, paper, strict=True)) if style.dim else ink
            pen.rectangle((left, top, left + cell_len(text) * CELL_WIDTH, top + CELL_HEIGHT), paper)
            for letter in text:
                pen.text((left, top - 1), letter, ink, fonts[bool(style.bold)])
                left += cell_len(letter) * CELL_WIDTH
    return picture


def screen(name: str, home: Path, state: State, size: tuple[int, int], *steps: tuple[str, str]) -> None:
    """Saves a picture of the screen in this daemon state. Each step is keys to press, and the text to wait for."""

    async def draw() -> None:
        app = TapsterApp(home)
        async with app.run_test(size=size) as pilot:
            for key, text in steps:
                await pilot.press(*key.split())
                await sees(pilot, text)
            while "% done" in text_of(app):
                await asyncio.sleep(1)
            await pilot.pause()
            save(name, terminal(app.screen._compositor.render_strips(), size[0]))

    server = Server(home)
    server.start(replace(state, logs="Hearthstone/Logs", log=None))
    asyncio.run(draw())
    server.stop()


def welcome(folder: Path) -> None:
    """The first start's window, on a made-up install of the game."""
    from tui.tray.icon import application
    from tui.tray.welcome import Welcome

    game = folder / "drive_c" / "Program Files (x86)" / "Hearthstone"
    game.mkdir(parents=True)
    (game / "Hearthstone.exe").touch()
    (folder / "drive_c" / "users" / "player" / "AppData" / "Local").mkdir(parents=True)
    os.environ["QT_QPA_PLATFORM"] = "offscreen"
    application()
    window = Welcome(folder / "home", lambda: None, lambda: None)
    window.set_up(game)
    window.detail.setText(window.detail.text().replace(str(game), r"C:\Program Files (x86)\Hearthstone"))
    window.adjustSize()
    save("welcome", ImageQt.fromqpixmap(window.grab()))


def log_until_a_purchase(game: Game) -> Iterator[bytes]:
    """Follows the advice until, from `TURN` on, it is a purchase with several moves after it."""
    advisor, advised = Advisor(effort=0.1), list[Action]()
    for beat in logged_match(game, SEED, advised.pop):
        yield beat.text
        if beat.view:
            advice = advisor.advise(beat.view)
            advised.append(advice.suggestions[0].action)
            if beat.view.turn >= TURN and advised[-1].kind == "buy" and len(advice.plan) >= 3 and advice.odds:
                return
    raise SystemExit("That match has no such decision. Choose another SEED.")


def game(folder: Path) -> None:
    """The overlay and the Live page, both showing a real daemon's advice on one decision."""
    match = Game(seed=SEED)
    log = b"".join(log_until_a_purchase(match))
    with seated(folder, "", "{}x{}".format(*WINDOW), scripted=False) as player:
        player.desktop.place(0, 0, *WINDOW)
        player.desktop.focus(player.desktop.game)
        player.game.view, player.game.captions = match.view(SEAT), True
        player.game.paint()
        (folder / "Logs" / "Power.log").write_bytes(log)
        player.until(lambda: player.wait(0.5) or player.desktop.overlay)
        # The search deepens for two seconds, and may change the move.
        player.wait(4)
        save("overlay", Image.fromarray(player.desktop.screenshot()[:, EMPTY_MARGIN:, ::-1]))
        state = player.state
    screen("live", folder, state, (COLUMNS, 40), ("", "Why"))


def review(folder: Path) -> None:
    """The review of a match that the scripted bot played."""
    log = folder / "Power.log"
    log.write_bytes(b"".join(beat.text for beat in logged_match(Game(seed=SEED), SEED)))
    with Ledger(folder) as ledger:
        import_paths(ledger, [log])
    screen("review", folder, State(), (COLUMNS, 36), ("2", "Matches"), ("m m", "Hero"), ("enter", "Skill"))


def log_of_a_player(player: Player, seed: int) -> bytes:
    """One match of a simulated player, marked as real so that the night will study it."""
    match = Game(seed, opponents=library("exam"))
    player.new_match()
    beats = logged_match(match, seed, lambda: player.move(match.view(SEAT)))
    return b"".join(beat.text for beat in beats).replace(b"Simulated=True", b"Simulated=False")


def report(folder: Path) -> None:
    """The top of the morning report, for a simulated player who refreshes twice before looking at the shop."""
    player = Player(Model().value_net(default_rules()), SEED, HABITS["gambler"].play)
    for day in range(1, REPORTED_MATCHES + 1):
        launch = folder / "Logs" / f"Hearthstone_{datetime.now() - timedelta(days=day + 1):%Y_%m_%d_%H_%M_%S}"
        launch.mkdir(parents=True)
        (launch / "Power.log").write_bytes(log_of_a_player(player, day))
    with Ledger(folder) as ledger:
        import_paths(ledger, [folder / "Logs"])
        review_habits(ledger, seconds=math.inf)
        sections = _habits(ledger)
    os.environ["COLUMNS"] = str(COLUMNS)
    with redirect_stdout(io.StringIO()) as printed:
        for section in sections:
            show(section, as_json=False)
    rows = [row for line in printed.getvalue().splitlines() for row in textwrap.wrap(line, COLUMNS) or [""]]
    save("report", terminal([[Segment(row)] for row in rows], COLUMNS))


def main() -> None:
    every = {draw.__name__: draw for draw in (welcome, game, review, report)}
    for name in sys.argv[1:] or every:
        with tempfile.TemporaryDirectory() as folder, chdir(folder):
            every[name](Path(folder))


if __name__ == "__main__":
    main()
