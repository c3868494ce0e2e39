"""The daemon as a process, on card data and a log as Season 15's launch might bring them."""

import json
import pickle
import subprocess
import sys

from tests.daemon.conftest import TAPSTER
from tests.sim.launch_data import launch_data, write_card_defs

# A process keeps the card data that it began with, so another one plays the match.
PLAY = """
import itertools, pickle, sys
from daemon.demo import logged_match
from sim import Game
matches = (list(logged_match(Game(seed), seed)) for seed in itertools.count())
pickle.dump(next(beats for beats in matches if any(b.view and b.view.turn > 9 for b in beats)), sys.stdout.buffer)
"""


def tapster(*words):
    return json.loads(subprocess.run([*TAPSTER, *words, "--json"], capture_output=True, check=True).stdout)


def test_it_picks_at_both_timewarps_and_records_the_match(tmp_path, monkeypatch, log, start_daemon, state, eventually):
    write_card_defs(launch_data(tmp_path / "cards"), tmp_path / "CardDefs.xml")
    monkeypatch.setenv("TAPSTER_CARD_DATA", str(tmp_path / "CardDefs.xml"))
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    beats = pickle.loads(subprocess.run([sys.executable, "-c", PLAY], stdout=subprocess.PIPE, check=True).stdout)
    assert b"CardID=BG99_" in b"".join(beat.text for beat in beats)
    start_daemon()
    answers = {}
    for beat in beats:
        with log.open("ab") as file:
            file.write(beat.text)
        if (view := beat.view) and view.choice and view.choice.kind == "timewarp" and view.turn not in answers:
            eventually(lambda: (seen := state().view) and seen.turn == view.turn and seen.choice)
            answers[view.turn] = tapster("suggest")
    assert list(answers) == [6, 9]
    for turn, answer in answers.items():
        assert answer["turn"] == turn and answer["actions"][0]["text"].startswith("Pick ")
        assert answer["warning"] is None
    eventually(lambda: state().finished)
    match = eventually(lambda: (row := tapster("matches"))["complete"] and row)
    assert match["build"] == 260_000 and match["place"] in range(1, 9)
