"""Research on the agent: what is diagnosed and planned, and which claims the gates let through."""

import random
import shutil
from types import SimpleNamespace

import numpy as np
import pytest
from msgspec import json
from msgspec.structs import replace

from daemon.models import folder_of, read_registry, rollback
from daemon.night import run_night, stages
from daemon.night import training as nightly
from daemon.night.gates import promotion
from daemon.night.gates.comparison import EARLY_SHARE, ERROR_RATES
from daemon.night.tuning import TrainingOverrides, tuned
from daemon.research import ResearchContext, diagnosis, observing, planning, run_research
from daemon.research.experiments import contests, training
from daemon.research.knobs import KNOBS
from ledger.model_events import GateJudged
from ledger.night_events import CurveRecalibrated
from ledger.research import ResearchMemory
from ledger.research_events import Design, GoalSet, Symptom
from policy import LADDER, TrainingConfig
from policy.evaluation.candidate import Candidate
from policy.evaluation.sequential import SequentialTest
from policy.llm import LlmClient
from policy.model import SETTINGS_FILE, read_settings
from tests.daemon.nights import add_match, promoted
from tests.daemon.researching import iterate, only, outcomes, watched
from tests.mock_llm import MockLlm

BEAM, LATE = Design("search", "beam_width", 3.0), Design("training", "forced_builds", 0.5)
ALL_OPTIONS = planning.ExperimentPicker.options


@pytest.fixture
def arena(ledger, monkeypatch):
    """The change gains `arena["G3"]` places until it has passed that gate, and `arena["G4"]` from then on."""
    edges = {"G3": 0, "G4": 0}

    def gains_over(self, other, seeds):
        gate = "G4" if any(one.passed for one in ledger.read(GateJudged)) else "G3"
        return [random.Random(seed).gauss(edges[gate], 1) for seed in seeds]

    watched(ledger)
    only(monkeypatch, BEAM)
    monkeypatch.setattr(Candidate, "gains_over", gains_over)
    monkeypatch.setattr(Candidate, "searched_gains_over", gains_over)
    monkeypatch.setattr(contests, "GAMES", 200)
    monkeypatch.setattr(promotion, "check_build", lambda entrant: "")
    monkeypatch.setattr(promotion, "check_contract", lambda entrant: "")
    return edges


def test_g3_fails_a_planted_bad_change_in_real_games(ledger, monkeypatch):
    monkeypatch.setattr(observing, "GAMES", 4)
    monkeypatch.setattr(observing, "HEADLINE_SCENARIOS", ("T5",))
    monkeypatch.setattr(contests, "GAMES", 4)
    # No move gains this much, so the search makes next to none.
    only(monkeypatch, Design("search", "least_gain", 50.0))
    memory = iterate(ledger, seconds=3600)
    (seen,), (verdict,) = memory.observations, ledger.read(GateJudged)
    assert (seen.games, list(seen.tasks)) == (4, ["T5"]) and "" not in seen.heroes
    assert len(seen.turns) >= 8 and seen.turns[0] * 8 % 1 == 0 and 0 < sum(seen.turns) < len(seen.turns)
    assert (verdict.gate, verdict.outcome, outcomes(memory), memory.deployed) == ("G3", "failed", ["worse"], {})


def test_g3_fails_a_change_that_does_nothing_and_the_finding_says_what_it_could_detect(ledger, arena, monkeypatch):
    monkeypatch.setattr(Candidate, "gains_over", lambda _, __, seeds: [(-1) ** seed for seed in seeds])
    memory = iterate(ledger)
    assert [(one.gate, one.outcome) for one in ledger.read(GateJudged)] == [("G3", "failed")]
    assert outcomes(memory) == ["small"] and "can detect 0.25 places" in memory.findings[0].claim


def test_the_smallest_effect_passes_both_gates_eight_times_in_ten():
    rng, games = np.random.default_rng(0), 200
    tests = [SequentialTest(rate, games, 16, 100, EARLY_SHARE) for rate in ERROR_RATES.values()]

    def passes(effect):
        return all(test.run(lambda a, b: rng.normal(effect, 1, b - a).tolist()).decision == "better" for test in tests)

    smallest = contests.smallest_effect(games)
    assert sum(passes(smallest) for _ in range(100)) >= 80 > 40 > sum(passes(smallest / 2) for _ in range(100))


