"""The policy's low-rank adapters: their training, their trial, and their use in the advice."""

import random
import subprocess
import sys
from itertools import count
from types import SimpleNamespace

import numpy as np
import pytest
import torch
from msgspec.structs import replace

from daemon.night import adapters as nightly
from policy import SHIPPED, Advisor
from policy.model import Model
from policy.playbook import Playbook, decode_playbook, encode_playbook
from policy.playbook.builds import builds_for
from policy.playbook.lora import grpo, learning
from policy.playbook.lora.agent import PolicyAgent
from policy.playbook.lora.inference import AdaptedPolicy
from policy.playbook.lora.inputs import BuildPacker
from policy.playbook.lora.weights import RANK, Adapters, merged, policy_fingerprint, widened
from sim import Game, default_rules
from sim.observation import action_numbered, action_tokens, observe
from sim.table import choose_turn


@pytest.fixture(scope="module")
def model():
    return Model()


@pytest.fixture(scope="module")
def season():
    return default_rules(), builds_for((), default_rules())


@pytest.fixture(scope="module")
def scrambled(model):
    """Adapters with random weights, which change the policy a great deal."""
    rng = np.random.default_rng(0)
    network = grpo.AdaptedNetwork(model, {}, rng)
    for up in network.ups:
        up.data = torch.tensor(rng.normal(0, 0.2, up.shape), dtype=torch.float32)
    return Adapters(base=policy_fingerprint(model), picker=network.adapter(), actor=network.adapter(), passed=True)


def mid_game(turn=6):
    game = Game(3)
    while game.turn < turn:
        game.bot_turn(0)
        game.bots_until(0)
    return game


def chances(adapters):
    book = decode_playbook(encode_playbook(Playbook(adapters=adapters)), "book")
    return {
        one.action: one.probability for one in Advisor(effort=0, playbook=book).advise(mid_game().view(0)).suggestions
    }


def test_an_adapter_is_a_low_rank_update_that_runs_alike_in_torch_and_onnx(model, season, scrambled):
    weights, (rules, builds), game = widened(model)[0], season, mid_game()
    change = merged(weights, scrambled.actor)["blocks.0.attended.weight"] - weights["blocks.0.attended.weight"]
    assert np.linalg.matrix_rank(change, tol=1e-4) == RANK

    seen, actions, adapted = (
        observe(game, 0),
        action_tokens(game.legal(0)),
        AdaptedPolicy(model, scrambled, builds, rules),
    )
    live = [torch.tensor(adapted.logits(seen, actions, build)).log_softmax(0) for build in builds.builds]
    network = grpo.AdaptedNetwork(model, scrambled.actor, np.random.default_rng(0))
    inputs = BuildPacker(model.settings.vocabulary, builds, rules).for_actor([seen], actions[None], builds.builds[:1])
    assert torch.allclose(network(inputs, np.zeros(1, np.float32), network.updated())[0], live[0], atol=1e-3)
    assert not all(torch.allclose(one, live[0], atol=1e-2) for one in live), "the build in hand must count"


def test_adapters_advise_only_once_they_have_passed_and_only_with_their_own_model(scrambled):
    plain = chances(replace(scrambled, passed=None))
    assert chances(scrambled) != pytest.approx(plain, rel=0.1)
    assert chances(replace(scrambled, picker={}, actor={})) == pytest.approx(plain, abs=1e-4)
    assert chances(replace(scrambled, passed=False)) == plain
    assert chances(replace(scrambled, base="another")) == chances(None)


def test_advice_with_adapters_needs_no_torch(scrambled, tmp_path):
    (tmp_path / "book").write_bytes(encode_playbook(Playbook(adapters=scrambled)))
    script = (
        "import sys, policy, policy.playbook as p\n"
        "policy.Advisor(playbook=p.decode_playbook(open(sys.argv[1], 'rb').read(), ''))\n"
        "assert 'policy.playbook.lora.inference' in sys.modules and 'torch' not in sys.modules"
    )
    subprocess.run([sys.executable, "-c", script, tmp_path / "book"], check=True)


