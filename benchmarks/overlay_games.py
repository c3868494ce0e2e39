"""Plays whole games on the stand-in window by the overlay's markers alone, and measures the overlay when idle.

The real daemon follows the stand-in's log, and the real overlay draws on Xvfb. Each move is read from a screenshot.
The daemon's State is used only to wait for the advice, and to check the move afterwards.

python -m benchmarks.overlay_games [--seeds 1 2 3] [--size 1920x1080] [--pictures DIR] [--reasons FILE]
"""

import argparse
import os
import tempfile
import time
from collections import Counter
from pathlib import Path

import cv2
from msgspec.structs import replace

from daemon.demo import SEAT
from sim import Game
from tests.executor import eyes
from tests.executor.conftest import seated

IDLE_SECONDS, MARKER_SECONDS = 30, 3


def cpu_seconds(pid):
    fields = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()
    return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")


def measure_idle(player):
    player.wait(5)
    pids = {"the overlay": player.overlay_pid, "the whole daemon": player.process.pid}
    before = {name: cpu_seconds(pid) for name, pid in pids.items()}
    time.sleep(IDLE_SECONDS)
    for name, pid in pids.items():
        print(f"Idle, {name} takes {(cpu_seconds(pid) - before[name]) / IDLE_SECONDS:.2%} of a core", flush=True)


def table(view):
    rows = view.shop, view.us.board, view.us.hand, view.choice.cards if view.choice else ()
    return max(view.turn, 1), view.gold * bool(view.turn), [[card.card for card in row] for row in rows]


def look(player, answered):
    """The advice, the overlay's words and a screenshot, once the overlay has caught up with the log."""

    def caught_up():
        time.sleep(0.05)
        state = player.state
        if not (state.advice and state.advice.suggestions) or state.view == answered:
            return None
        words, advice = player.desktop.overlay, state.advice
        first = advice.suggestions[0].text.split()[0]
        if table(state.view)[1:] != table(player.game.view)[1:] or not (words and words[0].startswith(first)):
            return None
        time.sleep(0.1)
        picture = player.desktop.screenshot()
        is_whole = set(advice.why) <= set(words) and words == player.desktop.overlay
        return (state, words, picture) if is_whole and player.state.advice == advice else None

    return player.until(caught_up)


def play(player, seed, pictures, reasons):
    stand_in, counts, answered, coming = player.game, Counter(), None, None
    stand_in.begin(Game(seed=seed), lambda _, view: view.legal[0])

    def save(name, picture):
        if pictures:
            cv2.imwrite(str(pictures / f"{seed}-{counts['decisions']:03}-turn{stand_in.view.turn}-{name}.jpg"), picture)

    def watch_fight():
        player.until(lambda: player.state.fight_odds)
        player.wait(0.4)
        save("fight", player.desktop.screenshot())

    while stand_in.view.phase != "over":
        state, words, picture = look(player, answered)
        # The same move twice has the same words, which stay up until the markers are back.
        for _ in range(MARKER_SECONDS):
            if eyes.markers_in(picture) or state.advice.suggestions[0].action.kind == "end_turn":
                break
            time.sleep(1)
            state, words, picture = look(player, answered)
        advised, answered, markers = state.advice.suggestions[0].action, state.view, eyes.markers_in(picture)
        counts["decisions"] += 1
        save(advised.kind, picture)
        print(
            f"seed {seed}, turn {state.view.turn}: {words[0]} | {' '.join(state.advice.why)}", file=reasons, flush=True
        )
        if coming:
            counts["second moves"] += 1
            counts["of which came next"] += coming == advised
        coming = state.advice.moves[1].action if state.advice.moves[1:] else None
        made = len(stand_in.made)
        if markers:
            eyes.follow(markers, stand_in)
            player.wait(0.05)
        if stand_in.made[made:]:
            done = stand_in.made[-1]
            is_right = advised in (done, replace(done, position=None))
        else:
            is_right = advised.kind == "end_turn" and not markers
            if stand_in.view.choice:
                raise SystemExit(f"Stuck at a pick on turn {state.view.turn}: {words}")
            stand_in.run_out_the_clock(watch_fight)
        if not is_right:
            counts["unusable"] += 1
            print(f"Decision {counts['decisions']}: advised {advised}, saw {markers}, made {stand_in.made[made:]}")
    player.until(lambda: not player.state.view)
    print(f"Seed {seed}: place {stand_in.game.place(SEAT)}; {dict({'unusable': 0} | counts)}", flush=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seeds", type=int, nargs="*", default=[1, 2, 3])
    parser.add_argument("--size", default="1920x1080")
    parser.add_argument("--pictures", type=Path)
    parser.add_argument("--reasons", type=Path, default=Path(os.devnull))
    options = parser.parse_args()
    with (
        tempfile.TemporaryDirectory() as folder,
        seated(Path(folder), "", options.size, scripted=False) as player,
        options.reasons.open("a", encoding="utf-8") as reasons,
    ):
        player.game.captions = True
        player.desktop.place(0, 0, *map(int, options.size.split("x")))
        player.desktop.focus(player.desktop.game)
        for seed in options.seeds:
            play(player, seed, options.pictures, reasons)
        game = Game(seed=0)
        while game.turn < 8:
            game.bot_turn(SEAT)
            game.bots_until(SEAT)
        player.game.begin(game, lambda _, view: view.legal[0])
        player.game.set_clock(120)
        look(player, None)
        measure_idle(player)


if __name__ == "__main__":
    main()