@pytest.mark.parametrize(
    ("evidence", "names", "words"),
    [
        ({"turns": (0.5,) * 5 + (0.3,) * 4 + (0.5,) * 5}, {"restarts"}, "30% of its fights on turns 6-9"),
        ({"heroes": {"TB_BaconShop_HERO_34": (0.1, 0.2) * 5, "b": (0.5, 0.6) * 40}}, {"taste"}, "Patchwerk"),
        ({"tasks": {"T1": (False,) * 6, "E3": (True,) * 6}}, {"least_gain"}, "6 of 6 Targets tasks (T1)"),
    ],
)
def test_the_worst_symptom_picks_the_experiment(ledger, evidence, names, words):
    watched(ledger, **evidence)
    planned = iterate(ledger, until="plan").current
    assert planned.design.name in names and words in planned.why


def test_two_bad_games_and_an_older_patch_are_no_symptoms(ledger):
    watched(ledger, tasks={"N1": (False,) * 6}, build=1)
    watched(ledger, heroes={"TB_BaconShop_HERO_34": (0.1, 0.2), "b": (0.5, 0.6) * 40})
    assert [one.kind for one in iterate(ledger, until="diagnose").hand_offs[-1].symptoms] == ["turns"]


@pytest.mark.parametrize(("aim", "of_rules"), [("strength", False), ("fidelity", True)])
def test_the_goal_picks_the_experiment(ledger, aim, of_rules):
    watched(ledger)
    add_match(ledger)
    ledger.append(GoalSet(aim=aim))
    assert (iterate(ledger, until="plan").current.design.kind == "rule") == of_rules


@pytest.mark.parametrize(
    ("idea", "taken"),
    [({"setting": "growth", "value": 1.5}, True), ({"setting": "rate", "value": 1e9}, False), ("rm -r", False)],
)
def test_a_teacher_may_propose_only_a_typed_experiment(ledger, idea, taken):
    watched(ledger)
    ledger.append(GoalSet(note="I lose late"))
    with MockLlm(idea) as mock:
        planned = iterate(ledger, LlmClient(mock.settings), until="plan").current
    assert (planned.by == "teacher", planned.design == Design("training", "growth", 1.5)) == (taken, taken)
    assert "I lose late" in mock.requests[0]["messages"][0]["content"]


def test_a_better_search_is_promoted_and_its_rollback_withdraws_the_finding(ledger, arena):
    arena.update(G3=1, G4=1)
    memory = iterate(ledger)
    model = read_registry(ledger).in_use
    assert outcomes(memory) == ["better"] and memory.deployed[1].model == model
    assert read_settings(folder_of(ledger.home, model)).search.beam_width == 3
    assert {one.gate for one in ledger.read(GateJudged) if one.candidate == model} == {f"G{n}" for n in range(1, 6)}
    ledger.append(rollback(read_registry(ledger), "player", "worse for me"))
    memory = iterate(ledger)
    assert [(one.verdict, one.corrects) for one in memory.that_stand()] == [("withdrawn", 1)]
    assert "worse for me" in memory.lessons[0].text and len(memory.planned) == 1


def test_a_lucky_lead_is_no_finding(ledger, arena):
    arena.update(G3=1, G4=-0.2)
    memory = iterate(ledger)
    assert (outcomes(memory), memory.findings, read_registry(ledger).in_use) == (["refuted"], [], "shipped")


def short_run(ledger):
    """Runs until one more lot of games has been recorded, and returns its hand-offs."""

    def end_after_a_verdict(_):
        lab.seconds *= len(ledger.read(GateJudged)) == before

    before, lab = len(ledger.read(GateJudged)), ResearchContext(ledger, 1e5, threads=1, progress=end_after_a_verdict)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(contests, "_SECONDS_A_RECORD", 0)
        return list(run_research(lab))


def test_games_add_up_across_runs_and_promotions_and_until_then_nothing_is_judged(ledger, arena):
    arena.update(G3=1, G4=1)
    assert "not yet judged" in short_run(ledger)[-1].note
    newer = promoted(ledger)
    short_run(ledger)
    verdicts, memory = ledger.read(GateJudged), ResearchMemory(ledger)
    assert [(one.outcome, one.total_games["gain"]) for one in verdicts] == [("not yet judged", n) for n in (4, 8)]
    assert (len(memory.planned), memory.ended, memory.findings) == (1, {}, [])
    memory = iterate(ledger)
    submitted = [one for one in ledger.read(GateJudged) if one.candidate == memory.deployed[1].model]
    assert outcomes(memory) == ["better"] and {one.against for one in submitted} == {newer}


