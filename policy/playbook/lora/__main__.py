"""`python -m policy.playbook.lora` trains and judges the shipped adapters, for the shipped model and builds.

Whatever has already been done for this model is not done again.
"""

import lzma
from typing import Annotated

import msgspec
import typer
from rich.progress import Progress

from policy.model import SHIPPED, Model
from policy.playbook.builds.model import shipped_builds
from policy.playbook.lora.learning import GROUPS, TRIAL_GAMES, judged, trained
from policy.playbook.lora.weights import SHIPPED_FILE, Adapters, adapters_for, policy_fingerprint
from sim import default_rules


def _ship(adapters: Adapters) -> Adapters:
    SHIPPED_FILE.write_bytes(lzma.compress(msgspec.json.encode(adapters)))
    return adapters


def main(
    groups: Annotated[int, typer.Option(min=1, help="Of games to train on.")] = GROUPS,
    games: Annotated[int, typer.Option(min=32, help="The most seeds to judge them on.")] = TRIAL_GAMES,
    threads: Annotated[int, typer.Option(min=1)] = 1,
) -> None:
    model, seasons = Model(), [(default_rules().in_season(builds.season), builds) for builds in shipped_builds()]
    adapters = adapters_for(None, model) or Adapters(base=policy_fingerprint(model))
    with Progress(transient=True) as bar:
        task = bar.add_task("Training", total=groups)

        def go_on(done: int) -> bool:
            bar.update(task, completed=done)
            return True

        adapters = _ship(trained(adapters, SHIPPED, seasons, groups, go_on))
        bar.reset(task, description="Judging", total=games)
        adapters = _ship(judged(adapters, SHIPPED, seasons, games, threads, go_on))
    print(f"The policy gains {adapters.trial} with them, so they are switched {'on' if adapters.passed else 'off'}.")


typer.run(main)
