"""Models and real matches for the night to work on."""

import shutil

import numpy as np

from daemon.models import copy_in
from daemon.rulings import Proposal, make_rulings
from ledger import FightEnded, FightStarted, MatchCompleted, MatchStarted
from ledger.model_events import ModelPromoted
from ledger.night_events import AdviceFollowed
from policy import SHIPPED
from policy.model import WEIGHTS_FILE, read_weights
from sim import Card, Scene, Side, catalog

SURE_WIN = Scene(us=Side(board=(Card(card="BG20_100"),)), them=Side(board=()))


def model_folder(folder, change=lambda weights: None):
    """The shipped model as another file, after `change` to its weights."""
    shutil.copytree(SHIPPED, folder)
    weights = dict(read_weights(folder))
    change(weights)
    np.savez(folder / WEIGHTS_FILE, **weights)
    with (folder / "settings.json").open("a") as settings:
        settings.write(" " * len(list(folder.parent.iterdir())))
    return folder


def contrary(weights):
    """It seeks what the shipped value network avoids."""
    for name in ("value.stakes", "value.output", "value.output_bias"):
        weights[name] = -weights[name]


def candidate(ledger, change=lambda weights: None, damage=lambda folder: None):
    made = ledger.home / "made"
    folder = model_folder(made / str(len(list(made.glob("*")))), change)
    damage(folder)
    ledger.append(stored := copy_in(ledger, folder, "player"))
    return stored.model


def promoted(ledger, change=lambda weights: None):
    model = candidate(ledger, change)
    ledger.append(ModelPromoted(model=model, replaces=""))
    return model


def add_match(ledger, results=(), scene=SURE_WIN, place=None, build=None, mode="solo", simulated=False):
    match = f"m{len(ledger.matches())}"
    events = [MatchStarted(match=match, mode=mode, seat=0, build=build or catalog().build, simulated=simulated)]
    for turn, result in enumerate(results, 1):
        events.append(FightStarted(match=match, turn=turn, opponent=1, scene=scene(turn) if callable(scene) else scene))
        events += [FightEnded(match=match, turn=turn, result=result, damage=1)] if result else []
    ledger.append(*events, *([MatchCompleted(match=match, place=place)] if place else []))
    return match


def add_places(ledger, model, places, followed=90):
    for place in places:
        ledger.append(AdviceFollowed(match=add_match(ledger, place=place), model=model, advised=100, followed=followed))


def make_ruling(ledger, by, **fields):
    return make_rulings(ledger, by, Proposal(**fields))[0]
