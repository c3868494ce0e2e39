"""What the nights did: experiments, models and their gates, the simulator's drift from real fights, and rulings."""

from collections.abc import Iterator
from contextlib import suppress
from typing import ClassVar, NamedTuple

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType

from ledger import Entry, Ledger
from sim import catalog
from tui import wording
from tui.screen import plots
from tui.screen.backend import Backend
from tui.screen.browser import RELOAD, Browser, browsing_keys, labelled
from tui.screen.page import Drawing, Listing
from tui.screen.pages.research import ResearchPage
from tui.screen.text import fitted

_LONGEST_LIST = 12


class ModelsTopic(NamedTuple):
    name: str
    subjects: tuple[str, ...]
    # Stands in for an empty list.
    about: str


TOPICS = (
    ModelsTopic(
        "Nights",
        ("night.stage_ended", "model", "experiment.finished"),
        "Each night trains the learner further. `tapster nightly` does it now.",
    ),
    ModelsTopic("Tests", ("gate",), "A new model must pass its tests before it gives advice."),
    ModelsTopic(
        "Accuracy", ("anchor.measured", "replay"), "Each night measures the simulator against your new matches."
    ),
    ModelsTopic("Rule fixes", ("ruling",), "Tapster corrects its simulator where your real games disagree with it."),
)
# An event in one line, from its fields. A kind that is not here, or no longer fits, lists them instead.
GISTS = {
    "night.stage_ended": "{stage}: {status}, {detail}",
    "anchor.measured": "{proxy}, build {patch}: {verdict}; {summary}",
    "gate.judged": "Model {candidate}, test {gate}: {summary}",
    "replay.finished": "{fights_exact}/{fights} fights and {actions_exact}/{actions} moves exact, match {match}",
    "ruling.made": "{ruling}. {subject}: {evidence}",
    "model.candidate_stored": "{model}",
    "experiment.finished": "{games:,} games in {seconds:.0f} s, and {learner_games:,} in all",
    "model.learner_started": "From {model}, since {reason}",
    "model.superseded": "{model}, by {by}",
    "model.refused": "{model} failed test {gate}: {reason}",
    "model.promoted": "{model}, in place of {replaces}",
    "model.rolled_back": "{model} to {to}: {reason}",
}


class ModelsPage(Browser):
    NAME = "Models"
    LEGEND = "Accuracy plots how far the odds were from your real fights' results: 0 is perfect, and 0.667 a guess."
    BINDINGS: ClassVar[list[BindingType]] = [
        *browsing_keys("Nights, tests, accuracy, rule fixes"),
        Binding("f", "research", "Research", tooltip="Findings, experiments, the goal and open questions"),
        RELOAD,
    ]

    def __init__(self, backend: Backend) -> None:
        super().__init__(backend)
        self._in_use = ""
        self._entries: dict[ModelsTopic, list[Entry]] = {topic: [] for topic in TOPICS}

    def topics(self) -> list[tuple[str, int]]:
        return [(topic.name, len(entries)) for topic, entries in self._entries.items()]

    def remark(self) -> str:
        return self._in_use

    def above(self) -> ComposeResult:
        yield Drawing(self._drift, "drift", "framed")

    def action_load(self) -> None:
        def read() -> tuple[str, dict[ModelsTopic, list[Entry]]]:
            from daemon.learner import read_learner
            from daemon.models import read_registry

            with Ledger(self.backend.home) as ledger:
                found = {topic: [e for one in topic.subjects for e in ledger.events(one)] for topic in TOPICS}
                models, learner = read_registry(ledger), read_learner(ledger)
            in_use = f"{'Pinned' if models.pinned else 'In use'}: {models.in_use}"
            in_use += f"; learner: {learner.games:,} games" if learner else ""
            return in_use, {topic: sorted(entries, key=lambda entry: -entry.seq) for topic, entries in found.items()}

        def take(found: tuple[str, dict[ModelsTopic, list[Entry]]]) -> None:
            self._in_use, self._entries = found
            self.relist()

        self.work("load", read, take)

    def action_research(self) -> None:
        self.app.push_screen(ResearchPage(self.backend))

    def draw(self) -> None:
        topic = TOPICS[self.at]
        self.title_of("drift", "Error of the odds on your fights, night by night (lower is better)")
        self.title_of("rows", topic.name)
        self.title_of("frame", "Details")
        self.query_one("#drift").display = bool(self._briers())
        entry = self.under_cursor(self._entries[topic])
        self.tell(labelled(_flat(entry.fields)) if entry else [f"Nothing yet. {topic.about}"])

    def relist(self) -> None:
        entries = self._entries[TOPICS[self.at]]
        room = self.app.size.width - max(map(len, map(_happening, entries)), default=0) - (26 if self.roomy else 22)
        rows = ((f"{e.time.astimezone():%m-%d %H:%M}", _happening(e), fitted(_gist(e), room)) for e in entries)
        self.query_one(Listing).fill(("When", "What", "In brief"), rows)

    def _briers(self) -> list[float]:
        """Those of the newest patch come last, in the order measured."""
        measures = (
            entry.fields for entry in reversed(self._entries[TOPICS[self.at]]) if entry.kind == "anchor.measured"
        )
        odds = [one for one in measures if one["proxy"] == "odds" and one["patch"] != "all"]
        return [one["figures"]["brier"]["value"] for one in sorted(odds, key=lambda one: one["patch"].zfill(9))]

    def _drift(self, width: int, height: int) -> list[Text]:
        return plots.curve(self._briers(), width, height, digits=3) if self._briers() else []


def _happening(entry: Entry) -> str:
    if isinstance(passed := entry.fields.get("passed"), bool):
        return "Passed" if passed else "Failed" if entry.fields.get("decided", True) else "Not yet judged"
    if entry.kind == "experiment.finished":
        return "Training finished"
    return entry.kind.replace(".", " ").replace("_", " ").capitalize()


def _gist(entry: Entry) -> str:
    with suppress(LookupError, TypeError, ValueError):
        return " ".join(GISTS[entry.kind].format_map(entry.fields).split())
    return ", ".join(" ".join(f"{name} {value}".split()) for name, value in _flat(entry.fields))


def _flat(value: object, name: str = "") -> Iterator[tuple[str, str]]:
    """Any event's fields as named lines, so that a kind from a later release still shows."""
    if isinstance(value, dict):
        for key, inner in value.items():
            yield from _flat(inner, f"{name} {key}".replace("_", " ").strip())
    elif isinstance(value, list):
        for item in value[:_LONGEST_LIST]:
            yield name, ", ".join(" ".join(pair).strip() for pair in _flat(item))
        if len(value) > _LONGEST_LIST:
            yield name, f"and {len(value) - _LONGEST_LIST} more"
    elif isinstance(value, bool):
        yield name, "yes" if value else "no"
    elif isinstance(value, str) and value in catalog():
        yield name, f"{wording.name(value)} ({value})"
    elif value is not None:
        yield name, f"{value:.3f}" if isinstance(value, float) else str(value)
