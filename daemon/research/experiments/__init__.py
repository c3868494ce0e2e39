"""Each kind of experiment: how it is built, trained, judged and put to use."""

from daemon.research.context import ResearchContext
from daemon.research.experiments.base import Experiment, Result
from daemon.research.experiments.definitions import DefinitionExperiment
from daemon.research.experiments.rules import RuleExperiment
from daemon.research.experiments.search import SearchExperiment
from daemon.research.experiments.training import TrainingExperiment
from ledger.research import ResearchMemory
from ledger.research_events import Kind

__all__ = ["Experiment", "Result", "experiment_for"]

_KINDS: dict[Kind, type[Experiment]] = {
    "training": TrainingExperiment,
    "opponents": TrainingExperiment,
    "search": SearchExperiment,
    "rule": RuleExperiment,
    "definition": DefinitionExperiment,
}


def experiment_for(lab: ResearchContext, memory: ResearchMemory) -> Experiment:
    return _KINDS[memory.current.design.kind](lab, memory)
