"""Changes to the playbook."""

from typing import Any, Literal

from ledger.event import Event
from ledger.interval import Interval

__all__ = [
    "BeliefsChecked",
    "BuildsMined",
    "HabitsReviewed",
    "LessonJudged",
    "LessonRefused",
    "LessonRetired",
    "LessonVerified",
    "PartWeighed",
    "PlanRefined",
    "PlaybookRevised",
    "SkillCurated",
]


class PlaybookRevised(Event, frozen=True, kw_only=True, tag="playbook.revised"):
    """The whole playbook after one sitting, whose other events come just before this one."""

    # In `Ledger.files`.
    file: str
    model: str
    games: int
    # The rounds in which the adapters and the bank were trained in turn, and the bandit's tests.
    rounds: int
    tests: int
    # The real matches that it read for the first time.
    matches: tuple[str, ...]
    teacher_failures: tuple[str, ...]


class BuildsMined(Event, frozen=True, kw_only=True, tag="build.mined"):
    """The builds themselves are in the playbook that follows."""

    model: str
    season: int
    seats: int
    builds: tuple[str, ...]
    # How often the build named on turn 8 was the final one.
    named_rightly: float


class PartWeighed(Event, frozen=True, kw_only=True, tag="playbook.part_weighed"):
    part: str
    games: int
    gain: Interval
    weighted: bool


class SkillCurated(Event, frozen=True, kw_only=True, tag="skill.curated"):
    operation: Literal["refined", "materialised", "merged", "split", "retired", "named"]
    skill: str
    name: str
    contract: tuple[str, ...]


class PlanRefined(Event, frozen=True, kw_only=True, tag="plan.refined"):
    edges: int
    added: int
    removed: int


class BeliefsChecked(Event, frozen=True, kw_only=True, tag="belief.checked"):
    real: bool
    figures: dict[str, float]


class LessonJudged(Event, frozen=True, kw_only=True):
    lesson: str
    sentence: str
    # Its typed condition and bias.
    rule: dict[str, Any]
    source: str
    habit: str | None
    same_games: int
    same: Interval
    fresh_games: int
    fresh: Interval | None


class LessonVerified(LessonJudged, frozen=True, kw_only=True, tag="lesson.verified"):
    pass


class LessonRefused(LessonJudged, frozen=True, kw_only=True, tag="lesson.refused"):
    pass


class LessonRetired(Event, frozen=True, kw_only=True, tag="lesson.retired"):
    lesson: str
    sentence: str
    by: Literal["player", "night"]
    reason: str


class HabitsReviewed(Event, frozen=True, kw_only=True, tag="lesson.reviewed"):
    """One night's look at the player's habits. The verdicts that it changed come just before it."""

    model: str
    # The matches that were judged, oldest first.
    matches: tuple[str, ...]
    # Each verified habit with its price, counts and drills, the costliest first.
    habits: tuple[dict[str, Any], ...] = ()
    # The sentences of the habits that the matches no longer show.
    cured: tuple[str, ...] = ()
    # How many suspected habits the replays cleared, and how many were still open when the time ran out.
    cleared: int = 0
    undecided: int = 0
    tests: int = 0
    teacher_failures: tuple[str, ...] = ()