def test_what_the_replays_contradict_goes_before_a_paused_experiment_and_any_goal(ledger, arena, monkeypatch):
    short_run(ledger)
    add_match(ledger)
    ledger.append(GoalSet(aim="strength"))
    monkeypatch.setattr(planning.ExperimentPicker, "options", ALL_OPTIONS)
    symptom = Symptom("divergence", "hand", 0.01, "the replay blames the hand")
    monkeypatch.setattr(diagnosis, "_of_real_matches", lambda _: [symptom])
    memory = iterate(ledger)
    assert (memory.current.design.name, memory.current.why) == ("cards_wait_for_hand", symptom.words)
    assert list(memory.ended) == [2] and iterate(ledger, until="plan").current.design == BEAM


def test_a_better_training_setting_reaches_the_night(ledger, monkeypatch):
    plans = []

    def train(folder, plan, start, *_):
        plans.append(plan)
        settings = read_settings(shutil.copytree(start, folder / "model"))
        (folder / "model" / SETTINGS_FILE).write_bytes(json.encode(replace(settings, games_played=len(plans))))
        if folder.parent.name == nightly.FOLDER:
            raise KeyboardInterrupt

    def gains_over(self, other, seeds):
        assert other.folder.parents[1].name.startswith("control")
        return [random.Random(seed).gauss(1, 1) for seed in seeds]

    watched(ledger)
    only(monkeypatch, LATE)
    monkeypatch.setattr(training.policy, "train", train)
    monkeypatch.setattr(nightly, "train_learner", train)
    monkeypatch.setattr(Candidate, "gains_over", gains_over)
    memory = iterate(ledger)
    assert memory.adopted() == [LATE]
    with pytest.raises(KeyboardInterrupt):
        nightly.retrain(ledger, 60)
    usual = TrainingConfig.gentle(1).practice.forced_builds
    assert [plan.practice.forced_builds for plan in plans] == [0.5, usual, 0.5, usual, 0.5]
    assert plans[0].seed == plans[1].seed != plans[2].seed == plans[3].seed


def test_every_setting_of_training_changes_it():
    usual = TrainingOverrides(TrainingConfig.gentle(1, 0, LADDER), [[]])
    designs = [Design(knob.kind, name, value) for name, knob in KNOBS.items() for value in knob.tries]
    assert [one for one in designs if (tuned(usual, [one]) == usual) != (one.kind == "search")] == []
    assert tuned(usual, []) == usual


def test_an_experiment_on_a_setting_of_an_earlier_release_ends_and_the_loop_goes_on(ledger, monkeypatch):
    old, usual = Design("training", "pace", 5.0), TrainingOverrides(TrainingConfig.gentle(1), [])
    watched(ledger)
    with monkeypatch.context() as patch:
        only(patch, old)
        iterate(ledger, until="plan")
    assert outcomes(iterate(ledger)) == ["overtaken"]
    assert iterate(ledger, until="plan").current.design.name in KNOBS and tuned(usual, [old]) == usual


def test_the_night_gives_research_the_time_that_the_gates_leave(ledger, monkeypatch):
    clock, given = SimpleNamespace(now=0.0), {}

    def in_child(night, work):
        given[work.__name__] = night.seconds
        clock.now += night.seconds
        return ""

    def refuse_at_g3(night):
        clock.now += 0.4 * night.seconds
        return "ok", ""

    monkeypatch.setattr(stages.AwakeClock, "read", lambda _: clock.now)
    monkeypatch.setattr(stages.ChildProcess, "start", lambda child, preload: None)
    monkeypatch.setitem(stages.STAGES, "gate", stages.STAGES["gate"]._replace(run=refuse_at_g3))
    monkeypatch.setattr(stages.Night, "in_child", in_child)
    for minutes, status in ((1, "skipped"), (10, "ok")):
        clock.now = 0
        assert {one.stage: one.status for one in run_night(ledger, minutes, lambda _: None)}["research"] == status
    assert given == pytest.approx({"retrain": 300, "study_playbook": 60, "research_for": 168})


def test_a_paused_experiment_keeps_its_control_when_the_opponents_are_recalibrated(ledger, monkeypatch):
    curves = []

    def train(folder, plan, start, *_):
        curves.append(plan.curve)
        shutil.copytree(start, folder / "model")

    watched(ledger)
    only(monkeypatch, LATE)
    monkeypatch.setattr(training.policy, "train", train)
    iterate(ledger, until="implement")
    ledger.append(
        CurveRecalibrated(medians=tuple(2 * one for one in LADDER.medians), spreads=LADDER.spreads, matches=9)
    )
    iterate(ledger, until="train")
    assert curves == [LADDER] * 2
