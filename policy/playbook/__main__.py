"""`python -m policy.playbook MINUTES [--anew]` goes on learning the starting playbook with the shipped model."""

import time
from typing import Annotated, Literal

import typer
from rich.progress import Progress

from policy.model import Model
from policy.opponents.libraries import library
from policy.playbook.arena import PlaybookArena
from policy.playbook.book import STARTING_FILE, Playbook, encode_playbook, starting_playbook
from policy.playbook.study import Study
from sim import default_rules


def learn(
    minutes: Annotated[float, typer.Argument(min=0, help="Of CPU time.")],
    anew: bool = False,
    only: Literal["evolve", "search", "review"] | None = None,
    threads: Annotated[int, typer.Option(min=1)] = 1,
) -> None:
    arena = PlaybookArena(Model(), default_rules(), library("training"), threads)
    arena.clock = time.process_time
    study = Study(Playbook() if anew else starting_playbook(), arena)
    with Progress(transient=True) as bar:
        task = bar.add_task("Playing", total=None)
        arena.progress = lambda games: bar.update(task, description=f"{games} games")
        if only:
            with study.until(arena.clock() + 60 * minutes):
                while getattr(study, only)() is not False:
                    arena.check_time()
        else:
            study.run(60 * minutes)
    book = study.book
    STARTING_FILE.write_bytes(encode_playbook(book))
    print(f"{arena.games} games, {study.rounds} rounds, {study.tests} tests, {len(book.bank.skills)} skills")
    for part, gain, weighted in study.weighings:
        print(f"{part}: {gain}, {'weighted' if weighted else 'no weight'}")
    for verdict in (*study.verdicts, *book.pending):
        outcome = "verified" if verdict.passed else "pending" if verdict in book.pending else "refused"
        print(f"{outcome}: {verdict.lesson.sentence(book.bank)} {verdict.same}, then {verdict.fresh}")


typer.run(learn)
