import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env
from pettingzoo.test import api_test, seed_test

from policy import Agent, library
from sim import Game, TapsterError, default_rules, play_bots
from sim.envs import SeatEnv, SeatVectorEnv, TableEnv, action_numbered

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")


@pytest.mark.parametrize("season", [14, 15])
def test_the_registered_seat_passes_gymnasiums_checker(season):
    env = gymnasium.make("sim.envs:Tapster-v0", season=season).unwrapped
    check_env(env)
    assert env.game.view(0).patch == default_rules().in_season(season).patch
    assert env.observation_space.contains(env.reset(seed=1)[0])


def test_the_table_passes_pettingzoos_tests():
    env = TableEnv()
    api_test(env, num_cycles=400)
    seed_test(TableEnv, num_cycles=50)
    env.reset(seed=3)
    rewards = {}
    for agent in env.agent_iter():
        _, reward, ended, _, _ = env.last()
        rewards[agent] = reward
        env.step(
            None
            if ended
            else 0
            if not env.game.view(env.game.current).choice
            else env.observe(agent)["action_mask"].argmax()
        )
    assert sorted(rewards.values()) == pytest.approx(np.linspace(-1, 1, 8))


def test_the_mask_is_the_legal_moves_and_an_illegal_action_is_flagged():
    env = SeatEnv()
    seen, _ = env.reset(seed=2)
    assert {action_numbered(int(number)) for number in seen["action_mask"].nonzero()[0]} == set(Game(2).legal(0))
    assert env.step(np.int64(1))[4] == {"place": 0, "illegal": True}
    assert env.game.turn == 1


def test_the_vector_environment_is_the_single_one_on_any_number_of_threads():
    vectors, single = [SeatVectorEnv(5, threads) for threads in (1, 3)], SeatEnv()
    for vector in vectors:
        vector.reset(seed=10)
    single.reset(seed=12)
    places = np.zeros(5, int)
    while not places.all():
        actions = vectors[0].bot_actions()
        (seen, rewards, ended, cut, info), (again, *_) = (vector.step(actions) for vector in vectors)
        assert vectors[0].observation_space.contains(seen)
        assert all(np.array_equal(seen[name], again[name]) for name in seen)
        assert not cut.any() and not info["illegal"].any()
        if not places[2]:
            alone, reward, over, _, _ = single.step(actions[2])
            assert all(np.array_equal(seen[name][2], alone[name]) for name in seen)
            assert (reward, over) == (rewards[2], ended[2])
        places = np.where(places == 0, info["place"], places)
    assert places.tolist() == [game.place for game in play_bots(range(10, 15))]


def test_a_game_that_ended_begins_anew_on_the_next_step():
    vector = SeatVectorEnv(1)
    vector.reset(seed=0)
    while not vector.step(vector.bot_actions())[2][0]:
        pass
    _, rewards, ended, _, _ = vector.step(np.zeros(1, np.int64))
    assert (rewards[0], ended[0], vector.game(0).turn) == (0, False, 0)


@pytest.mark.parametrize("season", [14, 15])
@pytest.mark.parametrize("opponents", ["planner", "library", "function"])
def test_a_masked_learner_plays_to_its_place_among_any_opponents(season, opponents):
    rivals = {"planner": Agent("planner"), "library": library("exam"), "function": lambda view: view.legal[0]}
    env = gymnasium.make("Tapster-v0", season=season, opponents=rivals[opponents])
    env.reset(seed=4)
    game, ended = env.unwrapped.game, False
    while not ended:
        legal = env.get_wrapper_attr("action_masks")().nonzero()[0]
        wanted = game.bot_action(0)
        _, _, ended, _, info = env.step(next((n for n in legal if action_numbered(int(n)) == wanted), legal[0]))
        assert not info["illegal"]
    # Rivals who only end their turns have no minions.
    assert info["place"] == game.place(0) and (opponents != "function" or info["place"] == 1)
    assert bool(game.last_fight(0).scene.them.board) == (opponents != "function")


def test_the_text_shows_the_shop_by_name():
    env, table = SeatEnv(render_mode="ansi"), TableEnv(season=15, render_mode="ansi")
    env.reset(seed=2)
    env.step(env.action_masks().argmax())
    first = env.game.view(0).shop[0]
    assert env.render().startswith("Turn 1: ") and "Pick: 0. " in table.render()
    assert f"Shop: 0. {default_rules().catalog.name(first.card)} {first.attack}/{first.health}" in env.render()


def test_the_vector_environment_has_masks_in_either_season():
    vector = SeatVectorEnv(2, season=15)
    seen, _ = vector.reset(seed=0)
    assert np.array_equal(vector.action_masks(), seen["action_mask"]) and vector.game(0).view(0).patch == "37.2"


@pytest.mark.parametrize("bad", [{"opponents": "planner"}, {"render_mode": "human"}, {"season": 3}])
def test_a_bad_setting_is_refused(bad):
    with pytest.raises(TapsterError):
        SeatEnv(**bad)