def test_the_arena_plays_the_moves_that_the_advisor_gives(season, scrambled):
    ours, theirs = mid_game(), mid_game()
    PolicyAgent(SHIPPED, *season, scrambled).player(season[0], 0)(ours, 0)
    choose_turn(Advisor(effort=0, playbook=Playbook(adapters=scrambled)).best, theirs, 0)
    assert ours.view(0) == theirs.view(0) != mid_game().view(0)


def test_grpo_teaches_the_picker_and_the_actor_what_is_rewarded(model, season, monkeypatch):
    rules, builds = season
    view, seen = mid_game(1).view(0), observe(mid_game(1), 0)
    offer = BuildPacker(model.settings.vocabulary, builds, rules).for_picker(view, seen)
    wanted = offer.builds[1]

    def chances(adapters):
        adapted = AdaptedPolicy(model, adapters, builds, rules)
        moves = torch.tensor(adapted.logits(seen, action_tokens(view.legal), wanted)).softmax(0)
        return moves, torch.tensor(offer.prior + adapted._picker.logits(offer.inputs)).softmax(0)

    # GRPO learns only from moves that the policy tries, so the reward goes to one that it makes now and then.
    blank = Adapters(base=policy_fingerprint(model))
    rewarded = int((chances(blank)[0] - 0.25).abs().argmin())

    def reward(_, copy):
        first = copy.decisions[0]
        return (copy.build == wanted) + (action_numbered(int(first.legal[first.chosen])) == view.legal[rewarded])

    def learned(adapters):
        moves, picks = chances(adapters)
        return moves[rewarded], picks[1]

    monkeypatch.setattr(grpo._Season, "reward", reward)
    monkeypatch.setattr(grpo._Season, "tables", lambda _: [SimpleNamespace(game=mid_game(1)) for _ in range(4)])
    monkeypatch.setattr(grpo, "LEARNING_RATE", 0.01)
    after = learning.trained(blank, SHIPPED, [season], 48, lambda _: True)
    assert all(1 - new < (1 - old) / 3 for old, new in zip(learned(blank), learned(after), strict=True))


@pytest.mark.parametrize(("gain", "passed"), [(1, True), (-0.2, False)])
def test_the_nights_train_and_then_judge_a_new_policys_adapters(gain, passed, monkeypatch):
    seeds = []

    def play(more):
        seeds.extend(more)
        return [random.Random(seed).gauss(gain, 1) for seed in more]

    monkeypatch.setattr("policy.playbook.lora.weights.shipped_adapters", lambda: Adapters(base="an older policy"))
    monkeypatch.setattr(nightly, "time", SimpleNamespace(monotonic=count(0, 5).__next__))
    monkeypatch.setattr(grpo, "GROUPS_A_ROUND", 2)
    monkeypatch.setattr(learning, "GROUPS", 2)
    monkeypatch.setattr(learning, "arena_gains", lambda *_: play)
    nights = [nightly.AdapterProgress(Playbook())]
    while not nights[-1].events:
        nights.append(nightly.train_adapters(nights[-1].book, SHIPPED, default_rules(), 30))
    first, last = nights[1].book.adapters, nights[-1].book.adapters
    assert (first.groups, first.passed, last.passed, last.actor) == (2, None, passed, first.actor) and first.actor
    assert last.trial.games == len(set(seeds)) == len(seeds) > first.trial.games
    assert nights[-1].events[0].weighted == passed
    assert nightly.train_adapters(nights[-1].book, SHIPPED, default_rules(), 30) == (nights[-1].book, 0, ())


def test_the_adapters_train_on_one_thread(model, season):
    """On a busy machine, a second thread that waits for a core holds up every step."""
    torch.set_num_threads(2)
    grpo.Trainer(model, Adapters(base=policy_fingerprint(model)), [season])
    assert torch.get_num_threads() == 1
