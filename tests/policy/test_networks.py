import numpy as np
import pytest
import torch
from msgspec.structs import replace
from policy.forecast import FIRST_GUESS, expected_places, fitted
from policy.training.visits import Memory

from policy import SHIPPED, library
from policy.cards.table import card_table
from policy.cards.texts import text_vectors
from policy.inputs import UNSEEN, Packer
from policy.model import Model
from policy.networks.agent import PRESETS, Agent
from policy.values import readouts, seat_columns
from sim import Game, default_rules
from sim.lookahead import TURNS
from sim.observation import action_tokens, observe


def packed(vocabulary, turn=7):
    game = Game(1)
    while game.turn < turn:
        game.bot_turn(0)
        game.bots_until(0)
    seen, packer = observe(game, 0), Packer(vocabulary, default_rules())
    return packer.pack(seen["cards"][None], seen["features"][None], action_tokens(game.legal(0))[None])


def test_the_shipped_onnx_file_is_its_weights_and_holds_no_path():
    agent = Agent.load(SHIPPED, default_rules())
    inputs = packed(Model().settings.vocabulary)
    with torch.no_grad():
        expected = agent.policy(*map(torch.from_numpy, inputs))[0].numpy()
    np.testing.assert_allclose(Model().logits(inputs), expected, atol=2e-3)
    assert b".py" not in (SHIPPED / "model.onnx").read_bytes()
    assert sum(file.stat().st_size for file in SHIPPED.iterdir()) < 5e6


def test_the_kernels_value_net_is_the_trainable_one():
    rules = default_rules()
    agent, table = Agent.load(SHIPPED, rules), card_table(rules)
    visits, _ = Model().value_net(rules).practise(library("training"), range(3), taste=0.05)
    memory = Memory(1, table, table.identities(agent.settings.vocabulary), seat_columns(agent.settings.counters, rules))
    with torch.no_grad():
        heads = agent.value_net(*memory.inputs(memory.sample_of(visits), torch.device("cpu"))).numpy()[:, :TURNS]
    weights = readouts(agent.value_net.turn_weights.numpy())[visits.marks["turn"].astype(int)]
    assert visits.marks["value"].std() > 0.1
    np.testing.assert_allclose((heads * weights).sum(axis=1), visits.marks["value"], atol=2e-3)


@pytest.mark.parametrize("preset", PRESETS)
def test_each_preset_scores_every_move(preset):
    agent = Agent.untrained(preset, default_rules())
    inputs = packed(agent.settings.vocabulary)
    logits, value, places = agent.policy(*map(torch.from_numpy, inputs))
    assert (logits.shape, value.shape, places.shape) == (inputs.actions.shape[:2], (1,), (1, 8))


def test_a_card_outside_the_vocabulary_keeps_its_features_and_text():
    known, strange = packed(Model().settings.vocabulary), packed(())
    assert (strange.cards == UNSEEN).all() and (known.cards[0, 1:] > UNSEEN).all()
    assert (known.features == strange.features).all() and np.abs(strange.features[0, 1:, -32:]).sum() > 0


def test_cards_defined_after_a_model_join_it_as_they_were_read(tmp_path):
    rules = default_rules()
    older = Agent(replace(Agent.untrained("small", rules).settings, vocabulary=("BG36_207",)))
    older.save(tmp_path)
    newer = Agent.load(tmp_path, rules)
    assert newer.settings.vocabulary[0] == "BG36_207" and len(newer.settings.vocabulary) > 1000
    with torch.no_grad():
        said = [agent.policy(*map(torch.from_numpy, packed(agent.settings.vocabulary)))[0] for agent in (older, newer)]
    torch.testing.assert_close(*said)


def test_like_texts_are_near():
    # Two Deathrattles that summon, and a Battlecry that gives Gold.
    bonehead, bat, busker = (text_vectors()[card] for card in ("BG28_300", "BG29_611", "BG26_135"))
    assert np.linalg.norm(bonehead - bat) < np.linalg.norm(bonehead - busker)


def test_the_forecast_learns_what_a_point_is_worth():
    chance = np.random.default_rng(0)
    value = chance.normal(size=4000)
    place = 1 + chance.binomial(7, 1 / (1 + np.exp(0.9 * value)))
    seen = np.column_stack([value, np.full((4000, 3), (8, 20, 8)), place]).astype(np.float32)
    assert expected_places(fitted(FIRST_GUESS, seen), [0, 2], 8, 20, 8) == pytest.approx([4.5, 1.99], abs=0.1)
    assert expected_places(fitted(FIRST_GUESS, seen[:1]), 2, 8, 20, 8) == pytest.approx(3.48, abs=0.3)
