"""Simulated nights after a patch that shifts the balance, and the night on which the advice has recovered.

The patch takes the minions of tiers 2 to 4 that the shipped model plays least, and makes them very strong. Its
favourites lose their Attack in combat. The printed stats stay, so the value network cannot read the change off them.

The yardstick is a rival who has read the patch notes: the shipped model with a bonus for each strengthened card and a
penalty for each weakened one. Before the patch there are no notes, and the advice is exactly as good as that rival. It
has recovered when the model in use is no longer behind that rival, four seats against four.

Each night runs the real train and gate stages in a scratch home. Their time is counted in CPU-seconds, so that a busy
machine gives the same nights.
"""

import tempfile
import time
from collections import Counter
from pathlib import Path
from statistics import fmean
from unittest.mock import patch

import typer

from daemon.learner import read_learner
from daemon.models import folder_of, read_registry
from daemon.night.gates import ArenaGate, gate_candidates
from daemon.night.training import retrain
from ledger import Ledger
from ledger.interval import Interval
from ledger.model_events import TrainingFinished
from policy import Workers
from policy.model import Model
from sim import Rules, default_rules, rules_at
from sim.lookahead import BIAS_FEATURES, ValueBias, names
from sim.rules.ruleset import PATCH_FILE
from sim.selfplay import SEATS, Lobby, Seat, play_lobbies

TIERS, CARDS_A_TIER, SURVEYED_LOBBIES = (2, 3, 4), 4, 24
STRONG = "on.combat_start(do.buff(who.ME, num.TURN * num.TURN, num.TURN * num.TURN))"
WEAK = "on.combat_start(do.set_stats(who.ME, 0, None))"
# The value of each copy that the informed rival owns.
BONUS, PENALTY = 0.5, -0.25


def least_and_most_played(rules: Rules, threads: int) -> tuple[list[str], list[str]]:
    lobbies = [Lobby(seed=seed, seats=(Seat(net=0),) * SEATS) for seed in range(SURVEYED_LOBBIES)]
    records, _ = play_lobbies(lobbies, [Model().value_net(rules)], rules, threads, keep_sides=True)
    boards = (turn.side.board for lobby in records for seat in lobby for turn in seat.turns if turn.side)
    played = Counter(rules.catalog.plain(card.card) for board in boards for card in board)
    minions = sorted(rules.minions(rules.types), key=lambda minion: played[minion.id])
    tiers = [[minion.id for minion in minions if minion.tier == tier] for tier in TIERS]
    return [card for own in tiers for card in own[:CARDS_A_TIER]], [
        card for own in tiers for card in own[-CARDS_A_TIER:]
    ]


def lead_over(model: Path, notes: dict[str, float], rules: Rules, lobbies: int, threads: int) -> Interval:
    """Returns the places by which the model's shop search finishes ahead of the shipped one's with those notes."""
    biases = tuple(
        ValueBias(len(BIAS_FEATURES) + at, notes[card]) for at, card in enumerate(names(rules)[0]) if card in notes
    )
    orders = [Lobby(seed=1000 + seed, seats=(Seat(net=0), Seat(net=1, biases=biases)) * 4) for seed in range(lobbies)]
    records, _ = play_lobbies(orders, [Model(model).value_net(rules), Model().value_net(rules)], rules, threads)
    leads = [fmean(seat.place for seat in lobby[1::2]) - fmean(seat.place for seat in lobby[::2]) for lobby in records]
    return Interval.of_mean(leads, -4, 4)


def main(
    nights: int = 8,
    train_seconds: float = 100,
    gate_seconds: float = 30,
    lobbies: int = 100,
    threads: int = 2,
    home: Path | None = None,
) -> None:
    """Runs nights until the advice has recovered, but `nights` at most. A given `home` keeps them for a later run."""
    strong, weak = least_and_most_played(default_rules(), threads)
    for verb, cards in (("Strengthened", strong), ("Weakened", weak)):
        print(f"{verb}: {', '.join(map(default_rules().catalog.name, cards))}")
    definitions = dict.fromkeys(strong, STRONG) | dict.fromkeys(weak, WEAK)
    notes = dict.fromkeys(strong, BONUS) | dict.fromkeys(weak, PENALTY)
    with tempfile.TemporaryDirectory() as scratch, Ledger(home or Path(scratch)) as ledger:
        overlay = (f'cards.{card}.definition = "{definition}"' for card, definition in definitions.items())
        (ledger.home / PATCH_FILE).write_text("\n".join(overlay), encoding="utf-8")
        rules, leads = rules_at(ledger.home), dict[str, Interval]()
        earlier = len(ledger.read(TrainingFinished))
        for night in range(earlier, earlier + nights + 1):
            if night > earlier:
                with patch("time.monotonic", time.process_time), Workers(rules, threads) as workers:
                    print(f"Night {night}: {retrain(ledger, train_seconds)}", flush=True)
                    for verdict in gate_candidates(ArenaGate(ledger), workers, gate_seconds):
                        print(f"  {verdict.gate}, {verdict.summary}")
            if (model := read_registry(ledger).in_use) not in leads:
                leads[model] = lead_over(folder_of(ledger.home, model), notes, rules, lobbies, threads)
            print(f"  Model {model} is in use, and leads the informed rival by {leads[model]:+.2f} places", flush=True)
            if leads[model].value >= 0:
                print(f"The advice has recovered after {night} nights. {read_learner(ledger)}")
                return
        print(f"The advice has not recovered in {earlier + nights} nights. {read_learner(ledger)}")


if __name__ == "__main__":
    typer.run(main)
