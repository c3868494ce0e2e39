"""Commands that review a match or a session."""

from collections.abc import Iterable
from typing import Annotated, TypeVar

import typer

from tui.commands import Commands, typed_id
from tui.output import AsJson, emit_json, progress, say, table

T = TypeVar("T")
MatchId = Annotated[
    str | None, typer.Argument(metavar="[ID]", help="A match's id from `tapster matches`. Default: your newest.")
]


def review(match_id: MatchId = None, as_json: AsJson = False) -> None:
    """Review a match: its turning points, your pace, and how much was luck."""
    from daemon.review import Reviewer, recorded_game, session_of
    from ledger import Ledger, home
    from tui import review_wording as words

    with Ledger(home()) as ledger:
        game = recorded_game(ledger, typed_id(match_id) if match_id else session_of(ledger)[-1].id)
    found = _finished(Reviewer(home()).stages(game))
    if as_json:
        emit_json(found)
        return
    say(f"Match {found.match}: {words.title(found)}")
    _print_paragraphs(words.findings(found))
    say("\nTurning points" + ("" if found.turning_points else ": none"))
    for point in found.turning_points:
        event = f"{words.point_size(point).capitalize()}. {words.point_event(point, found)}."
        _print_paragraphs([(f"Turn {point.turn}", event), ("", words.point_reason(point, found))], 9)
    if found.turns:
        say("")
        table(*words.turn_table(found.turns, brief=True))
        _print_paragraphs([("", words.PACE_NOTE * any(row.ladder for row in found.turns))], 0)


def recap(match_id: MatchId = None, as_json: AsJson = False) -> None:
    """Sum up the session in which a match was played."""
    from daemon.review import recap_stages
    from ledger import Ledger, home
    from tui import review_wording as words

    with Ledger(home()) as ledger:
        summed = _finished(recap_stages(ledger, match_id and typed_id(match_id)))
    if as_json:
        emit_json(summed)
        return
    say(f"Session of {summed.began.astimezone():%Y-%m-%d %H:%M}: {words.session_title(summed)}")
    _print_paragraphs(words.session_findings(summed))
    say("")
    table(("Match", *words.SESSION_HEADINGS), ((one.match, *words.session_cells(one)) for one in summed.reviews))


def _finished(stages: Iterable[tuple[float, T]]) -> T:
    """Runs a review to its end behind a progress bar, and returns the result."""
    with progress("Reviewing", 1) as advance:
        for stage in stages:
            advance(stage[0])
    return stage[1]


def _print_paragraphs(findings: list[tuple[str, str]], indent: int = 7) -> None:
    import shutil
    import textwrap

    width = min(shutil.get_terminal_size().columns, 120)
    for label, words in findings:
        if words:
            say(textwrap.fill(words, width, initial_indent=label.ljust(indent), subsequent_indent=" " * indent))


COMMANDS: Commands = {"review": review, "recap": recap}
