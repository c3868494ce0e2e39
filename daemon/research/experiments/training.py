"""A training setting or an opponent mix: a short run with it against one without, and both again for G4."""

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
from policy.evaluation.candidate import Candidate
from policy.model import SETTINGS_FILE, read_settings
from policy.training.record import MODEL

ROUNDS = 10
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
        return json.encode(_Plans(self._recipe(True).plan, self._recipe(False).plan)).decode()

    def describe(self, change: str) -> str:
        return f"{_games(change)} games of practice with {self.design}"

    def train(self) -> str:
        plans = json.decode(self.change, type=_Plans)
        changed, control = (
            TrainingOverrides(plans.changed, self._recipe(True).real),
            TrainingOverrides(plans.control, self._recipe(False).real),
        )
        stamp = json.encode([control, self.planned.model, self.planned.rules])
        controls = self.lab.folder / f"control-{hashlib.sha256(stamp).hexdigest()[:12]}"
        for old in set(self.lab.folder.glob("control-*")) - {controls}:
            shutil.rmtree(old, ignore_errors=True)
        for gate, seed in _SEEDS.items():
            self._run(self.folder / gate, changed, seed)
            shutil.copytree(self._run(controls / gate, control, seed), self._model(gate, False), dirs_exist_ok=True)
        before = read_settings(self.incumbent).games_played
        ours, theirs = (
            " and ".join(str(read_settings(self._model(gate, changed)).games_played - before) for gate in _SEEDS)
            for changed in (True, False)
        )
        return f"two runs of {ours} games, and their controls of {theirs}"

    def _run(self, folder: Path, recipe: TrainingOverrides, seed: int) -> Path:
        if not (folder / MODEL / SETTINGS_FILE).exists():
            plan = replace(recipe.plan, seed=seed)
            with self.lab.workers(self.rules) as workers:
                policy.train(folder, plan, self.incumbent, workers, recipe.real, lambda point: self.lab.tick())
        return folder / MODEL

    def _model(self, gate: Contest, changed: bool) -> Path:
        return self.folder / gate / (MODEL if changed else "control")

    def judge(self) -> Result:
        with self.lab.workers(self.rules) as workers:
            pairs = {gate: [Candidate("", self._model(gate, one), workers) for one in (True, False)] for gate in _SEEDS}

            def play(gate: Contest, seeds: range) -> list[float]:
                ours, theirs = pairs[gate]
                return ours.gains_over(theirs, seeds)

            subject = f"In {_games(self.change)} games of practice from {self.planned.model}, {self.design}"
            return contest(self, subject, play, {f"{gate} training": seed for gate, seed in _SEEDS.items()})

    def deploy(self) -> StepResult:
        """The night reads the finding itself. The model beat only its control, and has yet to beat the incumbent."""
        done = self.submit(self._model("G4", True))
        return StepResult(f"the nights now train with {self.design}; {done.note}", done.events)
