"""The shop search in lobbies of its own copies: its calibration, its builds, and its picks beside the real ladder's.

python benchmarks/agent.py ../shared/data/ladder [--model DIR] [--season 15] [--lobbies 500] [--threads 2]
"""

import argparse
import csv
import json
from collections import Counter, defaultdict
from pathlib import Path
from statistics import fmean, median, stdev

import numpy as np
from msgspec.structs import replace

from policy import library
from policy.model import SHIPPED, Model, part_of
from policy.values import value_net_of
from sim import Game, Rules
from sim.lookahead import ValueNet
from sim.selfplay import SEATS, HeadStart, Lobby, Seat, SeatRecord, play_lobbies
from sim.view import Tribe

# Seeds that training never draws.
FIRST_SEED = 3_000_000
LEAST_SAMPLES, BUILD_BONUS, WITHHELD = 30, 0.3, 0.45
# Faceless Converter, Titus Rivendare, Vicious Mindslasher and Nightmare Corroder.
DEITY_CORE = ("BG36_318", "BG25_354", "BG36_108", "BG36_115")


def with_interval(places: list[float]) -> str:
    return f"{fmean(places):.2f} ± {1.96 * stdev(places) / len(places) ** 0.5:.2f}"


def calibration(seats: list[SeatRecord]) -> None:
    bands = defaultdict(list)
    for seat in seats:
        for turn in seat.turns:
            bands[int(2 * turn.expected_place) / 2].append(seat.place - turn.expected_place)
    errors = {band: fmean(own) for band, own in sorted(bands.items()) if len(own) >= LEAST_SAMPLES}
    print("Real less expected place, by band:", ", ".join(f"{band}: {error:+.2f}" for band, error in errors.items()))
    turns = [turn for seat in seats for turn in seat.turns]
    told = np.array([(turn.forecast.win, turn.forecast.tie, turn.forecast.loss) for turn in turns])
    real = np.array([[turn.outcome == result for result in ("win", "tie", "loss")] for turn in turns])
    brier, base = (((guess - real) ** 2).sum(1).mean() for guess in (told, real.mean(0)))
    print(f"Forecast of {len(turns)} fights: Brier {brier:.3f}, base rates {base:.3f}")


def curves(seats: list[SeatRecord], ladder: Path) -> None:
    real = json.loads((ladder / "stats.json").read_text(encoding="utf-8"))
    for number in (4, 6, 8, 10, 12):
        turns = [turn for seat in seats for turn in seat.turns if turn.turn == number]
        tier, stats = (real[name]["mean"][str(number)] for name in ("tavern_tier_by_turn", "warband_stats_by_turn"))
        sizes = [turn.stats for turn in turns]
        ours = (
            f"tier {fmean(turn.tier for turn in turns):.1f}, stats mean {fmean(sizes):.0f} median {median(sizes):.0f}"
        )
        print(f"Turn {number}: {ours}; the ladder's tier {tier:.1f}, mean stats {stats:.0f}")


def correlation(what: str, ours: dict[str, list[float]], table: Path) -> None:
    with table.open(encoding="utf-8") as file:
        real = {row["card_id"]: row["avg_place"] for row in csv.DictReader(file, delimiter="\t")}
    pairs = [(fmean(own), float(real[card])) for card, own in ours.items() if real.get(card) and len(own) >= 10]
    ranks = np.array(pairs).argsort(0).argsort(0)
    print(f"{what}: rank correlation {np.corrcoef(ranks.T)[0, 1]:+.2f} over {len(pairs)}")


def picks(seats: list[SeatRecord], net: ValueNet, ladder: Path) -> None:
    valued, heroes, trinkets = defaultdict(list), defaultdict(list), defaultdict(list)
    for seed in range(FIRST_SEED, FIRST_SEED + 1500):
        view = Game(seed, net.rules).view(0)
        for move in net.weigh(view, view.legal, 1):
            valued[view.choice.cards[move.action.index].card].append(-move.value)
    for seat in seats:
        heroes[seat.hero].append(seat.place)
        for card in seat.offers:
            trinkets[card].append(seat.place)
    correlation("Heroes by their value at the pick", valued, ladder / "heroes.tsv")
    correlation("Heroes by their mean place", heroes, ladder / "heroes.tsv")
    correlation("Trinkets by their mean place", trinkets, ladder / "trinkets.tsv")


