"""Measures a model against release 1's, adds it to the record of training, and draws that record for the manual.

python benchmarks/strength.py RELEASE_1_MODEL --core-hours H [--model DIR] [--seeds 150]

`git archive 3eafed8 policy/shipped` gives release 1's model. H is all the CPU time that the model has been trained for.
"""

import argparse
import csv
from pathlib import Path

from matplotlib.figure import Figure

from ledger.interval import Interval
from policy import SHIPPED, Agent, Workers, library
from policy.evaluation.arena import EVEN_PLACE, Arena, head_to_head
from policy.model import read_settings
from sim import Rules

RECORD = Path(__file__).with_name("strength.csv")
PICTURE = Path(__file__).parents[1] / "docs" / "pictures" / "strength.png"
FIRST_SEED = 2_000_000
TITLES = {"versus": "Four seats against four of release 1", "ladder": "One seat among boards of ladder size"}


def measure(model: Path, release_1: Path, seeds: int) -> dict[str, Interval]:
    """Plays Season 14, which both models know. One seat is cheaper than a whole lobby, and so gets more seeds."""
    ours, rules = Agent("planner", model), Rules(season=14)
    with Workers(rules) as workers:
        leads = head_to_head(ours, Agent("planner", release_1), range(FIRST_SEED, FIRST_SEED + seeds), workers)
        alone = Arena(library("exam", rules=rules)).evaluate(ours, range(FIRST_SEED, FIRST_SEED + 4 * seeds), workers)
    return {"versus": Interval.of_mean([EVEN_PLACE - lead / 2 for lead in leads], 1, 8), "ladder": alone.mean_place}


def draw(rows: list[dict[str, float]]) -> None:
    figure = Figure(figsize=(8, 3), layout="constrained")
    for axes, (name, title) in zip(figure.subplots(1, 2), TITLES.items(), strict=True):
        hours, places, margins = ([row[key] for row in rows] for key in ("core_hours", name, f"{name}_margin"))
        axes.errorbar(hours, places, margins, marker="o", capsize=3)
        axes.set(title=title, xlabel="Training, in core-hours", ylabel="Mean place (up is better)")
        axes.invert_yaxis()
    figure.savefig(PICTURE, dpi=100)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("release_1", type=Path)
    parser.add_argument("--core-hours", type=float, required=True)
    parser.add_argument("--model", type=Path, default=SHIPPED)
    parser.add_argument("--seeds", type=int, default=150)
    options = parser.parse_args()
    row = {"core_hours": options.core_hours, "games": read_settings(options.model).games_played}
    for name, place in measure(options.model, options.release_1, options.seeds).items():
        row |= {name: round(place.value, 3), f"{name}_margin": round((place.high - place.low) / 2, 3)}
    print(row)
    with RECORD.open("a+", newline="", encoding="utf-8") as file:
        csv.DictWriter(file, row, lineterminator="\n").writerow(row)
        file.seek(0)
        draw(sorted(({k: float(v) for k, v in one.items()} for one in csv.DictReader(file)), key=lambda r: r["games"]))


if __name__ == "__main__":
    main()
