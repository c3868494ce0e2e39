import random

import numpy as np
import pytest
from msgspec.structs import replace

from daemon.models import folder_of, pin, read_registry
from daemon.night.gates import ArenaGate, gate_candidates, judge_candidate, promotion, reality, review_in_use, soundness
from ledger.model_events import GateJudged, ModelRefused, ModelRolledBack
from policy import SHIPPED, Workers
from policy.evaluation.candidate import Candidate
from sim import Action, TapsterError, default_rules
from tests.daemon.nights import add_places, candidate, contrary, promoted
from tests.daemon.played import log_of, record


@pytest.fixture
def workers():
    with Workers(default_rules(), 1) as workers:
        yield workers


@pytest.fixture
def judge(ledger):
    return ArenaGate(ledger, most_games=8)


@pytest.fixture
def sound(monkeypatch):
    """G1 and G2 take seconds, and have their own tests."""
    monkeypatch.setattr(promotion, "check_build", lambda entrant: "")
    monkeypatch.setattr(promotion, "check_contract", lambda entrant: "")


class Dice(Candidate):
    """Its places are chance, less its `edge`."""

    edge = 0

    def place(self, seed):
        return max(random.Random(f"{self.name}{seed}").randint(1, 8) - self.edge, 1)

    def gains_over(self, other, seeds):
        return [other.place(seed) - self.place(seed) for seed in seeds]


def refusal(ledger):
    (refused,) = ledger.read(ModelRefused)
    assert read_registry(ledger).in_use != refused.model and not read_registry(ledger).waiting()
    return refused.gate, refused.reason


def test_a_better_model_passes_every_gate_on_seeds_of_its_own(ledger, judge, workers):
    worse, better = promoted(ledger, contrary), candidate(ledger)
    gate_candidates(judge, workers, 600)
    judged = ledger.read(GateJudged)
    assert [(one.gate, one.passed, one.against) for one in judged] == [(f"G{n}", True, worse) for n in range(1, 6)]
    assert judged[3].first_seed >= judged[2].first_seed + judged[2].games
    assert read_registry(ledger).in_use == better


@pytest.mark.parametrize("name", ["model.onnx", "weights.npz", "settings.json"])
def test_g1_refuses_a_corrupt_file(ledger, judge, workers, name):
    candidate(ledger, damage=lambda folder: (folder / name).write_bytes((folder / name).read_bytes()[:500]))
    gate_candidates(judge, workers, 600)
    assert refusal(ledger)[0] == "G1"


def test_g1_refuses_weights_that_are_not_numbers(ledger, judge, workers):
    candidate(ledger, lambda weights: weights["value.trunk"].fill(np.nan))
    gate_candidates(judge, workers, 600)
    assert refusal(ledger) == ("G1", "its weights value.trunk are not all finite")


def test_g2_refuses_a_model_of_a_shifted_encoder(ledger, judge, workers, monkeypatch):
    def shift(weights):
        weights["policy.card_features.weight"] = np.roll(weights["policy.card_features.weight"], 1, axis=1)

    monkeypatch.setattr(promotion, "check_build", lambda entrant: "")
    candidate(ledger, shift)
    gate_candidates(judge, workers, 600)
    gate, reason = refusal(ledger)
    assert gate == "G2" and "ONNX file and its weights differ" in reason


def test_g2_refuses_while_the_reader_is_shifted_from_the_simulator(workers, monkeypatch):
    read = soundness.LogReader.view
    monkeypatch.setattr(soundness.LogReader, "view", lambda self: (v := read(self)) and replace(v, gold=v.gold + 1))
    with pytest.raises(TapsterError, match="encode the features differently"):
        soundness.check_contract(Candidate("shipped", SHIPPED, workers))


def test_g2_refuses_an_agent_that_looks_ahead_in_a_clone(workers):
    class Seer(Candidate):
        def move(self, game):
            future, refresh = game.clone(), Action(kind="refresh")
            if refresh not in game.legal(0):
                return game.legal(0)[0]
            future.step(0, refresh)
            better = sum(card.attack or 0 for card in future.view(0).shop) > sum(
                card.attack or 0 for card in game.view(0).shop
            )
            return refresh if better else Action(kind="end_turn")

    with pytest.raises(TapsterError, match="sees the future"):
        soundness.check_contract(Seer("seer", SHIPPED, workers))


def test_g3_refuses_a_worse_model(ledger, judge, workers, sound):
    candidate(ledger, contrary)
    gate_candidates(judge, workers, 600)
    gate, reason = refusal(ledger)
    assert gate == "G3" and reason.startswith("worse")


