import copy
import json
import subprocess
import sys
import tempfile
from pathlib import Path

import numpy as np
import pytest
import torch
from msgspec.structs import replace

from policy import SHIPPED, Advisor, TrainingConfig, Workers, library, train
from policy.model import Model
from policy.networks.pair import Networks, weights_of
from policy.networks.transformer import Transformer
from policy.opponents.curves import outlier
from policy.opponents.packed import pack, unpack
from policy.training import league, run
from policy.training.buffer import ReplayBuffer
from policy.training.config import ImitationConfig, PpoConfig, ScoreWeights, SelfPlayConfig
from policy.training.cores import CoreArchive
from policy.training.decisions import PolicyGamesJob
from policy.training.focus import Focus
from policy.training.imitation import ImitationStage, regrets
from policy.training.ppo import PpoStage
from policy.training.record import read_points
from policy.training.selfplay import SelfPlayStage, calibrate, losses
from policy.training.stage import TrainingContext
from sim import Game, TapsterError, default_rules
from sim.selfplay import HeadStart, Lobby, SampleSettings, Seat, play_lobbies
from tests.cards.sandbox import dummy, side

TINY = TrainingConfig(
    minutes=1e-6,
    practice=SelfPlayConfig(games_a_round=8, batch=64, seasons={}, shuffled=0, ladder_seats=(0, 0)),
    imitation=ImitationConfig(games_a_round=2, batch=64),
    ppo=PpoConfig(games_a_round=2, batch=64),
)


@pytest.fixture
def workers():
    torch.manual_seed(0)
    torch.set_num_threads(1)
    with Workers(default_rules(), threads=1) as workers:
        yield workers


def sampled(lobbies, **settings):
    rules = default_rules()
    orders = [Lobby(seed=seed, seats=(Seat(net=0),) * 8) for seed in range(lobbies)]
    return play_lobbies(orders, [Model().value_net(rules)], rules, sampling=SampleSettings(**settings))


def test_a_seats_labels_are_its_place_and_the_scores_of_its_own_turns():
    [seats], samples = sampled(1, place_lambda=1, score_lambda=1, damage_weight=0, growth_weight=0)
    # Each seat's samples run from its last turn back to its hero pick.
    games = [game[::-1] for game in np.split(samples.labels, np.flatnonzero(samples.labels["turn"] == 0)[:-1] + 1)]
    assert sorted(seat.place for seat in seats) == list(range(1, 9))
    for seat, labels in zip(seats, games, strict=True):
        ends = labels[np.diff(labels["turn"], append=-1) != 0][1:]
        # From the hero pick, each turn's score is one step further off. The last score is that turn's wins.
        np.testing.assert_allclose(labels["scores"][0, 1:6], ends["scores"][:5, -1], atol=1e-6)
        np.testing.assert_allclose(labels["places"].sum(axis=1), 1, atol=1e-4)
        np.testing.assert_allclose(ends["fight"][:, :3].sum(axis=1), 1, atol=1e-4)
        assert len(ends) == len(seat.turns)
    # One rival's win is another's loss.
    first_turn = [labels["scores"][labels["turn"] == 1][-1, 0] for labels in games]
    assert sum(first_turn) == pytest.approx(0, abs=1e-5) and max(first_turn) > 0
    # The winner's last fight is followed by nothing but first place.
    winner = next(at for at, seat in enumerate(seats) if seat.place == 1)
    last_row = sum(map(len, games[:winner]))
    assert samples.after_fights["places"][samples.after_fights["row"] == last_row].tolist() == [[1] + [0] * 7]


def test_the_league_forces_builds_and_they_get_played():
    rules, plan = default_rules(), SelfPlayConfig(forced_builds=0.5, build_bonus=1, restarts=1, gifts=1)
    lobbies = [league.Seating(plan).lobby(seed, rules) for seed in range(2)]
    records, _ = play_lobbies(lobbies, [Model().value_net(rules)] * 2, rules)
    forced = [seat for lobby in records for seat in lobby if seat.forced]
    assert len(records) == 4 and all(lobby[0].turns[0].turn >= 7 for lobby in records[1::2] if lobby[0].turns)
    assert len(forced) >= 8 and sum(seat.build == seat.forced for seat in forced) >= 0.7 * len(forced)


def test_the_types_that_free_seats_neglect_are_forced_most():
    rules, [[seat, *_]], _ = default_rules(), *sampled(1)
    rounds = league.League(SelfPlayConfig(forced_builds=1, ladder_seats=(0, 0)), rules, Focus())
    rounds.add([replace(seat, build="demon"), replace(seat, build=None), replace(seat, build="beast", forced="beast")])
    seating = rounds.next_round(0, np.random.default_rng(0))
    assert seating.popularity == {"demon": 0.5}
    lobbies = [seating.lobby(seed, rules) for seed in range(25)]
    offered = [tribe for lobby in lobbies for seat in lobby.seats for tribe in seat.build]
    assert offered.count("beast") == 200 and 5 < offered.count("demon") < 40


