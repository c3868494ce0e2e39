"""Drills patch day on the card data of a season for which nobody has written definitions.

It prints the share of the pool that is modelled, and then the arena's mean place for three agents: one that believes
that the derived cards have no text, one that knows their definitions, and that one after a night's training. Each
takes four seats against the shipped model, and every lobby is played by the derived rules. It names no card.

All three see only their Views and make the shop search's move. The night runs the real train and gate stages in a
scratch home, with their time counted in CPU-seconds. `tapster replay --fetch` gets the card data of an older match.
"""

import os
import tempfile
import time
from collections import Counter
from functools import partial
from pathlib import Path
from typing import Annotated
from unittest.mock import patch

import typer
from msgspec.structs import replace

from daemon.learner import read_learner
from daemon.models import folder_of, read_registry
from daemon.night.gates import ArenaGate, gate_candidates
from daemon.night.training import retrain
from ledger import Ledger
from policy import Agent, Workers
from policy.evaluation.arena import Arena
from policy.model import Model
from sim import Action, Rules, View, rules_at
from sim.lookahead import ValueNet
from sim.rules.ruleset import PATCH_FILE
from sim.seasons import MECHANICS

SEATS = (0, 2, 4, 6)


def next_move(net: ValueNet, view: View) -> Action:
    """Returns the search's move or, if its beliefs make that illegal, the legal move that is most like it."""
    if view.choice:
        # The simulator's notes on a choice hold under its own rules only, and a log has none.
        memory = {name: place for name, place in view.choice.memory.items() if name == "target"}
        view = replace(view, choice=replace(view.choice, memory=memory), us=replace(view.us, logged=True))
    move = net.next_move(view) or view.legal[0]
    if replace(move, position=None) in view.legal:
        return move
    return max(view.legal, key=lambda legal: (legal == move, (legal.kind, legal.index) == (move.kind, move.index)))


def without_derived(rules: Rules) -> Rules:
    derived = (info.card for info in rules.cards() if info.fidelity == "derived")
    return rules.with_ruling("\n".join(f'cards."{card}".derived = false' for card in derived))


def print_pool(label: str, rules: Rules) -> None:
    for kind in ("minion", "tavern_spell", "timewarp_minion", "timewarp_spell", "trinket"):
        if counts := Counter(info.fidelity for info in rules.cards() if info.kind == kind):
            modelled = counts.total() - counts["unmodelled"] - counts["stale"]
            print(f"{label}, {kind}: {modelled} of {counts.total()} modelled ({modelled / counts.total():.0%})")


def main(
    card_data: Path,
    mechanics: Annotated[list[str], typer.Option(help=f"The season's: {', '.join(MECHANICS)}.")] = [],  # noqa: B006
    lobbies: int = 200,
    train_seconds: float = 300,
    gate_seconds: float = 60,
    threads: int = 2,
) -> None:
    os.environ["TAPSTER_CARD_DATA"] = str(card_data)
    if unknown := set(mechanics) - MECHANICS.keys():
        raise typer.BadParameter(f"there is no mechanic {unknown.pop()!r}")
    settings = (
        f"settings.{setting} = {usual * (name in mechanics)}"
        for name, mechanic in MECHANICS.items()
        for setting, usual in mechanic.settings.items()
    )
    with tempfile.TemporaryDirectory() as scratch, Ledger(Path(scratch)) as ledger:
        # Two real matches would have told the night the same.
        (ledger.home / PATCH_FILE).write_text("\n".join(settings), encoding="utf-8")
        rules = rules_at(ledger.home)
        bare = without_derived(rules)
        print_pool("Written definitions alone", bare)
        print_pool("With derived ones", rules)
        with Workers(rules, threads) as workers:
            nets = {"Bare stats": Model().value_net(bare), "Derived cards": Model().value_net(rules)}
            if train_seconds:
                with patch("time.monotonic", time.process_time):
                    print(f"The night: {retrain(ledger, train_seconds)}", flush=True)
                    learner = read_learner(ledger)
                    assert learner
                    nets["The night's candidate"] = Model(folder_of(ledger.home, learner.exports[-1])).value_net(rules)
                    for verdict in gate_candidates(ArenaGate(ledger), workers, gate_seconds):
                        print(f"  {verdict.gate}, {verdict.summary}")
                print(f"  Model {read_registry(ledger).in_use} is in use.", flush=True)
            arena, before = Arena(seats=SEATS), None
            for label, net in nets.items():
                places = arena.evaluate(Agent(partial(next_move, net)), range(lobbies), workers)
                gain = f", a gain of {places.gain_over(before):+.2f} on the row above" if before else ""
                print(f"{label}: mean place {places.mean_place:.2f}{gain}", flush=True)
                before = places


if __name__ == "__main__":
    typer.run(main)
