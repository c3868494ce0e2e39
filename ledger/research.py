"""The research loop's memory, as its events now stand."""

from functools import cached_property
from typing import Literal

from ledger.database import Ledger
from ledger.model_events import GateJudged
from ledger.research_events import (
    CheckAdded,
    Design,
    ExperimentBuilt,
    ExperimentDeployed,
    ExperimentEnded,
    ExperimentPlanned,
    FindingRecorded,
    GoalSet,
    HandedOff,
    Observed,
    QuestionAsked,
)
from sim import catalog

__all__ = ["ResearchMemory"]

Standing = Literal["stands", "corrected", "repeated", "expired"]


class ResearchMemory:
    """A snapshot: each part is read on first use. Lists are oldest first, and dictionaries are by experiment."""

    def __init__(self, ledger: Ledger) -> None:
        self.ledger = ledger

    @cached_property
    def goal(self) -> GoalSet:
        return [GoalSet(), *self.ledger.read(GoalSet)][-1]

    @cached_property
    def build(self) -> int:
        """The patch: the card data's, or a later one that the player has played."""
        return max([catalog().build, *(match.build or 0 for match in self.ledger.matches(real_only=True))])

    @cached_property
    def hand_offs(self) -> list[HandedOff]:
        return self.ledger.read(HandedOff)

    @cached_property
    def observations(self) -> list[Observed]:
        return self.ledger.read(Observed)

    @cached_property
    def planned(self) -> dict[int, ExperimentPlanned]:
        return {one.experiment: one for one in self.ledger.read(ExperimentPlanned)}

    @cached_property
    def changes(self) -> dict[int, str]:
        return {one.experiment: one.change for one in self.ledger.read(ExperimentBuilt)}

    @cached_property
    def ended(self) -> dict[int, ExperimentEnded]:
        return {one.experiment: one for one in self.ledger.read(ExperimentEnded)}

    @cached_property
    def deployed(self) -> dict[int, ExperimentDeployed]:
        return {one.experiment: one for one in self.ledger.read(ExperimentDeployed)}

    @cached_property
    def findings(self) -> list[FindingRecorded]:
        return self.ledger.read(FindingRecorded)

    @cached_property
    def lessons(self) -> list[CheckAdded]:
        return self.ledger.read(CheckAdded)

    @cached_property
    def questions(self) -> list[QuestionAsked]:
        return self.ledger.read(QuestionAsked)

    @property
    def current(self) -> ExperimentPlanned:
        """The experiment in hand. Release 1's hand-offs name none, and meant the latest."""
        named = (one.experiment for one in reversed(self.hand_offs) if one.experiment)
        return self.planned[next(named, len(self.planned))]

    def unfinished(self) -> ExperimentPlanned | None:
        """Returns the oldest experiment that has not ended."""
        return next((one for number, one in self.planned.items() if number not in self.ended), None)

    def latest_verdict(self, experiment: int) -> GateJudged | None:
        verdicts = reversed(self.ledger.read(GateJudged))
        return next((one for one in verdicts if one.candidate == f"experiment {experiment}"), None)

    def seen(self, model: str) -> list[Observed]:
        return [one for one in self.observations if one.model == model and one.build >= self.build]

    def standing(self, finding: FindingRecorded) -> Standing:
        later = [one for one in self.findings[finding.finding :] if one.design == finding.design]
        if later:
            return "corrected" if later[0].corrects else "repeated"
        return "expired" if finding.build < self.build else "stands"

    def that_stand(self) -> list[FindingRecorded]:
        return [one for one in self.findings if self.standing(one) == "stands"]

    def adopted(self) -> list[Design]:
        """What the night trains with. Each was found better with those before it in force."""
        better = (one.design for one in self.that_stand() if one.verdict == "better")
        return [design for design in better if design.kind in ("training", "opponents")]

    def forbidding(self, about: str) -> CheckAdded | None:
        return next((one for one in self.lessons if (one.check, one.about) == ("never", about)), None)

    def least(self, check: Literal["games", "seconds"], about: str) -> float:
        return max((one.least for one in self.lessons if (one.check, one.about) == (check, about)), default=0)
