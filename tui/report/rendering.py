"""The morning page in the terminal and as HTML. In both, text from a log or a person stays text."""

from collections.abc import Sequence
from pathlib import Path

from jinja2 import Template

from tui.output import emit_json, say, table
from tui.report.plots import laid_out
from tui.report.sections import ReportSection


def show(section: ReportSection, as_json: bool) -> None:
    if as_json:
        rows = [dict(zip(map(str.lower, section.headings), row, strict=True)) for row in section.rows]
        emit_json({"section": section.title, "lead": section.lead, "rows": rows})
        return
    say(f"{section.title.upper()}\n{printable(section.lead)}")
    if section.rows:
        table(section.headings, ([printable(cell) for cell in row] for row in section.rows))
    say("")


def printable(text: str) -> str:
    """A control character would be an order to the terminal."""
    return "".join(letter if letter.isprintable() or letter == "\n" else " " for letter in text)


def as_html(sections: Sequence[ReportSection]) -> str:
    source = Path(__file__).with_name("page.html").read_text(encoding="utf-8")
    page: str = Template(source, autoescape=True).render(sections=sections, laid_out=laid_out)
    return page
