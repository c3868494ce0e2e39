"""A training setting or an opponent mix: a run with it against one without, and for G4 both again from a new seed."""

import hashlib
import shutil
from pathlib import Path

from msgspec import Struct, json
from msgspec.structs import replace

import policy
from daemon.night.anchors import curve_in_force, real_matches, real_runs
from daemon.night.gates.comparison import Contest
from daemon.night.tuning import TrainingOverrides, tuned
from daemon.research.context import StepResult
from daemon.research.experiments.base import Experiment, Result
from daemon.research.experiments.contests import contest
from policy import TrainingConfig
from policy.model import SETTINGS_FILE, read_settings
from policy.training.record import MODEL

# About 48,000 games for each run. Shorter runs end too much alike for any gate to tell them apart.
ROUNDS = 250
# Far above the nights' seeds. A control serves many experiments, and shares its games' seeds with each.
_SEEDS: dict[Contest, int] = {"G3": 2**20, "G4": 2**20 + 1}


class _Plans(Struct):
    """Both are written down at once, since a night may recalibrate the opponents while the experiment is paused."""

    changed: TrainingConfig
    control: TrainingConfig


def _games(plans: str) -> int:
    return ROUNDS * json.decode(plans, type=_Plans).changed.practice.games_a_round


class TrainingExperiment(Experiment):
    def _recipe(self, changed: bool) -> TrainingOverrides:
        plan = TrainingConfig.gentle(1, 0, curve_in_force(self.ledger))
        plan = replace(plan, rounds=ROUNDS, imitation_share=0, ppo_share=0)
        designs = [one for one in self.memory.adopted() if one != self.design] + [self.design] * changed
        return tuned(TrainingOverrides(plan, real_runs(real_matches(self.ledger)[: self.planned.matches])), designs)

    def build(self) -> str:
        _ = self.start
        return json.encode(_Plans(self._recipe(True).plan, self._recipe(False).plan)).decode()

    def describe(self, change: str) -> str:
        return f"{_games(change)} games of self-play with {self.design}"

    def train(self) -> str:
        before = read_settings(self.start).games_played
        ours, theirs = (read_settings(model).games_played - before for model in self._models("G3"))
        return f"a run of {ours} games, and its control of {theirs}"

    def _models(self, gate: Contest) -> tuple[Path, Path]:
        """Returns the gate's changed model and its control, and trains whatever of them is not yet trained."""
        plans = json.decode(self.change, type=_Plans)
        changed = TrainingOverrides(plans.changed, self._recipe(True).real)
        control = TrainingOverrides(plans.control, self._recipe(False).real)
        stamp = json.encode([control, self.planned.model, self.planned.rules])
        controls = self.lab.folder / f"control-{hashlib.sha256(stamp).hexdigest()[:12]}"
        for old in set(self.lab.folder.glob("control-*")) - {controls}:
            shutil.rmtree(old, ignore_errors=True)
        return self._run(self.folder / gate, changed, _SEEDS[gate]), self._run(controls / gate, control, _SEEDS[gate])

    def _run(self, folder: Path, recipe: TrainingOverrides, seed: int) -> Path:
        if not (folder / MODEL / SETTINGS_FILE).exists():
            plan = replace(recipe.plan, seed=seed)
            with self.lab.workers(self.rules) as workers:
                policy.train(folder, plan, self.start, workers, recipe.real, lambda point: self.lab.tick())
        return folder / MODEL

    def judge(self) -> Result:
        subject = f"In {_games(self.change)} games of self-play from {self.planned.model}, {self.design}"
        return contest(self, subject, self._models, {f"{gate} training": seed for gate, seed in _SEEDS.items()})

    def deploy(self) -> StepResult:
        """Does nothing but say so, because the night's training reads the finding itself."""
        return StepResult(f"the nights now train with {self.design}")
