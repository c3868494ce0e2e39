import numpy as np
import pytest
import torch
from msgspec.structs import replace

from policy import SHIPPED
from policy.cards.definitions import describe
from policy.cards.table import card_table
from policy.cards.texts import text_vectors
from policy.inputs import PADDING, UNSEEN, Inputs, Packer
from policy.model import Model
from policy.networks.pair import PRESETS, Networks, weights_of
from policy.training.buffer import ReplayBuffer
from policy.training.selfplay import _place_loss
from policy.values import value_net_of
from sim import Game, default_rules
from sim.lookahead import HIDDEN, SEAT_FEATURES, SearchParams
from sim.observation import action_tokens, observe
from sim.selfplay import Lobby, SampleSettings, Seat, play_lobbies


def packed(vocabulary, turn=7):
    game = Game(1)
    while game.turn < turn:
        game.bot_turn(0)
        game.bots_until(0)
    seen, packer = observe(game, 0), Packer(vocabulary, default_rules())
    return packer.pack(seen["cards"][None], seen["features"][None], action_tokens(game.legal(0))[None])


def test_the_shipped_onnx_file_is_its_weights_and_holds_no_path():
    agent = Networks.load(SHIPPED, default_rules())
    inputs = packed(Model().settings.vocabulary)
    with torch.no_grad():
        expected = agent.policy(*map(torch.from_numpy, inputs))[0].numpy()
    np.testing.assert_allclose(Model().logits(inputs), expected, atol=2e-3)
    assert b".py" not in (SHIPPED / "model.onnx").read_bytes()
    assert sum(file.stat().st_size for file in SHIPPED.iterdir()) < 8e6


@pytest.mark.parametrize("patch", ["36.6.3", "37.2"])
def test_the_kernels_value_network_is_the_trainable_one(patch):
    torch.manual_seed(0)
    rules = default_rules().at(patch)
    agent = Networks.load(SHIPPED, rules)
    # Every weight must count, also one that training has left at zero.
    for weights in agent.value.parameters():
        weights.data += 0.01 * torch.randn_like(weights)
    agent.value.identity.data[0] = 0
    settings, params = agent.settings, SearchParams(place_weight=1, shaping=0.5)
    net = value_net_of(weights_of(agent.value), settings.vocabulary, settings.counters, params, rules)
    lobby = Lobby(seed=1, seats=(Seat(net=0, noise=0.05),) * 8)
    _, samples = play_lobbies([lobby], [net], rules, sampling=SampleSettings())
    # The search never sees how its seat was made to explore.
    handicaps = samples.seats[:, SEAT_FEATURES - 4 : SEAT_FEATURES]
    assert np.allclose(handicaps, [1.5, 0, 0, 0])
    handicaps[:] = 0
    buffer = ReplayBuffer(1, [rules], settings, torch.device("cpu"))
    batch = buffer.batch_of(samples, 0)
    with torch.no_grad():
        seat, lobby_inputs, lots = buffer.inputs(batch)
        trunk = agent.value(seat, lobby_inputs, lots)
        logits = agent.value.outputs(trunk, lobby_inputs)[:, :8]
    places = logits.masked_fill(torch.arange(8) >= batch.alive[:, None], -1e4).softmax(1) @ torch.arange(1.0, 9)
    scores = (trunk[:, HIDDEN:] * agent.value.stakes[samples.labels["turn"].clip(max=14).astype(int)]).sum(1)
    assert samples.labels["value"].std() > 0.1
    # The buffer keeps its inputs in half precision.
    np.testing.assert_allclose(0.5 * scores - places, samples.labels["value"], atol=0.02)


def test_a_negative_chance_in_a_target_does_not_drive_the_outputs_away():
    target, alive = torch.tensor([[0.7, 0.5, -0.2, 0, 0, 0, 0, 0]]), torch.tensor([3])
    sure, surer = (
        _place_loss(torch.tensor([[0, 0, logit, 0, 0, 0, 0, 0]]), alive, target) for logit in (-20.0, -200.0)
    )
    assert sure == pytest.approx(0.08) and surer == pytest.approx(0.08)


def test_cards_that_do_alike_are_described_alike():
    rules = default_rules()
    # Two Deathrattles that summon, and a Battlecry that gives Gold.
    bonehead, bat, busker = (describe(rules.definition(card), rules) for card in ("BG28_300", "BG29_611", "BG26_135"))
    assert np.linalg.norm(bonehead - bat) < np.linalg.norm(bonehead - busker)


def test_a_reworded_card_is_another_card_to_a_model():
    goldrinn, pup = "BGS_018", "BG36_207"
    before, after = (card_table(default_rules().at(patch)) for patch in ("36.6.3", "37.2"))
    known = [
        table.identities((goldrinn, pup))[[table.ids.index(goldrinn), table.ids.index(pup)]]
        for table in (before, after)
    ]
    assert [one.tolist() for one in known] == [[1, 2], [0, 2]]


@pytest.mark.parametrize("preset", PRESETS)
def test_each_preset_scores_every_move(preset):
    agent = Networks.untrained(preset, default_rules())
    inputs = packed(agent.settings.vocabulary)
    logits, value, places = agent.policy(*map(torch.from_numpy, inputs))
    assert (logits.shape, value.shape, places.shape) == (inputs.actions.shape[:2], (1,), (1, 8))


@pytest.mark.parametrize("preset", ["small", "medium"])
def test_the_exported_network_is_the_trained_one(tmp_path, preset):
    torch.manual_seed(0)
    agent = Networks.untrained(preset, default_rules())
    for weights in agent.policy.parameters():
        weights.data += 0.1 * torch.randn_like(weights)
    agent.save(tmp_path)
    inputs = Inputs(*(np.concatenate([array, array]) for array in packed(agent.settings.vocabulary)))
    inputs.cards[1, -3:], inputs.actions[1] = PADDING, inputs.actions[1, ::-1].copy()
    inputs.actions[1, 0, 3] = 2
    with torch.no_grad():
        expected = agent.policy(*map(torch.from_numpy, inputs))
    exported = Model(tmp_path)._session.run(["logits", "value", "places"], inputs._asdict())
    for ours, theirs in zip(exported, expected, strict=True):
        np.testing.assert_allclose(ours, theirs.numpy(), atol=1e-3, strict=True)


def test_a_card_outside_the_vocabulary_keeps_its_features_and_text():
    known, strange = packed(Model().settings.vocabulary), packed(())
    assert (strange.cards == UNSEEN).all() and (known.cards[0, 1:] > UNSEEN).all()
    assert (known.features == strange.features).all() and np.abs(strange.features[0, 1:, -32:]).sum() > 0


def test_cards_defined_after_a_model_join_it_as_they_were_read(tmp_path):
    rules = default_rules()
    older = Networks(replace(Networks.untrained("small", rules).settings, vocabulary=("BG36_207",)))
    older.save(tmp_path)
    newer = Networks.load(tmp_path, rules)
    assert newer.settings.vocabulary[0] == "BG36_207" and len(newer.settings.vocabulary) > 1000
    with torch.no_grad():
        predicted = [
            agent.policy(*map(torch.from_numpy, packed(agent.settings.vocabulary)))[0] for agent in (older, newer)
        ]
    torch.testing.assert_close(*predicted)


def test_like_texts_are_near():
    # Two Deathrattles that summon, and a Battlecry that gives Gold.
    bonehead, bat, busker = (text_vectors()[card] for card in ("BG28_300", "BG29_611", "BG26_135"))
    assert np.linalg.norm(bonehead - bat) < np.linalg.norm(bonehead - busker)
