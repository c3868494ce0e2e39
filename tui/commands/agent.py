"""Commands that train the agent and measure it."""

import sys
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from tui.commands import Commands
from tui.commands.cards import PatchFileOption, rules_in_force
from tui.output import AsJson, emit, emit_json, progress, say, table

if TYPE_CHECKING:
    from policy import Point

_BARS, _CURVE_WIDTH = "▁▂▃▄▅▆▇█", 24
_AGENTS = "random, scripted, policy, planner, search, or your own module:callable."


Cores = Annotated[int | None, typer.Option("--threads", metavar="N", min=1, max=1024, help="Default: every core.")]
Ray = Annotated[
    str | None, typer.Option(metavar="ADDRESS", help='Play the games on this Ray cluster; "local" starts one here.')
]


def _curves(points: "Sequence[Point]") -> list[list[str]]:
    """Returns a table row for each figure of each stage, with its learning curve as a sparkline."""
    from statistics import fmean

    rows = []
    for stage, figure in dict.fromkeys((point.stage, figure) for point in points for figure in point.figures):
        values = [point.figures[figure] for point in points if point.stage == stage]
        width = min(len(values), _CURVE_WIDTH)
        means = [fmean(values[len(values) * n // width : len(values) * (n + 1) // width]) for n in range(width)]
        low, span = min(means), max(means) - min(means) or 1
        bars = "".join(_BARS[round((mean - low) / span * (len(_BARS) - 1))] for mean in means)
        rows.append([stage, figure, f"{means[0]:.3g}", bars, f"{means[-1]:.3g}"])
    return rows


def train(
    out: Annotated[Path, typer.Argument(metavar="DIR", help="The run's folder. A run that is there is resumed.")],
    minutes: Annotated[float, typer.Option(metavar="M", min=0.01, max=10**6, help="How long to train.")] = 60,
    start: Annotated[
        Path | None, typer.Option("--from", metavar="MODEL", help="Start from this model. Default: the one in use.")
    ] = None,
    fresh: Annotated[
        Literal["small", "medium", "paper"] | None,
        typer.Option(help="Start from random weights, with a transformer of this size."),
    ] = None,
    plan_file: Annotated[
        Path | None,
        typer.Option("--plan", metavar="FILE", help="Settings to change, in the form of a run's plan.json."),
    ] = None,
    seed: Annotated[int, typer.Option(metavar="N", min=0, max=2**30, help="The run's random seed.")] = 0,
    threads: Cores = None,
    ray: Ray = None,
    patch_file: PatchFileOption = None,
    as_json: AsJson = False,
) -> None:
    """Train a model in DIR: the value network by self-play, then the policy by imitation and PPO."""
    import policy
    from daemon.models import model_in_use
    from ledger import home
    from sim import TapsterError

    if start and fresh:
        raise TapsterError("give either --from or --fresh, not both")
    plan = (
        policy.TrainingConfig(minutes=minutes, seed=seed, preset=fresh)
        if fresh
        else policy.TrainingConfig.gentle(minutes, seed)
    )
    plan = plan.amended(plan_file) if plan_file else plan
    with policy.Workers(rules_in_force(patch_file), threads, ray) as workers, progress("Training", 1) as advance:

        def report(point: "Point") -> None:
            advance(point.done)
            if as_json:
                emit_json(point)

        start = None if fresh else start or model_in_use(home())
        trained = policy.train(out, plan, start, workers, report=report)
    if not as_json:
        table(["Stage", "Figure", "First", "Curve", "Last"], _curves(trained.points))
    row = {"model": str(trained.model), "games": trained.games, "seconds": trained.seconds}
    emit(as_json, row, f"{trained.games} games in {trained.seconds / 60:.1f} minutes. The model is {trained.model}")


def exam(
    games: Annotated[int, typer.Option(metavar="N", min=1, max=10**7, help="Games for each agent.")] = 100,
    agents: Annotated[
        list[str] | None,
        typer.Option("--agent", metavar="AGENT", help=f"{_AGENTS} Repeat it for several. Default: the first five."),
    ] = None,
    rivals: Annotated[
        str | None, typer.Option(metavar="AGENT", help="Who takes the other seats. Default: planner.")
    ] = None,
    rivals_model: Annotated[
        Path | None, typer.Option(metavar="DIR", help="The rivals' model. Default: the shipped one.")
    ] = None,
    library: Annotated[
        Literal["exam", "hard", "training"] | None, typer.Option(help="The rivals replay this library's boards.")
    ] = None,
    seats: Annotated[int, typer.Option(metavar="N", min=1, max=7, help="How many seats the agent takes.")] = 1,
    season: Annotated[int | None, typer.Option(metavar="N", help="Default: the one in play.")] = None,
    model: Annotated[Path | None, typer.Option(metavar="DIR", help="Default: the one in use.")] = None,
    effort: Annotated[
        float | None, typer.Option(min=0.001, max=1, help="The search effort, where live advice has 1. Default: 0.1.")
    ] = None,
    seed: Annotated[int, typer.Option(metavar="N", help="Game i has seed N + i.")] = 0,
    threads: Cores = None,
    ray: Ray = None,
    patch_file: PatchFileOption = None,
    as_json: AsJson = False,
) -> None:
    """Measure agents on the same seeds against the same rivals, with 95% intervals."""
    import policy
    from daemon.models import model_in_use
    from ledger import home
    from policy.evaluation.agents import NAMES
    from sim import TapsterError

    if library and (rivals or rivals_model):
        raise TapsterError("the rivals are either a --library, or an agent given by --rivals and --rivals-model")
    if any(":" in name for name in (*(agents or ()), rivals or "")):
        # As with `python -m`, a module may lie in the current folder.
        sys.path.insert(0, str(Path.cwd()))
    rules, seeds = rules_in_force(patch_file).in_season(season), range(seed, seed + games)
    effort = effort or policy.GAME_EFFORT
    examined = {name: policy.Agent(name, model or model_in_use(home()), effort) for name in agents or NAMES}
    rivals = rivals or "planner"
    others = policy.library(library, rules=rules) if library else policy.Agent(rivals, rivals_model, effort)
    last: policy.Placements | None = None
    rows = []
    with policy.Workers(rules, threads, ray) as workers:
        for name, agent in examined.items():
            with progress(f"Examining {name}", games) as advance:
                found = policy.evaluate(agent, seeds, rivals=others, seats=seats, workers=workers, progress=advance)
            first, top_four, place = found.rate(1), found.rate(4), found.mean_place
            gain, last = found.gain_over(last) if last else None, found
            if as_json:
                figures = {"first": first, "top_four": top_four, "place": place, "gain": gain}
                emit_json(
                    {
                        "agent": name,
                        "games": games,
                        **figures,
                        "rivals": library or rivals,
                        "seats": seats,
                        "patch": rules.patch,
                    }
                )
            rows.append([name, f"{first:.0%}", f"{top_four:.0%}", f"{place:.2f}", f"{gain:+.2f}" if gain else None])
    if not as_json:
        table(["Agent", "First", "Top four", "Mean place", "Gain on the row above"], rows)
        against = f"the {library} library" if library else f"{8 - seats} seats of {rivals}"
        say(f"{games} games each against {against}, in patch {rules.patch}, with 95% intervals.")


COMMANDS: Commands = {"train": train, "exam": exam}
