import shutil

import pytest

from daemon.learner import read_learner
from daemon.models import folder_of, prune, read_registry, rollback
from daemon.night import training
from daemon.night.anchors import real_matches
from daemon.night.gates import ArenaGate
from daemon.night.positions import real_positions
from ledger.model_events import GateJudged, ModelPromoted, ModelRefused, TrainingFinished
from policy import SHIPPED, Workers
from policy.evaluation.candidate import Candidate
from policy.model import read_settings
from policy.training import learner as learning
from policy.training.record import CHECKPOINT, LearnerSession
from sim import default_rules
from tests.daemon.nights import contrary, make_ruling, model_folder, promoted
from tests.daemon.played import log_of, record


@pytest.fixture
def sessions(monkeypatch):
    """Each real session of one lobby, as it began: its gradient steps, stored rounds, changed cards and rate."""
    seen, play = [], learning.LearnerSelfPlay.round

    def noted(stage, done):
        seen.append((stage.steps, len(stage.buffer.rounds), stage.context.focus.changed_cards, stage._rate_factor))
        return play(stage, done)

    monkeypatch.setattr(learning.LearnerSelfPlay, "round", noted)
    monkeypatch.setattr(training, "_SHORT_ROUND", 2)
    return seen


@pytest.fixture
def quick(monkeypatch, tmp_path):
    """Stands in for the training itself. Each session plays ten games, and gives other weights."""
    made = []

    def train(folder, *_):
        folder.mkdir(parents=True, exist_ok=True)
        with (folder / CHECKPOINT).open("ab") as checkpoint:
            checkpoint.write(b"ten games.")
        (tmp_path / "made").mkdir(exist_ok=True)
        made.append(model := tmp_path / "made" / str(len(made)))
        model_folder(model, lambda weights: weights["value.output_bias"].fill(len(made)))
        return LearnerSession(model, 10, 1, (folder / CHECKPOINT).stat().st_size, 0)

    monkeypatch.setattr(training, "train_learner", train)


def night(ledger):
    training.retrain(ledger, 0)
    return read_registry(ledger).waiting()[-1]


def test_the_learner_goes_on_after_a_refusal_and_a_patch_and_starts_anew_if_it_is_damaged(ledger, sessions):
    ledger.append(ModelRefused(model=night(ledger), gate="G3", reason=""))
    export, (first, second) = night(ledger), ledger.read(TrainingFinished)
    assert [one[:2] for one in sessions] == [(0, 0), (1, 1)]
    assert read_learner(ledger).games == first.games + second.games > first.games > 0
    played = read_settings(folder_of(ledger.home, export)).games_played - read_settings(SHIPPED).games_played
    assert played == read_learner(ledger).games

    make_ruling(ledger, subject="s", overlay="cards.BG25_001.attack = 9", by="night", evidence="")
    night(ledger)
    (_, _, known, usual_rate), (steps, rounds, changed, rate) = sessions[-2:]
    assert (steps, rounds, set(changed) - set(known)) == (0, 0, {"BG25_001"}) and rate >= usual_rate and rate > 1
    assert read_learner(ledger).games > played

    next((ledger.home / "training").glob(f"*/{CHECKPOINT}")).write_bytes(b"torn")
    night(ledger)
    assert "damaged" in read_learner(ledger).reason and len(read_learner(ledger).exports) == 1


def test_a_newer_export_takes_over_the_games_of_g3_but_one_in_g4_stays(ledger, quick):
    class Even(Candidate):
        def gains_over(self, other, seeds):
            return [(-1) ** seed for seed in seeds]

    def games(gate, model):
        ledger.append(verdict := ArenaGate(ledger).compare(gate, Even(model, SHIPPED, workers), incumbent, 0))
        return verdict.total_games["gain"]

    with Workers(default_rules(), 1) as workers:
        incumbent, first = Candidate("shipped", SHIPPED, workers), night(ledger)
        assert (games("G3", first), games("G4", first)) == (4, 4)
        second = night(ledger)
        assert (games("G3", second), games("G4", second)) == (8, 4)
    assert read_registry(ledger).models[first].status == "superseded" and prune(ledger) == [first]
    ledger.append(GateJudged(gate="G3", candidate=second, against="shipped", passed=True, summary=""))
    assert night(ledger) == second and read_learner(ledger).games == 30
    ledger.append(ModelPromoted(model=second, replaces="shipped"))
    assert night(ledger) != second and read_learner(ledger).games == 40


def roll_back_its_export(ledger, export):
    ledger.append(ModelPromoted(model=export, replaces="shipped"))
    ledger.append(rollback(read_registry(ledger), "G5", ""))


@pytest.mark.parametrize(
    ("happening", "reason"),
    [
        (roll_back_its_export, "rolled back"),
        (lambda ledger, export: promoted(ledger, contrary), "other weights"),
        (lambda ledger, export: ledger.append(ModelRefused(model=export, gate="G1", reason="")), "could not play"),
        (lambda ledger, export: shutil.rmtree(ledger.home / "training"), "files are gone"),
    ],
)
def test_a_learner_that_must_not_go_on_is_replaced(ledger, quick, happening, reason):
    happening(ledger, night(ledger))
    night(ledger), night(ledger)
    learner = read_learner(ledger)
    assert reason in learner.reason and (learner.games, learner.start) == (20, read_registry(ledger).in_use)


def test_real_positions_are_the_starts_of_turns_under_todays_patch(ledger):
    record(ledger, log_of(1, turns=4), log_of(2, turns=3, build=200_000), log_of(3, turns=3, real=False))
    rules = default_rules()
    positions = real_positions(ledger, real_matches(ledger), rules)
    assert sorted((view.turn, view.gold) for view in positions) == [(3, 5), (4, 6)]
    assert not real_positions(ledger, real_matches(ledger), rules.in_season(15))
