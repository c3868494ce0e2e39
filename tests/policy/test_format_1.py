"""A model of format 1 still loads, values a seat as its own release did, advises and trains on."""

import json
import shutil

import numpy as np
import pytest

from policy import SHIPPED, Advisor, TrainingConfig, Workers, train
from policy.model import Model, read_weights
from policy.training.config import SelfPlayConfig
from sim import Card, Game, Rival, Side, View, default_rules

VOCABULARY = ["BG36_207", "BG25_001", "BG20_HERO_103p"]
COUNTERS = ["gem_attack", "undead_attack"]
SHAPES = {
    "identity": (4, 48),
    "card": (5, 48 + 57 + 32, 128),
    "card_features": (4, 24, 128),
    "seat": (79, 128),
    "context": (128, 128),
    "hidden": (384, 64),
    "hidden_bias": (64,),
    "heads": (448, 17),
    "seat_heads": (79, 17),
    "turn_weights": (15,),
}
BOARD = (Card(card="BG36_207", attack=9, health=7), Card(card="BG25_001", attack=30, health=2))
SIDE = Side(board=BOARD, tier=3, hand=BOARD[:1], hero_powers=(Card(card="BG20_HERO_103p"),), counters={"gem_attack": 2})
TYPES = ("beast", "demon", "mech", "pirate", "undead")
VIEW = View(turn=6, phase="recruit", us=SIDE, tribes=TYPES, rivals=(Rival(seat=1),), next_opponent=1)
# What `Appraiser.value` of commit 3eafed8 gives for these weights and this View.
ITS_OWN_VALUE = -1.2401


def appraiser_weights():
    rng = np.random.RandomState(1)
    weights = {f"appraiser.{name}": 0.05 * rng.randn(*shape).astype(np.float32) for name, shape in SHAPES.items()}
    weights["appraiser.turn_weights"] = np.linspace(0, 1.4, 15, dtype=np.float32)
    return weights


@pytest.fixture
def folder(tmp_path):
    """The transformer's layout has not changed, so the shipped one stands in, cut to the vocabulary."""
    folder, shipped = tmp_path / "model", Model().settings
    folder.mkdir()
    shutil.copy(SHIPPED / "model.onnx", folder)
    policy = {name: array for name, array in read_weights(SHIPPED).items() if name.startswith("policy.")}
    policy["policy.card.weight"] = policy["policy.card.weight"][: len(VOCABULARY) + 2]
    forecast = np.repeat(np.array([0, -0.3, 0, 0], np.float32), 5)
    np.savez(folder / "weights.npz", **policy, **appraiser_weights(), forecast=forecast)
    sizes = {name: getattr(shipped, name) for name in ("width", "layers", "heads", "tokens", "features")}
    settings = {"format": 1, **sizes, "vocabulary": VOCABULARY, "counters": COUNTERS, "search": {"order_runs": 2}}
    (folder / "settings.json").write_text(json.dumps(settings))
    return folder


def test_it_values_a_seat_as_it_did(folder):
    value_net = Model(folder).value_net(default_rules())
    # The kernel keeps the large layers at half precision.
    assert value_net.predict(Game.from_view(VIEW), 0).value == pytest.approx(ITS_OWN_VALUE, abs=3e-3)


def test_it_advises_with_places_and_a_forecast(folder):
    advice = Advisor(folder, effort=0.1).advise(Game.from_view(VIEW).view(0))
    assert 1 < advice.suggestions[0].place < 2
    assert (
        advice.forecast.runs > 0
        and advice.forecast.win + advice.forecast.tie + advice.forecast.loss == pytest.approx(1)
    )


def test_it_trains_on_and_keeps_its_forecast_until_it_knows_places(folder, tmp_path):
    practice = SelfPlayConfig(games_a_round=8, batch=64, seasons={}, shuffled=0)
    with Workers(default_rules(), threads=1) as workers:
        plan = TrainingConfig(minutes=1, rounds=1, practice=practice, imitation_share=0, ppo_share=0)
        model = Model(train(tmp_path / "run", plan, folder, workers).model)
    assert (model.settings.format, model.settings.search.order_runs, model.knows_places) == (2, 2, False)
    assert 0 < model.settings.search.place_weight < 0.01
