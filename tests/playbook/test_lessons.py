"""Finding and verifying lessons, on real games of the planner wherever that is cheap enough."""

import statistics

import numpy as np
import pytest

from policy import library
from policy.evaluation.sequential import UNTRIED, Tally
from policy.model import Model
from policy.playbook import Playbook
from policy.playbook.arena import PlaybookArena
from policy.playbook.bandit import priorities
from policy.playbook.beliefs import Beliefs
from policy.playbook.habits import Habit, RealGame, RealTurn, find_habits, priced
from policy.playbook.lessons import Clause, Lesson
from policy.playbook.readings import bias_towards
from policy.playbook.reflection import Reflection, crossed
from policy.playbook.search import Effort, best_set
from policy.playbook.study import Study
from policy.playbook.trials import Baseline, SeedSource, verified
from sim import Game, default_rules
from tests.playbook.making import LEVEL, forked_book, verdict

QUICK = Effort(batch=12, batches=2, tests=9, fresh=64, breadth=1, depth=1)
# It throws each fight away.
RECKLESS = Lesson((), "tempo", -3)


@pytest.fixture(scope="module")
def rivals():
    return library("training")


@pytest.fixture
def arena(rivals):
    return PlaybookArena(Model(), default_rules(), rivals)


def mean_place(arena, book):
    return statistics.fmean(outing.place for outing in arena.play(book, range(48)))


def test_the_loop_finds_and_verifies_the_lesson_that_mends_a_planted_habit(arena):
    arena.quirk = lambda turn: [bias_towards(RECKLESS.favour, RECKLESS.units)]
    study = Study(Playbook(), arena, QUICK)
    study.search()
    (found,) = study.book.lessons
    assert found.lesson.push in (("tempo", True), ("stats", True)) and found.fresh.low > 0
    assert mean_place(arena, study.book) < mean_place(arena, Playbook()) - 0.5


@pytest.mark.parametrize("useless", [Lesson((Clause("tier", "at least", 7),), "kin", 1), Lesson((), "held", 3)])
def test_a_useless_lesson_is_refused_however_lucky_it_was_at_first(arena, useless):
    judged = verified(verdict(useless, passed=False, fresh=UNTRIED), Baseline(Playbook(), arena, SeedSource(0)), 64)
    assert not judged.passed and judged.fresh.games >= 32


def test_sets_are_searched_depth_first_with_backtracking():
    a, b, c = (
        verdict(Lesson((), lever, 1), fresh=Tally(9, gain, 0, 1))
        for lever, gain in zip(("tier", "kin", "rank"), (0.3, 0.2, 0.2), strict=True)
    )
    tree, visited = {(): [a, b], (b,): [c]}, []
    assert best_set(lambda found: visited.append(found) or tree.get(found, []), 3) == (b, c)
    assert visited == [(), (a,), (b,), (b, c)]


def test_the_bandit_prefers_what_is_like_a_success_and_then_what_is_new():
    good, bad, new = (Lesson((), lever, 2) for lever in ("tier", "kin", "rank"))
    tests = [(good, 0.6), (bad, -0.2)] * 6
    like_good, like_bad, unknown = priorities([LEVEL, Lesson(LEVEL.when, "kin", 3), new], tests)
    assert like_good > unknown > like_bad
    assert np.argmax(priorities([good, new], [(good, 0.0)] * 6)) == 1


def test_mutation_turns_a_harmful_lesson_round_and_crossover_borrows_a_condition():
    reflection, late = Reflection([], np.random.default_rng(0)), (Clause("turn", "at least", 9),)
    assert reflection.mutated(LEVEL, [-1, -2, -1]) == Lesson(LEVEL.when, "tier", -1)
    assert all(reflection.mutated(LEVEL, [1, 2]).push == LEVEL.push for _ in range(9))
    assert crossed(LEVEL, Lesson(late, "kin", 1), Lesson((), "rank", 1)) == Lesson(late, "tier", 3)
    assert crossed(LEVEL, Lesson(late, "kin", 1), Lesson(late, "tier", 1)) == Lesson((), "tier", 3)


def test_a_lesson_reads_as_a_sentence():
    book = forked_book()
    assert LEVEL.sentence(book.bank) == "At 25 health or more: upgrade sooner (strongly)."
    shunned = Lesson((Clause("turn", "at most", 0),), book.bank.skills[0].id, -2)
    assert shunned.sentence(book.bank) == 'At hero choice: steer away from "Reach tier 2".'


def test_a_retired_lesson_does_not_come_back_in_another_form():
    book = Playbook(lessons=(verdict(),)).without({LEVEL.id})
    assert not book.lessons and book.bars(Lesson((), "tier", 1)) and not book.bars(Lesson((), "tier", -1))


def test_beliefs_that_were_wrong_do_better_on_new_games_once_fitted(arena):
    def check(beliefs):
        return beliefs.checked([outing.trace for outing in arena.play(Playbook(beliefs=beliefs), range(16))])

    wrong = Beliefs(board=(2, 0, 0, 0), loss=(3, 0, 0, 0))
    fitted = wrong.fitted([outing.trace for outing in arena.play(Playbook(beliefs=wrong), range(100, 140))])
    before, after = check(wrong), check(fitted)
    assert after.board_error < 0.6 * before.board_error and after.loss_brier < 0.6 * before.loss_brier


def played(arena, seed, biases):
    game, turns = Game(seed, opponents=arena.rivals), []
    while game.turn < 9 and not game.place(0):
        view = game.view(0)
        turns.append(RealTurn(view, tuple(move.kind for move in arena.value_net.play_turn(game, biases))))
    return RealGame(tuple(turns), game.place(0))


def test_a_player_who_upgrades_late_is_told_so_and_a_sound_one_is_not(arena):
    late, sound = ([played(arena, seed, [bias_towards("tier", units)]) for seed in range(8)] for units in (-8, 0))
    habit = next(one for one in find_habits(late, Beliefs(), arena) if one.cure.favour == "tier")
    assert habit.words.startswith("You upgrade later than the advisor") and habit.cure.strength > 0
    assert not list(find_habits(sound, Beliefs(), arena))


def test_a_habit_is_priced_by_a_simulated_player_and_never_bends_the_advice(arena):
    judged = priced(Habit(RECKLESS, "You throw fights away."), Playbook(), arena, SeedSource(0), QUICK)
    assert judged.passed and judged.fresh.places > 1 and judged.habit == "You throw fights away."
    assert not Playbook(lessons=(judged,)).advising_lessons() and arena.quirk is None
