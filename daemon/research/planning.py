"""Picks the next experiment: first what the real matches contradict, and then what is worth most for its time."""

from collections.abc import Iterator, Sequence
from datetime import UTC, datetime, timedelta
from statistics import median
from typing import Literal, NamedTuple

from daemon.models import folder_of, read_registry
from daemon.night.anchors import real_matches, real_runs
from daemon.research import prompts
from daemon.research.context import ResearchContext, StepResult
from daemon.research.experiments import contests
from daemon.research.knobs import DISPUTES, KNOBS, Measure, changes_the_agent, checked, measure_of, values_of
from daemon.rulings.deciding import players_subjects
from ledger.research import ResearchMemory
from ledger.research_events import Aim, Design, ExperimentEnded, ExperimentPlanned
from policy.model import read_settings
from sim import TapsterError, rules_at

# Seconds on one core, until this home has measured its own.
_COSTS: dict[Measure, float] = {"replay": 10, "definition": 40, "search": 1600, "training": 5000}
# What a change to the agent is worth, and one to the simulator.
_AIMS: dict[Aim, tuple[float, float]] = {"balanced": (1, 1), "strength": (1, 0.001), "fidelity": (0.001, 1)}
# The stake of an experiment that no symptom calls for, and of a teacher's.
_CURIOSITY, _TEACHERS = 0.1, 0.5
# A card gets this many proposals on the same real matches. After a teacher's silence it waits this long.
_ATTEMPTS, _REST = 3, timedelta(hours=6)
# Each finding on a design or a setting leaves this much of the interest in it.
_REPEAT = 0.4
# The kinds of symptom in which the real matches contradict the simulator or the opponents.
_CONTRADICTIONS = ("divergence", "card", "drift")


class ExperimentOption(NamedTuple):
    design: Design
    stake: float
    why: str
    by: Literal["lead", "teacher"] = "lead"
    # It could mend something that the real matches contradict.
    contradicted: bool = False


