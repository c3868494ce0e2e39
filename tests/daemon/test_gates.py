import json
import random
from itertools import count, pairwise

import numpy as np
import pytest
from msgspec.structs import replace

from daemon.models import folder_of, pin, read_registry
from daemon.night.gates import ArenaGate, gate_candidates, judge_candidate, promotion, reality, review_in_use, soundness
from ledger.model_events import GateJudged, ModelPromoted, ModelRefused, ModelRolledBack
from policy import SHIPPED, Workers
from policy import model as model_module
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
    return ArenaGate(ledger, most_games=4)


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


def stored(ledger, workers, kind=Dice, edge=0):
    model = candidate(ledger)
    made = kind(model, folder_of(ledger.home, model), workers)
    made.edge = edge
    return made


def refusal(ledger):
    (refused,) = ledger.read(ModelRefused)
    assert read_registry(ledger).in_use != refused.model and not read_registry(ledger).waiting()
    return refused.gate, refused.reason


def test_a_better_model_passes_every_gate_on_seeds_of_its_own(ledger, judge, workers):
    worse, better = promoted(ledger, contrary), candidate(ledger)
    gate_candidates(judge, workers, 600)
    judged = ledger.read(GateJudged)
    assert [(one.gate, one.passed, one.against) for one in judged] == [(f"G{n}", n < 5, worse) for n in range(1, 6)]
    assert judged[4].outcome == "not yet judged" and judged[4].summary.startswith("not yet judged")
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
    with pytest.raises(TapsterError, match="give the value network's seat differently"):
        soundness.check_contract(Candidate("shipped", SHIPPED, workers))


def test_g2_refuses_a_value_network_that_reads_what_no_log_shows(ledger, judge, workers, monkeypatch):
    def read_the_move_count(folder):
        settings = json.loads((folder / "settings.json").read_text())
        settings["counters"][0] = "actions_this_turn"
        (folder / "settings.json").write_text(json.dumps(settings))

    monkeypatch.setattr(promotion, "check_build", lambda entrant: "")
    candidate(ledger, damage=read_the_move_count)
    gate_candidates(judge, workers, 600)
    gate, reason = refusal(ledger)
    assert gate == "G2" and "the value network's counter actions_this_turn differently" in reason


def test_g2_refuses_a_value_network_that_the_kernel_runs_otherwise_than_torch(ledger, workers, monkeypatch):
    lay_out = model_module.value_net_of
    monkeypatch.setattr(
        model_module, "value_net_of", lambda weights, *rest: lay_out(weights | {"context": weights["context"].T}, *rest)
    )
    monkeypatch.setattr(soundness, "_STATES", 3)
    with pytest.raises(TapsterError, match="between the kernel and torch"):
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


def test_g4_refuses_the_luckiest_of_many_equals(ledger, workers, sound):
    judge, incumbent = ArenaGate(ledger, most_games=64), Dice("incumbent", SHIPPED, workers)
    equals = (Dice(str(number), SHIPPED, workers) for number in count())
    luckiest = next(one for one in equals if judge.compare("G3", one, incumbent, 600).passed)

    class Luckiest(Dice):
        def place(self, seed):
            return luckiest.place(seed)

    judge_candidate(judge, stored(ledger, workers, Luckiest), incumbent, 600)
    assert [(one.gate, one.outcome) for one in ledger.read(GateJudged)][2:] == [("G3", "passed"), ("G4", "failed")]
    assert refusal(ledger)[0] == "G4"


def test_games_add_up_over_nights_to_the_verdict_of_one_long_night(ledger, workers, sound):
    judge, ours, theirs = ArenaGate(ledger), stored(ledger, workers, edge=1), Dice("shipped", SHIPPED, workers)
    at_once, nights = judge.compare("G3", ours, theirs, 600), []
    while read_registry(ledger).waiting():
        nights.append(judge_candidate(judge, ours, theirs, 0))
    assert nights[0].outcome == "not yet judged" and nights[0].summary.startswith("not yet judged")
    judged = [one for one in ledger.read(GateJudged) if one.games]
    g3 = [one for one in judged if one.gate == "G3"]
    assert len(g3) > 3 and (g3[-1].summary, g3[-1].passed) == (at_once.summary, True)
    assert all(one.first_seed + one.games == after.first_seed for one, after in pairwise(judged))
    assert judged[-1].total_games["gain"] == sum(one.games for one in judged if one.gate == "G4")
    assert read_registry(ledger).in_use == ours.name


