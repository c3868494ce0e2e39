"""Research on the agent: what is diagnosed and planned, and which claims the gates let through."""

import random
import shutil
from types import SimpleNamespace

import pytest
from msgspec import json
from msgspec.structs import replace

from daemon.models import folder_of, read_registry, rollback
from daemon.night import run_night, stages
from daemon.night import training as nightly
from daemon.night.gates import promotion
from daemon.night.tuning import TrainingOverrides, tuned
from daemon.research import ResearchContext, observing, run_research
from daemon.research.experiments import contests, search, training
from daemon.research.knobs import KNOBS
from ledger.model_events import GateJudged
from ledger.night_events import CurveRecalibrated
from ledger.research import ResearchMemory
from ledger.research_events import Design, GoalSet
from policy import LADDER, TrainingConfig
from policy.evaluation.candidate import Candidate
from policy.evaluation.sequential import Tally
from policy.llm import LlmClient
from policy.model import SETTINGS_FILE, read_settings
from tests.daemon.nights import add_match, promoted
from tests.daemon.researching import iterate, only, outcomes, watched
from tests.mock_llm import MockLlm

ORDERS, LATE = Design("search", "order_runs", 5.0), Design("training", "forced_builds", 0.5)


@pytest.fixture
def ordering(ledger, monkeypatch):
    """The change gains `ordering[0]` wins in 100 during G3, and `ordering[1]` during G4."""
    edges = [0, 0]

    def wins(advisors, planner, seed, opponents):
        return random.Random(seed).gauss(edges[len(ledger.read(GateJudged)) % 2] / 100, 0.01), 0

    watched(ledger)
    only(monkeypatch, ORDERS)
    monkeypatch.setattr(search, "ordered_wins", wins)
    monkeypatch.setitem(contests.SCALES, "orders", contests.SCALES["orders"]._replace(games=40))
    monkeypatch.setattr(promotion, "check_build", lambda entrant: "")
    monkeypatch.setattr(promotion, "check_contract", lambda entrant: "")
    return edges


def test_an_iteration_on_the_real_agent(ledger, monkeypatch):
    monkeypatch.setattr(observing, "GAMES", 4)
    monkeypatch.setattr(observing, "_QUICK", ("P1",))
    monkeypatch.setitem(contests.SCALES, "orders", contests.SCALES["orders"]._replace(games=4))
    only(monkeypatch, Design("search", "order_runs", 0.0))
    memory = iterate(ledger, seconds=3600)
    (seen,), judged = memory.observations, ledger.read(GateJudged)
    assert (seen.games, list(seen.tasks)) == (4, ["P1"]) and "" not in seen.heroes
    assert len(seen.turns) >= 8 and seen.turns[0] * 8 % 1 == 0 and 0 < sum(seen.turns) < len(seen.turns)
    assert [(one.gate, one.games) for one in judged] == [("G3", 4), ("G4", 4)]
    assert memory.ended[1].seeds == {"G3": judged[0].first_seed, "G4": judged[0].first_seed + 4}


@pytest.mark.parametrize(
    ("evidence", "names", "words"),
    [
        ({"turns": (0.5,) * 5 + (0.3,) * 4 + (0.5,) * 5}, {"restarts"}, "30% of its fights on turns 6-9"),
        ({"heroes": {"TB_BaconShop_HERO_34": (0.1, 0.2) * 5, "b": (0.5, 0.6) * 40}}, {"taste"}, "Patchwerk"),
        ({"tasks": {"N1": (False,) * 6, "P1": (True,) * 6}}, {"shaping"}, "6 of 6 Strategy tasks (N1)"),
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


def test_a_better_search_is_promoted_and_its_rollback_withdraws_the_finding(ledger, ordering):
    ordering[:] = 2, 2
    memory = iterate(ledger)
    model = read_registry(ledger).in_use
    assert outcomes(memory) == ["better"] and memory.deployed[1].model == model
    assert read_settings(folder_of(ledger.home, model)).search.order_runs == 5
    assert {one.gate for one in ledger.read(GateJudged) if one.candidate == model} == {f"G{n}" for n in range(1, 6)}
    ledger.append(rollback(read_registry(ledger), "player", "worse for me"))
    memory = iterate(ledger)
    assert [(one.verdict, one.corrects) for one in memory.that_stand()] == [("withdrawn", 1)]
    assert "worse for me" in memory.lessons[0].text and len(memory.planned) == 1


def test_a_lucky_lead_is_no_finding_and_later_experiments_play_more_games(ledger, ordering, monkeypatch):
    ordering[:] = 2, -0.2
    memory = iterate(ledger)
    assert (outcomes(memory), memory.findings, read_registry(ledger).in_use) == (["refuted"], [], "shipped")
    only(monkeypatch, ORDERS, replace(ORDERS, value=1.0))
    assert [(one.design.value, one.games) for one in iterate(ledger).planned.values()] == [(5, 40), (1, 60)]


def test_false_findings_are_rare():
    chance, false = random.Random(0), {0: 0, 0.25: 0}
    for effect in list(false) * 300:
        first, second = (Tally.of([chance.gauss(effect, 1) for _ in range(120)]) for _ in range(2))
        claim = contests.claim_from(first)
        false[effect] += contests.survives(claim, second, 0.25) and (claim == "small") == bool(effect)
    assert max(false.values()) <= 0.025 * 300


def test_a_run_pauses_between_gates_and_the_next_goes_on(ledger, ordering):
    def end_after_g3(_):
        lab.seconds *= not ledger.read(GateJudged)

    lab = ResearchContext(ledger, 1e5, threads=1, progress=end_after_g3)
    assert "paused" in list(run_research(lab))[-1].note and not ResearchMemory(ledger).ended
    assert outcomes(iterate(ledger)) == ["small"] and [one.gate for one in ledger.read(GateJudged)] == ["G3", "G4"]


def test_an_experiment_is_void_once_its_model_is_replaced(ledger, ordering):
    iterate(ledger, until="train")
    promoted(ledger)
    assert outcomes(iterate(ledger)) == ["overtaken"] and not ledger.read(GateJudged)


def test_a_better_training_setting_reaches_the_night(ledger, monkeypatch):
    plans = []

    def train(folder, plan, start, *_):
        plans.append(plan)
        settings = read_settings(shutil.copytree(start, folder / "model"))
        (folder / "model" / SETTINGS_FILE).write_bytes(json.encode(replace(settings, games_played=len(plans))))
        if folder.parent.name == nightly.FOLDER:
            raise KeyboardInterrupt

    def gains_over(self, other, seeds):
        assert other.folder.name == "control"
        return [random.Random(seed).gauss(1, 1) for seed in seeds]

    watched(ledger)
    only(monkeypatch, LATE)
    monkeypatch.setattr(training.policy, "train", train)
    monkeypatch.setattr(nightly, "train_learner", train)
    monkeypatch.setattr(Candidate, "gains_over", gains_over)
    monkeypatch.setattr(promotion, "check_build", lambda entrant: 1 / 0)
    memory = iterate(ledger)
    assert memory.adopted() == [LATE] and read_registry(ledger).models[memory.deployed[1].model].status == "refused"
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
    assert given == pytest.approx({"retrain": 240, "study_playbook": 120, "research_for": 144})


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
    assert curves == [LADDER] * 4
