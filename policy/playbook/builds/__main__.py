"""`python -m policy.playbook.builds` mines the shipped builds of every season anew, with the shipped model."""

import lzma
from typing import Annotated

import msgspec
import typer
from rich.progress import Progress

from policy.model import Model
from policy.playbook.builds.games import LEAST_LOBBIES, LOBBIES, play_runs
from policy.playbook.builds.mining import builds_of
from policy.playbook.builds.model import NAMING_TURN, SHIPPED_FILE, Builds
from sim import Rules, default_rules
from sim.seasons import PATCHES


def _mined(rules: Rules, lobbies: int, threads: int) -> Builds:
    with Progress(transient=True) as bar:
        task = bar.add_task(f"Season {rules.season}", total=lobbies)

        def go_on(played: int) -> bool:
            bar.update(task, completed=played)
            return True

        model = Model()
        return builds_of(play_runs(model, rules, lobbies, threads, go_on), rules, model.fingerprint)


def main(
    lobbies: Annotated[int, typer.Option(min=LEAST_LOBBIES, help="For each season.")] = LOBBIES,
    threads: Annotated[int, typer.Option(min=1)] = 1,
) -> None:
    every_season = {
        rules.season: rules for rules in (default_rules().in_season(patch.season.number) for patch in PATCHES)
    }
    seasons = [_mined(rules, lobbies, threads) for rules in every_season.values()]
    SHIPPED_FILE.write_bytes(lzma.compress(msgspec.json.encode(seasons)))
    for mined in seasons:
        right = mined.accuracy
        print(
            f"Season {mined.season}: {len(mined.builds)} builds from {mined.seats} seats. Of {right.seats} held-out "
            f"seats, the build named on turn {NAMING_TURN} was the final one for {right.first:.0%}, one of the two "
            f"named was for {right.either:.0%}, and its type was for {right.tribe:.0%}. Always naming the commonest "
            f"gets {right.commonest:.0%}."
        )


typer.run(main)
