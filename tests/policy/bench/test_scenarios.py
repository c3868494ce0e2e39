"""Labels are checked by other means than made them."""

import json
import re
from statistics import fmean
from types import SimpleNamespace

import numpy as np
import pytest
from msgspec.structs import replace

from policy.bench import SCENARIOS, scenarios_named
from policy.bench.prompts import Describer, prompt_for
from policy.bench.readings import executed
from policy.bench.scenarios import strategy
from policy.bench.scenarios.dealing import DealContext, Dealer, UnfitError
from policy.bench.scenarios.decisions import leads
from policy.bench.scenarios.execution import settled
from policy.bench.scoring import is_correct
from policy.bench.tasks import Question
from policy.model import SHIPPED
from sim import Action, Card, Game, Side, Spot, TapsterError, odds
from sim.playouts import fights_after


@pytest.fixture(scope="module")
def workshop(rules):
    return DealContext(rules, SHIPPED, 1)


@pytest.fixture
def dealer(workshop):
    return Dealer(workshop, 0, 0)


def named(rules, name, **more):
    return Card(card=next(one.card for one in rules.cards() if rules.catalog.name(one.card) == name), **more)


def test_the_scenarios_and_their_rules_are_tavernbench_s(shared_data):
    page = (shared_data / "tavernbench/SCENARIOS.md").read_text(encoding="utf-8")
    rows = re.findall(r"^\| ([A-Z]\d)\*? \| (\w+) \|[^|]*\| (\w+) \|", page, re.MULTILINE)
    assert rows == [(one.code, one.category, one.rule) for one in SCENARIOS.values()]


def test_the_hero_grades_follow_from_the_ladder(shared_data):
    table = json.loads((shared_data / "ladder/stats.json").read_bytes())["hero_average_placement"]
    places = {hero: place for hero, place in table["placement"].items() if hero not in table["flagged_broad"]}
    mean = fmean(places.values())
    assert strategy.hero_grades() == {hero: round(10 * (place - mean)) for hero, place in places.items()}


def test_scenarios_are_named_by_code_or_category():
    assert [one.code for one in scenarios_named(["strategy", "p3, R1"])] == ["R1", "P3", "N1", "N2"]
    with pytest.raises(TapsterError, match="no scenario 'p9'"):
        scenarios_named(["P9"])


def test_every_label_passes_its_own_rule_and_no_other_option_does(tasks):
    for task in tasks.values():
        assert is_correct(task.rule, task.label, task.label.answer)
        passing = [key for key in task.label.values if is_correct(task.rule, task.label, key)]
        assert passing == ([task.label.answer] if task.label.values else [])


def test_labels_rest_on_the_stated_counts(tasks):
    runs = {code: task.label.runs for code, task in tasks.items() if task.label.source == "fights"}
    assert {runs.pop(code) for code in ("R2", "B2", "B3", "B4", "B5", "B6")} == {4096}
    assert (len(runs), set(runs.values())) == (18, {1024})


def test_the_best_option_is_the_best_in_other_fights(tasks, rules):
    for task in (task for task in tasks.values() if task.question.ask == "best_fight"):
        question = task.question
        fresh = fights_after(question.state, [one.moves for one in question.options], question.foe, 1024, 1, rules)
        assert question.options[fresh.index(max(fresh))].key == task.label.answer, task.id


def test_an_order_s_moves_give_that_order(tasks, rules):
    state = tasks["P1"].question.state
    for option in tasks["P1"].question.options:
        game = Game.from_view(state, 0, rules)
        for move in option.moves:
            game.step(0, move)
        assert game.view(0).us.board == tuple(state.us.board[at] for at in option.order)


def test_combat_labels_hold_in_other_fights(tasks, rules):
    fresh = {code: odds(tasks[code].question.scene, 4096, seed=1, rules=rules) for code in ("R2", "B3", "B4", "B5")}
    assert getattr(fresh["R2"], tasks["R2"].label.answer) == 1
    assert tasks["B3"].label.answer["win"] == pytest.approx(fresh["B3"].win, abs=0.05)
    assert tasks["B4"].label.answer == pytest.approx(fresh["B4"].damage_taken, abs=0.6)
    assert tasks["B5"].label.answer == pytest.approx(fresh["B5"].lethal_taken, abs=0.05)


def test_themes_are_on_the_table(tasks, rules):
    def texts(cards):
        return " ".join(rules.facts(card.card).plain_text for card in cards)

    assert texts(tasks["P3"].question.state.us.board).count("Deathrattle:") >= 2
    assert any("venomous" in rules.facts(card.card).keywords for card in tasks["P4"].question.foe.board)
    assert "Magnetic" in texts(tasks["T4"].question.state.us.hand)
    assert len(tasks["T5"].question.options) == 7


