"""The decision benchmark."""

import sys
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from tui.commands import Commands
from tui.commands.agent import Cores
from tui.commands.cards import PatchFileOption, rules_in_force
from tui.output import AsJson, counted, emit_json, progress, say, table

if TYPE_CHECKING:
    from policy.bench import TaskResult
    from policy.bench.tasks import Task
    from policy.llm import LlmSettings

app = typer.Typer(help="Make a benchmark of single decisions, or score an agent on one.", rich_markup_mode=None)
Scenarios = Annotated[
    list[str] | None,
    typer.Option("--scenario", metavar="CODE", help="Only this one, such as P3, or a category. Repeat it for several."),
]


@app.command()
def make(
    out: Annotated[Path, typer.Option(metavar="DIR", help="The bench's folder. One that is there is resumed.")],
    per_scenario: Annotated[int, typer.Option(metavar="N", min=1, max=999)] = 24,
    seed: Annotated[int, typer.Option(metavar="N", min=0, max=2**63 - 1)] = 0,
    scenarios: Scenarios = None,
    model: Annotated[Path | None, typer.Option(metavar="DIR", help="For play-outs. Default: the shipped one.")] = None,
    threads: Cores = None,
    patch_file: PatchFileOption = None,
    as_json: AsJson = False,
) -> None:
    """Generate and label tasks in 40 scenarios."""
    import os

    from policy import bench
    from sim import TapsterError

    total, made = per_scenario * len(bench.scenarios_named(scenarios or ())), []
    rules, cores = rules_in_force(patch_file), threads or os.cpu_count() or 1
    tasks = bench.make(out, rules, per_scenario, seed, scenarios or (), model, cores)
    with progress("Making tasks", total) as advance:
        for task in counted(tasks, advance):
            made.append(task)
            if as_json:
                emit_json(task._asdict())
            elif task.status == "made":
                say(f"{len(made)}/{total}: {task.task} (deals dropped: {task.dropped})")
    if missing := [task.task for task in made if task.status == "missing"]:
        raise TapsterError(f"no deal had a clear answer for {', '.join(missing)}; the other tasks are in {out}")
    if not as_json:
        kept = sum(task.status == "kept" for task in made)
        say(f"{total} tasks of Season {rules.season} are in {out}" + (f"; {kept} were there already." if kept else "."))


def _teacher(url: str | None, name: str | None) -> "LlmSettings":
    import msgspec

    from daemon.settings import load_settings
    from ledger import home
    from policy.llm import LlmSettings
    from sim import TapsterError

    given = {key: value for key, value in (("url", url), ("model", name)) if value}
    try:
        return msgspec.convert(msgspec.to_builtins(load_settings(home()).teacher) | given, LlmSettings)
    except msgspec.ValidationError:
        raise TapsterError("--url must begin with http:// or https://, and hold no key or query") from None


def _report_headline(tasks: "Sequence[Task]", results: "Sequence[TaskResult]") -> None:
    from policy.bench.headline import headline

    say("The advisor's own score, on the scenarios whose labels it did not make:")
    table(
        ["Labels", "Tasks", "Correct", "By chance"],
        ([row.labels, row.tasks, f"{row.correct:.0%}", f"{row.chance:.0%}"] for row in headline(tasks, results)),
    )
    say("\nBelow, the agent may run the simulator that made the labels, so this is mostly a check of the bench:")


def _report(marks: "Sequence[TaskResult]") -> None:
    from policy.bench import SCENARIOS, scores, weakest

    groups = scores(marks, lambda code: SCENARIOS[code].category) | scores(marks, lambda _: "Overall")
    table(
        ["Category", "Tasks", "Correct", "Within 1 s"],
        (
            [name, tasks, f"{right / tasks:.1%}", f"{quick / tasks:.1%}"]
            for name, (tasks, right, quick) in groups.items()
        ),
    )
    if weak := weakest(marks)[:5]:
        say("")
        table(["Weakest", "", "Missed"], ([one.scenario, one.title, f"{one.missed}/{one.tasks}"] for one in weak))


@app.command()
def run(
    folder: Annotated[Path, typer.Argument(metavar="DIR")],
    agent: Annotated[Literal["random", "scripted", "policy", "best", "llm", "llm-tools"], typer.Option()] = "best",
    scenarios: Scenarios = None,
    seed: Annotated[int, typer.Option(metavar="N", help="Of the agent's own chance.")] = 0,
    model: Annotated[Path | None, typer.Option(metavar="DIR", help="Default: the one that gives the advice.")] = None,
    url: Annotated[
        str | None,
        typer.Option("--url", metavar="URL", help="The llm's endpoint. Default: [teacher] in settings.toml."),
    ] = None,
    llm: Annotated[str | None, typer.Option(metavar="NAME", help="The endpoint's name for the model.")] = None,
    answers: Annotated[Path | None, typer.Option(metavar="FILE", help="Keep the answers here, and resume.")] = None,
    patch_file: PatchFileOption = None,
    as_json: AsJson = False,
) -> None:
    """Score an agent by category and within one second. For `best`, the advisor's own score comes first."""
    from daemon.models import model_in_use
    from ledger import home
    from policy import bench
    from policy.bench.headline import HEADLINE_SCENARIOS, AdvisorAlone
    from sim import TapsterError

    if (url or llm) and not agent.startswith("llm"):
        raise TapsterError("--url and --llm go with --agent llm or llm-tools")
    tasks, marks = bench.read_tasks(folder, scenarios or ()), []
    rules = bench.in_its_season(folder, rules_in_force(patch_file))
    if not bench.made_under(folder, rules):
        print(f"{folder} was made under other rules, so some labels may be out of date.", file=sys.stderr)
    teacher = _teacher(url, llm) if agent.startswith("llm") else None
    model = model or model_in_use(home())
    player = bench.agent_named(agent, rules, model, teacher)
    who = f"{agent} {teacher.model if teacher else bench.fingerprint(model)} {rules.fingerprint}"
    asked = bench.run_into(answers, folder, tasks, player, seed, who) if answers else bench.run(tasks, player, seed)
    with progress(f"Asking {agent}", len(tasks)) as advance:
        for mark in counted(asked, advance):
            marks.append(mark)
            if mark.fault:
                print(f"{mark.task} counts as wrong: {mark.fault}", file=sys.stderr)
    own_tasks = [task for task in tasks if agent == "best" and task.scenario in HEADLINE_SCENARIOS]
    own = list(bench.run(own_tasks, AdvisorAlone(rules, model), seed)) if own_tasks else []
    if not as_json:
        if own:
            _report_headline(own_tasks, own)
        _report(marks)
        say(f"\nThe tasks are of Season {rules.season}.")
        return
    own_correct = {code: score.correct for code, score in bench.scores(own).items()}
    for code, score in bench.scores(marks).items():
        row = {"scenario": code, "category": bench.SCENARIOS[code].category, **score._asdict()}
        emit_json(row | {"advisor_correct": own_correct.get(code)})


COMMANDS: Commands = {"bench": app}
