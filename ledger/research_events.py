"""All that the research loop's roles say to each other, and to the player."""

from typing import Literal

from msgspec import Struct, field, json

from ledger.event import Event
from ledger.interval import Interval

__all__ = [
    "Aim",
    "CheckAdded",
    "Design",
    "ExperimentBuilt",
    "ExperimentDeployed",
    "ExperimentEnded",
    "ExperimentPlanned",
    "FindingRecorded",
    "GoalSet",
    "HandedOff",
    "Kind",
    "Miss",
    "Observed",
    "QuestionAsked",
    "Role",
    "Step",
    "Symptom",
    "Verdict",
]

Role = Literal["lead", "environment", "opponents", "training", "audit", "deployment"]
Step = Literal["observe", "diagnose", "plan", "implement", "train", "evaluate", "deploy", "reflect"]
Aim = Literal["balanced", "strength", "fidelity"]
Kind = Literal["training", "opponents", "search", "rule", "definition"]
# `small`: the arena found no gain. `withdrawn`: what was put to use has been taken back.
Verdict = Literal["better", "worse", "small", "right", "wrong", "withdrawn"]
# docs/research.md explains each.
Miss = Literal["refuted", "undecided", "refused", "failed", "unanswered", "overtaken", "unfinished"]


class Design(Struct, frozen=True):
    """A typed experiment: one setting with another value. For a definition, `name` is the card."""

    kind: Kind
    name: str
    value: bool | float | str = ""

    def __str__(self) -> str:
        value = f"{self.value:g}" if type(self.value) in (int, float) else json.encode(self.value).decode()
        return f"{self.kind} {self.name}" + ("" if self.kind == "definition" else f" = {value}")


class GoalSet(Event, frozen=True, kw_only=True, tag="research.goal_set"):
    aim: Aim = "balanced"
    # For the teacher.
    note: str = ""


class Observed(Event, frozen=True, kw_only=True, tag="research.observed"):
    """Games of the planner against the exam library, and fresh benchmark tasks."""

    model: str
    seconds: float
    # The mean share of fights won: on each turn from the first, and in each game, by its hero.
    turns: tuple[float, ...]
    heroes: dict[str, tuple[float, ...]]
    # By scenario, whether each answer was right.
    tasks: dict[str, tuple[bool, ...]]
    # It says nothing of a later patch.
    build: int = 0

    @property
    def games(self) -> int:
        return sum(map(len, self.heroes.values()))


class Symptom(Struct, frozen=True):
    kind: Literal["divergence", "card", "drift", "turns", "heroes", "benchmark"]
    # A rule, a card, a proxy, a phase of the game, a hero or a category of scenarios.
    about: str
    # From 0 to 1.
    weight: float
    words: str


class HandedOff(Event, frozen=True, kw_only=True, tag="research.handed_off"):
    """A step is done. The latest says who does what next, so a stopped loop goes on from it."""

    iteration: int
    step: Step
    sender: Role
    next: Step
    to: Role
    note: str
    seconds: float
    symptoms: tuple[Symptom, ...] = ()
    # The experiment in hand, from the plan on.
    experiment: int | None = None


class ExperimentPlanned(Event, frozen=True, kw_only=True, tag="experiment.planned"):
    experiment: int
    iteration: int
    design: Design
    by: Literal["lead", "teacher"]
    why: str
    worth: float
    # What it is run on: the newest promoted model, the rules' fingerprint, the patch and the number of real matches.
    model: str
    rules: str
    build: int
    matches: int
    # The most paired games of each of G3 and G4, and the smallest gain in places that they can be relied on to find.
    games: int
    smallest_effect: float | None = None


class ExperimentBuilt(Event, frozen=True, kw_only=True, tag="experiment.built"):
    experiment: int
    # A piece of a patch file, the two training plans as JSON, or a model's search settings as JSON.
    change: str


class ExperimentEnded(Event, frozen=True, kw_only=True, tag="experiment.ended"):
    experiment: int
    outcome: Verdict | Miss
    result: str
    # The first seed of each gate's games, and each run of training's.
    seeds: dict[str, int] = field(default_factory=dict)
    matches: tuple[str, ...] = ()
    # Its cost, on the clock.
    seconds: float


class ExperimentDeployed(Event, frozen=True, kw_only=True, tag="experiment.deployed"):
    experiment: int
    ruling: int | None = None
    model: str | None = None


class FindingRecorded(Event, frozen=True, kw_only=True, tag="finding.recorded"):
    finding: int
    experiment: int
    design: Design
    verdict: Verdict
    claim: str
    # Those that failed to refute it.
    gates: tuple[str, ...]
    gain: Interval | None = None
    # It expires with this build.
    build: int
    corrects: int | None = None

    def identity(self) -> str:
        return str(self.finding)


class CheckAdded(Event, frozen=True, kw_only=True, tag="research.lesson_learned"):
    """A mistake, as a check that every later experiment must pass."""

    lesson: int
    experiment: int
    # `never`: this design or change is not tried again. `games`, `seconds`: this measure needs at least `least`.
    check: Literal["never", "games", "seconds"]
    about: str
    least: float = 0
    text: str

    def identity(self) -> str:
        return str(self.lesson)


class QuestionAsked(Event, frozen=True, kw_only=True, tag="research.question_asked"):
    """A rule that the real matches leave open. The answer is the player's ruling on it."""

    question: int
    setting: str
    text: str
    choices: tuple[str, ...]

    def identity(self) -> str:
        return self.setting