def test_the_plan_says_how_many_rounds_are_among_equals():
    rounds = league.League(SelfPlayConfig(rounds_among_equals=0.25), default_rules(), Focus())
    seatings = [rounds.next_round(0, np.random.default_rng(0)) for _ in range(8)]
    assert [at for at, seating in enumerate(seatings) if seating.among_equals] == [3, 7]
    assert set(seatings[3].lobby(1, default_rules()).seats) == {Seat(net=0)} and not seatings[3].ladder_seats


def test_an_outlier_stops_growing_or_turns_giant():
    run, rng = [side([dummy(turn, turn)]) for turn in range(1, 19)], np.random.default_rng(0)
    outliers = [outlier(run, rng) for _ in range(40)]
    last = sorted(one[-1].board[0].attack for one in outliers)
    assert last[0] == 1 and last[-1] > 18 * 20 and not any(7 < attack < 18 * 3 for attack in last)
    assert all(len(one) == len(run) and one[0] == run[0] for one in outliers)


@pytest.mark.parametrize(("share", "taught"), [(1, True), (0, False)])
def test_only_lobbies_of_equals_teach_the_place_that_is_shown(workers, share, taught):
    plan = replace(TINY, practice=replace(TINY.practice, rounds_among_equals=share))
    stage = SelfPlayStage(TrainingContext(Networks.load(SHIPPED, workers.rules), plan, workers, ()))
    [played] = stage._play(0)[1].results()
    sum(losses(stage.network, stage.buffer, stage.buffer.batch_of(played.samples, 0))).backward()
    assert stage.network.head.grad[-1].any() == taught and not stage.network.lobby.grad[-1].any()


def test_training_meets_both_seasons_and_pools_mixed_of_them():
    rules = default_rules()
    new, old, mixed, _ = (set(variant.of(rules).shop_pool()) for variant in league.variants(SelfPlayConfig(), rules, 0))
    assert len(mixed & old - new) > 50 and len(mixed & new - old) > 50


def test_self_play_teaches_a_new_network_the_scores_and_the_fights(workers):
    practice = replace(TINY.practice, games_a_round=16, batch=32, reuse=4, trace=1, rate=(5e-3, 5e-3), averaging=0.5)
    agent = Networks.untrained("small", workers.rules)
    stage = SelfPlayStage(TrainingContext(agent, replace(TINY, practice=practice), workers, ()))
    untrained = copy.deepcopy(agent.value)
    for _ in range(6):
        stage.round(0)
    # Both are judged on the same unseen games, as one round's games can be far harder than another's.
    buffer = ReplayBuffer(1, [workers.rules], agent.settings, torch.device("cpu"))
    unseen = buffer.batch_of(stage._pending[1].results()[0].samples, 0)
    with torch.no_grad():
        before, after = (losses(network, buffer, unseen) for network in (untrained, agent.value))
    assert after.score < 0.9 * before.score and after.fight < 0.9 * before.fight
    assert agent.settings.search.place_weight == pytest.approx(6 * 16 / practice.games_to_trust)


def test_recorded_and_real_opponents_take_seats_in_self_play(workers):
    plan = replace(TINY, practice=replace(TINY.practice, ladder_seats=(6, 6)))
    context = TrainingContext(
        Networks.load(SHIPPED, workers.rules), plan, workers, [[side([dummy(777, 777)])] * 18] * 30
    )
    [played] = SelfPlayStage(context)._play(0)[1].results()
    learners = [seat for lobby in played.records for seat in lobby if seat.turns and seat.turns[0].turn == 1]
    assert len(learners) == context.games == 8
    # Only a real opponent has a board that hurts so much, so early.
    assert sum(turn.outcome == "loss" for seat in learners for turn in seat.turns[:4]) >= 8


def test_a_head_start_raises_the_tier_and_its_minions_are_kept():
    rules, brann = default_rules(), "BG_LOE_077"
    start = HeadStart(turn=3, tier=5, cores=dict.fromkeys(rules.types, (brann,)), keep_bonus=5, keep_turns=2)
    lobby = Lobby(seed=1, seats=(Seat(net=0, head_start=start), *[Seat()] * 7), extra_armor=50)
    [[seat, *_]], _ = play_lobbies([lobby], [Model().value_net(rules)], rules, keep_sides=True)
    assert seat.turns[0].life >= 80 and seat.turns[1].tier <= 2 and seat.turns[2].tier >= 5
    assert [brann in {card.card for card in turn.side.board} for turn in seat.turns[1:5]] == [False, True, True, True]