def test_a_golden_keeps_its_copies_buffs(dealer, rules):
    card = named(rules, "Risen Rider")
    copies = (replace(card, attack=5, health=1), replace(card, attack=2, health=7))
    view = dealer.view(Side(board=copies), gold=3, shop=(card,))
    moves, subject = (Action(kind="buy", index=0),), Spot(zone="hand", index=0)
    assert executed(Question(ask="minion_stats", state=view, moves=moves, subject=subject), 0, rules) == "7/8"


@pytest.mark.parametrize(("gold", "answer"), [(1, "no"), (2, "yes")])
def test_a_sale_can_bring_a_triple_in_reach(dealer, rules, gold, answer):
    card = named(rules, "Risen Rider")
    view = dealer.view(Side(board=(card, card, named(rules, "Deadly Spore"))), gold=gold, shop=(card,))
    assert executed(Question(ask="triple", state=view, subject=Spot(zone="board", index=0)), 0, rules) == answer


def test_an_execution_that_chance_decides_is_dropped(dealer, rules):
    view = dealer.view(Side(board=(), tier=4), gold=4)
    moves = (Action(kind="refresh"), Action(kind="buy", index=0))
    with pytest.raises(UnfitError):
        settled(dealer, Question(ask="minion_stats", state=view, moves=moves, subject=Spot(zone="hand", index=0)))


def test_a_lead_within_noise_is_none():
    assert (leads(0.57, 0.5), leads(0.56, 0.5), leads(1.0, 0.96)) == (True, False, False)


def with_places(workshop, monkeypatch, *means):
    """Play-outs in which each line has that mean place, and noise of its own."""
    chance, asked = np.random.default_rng(0), []

    def places(view, lines, seeds, threads):
        asked.extend(seeds)
        half = chance.normal(0, 1.5, (len(lines), len(seeds) // 2))
        return np.array(means[: len(lines)])[:, None] + np.hstack([half, -half])

    monkeypatch.setattr(workshop, "contest", SimpleNamespace(places=places, moments=workshop.contest.moments))
    return asked


@pytest.mark.parametrize("code", ["D2", "D4", "N1", "N2"])
def test_the_best_mean_place_of_128_is_the_label(workshop, monkeypatch, rules, code):
    seeds = with_places(workshop, monkeypatch, 5, 3, *[4.5] * 9)
    question, label = SCENARIOS[code].deal(Dealer(workshop, 1, 0))
    assert (label.answer, label.values["B"], label.runs, len(set(seeds))) == ("B", pytest.approx(3), 128, 128)
    assert all(option.moves[0] in question.state.legal for option in question.options)
    assert question.state.turn in {"N1": range(4, 8), "N2": range(8, 13)}.get(code, range(1, 99))
    assert "best mean place" in prompt_for(question, rules)


def test_a_place_within_noise_is_given_up_early(workshop, monkeypatch):
    seeds = with_places(workshop, monkeypatch, 4, 4.05, 4.05, 4.05)
    with pytest.raises(UnfitError):
        SCENARIOS["N1"].deal(Dealer(workshop, 1, 0))
    assert len(seeds) == 16


def test_an_opening_may_leave_out_one_close_option(workshop, monkeypatch):
    with_places(workshop, monkeypatch, 4.05, 6, 4, 6)
    question, label = SCENARIOS["N1"].deal(Dealer(workshop, 1, 0))
    assert (len(question.options), label.answer, label.values) == (3, "B", pytest.approx({"A": 6, "B": 4, "C": 6}))


def test_a_prompt_holds_every_card_and_option(tasks, rules):
    for task in tasks.values():
        question, us = task.question, task.question.state.us
        for card in (*us.board, *us.hand, *question.state.shop, *(question.foe.board if question.foe else ())):
            assert rules.facts(card.card).name in question.prompt
        assert all(f"{option.key}. {option.text}" in question.prompt for option in question.options)
        assert not re.search(r"BG\d|\{\d\}|</?b>|None", question.prompt), task.id


def test_counters_are_told_in_words(rules):
    spell = rules.facts(named(rules, "Shiny Ring").card).dbf
    side = Side(board=(), counters={"gem_attack": 2, "last_result": 3, "last_tavern_spell": spell})
    *_, told = Describer(rules).side("You", side)
    assert told == "Counters: gem attack 2, last fight lost, last tavern spell Shiny Ring."
