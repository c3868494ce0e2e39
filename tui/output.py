"""Prints a command's results: lines for a person, or with `--json` one object per line. Progress goes to stderr."""

import json
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import TYPE_CHECKING, Annotated, TypeVar

import typer

if TYPE_CHECKING:
    from rich.console import Console

    from daemon.checks import Check

# Rich and msgspec are imported where they are used, to keep `tapster --help` quick.
AsJson = Annotated[bool, typer.Option("--json", help="Print one JSON object per line.")]
T = TypeVar("T")


def emit(as_json: bool, row: object, text: str) -> None:
    """Prints one result: `row` (a dict or a Struct) as JSON, or else `text`."""
    if as_json:
        emit_json(row)
    else:
        say(text)


def emit_json(row: object) -> None:
    import msgspec

    try:
        line = msgspec.json.encode(row)
    except UnicodeEncodeError:
        # A file's name need not be UTF-8.
        line = json.dumps(msgspec.to_builtins(row), ensure_ascii=False).encode(errors="replace")
    sys.stdout.flush()
    sys.stdout.buffer.write(line + b"\n")
    sys.stdout.buffer.flush()


def say(text: str) -> None:
    print(text, flush=True)


def warn(text: str) -> None:
    """Prints one line on stderr, where it does not disturb `--json`."""
    print(" ".join(text.splitlines()), file=sys.stderr, flush=True)


def table(headings: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """Prints a table. Cells are never read as markup, and None is shown as a dash."""
    from rich.table import Table

    grid = Table(*headings, box=None, pad_edge=False)
    for column in grid.columns:
        column.overflow = "fold"
    for row in rows:
        grid.add_row(*("-" if cell is None else str(cell) for cell in row))
    _console(stderr=False).print(grid)


def show_checks(checks: Iterable["Check"], as_json: bool) -> None:
    """Prints each check as it comes, and raises TapsterError at the end if any failed."""
    from sim import TapsterError

    failed = []
    for check in checks:
        remedy = f"\n{'':25}Remedy: {check.remedy}" if check.remedy else ""
        emit(as_json, check, f"{check.status:9}{check.check:16}{check.detail}{remedy}")
        if check.status == "failed":
            failed.append(check.check)
    if failed:
        raise TapsterError(f"Failed: {', '.join(failed)}.")


@contextmanager
def progress(label: str, total: float | None) -> Iterator[Callable[[float], None]]:
    """Yields a function to call with the amount done so far. Draws a bar on a terminal, and nothing elsewhere."""
    if not sys.stderr.isatty():
        yield lambda done: None
        return
    from rich.progress import BarColumn, Progress, TaskProgressColumn, TextColumn, TimeElapsedColumn

    columns = TextColumn("{task.description}", markup=False), BarColumn(), TaskProgressColumn(), TimeElapsedColumn()
    # Results bound for the same terminal print above the bar; those bound for a pipe must stay on stdout.
    with Progress(*columns, console=_console(stderr=True), transient=True, redirect_stdout=sys.stdout.isatty()) as bar:
        task = bar.add_task(label, total=total)
        yield lambda done: bar.update(task, completed=done)


def counted(items: Iterable[T], advance: Callable[[float], None]) -> Iterator[T]:
    """Yields the items, and advances a `progress` bar as each is finished."""
    for done, item in enumerate(items, 1):
        yield item
        advance(done)


def _console(stderr: bool) -> "Console":
    from rich.console import Console

    return Console(stderr=stderr, markup=False, emoji=False, highlight=False)
