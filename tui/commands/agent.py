"""Training the agent, and examining it."""

from collections.abc import Sequence
from enum import StrEnum, auto
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal, cast

import typer

from tui.commands import Commands
from tui.commands.cards import Overlay, rules_in_force
from tui.output import AsJson, emit, emit_json, progress, say, table

if TYPE_CHECKING:
    from policy import Estimate, Point

_BARS, _CURVE_WIDTH = "▁▂▃▄▅▆▇█", 24


class Agent(StrEnum):
    RANDOM = auto()
    SCRIPTED = auto()
    POLICY = auto()
    PLANNER = auto()
    SEARCH = auto()


Cores = Annotated[int | None, typer.Option("--threads", metavar="N", min=1, max=1024, help="Default: every core.")]
Ray = Annotated[
    str | None, typer.Option(metavar="ADDRESS", help='Play the games on this Ray cluster; "local" starts one here.')
]


def _curves(points: "Sequence[Point]") -> list[list[str]]:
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
    minutes: Annotated[float, typer.Option(metavar="M", min=0.01, max=10**6)] = 60,
    start: Annotated[
        Path | None, typer.Option("--from", metavar="MODEL", help="Go on from this model. Default: the one in use.")
    ] = None,
    fresh: Annotated[
        Literal["small", "medium", "paper"] | None,
        typer.Option(help="Start from nothing, with a transformer of this size."),
    ] = None,
    plan_file: Annotated[
        Path | None,
        typer.Option("--plan", metavar="FILE", help="Settings to change, in the form of a run's plan.json."),
    ] = None,
    seed: Annotated[int, typer.Option(metavar="N", min=0, max=2**30)] = 0,
    threads: Cores = None,
    ray: Ray = None,
    overlay: Overlay = None,
    as_json: AsJson = False,
) -> None:
    """Train a model in DIR: the value network by practice, then the policy by imitation and PPO."""
    import policy
    from daemon.models import model_in_use
    from ledger import home
    from sim import TapsterError

    if start and fresh:
        raise TapsterError("give either --from or --fresh, not both")
    plan = policy.Plan(minutes=minutes, seed=seed, preset=fresh) if fresh else policy.Plan.gentle(minutes, seed)
    plan = plan.amended(plan_file) if plan_file else plan
    with policy.Workers(rules_in_force(overlay), threads, ray) as workers, progress("Training", 1) as advance:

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


def _shown(estimate: "Estimate", form: str) -> str:
    return f"{estimate.value:{form}} ({estimate.low:{form}} to {estimate.high:{form}})"


def exam(
    games: Annotated[int, typer.Option(metavar="N", min=1, max=10**7)] = 100,
    agents: Annotated[list[Agent] | None, typer.Option("--agent", help="Repeat it for several. Default: all.")] = None,
    library: Annotated[Literal["exam", "hard", "training"], typer.Option(help="The opponents.")] = "exam",
    model: Annotated[Path | None, typer.Option(metavar="DIR", help="Default: the one in use.")] = None,
    effort: Annotated[
        float | None, typer.Option(min=0.001, max=1, help="The share of the hotkey's search to make. Default: 0.1.")
    ] = None,
    seed: Annotated[int, typer.Option(metavar="N", help="Game i has seed N + i.")] = 0,
    threads: Cores = None,
    ray: Ray = None,
    overlay: Overlay = None,
    as_json: AsJson = False,
) -> None:
    """Play each agent on the same seeds against ladder-strength opponents, and give 95% intervals."""
    import policy
    from daemon.models import model_in_use
    from ledger import home

    rules, seeds, rows = rules_in_force(overlay), range(seed, seed + games), []
    last: policy.Marks | None = None
    opponents = policy.library(library, rules=rules)
    with policy.Workers(rules, threads, ray) as workers:
        for agent in dict.fromkeys(agents or Agent):
            with progress(f"Examining {agent}", games) as advance:
                marks = policy.sit_exam(
                    cast("policy.exams.Agent", agent),
                    seeds,
                    opponents,
                    workers,
                    model or model_in_use(home()),
                    effort or policy.GAME_EFFORT,
                    advance,
                )
            first, top_four, place, gain = (
                marks.rate(1),
                marks.rate(4),
                marks.mean_place,
                marks.gain_over(last) if last else None,
            )
            if as_json:
                emit_json(
                    {"agent": agent, "games": games, "first": first, "top_four": top_four, "place": place, "gain": gain}
                )
            rows.append(
                [
                    agent,
                    _shown(first, ".0%"),
                    _shown(top_four, ".0%"),
                    _shown(place, ".2f"),
                    _shown(gain, "+.2f") if gain else None,
                ]
            )
            last = marks
    if not as_json:
        table(["Agent", "First", "Top four", "Mean place", "Gain on the row above"], rows)
        say(f"{games} games each against the {library} library, with 95% intervals.")


COMMANDS: Commands = {"train": train, "exam": exam}
