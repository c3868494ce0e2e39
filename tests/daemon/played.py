"""Simulated matches whose logs pass for real ones."""

from datetime import datetime

from msgspec.structs import replace

from controller import import_paths
from daemon.demo import logged_match
from daemon.demo.client import Client
from sim import Game, Rival, View, catalog, default_rules, watch


def log_of(seed, rules=None, turns=4, build=None, real=True):
    """The first turns of a match that `rules` played."""
    pieces = []
    for beat in logged_match(Game(seed, rules), seed + 1):
        pieces.append(beat.text)
        if beat.view and beat.view.turn > turns:
            break
    text = b"".join(pieces).replace(b"BuildNumber=%d" % catalog().build, b"BuildNumber=%d" % (build or catalog().build))
    return text.replace(b"Simulated=True", b"Simulated=False") if real else text


def game_state(log):
    """Only the lines that are parsed."""
    return b"".join(line for line in log.splitlines(keepends=True) if b"GameState." in line)


def log_of_fights(seed, scene, rules=None, turns=2):
    """A match in which we end each turn at once, and fight that scene."""
    client = Client(0, seed + 1000, datetime.now(), rules or default_rules())
    for turn in range(1, turns + 1):
        view = View(
            turn=turn, phase="recruit", us=replace(scene.us, hero="TB_BaconShop_HERO_34"), rivals=(Rival(seat=1),)
        )
        view = Game.from_view(view, seed, rules).view(0)
        client.open_decision(view)
        fought = replace(scene, us=view.us, turn=turn)
        bout = watch(fought, seed + turn, rules)
        client.begin_fight(fought, 1)
        client.show_attacks(bout.steps)
        client.end_fight(bout.result, bout.damage)
    return client.log.take(0).replace(b"Simulated=True", b"Simulated=False")


def record(ledger, *logs):
    path = ledger.home / "Power.log"
    path.write_bytes(b"".join(logs))
    return import_paths(ledger, [path])[0].matches
