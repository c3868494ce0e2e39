"""Finding habits: what counts as a mistake, what recurs, and what the replays convict."""

import random
from statistics import fmean

import pytest
from msgspec import to_builtins
from msgspec.structs import replace

from ledger.interval import Interval
from policy import library
from policy.llm import LlmClient
from policy.model import Model
from policy.playbook.habits import Habit, PricedHabit, habit_warning
from policy.playbook.habits.conditions import Condition
from policy.playbook.habits.decisions import JudgedMove, PlayerMatch, judge_moves
from policy.playbook.habits.mistakes import Mistake, Tagger
from policy.playbook.habits.pricing import MoveReplayer
from policy.playbook.habits.search import HabitSearch
from policy.playbook.habits.teacher import HabitTeacher
from sim import Action, Card, Game, Rival, Side, View, default_rules
from sim.hindsight import Replays, plan_shop
from tests.mock_llm import MockLlm

END, UPGRADE = Action(kind="end_turn"), Action(kind="upgrade")
LATE, FREEZING, UNSPENT = Mistake("upgrade", "skip"), Mistake("freeze", "extra"), Mistake("end_turn", "extra")
HEALTHY = Condition("health", "at least", 30)
RIDER, OTHER = "BG25_001", "BG20_100"


@pytest.fixture(scope="module")
def net():
    return Model().value_net(default_rules())


def table(turn=5, health=30, gold=7, board=(), shop=(RIDER, RIDER, OTHER), seat=0):
    us = Side(board=tuple(Card(card=card) for card in board), health=health, hero="TB_BaconShop_HERO_34")
    rivals = tuple(Rival(seat=other) for other in range(8) if other != seat)
    shop = tuple(Card(card=card) for card in shop)
    view = View(turn=turn, phase="recruit", us=us, gold=gold, shop=shop, rivals=rivals, seat=seat)
    return Game.from_view(view).view(seat)


def test_moves_are_described_by_what_the_player_owns():
    tagger = Tagger(table(board=(RIDER, RIDER), shop=(OTHER, RIDER)), default_rules())
    assert {("buy", "triple"), ("buy", "own_type"), ("buy", "undead")} <= tagger.tags([Action(kind="buy", index=1)])
    assert {("buy", "other_type"), ("buy", "leftmost")} <= tagger.tags([Action(kind="buy", index=0)])
    assert ("sell", "pair") in tagger.tags([Action(kind="sell", index=0)])


def test_a_plan_numbers_its_cards_as_they_lay(net):
    view = table(turn=9, health=4, gold=9, shop=(RIDER, OTHER, RIDER))
    plan = plan_shop(net, replace(view, upgrade_cost=20, refresh_cost=20), Action(kind="buy", index=0))
    bought = [move.index for move in plan.moves if move.kind == "buy"]
    assert len(bought) > 1 and len(set(bought)) == len(bought) and set(bought) <= {0, 1, 2}
    assert all(move.index is None for move in plan.moves if move.kind == "play")


def test_stopping_with_a_full_purse_is_a_mistake_and_the_searchs_own_move_is_none(net):
    view = table()
    (stopped,) = judge_moves(PlayerMatch("m", [(view, END)]), net)
    (followed,) = judge_moves(PlayerMatch("m", [(view, plan_shop(net, view).moves[0])]), net)
    assert UNSPENT in stopped.made and not followed.made
    assert not judge_moves(PlayerMatch("m", [(replace(view, shop=(Card(card="NEW_CARD"),)), END)]), net)


def test_replays_are_paired_from_any_seat(net):
    replays, view = Replays(net, library("exam")), table(turn=3, gold=5, seat=3)
    runs = [replays.places(view, [(END,), (), ()], seed, 3) for seed in range(48)]
    assert all(played == again for _, played, again in runs)
    assert fmean(stopped[-1] - played[-1] for stopped, played, _ in runs) > 0.1


class Costs:
    """Stands in for the kernel's replays. `cost` gives a position's true cost, and noise is added."""

    def __init__(self, cost):
        self.cost, self.played = cost, 0

    def places(self, view, lines, seed, fights):
        self.played += 1
        return [[4 + self.cost(view, lines[0][0]) + random.Random(seed).gauss(0, 0.5)], [4]]


def matches(rates, count=20):
    """Twelve shops a match for each mistake, which is made at the rate that `rates` gives for the match and View."""
    rng, views, found = random.Random(1), [table(turn, 40 - 2 * turn) for turn in range(1, 13)], []
    for match in range(count):
        moves = []
        for view in views:
            for mistake, rate in rates.items():
                made = {mistake} if rng.random() < rate(match, view) else set()
                played = Action(kind=mistake.move)
                lines = (played,), ()
                moves.append(
                    JudgedMove(f"m{match}", len(moves), view.turn, view, END, (UPGRADE,), {mistake}, made, 0.1, lines)
                )
        found.append(moves)
    return found