class ExperimentPicker:
    def __init__(self, lab: ResearchContext, memory: ResearchMemory) -> None:
        ledger = lab.ledger
        self._lab, self._memory, self._symptoms = lab, memory, memory.hand_offs[-1].symptoms
        self._model, self._rules = read_registry(ledger).line[-1], rules_at(ledger.home)
        self._matches = sum(match.mode == "solo" for match in ledger.matches(real_only=True))
        self._search = read_settings(folder_of(ledger.home, self._model)).search
        self._players, self._has_real_runs = players_subjects(ledger), bool(real_runs(real_matches(ledger)))
        recent = (one for one in ledger.events(ExperimentEnded.kind()) if datetime.now(UTC) - one.time < _REST)
        self._teacher_rests = any(one.fields["outcome"] == "unanswered" for one in recent)

    def options(self) -> Iterator[ExperimentOption]:
        for name, knob in KNOBS.items():
            yield from (self._for(Design(knob.kind, name, float(value)), knob.cures) for value in knob.tries)
        for name, dispute in DISPUTES.items():
            yield from (self._for(Design("rule", name, value), (*dispute.cures, "odds")) for value in values_of(name))
        for one in self._symptoms:
            if one.kind == "card":
                yield ExperimentOption(
                    Design("definition", one.about), _CURIOSITY + one.weight, one.words, contradicted=True
                )

    def _for(self, design: Design, cures: Sequence[str]) -> ExperimentOption:
        cured = [one for one in self._symptoms if one.kind in cures or one.about in cures]
        worst = max(cured, key=lambda one: (one.kind in _CONTRADICTIONS, one.weight), default=None)
        if worst is None:
            return ExperimentOption(design, _CURIOSITY, "it has not been tried")
        return ExperimentOption(design, _CURIOSITY + worst.weight, worst.words, "lead", worst.kind in _CONTRADICTIONS)

    def objection(self, design: Design) -> str | None:
        memory = self._memory
        if lesson := memory.forbidding(str(design)):
            return f"lesson {lesson.lesson} forbids it"
        # The arena's games add up over any number of runs, but a replay must fit into one.
        needed = max(self.cost(design), memory.least("seconds", measure_of(design)))
        if not changes_the_agent(design) and needed > self._lab.seconds:
            return "it needs more time than this run has"
        if not changes_the_agent(design) and not self._matches:
            return "there is no real match to judge it by"
        if {f"settings.{design.name}", f"cards.{design.name}.definition"} & self._players:
            return "the player has ruled on it"
        if design.kind == "definition" and (not self._lab.teacher or self._teacher_rests):
            return "it needs a teacher"
        if self._changes_nothing(design):
            return "it changes nothing"
        tries = sum(self._is_repeat(one) for one in memory.planned.values() if one.design == design)
        return "it has been tried" if tries >= (_ATTEMPTS if design.kind == "definition" else 1) else None

    def _changes_nothing(self, design: Design) -> bool:
        if now := {"rule": self._rules.settings, "search": self._search}.get(design.kind):
            return bool(getattr(now, design.name) == design.value)
        return design in self._memory.adopted() or (design.name == "real_boards" and not self._has_real_runs)

    def _is_repeat(self, earlier: ExperimentPlanned) -> bool:
        """Returns whether it was run on the same evidence, and with as many games as it would get now."""
        ended = self._memory.ended.get(earlier.experiment)
        if (
            not ended
            or ended.outcome in ("overtaken", "unfinished", "unanswered")
            or earlier.build < self._memory.build
        ):
            return False
        if not changes_the_agent(earlier.design):
            return earlier.matches == self._matches
        return earlier.model == self._model and earlier.games >= contests.GAMES

    def cost(self, design: Design) -> float:
        measure, memory = measure_of(design), self._memory
        spent = [
            one.seconds
            for one in memory.ended.values()
            if measure_of(memory.planned[one.experiment].design) == measure and (one.seeds or one.matches)
        ]
        return max(median(spent[-5:]) if spent else _COSTS[measure], 1)

    def worth(self, option: ExperimentOption) -> float:
        """The stake, by the goal, the novelty and how often its measure has ended in a finding, for each minute."""
        design, memory = option.design, self._memory
        alike = [one for one in memory.planned.values() if measure_of(one.design) == measure_of(design)]
        found = {one.experiment for one in memory.findings}
        chance = (sum(one.experiment in found for one in alike) + 1) / (len(alike) + 2)
        repeats = sum(1 + (one.design == design) for one in alike if one.design.name == design.name)
        goal = _AIMS[memory.goal.aim][not changes_the_agent(design)]
        return option.stake * goal * chance * _REPEAT**repeats * 60 / self.cost(design)

    def planned(self, option: ExperimentOption) -> ExperimentPlanned:
        in_arena = changes_the_agent(option.design)
        return ExperimentPlanned(
            experiment=len(self._memory.planned) + 1,
            iteration=self._memory.hand_offs[-1].iteration,
            design=option.design,
            by=option.by,
            why=option.why,
            worth=round(self.worth(option), 5),
            model=self._model,
            rules=self._rules.fingerprint,
            build=self._memory.build,
            matches=self._matches,
            games=contests.GAMES if in_arena else 0,
            smallest_effect=round(contests.smallest_effect(contests.GAMES), 3) if in_arena else None,
        )


def plan(lab: ResearchContext, memory: ResearchMemory) -> StepResult:
    planner, aside = ExperimentPicker(lab, memory), ""
    options = [one for one in planner.options() if not planner.objection(one.design)]
    if paused := memory.unfinished():
        # Only a quick look at something that the real matches contradict may go before it.
        options = [one for one in options if one.contradicted and not changes_the_agent(one.design)]
        if not options:
            return StepResult(f"experiment {paused.experiment} goes on", next="train", experiment=paused.experiment)
    elif lab.teacher:
        try:
            idea = lab.teacher.ask(prompts.for_experiment(memory), prompts.Idea, seconds=lab.left())
            design = checked(idea.setting, idea.value)
            if objection := planner.objection(design):
                raise TapsterError(f"{design}: {objection}")
            options.append(ExperimentOption(design, _TEACHERS, prompts.one_line(idea.why), "teacher"))
        except TapsterError as error:
            aside = f" (no idea of the teacher's is used: {error})"
    if not options:
        return StepResult(f"no experiment is left that fits this run{aside}", next="observe")
    planned = planner.planned(max(options, key=lambda one: (one.contradicted, planner.worth(one))))
    reach = f", which can detect {planned.smallest_effect:.2f} places" if planned.smallest_effect else ""
    note = f"experiment {planned.experiment}, the best of {len(options)}: {planned.design}{reach}{aside}"
    return StepResult(note, [planned], experiment=planned.experiment)
