"""Running the night by hand, and its morning page."""

from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from tui.commands import Commands
from tui.output import AsJson, emit, progress, say

if TYPE_CHECKING:
    from daemon.night import StageReport


def nightly(
    minutes: Annotated[
        float | None, typer.Option(metavar="M", min=0, max=720, help="The time to spend. Default: the setting.")
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Run the night now: replay, rule, re-anchor, retrain and gate."""
    from daemon import PlayerSettings, load_settings
    from daemon.night import run_night
    from ledger import Ledger, home

    if minutes is None:
        minutes = load_settings(home()).night_minutes or PlayerSettings().night_minutes
    with Ledger(home()) as ledger, progress("Night", 60 * minutes) as advance:
        tell_stages(run_night(ledger, minutes, advance), as_json)


def tell_stages(stages: "Iterable[StageReport]", as_json: bool) -> None:
    from sim import TapsterError

    failures = []
    for stage in stages:
        emit(as_json, stage, f"{stage.stage}: {stage.status}, {stage.detail}")
        if stage.status == "failed":
            failures.append(f"The {stage.stage} stage failed: {stage.detail}")
    if failures:
        raise TapsterError(failures[0])


def report(
    html: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Where the page goes. Default: report.html in the home.")
    ] = None,
    open_page: Annotated[bool, typer.Option("--open", help="Also open the page in your browser.")] = False,
    as_json: AsJson = False,
) -> None:
    """The morning report: your costliest habits and your last session, and then what the night did."""
    import webbrowser

    from ledger import Ledger, home
    from sim import TapsterError
    from tui.report import as_html, morning, show

    if html and html.suffix.lower() not in (".html", ".htm"):
        raise TapsterError(f"{html} is not the name of an HTML file")
    with Ledger(home()) as ledger, progress("Reviewing your last session", 1) as advance:
        sections = morning(ledger, advance)
    path = html or home() / "report.html"
    path.write_text(as_html(sections), encoding="utf-8")
    for section in sections:
        show(section, as_json)
    if not as_json:
        say(f"With plots: {path.resolve().as_uri()}")
    if open_page and not webbrowser.open(path.resolve().as_uri()):
        raise TapsterError(f"no browser could be started; open {path} yourself")


COMMANDS: Commands = {"nightly": nightly, "report": report}
