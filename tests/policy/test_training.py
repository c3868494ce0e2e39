import json
import subprocess
import sys
import tempfile
from pathlib import Path

import numpy as np
import pytest
import torch
from msgspec.structs import replace
from policy.training.practising import Practising
from policy.training.visits import targets

from policy import SHIPPED, Advisor, Plan, Workers, library, train
from policy.model import Model
from policy.networks.agent import Agent
from policy.opponents.packed import unpack
from policy.training import run
from policy.training.imitating import Imitating
from policy.training.plan import Imitation, Ppo, Practice, Rewards
from policy.training.ppo import Optimising
from policy.training.record import read_points
from policy.training.stage import Bench
from sim import Game, TapsterError, default_rules
from sim.lookahead import _MARKS, TURNS
from tests.cards.sandbox import dummy, side

TINY = Plan(
    minutes=1e-6,
    practice=Practice(games_a_round=4, batch=64),
    imitation=Imitation(games_a_round=2, batch=64),
    ppo=Ppo(games_a_round=2, batch=64),
    forecast_share=0,
)


@pytest.fixture
def workers():
    torch.manual_seed(0)
    torch.set_num_threads(1)
    with Workers(default_rules(), threads=1) as workers:
        yield workers


def test_each_head_is_taught_the_reward_of_its_own_turn():
    # Hero choice; then each turn a refresh, and an end that wins only on turn 3.
    marks = np.zeros(2 * TURNS - 1, _MARKS)
    marks["turn"] = (np.arange(len(marks)) + 1) // 2
    marks["ended"][2::2], marks["score"] = 1, np.where(marks["turn"] == 3, 1, 0.5)
    rewards, said = Rewards(growth=0, pace=(0, 0)), np.full((len(marks), TURNS + 2), 0.25, np.float32)
    whole = targets(np.tile(marks, 2), np.tile(said, (2, 1)), rewards, trace=1, done=0)[:, :TURNS]
    assert whole[0].tolist() == [0, 0, 0, 0.5] + [0] * 11
    assert whole[5, :3].tolist() == [0.5, 0, 0] and np.isnan(whole[5, 12:]).all()
    np.testing.assert_array_equal(whole[: len(marks)], whole[len(marks) :])
    one_step = targets(marks, said, rewards, trace=0, done=0)
    assert (one_step[5, :2].tolist(), one_step[6, :2].tolist()) == ([0.25, 0.25], [0.5, 0.25])


def test_practice_makes_the_value_net_less_surprised(workers):
    plan = replace(TINY, practice=Practice(games_a_round=6, batch=32, reuse=6, trace=1, rate=(1e-2, 1e-2)))
    stage = Practising(Bench(Agent.untrained("small", workers.rules), plan, workers, ()))
    surprises = [stage.round(0)["surprise"] for _ in range(6)]
    assert surprises[-1] < 0.6 * surprises[0]


def test_a_run_of_fixed_rounds_ignores_the_clock(workers, tmp_path, monkeypatch):
    monkeypatch.setattr(Agent, "save", lambda self, folder: None)
    trained = train(tmp_path, replace(TINY, rounds=3, imitation_share=0, ppo_share=0), SHIPPED, workers)
    assert (trained.games, [round(3 * point.done) for point in trained.points]) == (12, [1, 2, 3])


def test_imitation_learns_the_planners_moves(workers):
    agent = Agent.load(SHIPPED, workers.rules)
    agent.policy = Agent.untrained("small", workers.rules).policy
    stage = Imitating(Bench(agent, replace(TINY, imitation=Imitation(games_a_round=6, batch=32)), workers, ()))
    agreement = [stage.round(0)["agreement with the planner"] for _ in range(5)]
    assert agreement[-1] > agreement[0] + 0.1


def test_the_anchor_holds_ppo_near_its_start(workers):
    def distance(anchor):
        plan = replace(TINY, ppo=Ppo(games_a_round=6, batch=32, rate=3e-3, anchor=anchor))
        stage = Optimising(Bench(Agent.load(SHIPPED, workers.rules), plan, workers, ()))
        return [stage.round(0)["distance from the anchor"] for _ in range(3)][-1]

    assert 0 < distance(30) < distance(0) / 2