def searched(played, cost, **options):
    search = HabitSearch(played, MoveReplayer(lambda view: Costs(cost)), **options)
    while search.population:
        search.step()
    return search


def test_a_habit_is_found_with_its_condition_and_its_true_price():
    search = searched(matches({LATE: lambda _, view: 0.9 if view.us.health >= 30 else 0.05}), lambda *_: 0.2)
    (found,) = map(search.priced, search.costly)
    assert found.habit.mistake == LATE and found.habit.when in [(HEALTHY,), (Condition("turn", "at most", 5),)]
    assert Habit(LATE, (HEALTHY,)).sentence() == "You level late at 30 Health or more."
    assert found.price.low < 0.9 * 5 * 0.2 < found.price.high and found.trend == "steady"
    assert len({drill.match for drill in found.drills}) == 3 and found.drills[0].better.startswith("Upgrade")


def test_costly_slips_are_no_habit_and_nor_is_a_harmless_difference():
    played = matches({LATE: lambda *_: 0.12, FREEZING: lambda *_: 0.9})
    search = searched(played, lambda view, move: 1.0 if move == UPGRADE else 0.0)
    assert not search.costly and {trial.habit.mistake for trial in search.harmless} == {FREEZING}


def test_a_refused_habit_mutates_towards_where_it_costs_and_is_judged_on_fresh_replays():
    search = searched(matches({FREEZING: lambda *_: 0.9}), lambda view, _: 0.5 if view.turn >= 9 else -0.4)
    (child,), (parent,) = search.costly, search.harmless
    assert child.source == "mutation" and min(move.view.turn for move in child.moves) == 9
    assert not set(child.costs) & set(parent.costs)


def test_a_teachers_habit_faces_the_same_replays_and_its_faults_cost_nothing_more():
    late = Habit(FREEZING, (Condition("turn", "at least", 10),))
    played, cost = matches({FREEZING: lambda *_: 0.9}), lambda view, _: 0.6 if view.turn >= 10 else -0.6
    with MockLlm(to_builtins(late), {"mistake": {"move": "upgrade", "way": "skip", "cards": "luck"}}) as mock:
        teacher = HabitTeacher(LlmClient(mock.settings), float("inf"))
        assert [(one.habit, one.source) for one in searched(played, cost, teacher=teacher).costly] == [
            (late, "teacher")
        ]
        assert not any(teacher(late, [0, 1]) for _ in range(9))
    assert len(teacher.failures) == 4


def test_the_bandit_verifies_the_costly_habit_before_it_has_cleared_the_others():
    harmless = [Mistake(move, "extra") for move in ("freeze", "refresh", "hero_power", "dark_gift", "activate")]
    played = matches(dict.fromkeys([*harmless, LATE], lambda *_: 0.5))
    search = HabitSearch(played, MoveReplayer(lambda view: Costs(lambda _, move: 0.3 * (move == UPGRADE))))
    while not search.costly:
        search.step()
    # Taking turns would need six tests of each of the six.
    assert search.costly[0].habit.mistake == LATE and search.tests <= 18


def test_a_habit_fades_and_is_then_over_and_a_retired_one_is_not_tested():
    def until(last):
        return matches({LATE: lambda match, _: 0.9 if match < last else 0.02}, 24)

    fading = searched(until(17), lambda *_: 0.3)
    assert fading.priced(fading.costly[0]).trend == "fading"
    assert not searched(until(13), lambda *_: 0.3).tests
    assert not searched(until(24), lambda *_: 0.3, retired=[LATE]).tests


def test_kept_replays_are_not_played_again():
    played, costs, kept = matches({LATE: lambda *_: 0.5}), Costs(lambda *_: 0.2), {}
    for _ in range(2):
        search = HabitSearch(played, MoveReplayer(lambda view: costs, kept))
        search.step()
    assert costs.played == len(search.population[0].costs) > 0


def test_the_warning_needs_the_condition_the_chance_and_advice_that_agrees(net):
    habit = PricedHabit(
        habit=Habit(UNSPENT, (HEALTHY,)), source="regeneration", price=Interval(1, 0.5, 1.5), replays=9, counts=()
    )
    buy = [Action(kind="buy", index=0)]
    assert habit_warning([habit], table(gold=3), buy, net) == f"Spend your Gold. {habit.habit.sentence()}"
    assert not habit_warning([habit], table(gold=3, health=12), buy, net)
    assert not habit_warning([habit], table(gold=0), buy, net)
    assert not habit_warning([habit], table(gold=3), [END], net)