def test_only_the_high_tier_minions_of_each_types_best_boards_are_handed_on():
    [[seat, *_]], _ = sampled(1)
    brann, titus, tier_one = "BG_LOE_077", "BG25_354", "BGS_004"

    def ended(build, board, stats, turn=12):
        return replace(seat, build=build, board=board, turns=(replace(seat.turns[0], turn=turn, stats=stats),))

    archive = CoreArchive(default_rules())
    archive.add([ended("demon", (tier_one, brann, brann), 5000), ended("demon", (titus,), 900)])
    archive.add([ended("beast", (titus,), 100), ended("murloc", (brann,), 9000, turn=8)])
    assert archive.best() == {"demon": [(brann,)], "beast": [(titus,)]}


def test_a_run_of_fixed_rounds_ignores_the_clock(workers, tmp_path, monkeypatch):
    monkeypatch.setattr(Networks, "save", lambda self, folder: None)
    trained = train(tmp_path, replace(TINY, rounds=3, imitation_share=0, ppo_share=0), SHIPPED, workers)
    assert (trained.games, [round(3 * point.done) for point in trained.points]) == (24, [1, 2, 3])


def test_imitation_learns_the_planners_moves(workers):
    agent = Networks.load(SHIPPED, workers.rules)
    agent.policy = Transformer(agent.settings)
    stage = ImitationStage(
        TrainingContext(agent, replace(TINY, imitation=ImitationConfig(games_a_round=6, batch=32)), workers, ())
    )
    agreement = [stage.round(0)["agreement with the planner"] for _ in range(5)]
    assert agreement[-1] > agreement[0] + 0.1


def test_a_moves_regret_is_the_value_that_it_gives_up(workers):
    agent = Networks.load(SHIPPED, workers.rules)
    job = PolicyGamesJob(weights_of(agent), agent.settings, pack(library("training").runs[:8]), 0)
    made = job(range(1), workers.rules, 1)
    rows, moves = np.nonzero(made.rated[..., 0] >= 0)[0], made.rated[..., 0].astype(int)
    assert made.legal[rows, moves[moves >= 0]].mean() > 0.99 and (moves[:, 0] == made.planned).mean() > 0.7
    one = made.at([0])._replace(
        rated=np.array([[[5, 2], [7, 1.9], [3, 1.8], [8, -9], [-1, -1]]]), planned=np.array([7])
    )
    assert regrets(one, np.array([[3, 4, 5, 7, 8]]))[0].tolist() == pytest.approx([0.2, 0.3, 0, 0, 1])


def test_the_anchor_holds_ppo_near_its_start(workers):
    def distance(anchor):
        plan = replace(TINY, ppo=PpoConfig(games_a_round=6, batch=32, rate=3e-3, anchor=anchor))
        stage = PpoStage(TrainingContext(Networks.load(SHIPPED, workers.rules), plan, workers, ()))
        return [stage.round(0)["distance from the anchor"] for _ in range(3)][-1]

    assert 0 < distance(30) < distance(0) / 2


def test_real_opponents_are_seated_but_never_crowd_out_the_rest(workers):
    def real_seats(games):
        context = TrainingContext(None, TINY, workers, [[side([dummy(777, n + 1)])] for n in range(games)])
        runs = unpack(context.seated(library("exam").runs[:30]), workers.rules).runs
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
    trained = train(tmp_path, TrainingConfig(minutes=500), None, workers, report=heard.append)
    assert [point.stage for point in heard] == ["ppo 1", "ppo 2"]
    assert [point.stage for point in read_points(tmp_path)] == ["practice", "imitation", "ppo 1", "ppo 2"]
    assert (trained.plan, trained.games) == (TINY, 14)
    assert Model(trained.model).settings.games_played == Model().settings.games_played + 14
    assert Advisor(trained.model, effort=0.1).advise(Game().view(0)).suggestions


def test_a_run_resumes_within_a_stage(tmp_path, workers, monkeypatch):
    monkeypatch.setattr(run, "_CHECKPOINT_SECONDS", -1)
    steps, round_ = [], SelfPlayStage.round

    def counted(stage, done):
        steps.append(stage.steps)
        if len(steps) in (3, 4):
            raise Killed
        return round_(stage, done)

    monkeypatch.setattr(SelfPlayStage, "round", counted)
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
    assert TINY.amended(path) == replace(TINY, practice=replace(TINY.practice, rewards=ScoreWeights(lethal=1)))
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
    assert {point["stage"] for point in points} == {"practice", "imitation", "ppo 1", "ppo 2"}
    assert Model(tmp_path / "run" / "model").settings.games_played == Model().settings.games_played + last["games"]


def test_targets_that_are_too_hopeful_are_brought_back_to_the_real_places():
    _, samples = sampled(6)
    samples.labels["places"] = np.linspace(2, 0.5, 8) / 10

    def bias():
        first_turns = samples.labels[samples.labels["turn"] <= 5]
        return (first_turns["places"] @ np.arange(1, 9) - first_turns["place"]).mean()

    before = bias()
    calibrate(samples)
    assert before < -0.7 and abs(bias()) < abs(before) / 2