def test_games_under_other_rules_or_against_another_incumbent_do_not_count(ledger, workers, sound):
    def games(workers, incumbent):
        ours, theirs = (Dice(name, SHIPPED, workers) for name in (model, incumbent))
        return judge_candidate(ArenaGate(ledger), ours, theirs, 0).total_games["gain"]

    model = candidate(ledger)
    with Workers(default_rules().with_ruling("cards.BG25_001.attack = 9"), 1) as patched:
        assert [games(*one) for one in [(workers, "a")] * 2 + [(workers, "b")] * 2 + [(patched, "b")]] == [
            4,
            8,
            4,
            8,
            4,
        ]


@pytest.mark.parametrize(
    ("gain", "seconds", "outcome"), [(0, 0, "not yet judged"), (0, 600, "passed"), (-0.3, 600, "failed")]
)
def test_g4_passes_a_new_policy_only_once_the_whole_advisor_is_shown_to_hold(ledger, workers, gain, seconds, outcome):
    class Changed(Dice):
        edge = 7

        def advises_like(self, other):
            return False

        def searched_gains_over(self, other, seeds):
            return [gain + (-1) ** seed for seed in seeds]

    ours, theirs, judge = Changed("new", SHIPPED, workers), Dice("old", SHIPPED, workers), ArenaGate(ledger)
    for _ in range(5):
        ledger.append(judge.compare("G4", ours, theirs, 0))
    verdict = judge.compare("G4", ours, theirs, seconds)
    assert (verdict.outcome, verdict.figures["searched_gain"].value) == (outcome, pytest.approx(gain, abs=0.01))


def test_g4_refuses_a_model_whose_shop_search_wins_but_whose_advisor_is_broken(ledger, judge, workers, sound):
    def prefer_unlikely_moves(folder):
        settings = json.loads((folder / "settings.json").read_text())
        settings["search"] |= {"planned_bonus": -9, "policy_weight": -9}
        (folder / "settings.json").write_text(json.dumps(settings))

    model = candidate(ledger, damage=prefer_unlikely_moves)
    ours, theirs = Dice(model, folder_of(ledger.home, model), workers), Dice("shipped", SHIPPED, workers)
    ours.edge, theirs.edge = 7, -7
    ours._search.effort = theirs._search.effort = 0.01
    verdict = judge_candidate(judge, ours, theirs, 600)
    assert refusal(ledger)[0] == "G4" and verdict.figures["searched_gain"].value < -1


def test_g5_rolls_back_a_model_whose_exam_came_from_seeing_the_future(ledger, workers, sound):
    add_places(ledger, "shipped", [2, 3, 4, 5] * 8)
    seer = stored(ledger, workers, edge=4)
    judge_candidate(ArenaGate(ledger), seer, Dice("shipped", SHIPPED, workers), 600)
    model = seer.name
    add_places(ledger, model, [8] * 5)
    add_places(ledger, model, [8] * 20, followed=10)
    assert review_in_use(ledger).summary.startswith("not yet judged") and read_registry(ledger).in_use == model
    add_places(ledger, model, [5, 6, 7, 8] * 3)
    pin(ledger, model)
    assert review_in_use(ledger).failed and read_registry(ledger).in_use == model
    pin(ledger, None)
    review_in_use(ledger)
    assert read_registry(ledger).in_use == "shipped" and ledger.read(ModelRolledBack)[0].by == "G5"


def test_g5_passes_a_model_only_on_the_evidence_of_real_matches(ledger):
    model = promoted(ledger)
    assert review_in_use(ledger).outcome == "not yet judged"
    add_places(ledger, model, [4, 5] * 6)
    assert review_in_use(ledger).outcome == "not yet judged"
    add_places(ledger, model, [1, 2, 3] * 8)
    assert review_in_use(ledger).outcome == "passed"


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
    assert reality.check_forecasts(ledger, hopeful, gloomy, lambda: None).passed
    # It was promoted before there were matches to judge it by.
    ledger.append(*(ModelPromoted(model=one.name, replaces="") for one in (hopeful, gloomy)))
    assert "forecasts" in review_in_use(ledger).summary and read_registry(ledger).in_use == hopeful.name


def test_killed_gates_go_on_where_they_were(ledger, workers, sound):
    def die_in_g4():
        if len(ledger.read(GateJudged)) == 3:
            raise KeyboardInterrupt

    ours, theirs = stored(ledger, workers, edge=4), Dice("shipped", SHIPPED, workers)
    model = ours.name
    with pytest.raises(KeyboardInterrupt):
        judge_candidate(ArenaGate(ledger, die_in_g4, 32), ours, theirs, 600)
    assert read_registry(ledger).in_use == "shipped" and read_registry(ledger).waiting() == [model]
    judge_candidate(ArenaGate(ledger, most_games=32), ours, theirs, 600)
    assert [one.gate for one in ledger.read(GateJudged)] == ["G1", "G2", "G3", "G4", "G5"]