def test_g4_refuses_the_luckiest_of_many_equals_and_the_error_rates_hold(ledger, workers, sound):
    judge, incumbent = ArenaGate(ledger, most_games=64), Dice("incumbent", SHIPPED, workers)
    equals = [Dice(str(number), SHIPPED, workers) for number in range(400)]
    trials = [judge.compare("G3", one, incumbent, 600) for one in equals]
    # They share the incumbent's luck, so the rate is measured against rivals of their own.
    for gate, least, most in (("G3", 20, 50), ("G4", 2, 20)):
        passes = [judge.compare(gate, one, Dice(f"r{one.name}", SHIPPED, workers), 600).passed for one in equals]
        assert least <= sum(passes) <= most
    luckiest = max(trials, key=lambda trial: trial.figures["gain"].value)

    class Luckiest(Dice):
        def place(self, seed):
            return equals[int(luckiest.candidate)].place(seed)

    model = candidate(ledger)
    judge_candidate(judge, Luckiest(model, folder_of(ledger.home, model), workers), incumbent, 600)
    assert [(one.gate, one.passed) for one in ledger.read(GateJudged)][2:] == [("G3", True), ("G4", False)]
    assert refusal(ledger)[0] == "G4"


@pytest.mark.parametrize(("lost", "passed"), [(-1, True), (0, True), (3, False)])
def test_g4_refuses_a_new_transformer_that_surely_loses_with_the_whole_search(ledger, workers, lost, passed):
    class Changed(Dice):
        def has_transformer_of(self, other):
            return False

        def searched_gains_over(self, other, seeds):
            return [(lost if self.name == "old" else -lost) + (-1) ** seed for seed in seeds]

    ours, theirs = Changed("new", SHIPPED, workers), Changed("old", SHIPPED, workers)
    ours.edge = 7
    verdict = ArenaGate(ledger, most_games=32).confirm(ours, theirs, 600)
    assert (verdict.passed, verdict.figures["searched_gain"].value) == (passed, -lost)


def test_g5_rolls_back_a_model_whose_exam_came_from_seeing_the_future(ledger, judge, workers, sound):
    add_places(ledger, "shipped", [2, 3, 4, 5] * 8)
    seer = Dice(model := candidate(ledger), folder_of(ledger.home, model), workers)
    seer.edge = 4
    assert judge_candidate(judge, seer, Dice("shipped", SHIPPED, workers), 600).passed
    add_places(ledger, model, [8] * 5)
    add_places(ledger, model, [8] * 20, followed=10)
    assert review_in_use(ledger).summary.startswith("too early") and read_registry(ledger).in_use == model
    add_places(ledger, model, [5, 6, 7, 8] * 3)
    pin(ledger, model)
    assert not review_in_use(ledger).passed and read_registry(ledger).in_use == model
    pin(ledger, None)
    review_in_use(ledger)
    assert read_registry(ledger).in_use == "shipped" and ledger.read(ModelRolledBack)[0].by == "G5"


def test_g5_seldom_rolls_back_an_equal_however_often_it_looks():
    chance, rolled_back = random.Random(0), 0
    for _ in range(300):
        before, now = ([chance.randint(1, 8) for _ in range(count)] for count in (40, 200))
        rolled_back += any(reality._gain_at_any_look(now[:n], before).high < 0 for n in range(10, 200, 3))
    assert rolled_back <= 15


def test_g5_refuses_a_candidate_that_misjudges_the_players_matches(ledger, workers, monkeypatch):
    from ledger import MatchCompleted

    for match in record(ledger, *(log_of(seed, turns=1) for seed in range(10))):
        ledger.append(MatchCompleted(match=match, place=1))

    def entrant(outlook):
        def tilt(weights):
            weights["value.output_bias"][:8] = outlook * np.arange(8)
            # A model of format 1 has a forecast of its own.
            weights.get("forecast", np.zeros(5))[:5].fill(outlook)

        model = candidate(ledger, tilt)
        return Candidate(model, folder_of(ledger.home, model), workers)

    hopeful, gloomy = entrant(-9), entrant(9)
    assert not reality.check_forecasts(ledger, gloomy, hopeful, lambda: None).passed
    assert reality.check_forecasts(ledger, hopeful, gloomy, lambda: None).passed


def test_killed_gates_go_on_where_they_were(ledger, workers, sound):
    def die_in_g4():
        if len(ledger.read(GateJudged)) == 3:
            raise KeyboardInterrupt

    ours = Dice(model := candidate(ledger), folder_of(ledger.home, model), workers)
    ours.edge, theirs = 4, Dice("shipped", SHIPPED, workers)
    with pytest.raises(KeyboardInterrupt):
        judge_candidate(ArenaGate(ledger, die_in_g4, 32), ours, theirs, 600)
    assert read_registry(ledger).in_use == "shipped" and read_registry(ledger).waiting() == [model]
    judge_candidate(ArenaGate(ledger, most_games=32), ours, theirs, 600)
    assert [one.gate for one in ledger.read(GateJudged)] == ["G1", "G2", "G3", "G4", "G5"]