def among_library(seat: Seat, tribe: Tribe, net: ValueNet, games: int, threads: int) -> list[SeatRecord]:
    """Plays the seat against the exam library, in lobbies that have that type."""
    seats, rivals = (seat, *[Seat(replays=True)] * (SEATS - 1)), library("exam", rules=net.rules)
    orders = [Lobby(seed=FIRST_SEED + n, seats=seats, types=(tribe,)) for n in range(games)]
    return [lobby[0] for lobby in play_lobbies(orders, [net], net.rules, threads, opponents=rivals, keep_sides=True)[0]]


def specialists(net: ValueNet, games: int, threads: int) -> None:
    for tribe in net.rules.types:
        seats = among_library(Seat(net=0, build=(tribe,), build_bonus=BUILD_BONUS), tribe, net, games, threads)
        built = fmean(seat.build == tribe for seat in seats)
        print(f"Made to play {tribe}: place {with_interval([seat.place for seat in seats])}, {built:.0%} end as that")


def aberrations(net: ValueNet, games: int, threads: int) -> None:
    """Tells whether the simulator or the agent holds Aberrations back, by handing a seat the real boards' core."""
    forced = Seat(net=0, build=("aberration",), build_bonus=BUILD_BONUS)
    core = HeadStart(turn=8, tier=5, minions=4, cores={"aberration": DEITY_CORE}, keep_bonus=2, keep_turns=10)
    for name, seat in {
        "Free": Seat(net=0),
        "Made to play them": forced,
        "Given the core": replace(forced, head_start=core),
    }.items():
        first = among_library(seat, "aberration", net, games, threads)
        attack = median(turn.side.deity.attack for one in first for turn in one.turns if turn.turn == 11)
        print(
            f"{name}: place {with_interval([one.place for one in first])}, the Deity's Attack on turn 11 {attack:.0f}"
        )


def unknown_cards(model: Model, net: ValueNet, lobbies: int, threads: int) -> None:
    """Four seats that have lost the identities of a season's worth of minions, against four that have not."""
    minions = sorted(card.id for card in net.rules.minions(net.rules.types))
    lost = set(np.random.default_rng(0).choice(minions, round(WITHHELD * len(minions)), replace=False))
    vocabulary = [card + "?" * (card.partition("@")[0] in lost) for card in model.settings.vocabulary]
    settings = replace(model.settings, vocabulary=tuple(vocabulary))
    other = value_net_of(part_of(model.weights, "value"), settings.vocabulary, settings.counters, net.params, net.rules)
    seats = [tuple(Seat(net=(seat + n) % 2) for seat in range(SEATS)) for n in range(lobbies)]
    orders = [Lobby(seed=FIRST_SEED + n, seats=own) for n, own in enumerate(seats)]
    records = play_lobbies(orders, [other, net], net.rules, threads)[0]
    places = [fmean(seat.place for seat in lobby[n % 2 :: 2]) for n, lobby in enumerate(records)]
    print(f"With {len(lost)} minions known by their definitions alone: place {with_interval(places)}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("ladder", type=Path)
    parser.add_argument("--model", type=Path, default=SHIPPED)
    for name, default in {"--season": 15, "--lobbies": 500, "--threads": 2}.items():
        parser.add_argument(name, type=int, default=default)
    options = parser.parse_args()
    model, rules = Model(options.model), Rules(season=options.season)
    net = model.value_net(rules)
    orders = [Lobby(seed=FIRST_SEED + n, seats=(Seat(net=0),) * SEATS) for n in range(options.lobbies)]
    seats = [seat for lobby in play_lobbies(orders, [net], rules, options.threads)[0] for seat in lobby]
    calibration(seats)
    curves(seats, options.ladder)
    builds = Counter(seat.build or "mixed" for seat in seats)
    print("Final boards:", ", ".join(f"{build} {count / len(seats):.0%}" for build, count in builds.most_common()))
    if options.season == 14:
        picks(seats, net, options.ladder)
        aberrations(net, options.lobbies // 2, options.threads)
    unknown_cards(model, net, options.lobbies // 2, options.threads)
    specialists(net, options.lobbies, options.threads)


if __name__ == "__main__":
    main()
