import pickle
import shutil

import pytest

import policy
from policy import SHIPPED, Agent, Interval, Placements, Workers, evaluate, library, sit_exam
from policy.evaluation.arena import Arena, head_to_head
from sim import Action, TapsterError, default_rules, play_bots
from tests.daemon.nights import contrary, model_folder

PLANNER = Agent("planner")


@pytest.fixture(scope="module")
def workers():
    with Workers(default_rules(), 1) as workers:
        yield workers


def idle(view):
    return view.legal[0]


def test_the_intervals_are_the_textbooks():
    placements = Placements((1, 2, 3, 4, 5, 6, 7, 8))
    mean, top_four = placements.mean_place, placements.rate(4)
    assert (mean.value, mean.low, mean.high) == pytest.approx((4.5, 2.452, 6.548), abs=2e-3)
    assert (top_four.value, top_four.low, top_four.high) == pytest.approx((0.5, 0.215, 0.785), abs=1e-3)
    assert Placements((8,) * 10).rate(1).high == pytest.approx(0.278, abs=1e-3)


def test_the_names_of_the_first_release_still_work(workers):
    assert policy.Marks((3,)).mean_place == policy.Estimate.of_mean([3], 1, 8) == Interval(3, 1, 8)
    places = sit_exam("scripted", range(4), library("exam"), workers).places
    assert list(places) == [game.place for game in play_bots(range(4), opponents=library("exam"))]


def test_pairing_takes_out_the_luck_of_the_seed():
    assert Placements((1, 4, 7)).gain_over(Placements((2, 5, 8))) == Interval(1, 1, 1)


def test_the_seats_of_one_lobby_count_as_one_game():
    doubled, single = Placements((1, 1, 4, 4, 7, 7, 2, 2), seats=2), Placements((1, 4, 7, 2))
    assert (doubled.mean_place, doubled.rate(4)) == (single.mean_place, single.rate(4))


def test_search_beats_random_play_whatever_the_threads():
    def placements(agent, threads):
        with Workers(default_rules(), threads) as workers:
            return evaluate(Agent(agent, effort=0.02), range(2), rivals="scripted", workers=workers)

    searched = placements("search", 2)
    assert searched == placements("search", 1)
    assert searched.gain_over(placements("random", 1)).value >= 1


@pytest.mark.parametrize("season", [14, 15])
def test_a_function_plays_its_own_seats_from_views_among_the_shipped_search(season):
    seen = set()

    def noted(view):
        seen.add((view.seat, view.patch))
        return idle(view)

    found = evaluate(noted, range(1), seats=2, season=season)
    assert sorted(found.places) == [7, 8]
    assert seen == {(seat, default_rules().in_season(season).patch) for seat in (0, 1)}


def test_a_function_can_be_the_rivals_and_be_named_by_its_module(workers):
    assert evaluate("scripted", range(2), rivals=f"{__name__}:idle", workers=workers).places == (1, 1)


@pytest.mark.parametrize("rivals", [Agent("scripted"), "library"])
def test_a_lobby_played_from_python_is_the_one_that_the_kernel_plays(workers, rivals):
    arena = Arena(library("exam") if rivals == "library" else rivals, seats=(0, 5))
    table, player = arena.table(3, workers.rules), Agent("scripted").player(workers.rules, 3)
    turns = []
    while (seat := table.next_seat()) is not None:
        turns.append((seat, table.game.view(seat).gold))
        player(table.game, seat)
    in_kernel = arena.evaluate(Agent("scripted"), range(3, 4), workers)
    assert in_kernel.places == (table.game.place(0), table.game.place(5))
    assert max(gold for seat, gold in turns if seat == 5) >= 6


def test_head_to_head_equals_are_level_on_every_seed_and_a_worse_model_is_behind(workers, tmp_path):
    assert head_to_head(PLANNER, Agent("planner"), range(2), workers) == [0, 0]
    worse = Agent("planner", model_folder(tmp_path / "worse", contrary))
    assert all(2 < gain <= 4 for gain in head_to_head(PLANNER, worse, range(2), workers))


def test_an_agent_travels_with_its_model(workers, tmp_path):
    sent = pickle.dumps(Agent("planner", shutil.copytree(SHIPPED, tmp_path / "model")))
    shutil.rmtree(tmp_path / "model")
    arena = Arena(Agent("scripted"))
    assert arena.evaluate(pickle.loads(sent), range(3), workers) == arena.evaluate(PLANNER, range(3), workers)


@pytest.mark.parametrize(
    ("agent", "more", "words"),
    [
        ("typo", {}, "no agent 'typo'; choose from random, scripted, policy, planner, search"),
        ("scripted", {"rivals": "typo"}, "no agent 'typo'"),
        ("no_such_module:play", {}, "does not load: No module named"),
        ("math:nothing", {}, "does not load"),
        ("math:pi", {}, "not a function"),
        (lambda view: None, {}, "must return a sim.Action, and on turn 0 one returned None"),
        (lambda view: Action(kind="upgrade"), {}, "on turn 0 an agent made an illegal upgrade move"),
        ("scripted", {"seats": 8}, "from 1 to 7"),
        ("scripted", {"season": 3}, "no Season 3"),
        ("scripted", {"seeds": range(2**32, 2**32 + 1)}, "training uses the rest"),
    ],
)
def test_bad_input_is_refused(workers, agent, more, words):
    with pytest.raises(TapsterError, match=words):
        evaluate(agent, **{"seeds": range(1), "workers": workers, **more})


def test_a_mistyped_agent_does_not_sit_the_exam_as_another(workers):
    with pytest.raises(TapsterError, match="choose from"):
        sit_exam("typo", range(1), library("exam"), workers)
