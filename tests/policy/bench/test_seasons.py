"""Season 15's bench has its own cards and offers, and a bench knows its patch."""

import json

import numpy as np
import pytest

from policy import bench
from policy.bench.prompts import prompt_for
from policy.bench.scenarios.dealing import DealContext, Dealer
from policy.model import SHIPPED
from sim import Rules


@pytest.fixture(scope="module")
def workshop():
    return DealContext(Rules(season=15), SHIPPED, 1)


def test_the_timewarp_stands_in_for_the_trinket(workshop, monkeypatch):
    def first_is_best(view, lines, seeds, threads):
        return np.array([[1.0 if line is lines[0] else 5.0] * len(seeds) for line in lines])

    monkeypatch.setattr(workshop.contest, "places", first_is_best)
    question, label = bench.SCENARIOS["D2"].deal(Dealer(workshop, 0, 0))
    assert (question.state.choice.kind, label.answer) == ("timewarp", "A")
    assert all(option.moves[0].index is not None for option in question.options)
    prompt = prompt_for(question, workshop.rules)
    assert " Chronum\n" in prompt and "Dark Gifts left" not in prompt


def test_played_boards_are_of_the_season(workshop, monkeypatch):
    monkeypatch.setattr("policy.bench.scenarios.dealing._PLAYED_GAMES", 2)
    sides = [side for run in workshop.played_runs for side in run]
    names = {workshop.rules.catalog.name(card.card) for side in sides for card in side.board}
    assert names & {card.name for card in workshop.rules.catalog.previews.new_cards}


def test_a_bench_that_names_no_patch_is_of_season_14_and_goes_on(tmp_path, rules, workshop):
    list(bench.make(tmp_path, rules, 1, scenarios=["E2"]))
    recipe = json.loads((tmp_path / "bench.json").read_bytes())
    del recipe["patch"]
    (tmp_path / "bench.json").write_text(json.dumps(recipe))
    assert bench.made_under(tmp_path, bench.in_its_season(tmp_path, workshop.rules))
    assert [made.status for made in bench.make(tmp_path, rules, 2, scenarios=["E2"])] == ["kept", "made"]
