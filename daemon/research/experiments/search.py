"""A search setting. A model carries its own, so a better one is promoted, pinned and rolled back like any model."""

from pathlib import Path

from msgspec import json
from msgspec.structs import replace

from daemon.models import folder_of, read_registry
from daemon.research.context import StepResult
from daemon.research.experiments.base import Experiment, Result, copy_model
from daemon.research.experiments.contests import contest
from daemon.research.knobs import KNOBS
from policy.model import SETTINGS_FILE, Search, read_settings


class SearchExperiment(Experiment):
    def _search(self, model: Path) -> Search:
        name, value = self.design.name, float(self.design.value)
        return replace(read_settings(model).search, **{name: int(value) if KNOBS[name].whole else value})

    def _changed(self, model: Path) -> Path:
        """Writes a copy of the model with the new setting."""
        folder, settings = self.folder / "changed", replace(read_settings(model), search=self._search(model))
        copy_model(model, folder)
        (folder / SETTINGS_FILE).write_bytes(json.encode(settings))
        return folder

    def build(self) -> str:
        return json.encode(self._search(self.start)).decode()

    def describe(self, change: str) -> str:
        return f"{self.planned.model} with {self.design}"

    def judge(self) -> Result:
        now = getattr(read_settings(self.start).search, self.design.name)
        subject = f"Against {self.planned.model}'s {now:g}, {self.design}"
        return contest(self, subject, lambda _: (self._changed(self.start), self.start), {})

    def deploy(self) -> StepResult:
        """Submits the newest promoted model with the setting. If that is not the one tested, it faces every gate."""
        newest = read_registry(self.ledger).line[-1]
        passed = list(self.gates().values()) if newest == self.planned.model else []
        return self.submit(self._changed(folder_of(self.ledger.home, newest)), passed)
