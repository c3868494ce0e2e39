"""A search setting. A model carries its own, so a better one is promoted, pinned and rolled back like any model."""

import shutil
from functools import cached_property
from pathlib import Path

from msgspec import json
from msgspec.structs import replace

from daemon.night.gates.comparison import Contest
from daemon.research.context import StepResult
from daemon.research.experiments.base import Experiment, Result
from daemon.research.experiments.contests import contest
from daemon.research.knobs import KNOBS
from policy import Advisor
from policy.evaluation.candidate import Candidate
from policy.evaluation.probes import ordered_wins
from policy.model import ONNX_FILE, SETTINGS_FILE, WEIGHTS_FILE, Model, Search, read_settings


class SearchExperiment(Experiment):
    def build(self) -> str:
        name, value = self.design.name, float(self.design.value)
        search = replace(read_settings(self.incumbent).search, **{name: int(value) if KNOBS[name].whole else value})
        return json.encode(search).decode()

    @cached_property
    def _model(self) -> Path:
        self.folder.mkdir(parents=True, exist_ok=True)
        for name in (ONNX_FILE, WEIGHTS_FILE):
            shutil.copyfile(self.incumbent / name, self.folder / name)
        settings = replace(read_settings(self.incumbent), search=json.decode(self.change, type=Search))
        (self.folder / SETTINGS_FILE).write_bytes(json.encode(settings))
        return self.folder

    def judge(self) -> Result:
        opponents, folders = self.lab.exam(self.rules), (self._model, self.incumbent)
        now = getattr(read_settings(self.incumbent).search, self.design.name)
        subject = f"Against {self.planned.model}'s {now:g}, {self.design}"
        if KNOBS[self.design.name].measure == "orders":
            advisors, planner = (
                [Advisor(one, self.rules) for one in folders],
                Model(self.incumbent).value_net(self.rules),
            )

            def order(_: Contest, seeds: range) -> list[float]:
                wins = (ordered_wins(advisors, planner, seed, opponents) for seed in seeds)
                return [100 * (ours - theirs) for ours, theirs in wins]

            return contest(self, subject, order, {})
        with self.lab.workers(self.rules) as workers:
            ours, theirs = (Candidate("", one, workers) for one in folders)
            return contest(self, subject, lambda _, seeds: ours.searched_gains_over(theirs, seeds), {})

    def deploy(self) -> StepResult:
        """The night's own G3 and G4 play the planner alone, which no search setting touches."""
        return self.submit(self._model, list(self.gates().values()))