def test_real_opponents_are_seated_but_never_crowd_out_the_rest(workers):
    def real_seats(games):
        bench = Bench(None, TINY, workers, [[side([dummy(777, n + 1)])] for n in range(games)])
        runs = unpack(bench.seated(library("exam").runs[:30]), workers.rules).runs
        assert {len(run) for run in runs} == {18}
        return [run[0].board[0].health for run in runs[30:]]

    assert real_seats(2) == [1, 1, 2, 2]
    assert real_seats(100) == [n for n in range(91, 101) for _ in range(2)]


class Killed(Exception):
    pass


def test_a_killed_run_resumes_by_its_own_plan_and_writes_a_model_that_plays(tmp_path, workers):
    def kill(point):
        if point.stage == "ppo 1":
            raise Killed

    with pytest.raises(Killed):
        train(tmp_path, TINY, SHIPPED, workers, report=kill)
    heard = []
    trained = train(tmp_path, Plan(minutes=500), None, workers, report=heard.append)
    assert [point.stage for point in heard] == ["ppo 1", "ppo 2"]
    assert [point.stage for point in read_points(tmp_path)] == ["practice", "imitation", "ppo 1", "ppo 2"]
    assert (trained.plan, trained.games) == (TINY, 10)
    assert Model(trained.model).settings.games_played == Model().settings.games_played + 10
    assert Advisor(trained.model, effort=0.1).advise(Game().view(0)).suggestions


def test_a_run_resumes_within_a_stage(tmp_path, workers, monkeypatch):
    monkeypatch.setattr(run, "_CHECKPOINT_SECONDS", -1)
    steps, round_ = [], Practising.round

    def counted(stage, done):
        steps.append(stage.steps)
        if len(steps) in (3, 4):
            raise Killed
        return round_(stage, done)

    monkeypatch.setattr(Practising, "round", counted)
    for _ in range(2):
        with pytest.raises(Killed):
            train(tmp_path, replace(TINY, minutes=1000), SHIPPED, workers)
    assert 0 == steps[0] < steps[1] < steps[2] == steps[3]


def test_a_damaged_checkpoint_is_named_and_kept(tmp_path, workers):
    (tmp_path / "checkpoint.pt").write_bytes(b"torn")
    with pytest.raises(TapsterError, match=r"checkpoint\.pt is damaged"):
        train(tmp_path, TINY, SHIPPED, workers)
    assert (tmp_path / "checkpoint.pt").read_bytes() == b"torn"


def test_a_plan_file_changes_only_what_it_names(tmp_path):
    path = tmp_path / "plan.json"
    path.write_text('{"practice": {"rewards": {"lethal": 1}}}\r\n', encoding="utf-8-sig")
    assert TINY.amended(path) == replace(TINY, practice=replace(TINY.practice, rewards=Rewards(lethal=1)))
    path.write_text('{"ppo": {"stage": 3}}')
    with pytest.raises(TapsterError, match="unknown field `stage`"):
        TINY.amended(path)


def test_a_ray_cluster_trains_and_gives_the_same_exam(tmp_path, monkeypatch):
    # Short, as its sockets live there.
    monkeypatch.setenv("RAY_TMPDIR", logs := tempfile.mkdtemp())

    def tapster(*words):
        command = [sys.executable, "-c", "from tui.cli import main; main()", *map(str, words), "--json"]
        return [json.loads(line) for line in subprocess.check_output(command).splitlines()]

    exam = ("exam", "--games", 6, "--agent", "scripted", "--agent", "policy", "--threads", 2)
    assert tapster(*exam, "--ray", "local") == tapster(*exam)
    started = {log.name for log in Path(logs, "ray", "session_latest", "logs").iterdir()}
    assert "raylet.out" in started and "dashboard.log" not in started, "the API server asks the network where it runs"
    plan = tmp_path / "plan.json"
    plan.write_text(json.dumps({stage: {"games_a_round": 3} for stage in ("practice", "imitation", "ppo")}))
    *points, last = tapster("train", tmp_path / "run", "--minutes", 0.01, "--plan", plan, "--ray", "local")
    assert {point["stage"] for point in points} == {"practice", "imitation", "ppo 1", "ppo 2", "forecast"}
    assert Model(tmp_path / "run" / "model").settings.games_played == Model().settings.games_played + last["games"]
