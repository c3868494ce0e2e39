import sys

import pytest


@pytest.fixture
def own_agent(tmp_path, monkeypatch):
    (tmp_path / "my_idler.py").write_text("def play(view):\n    return view.legal[0]\n")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", list(sys.path))
    return "my_idler:play"


def test_a_researchers_agent_is_scored_from_the_current_folder(tapster, own_agent):
    words = "--agent", own_agent, "--agent", "planner", "--rivals", "scripted", "--season", 15, "--seats", 2
    own, planner = tapster("exam", "--games", 3, *words, "--json").rows
    assert (own["agent"], own["place"]["value"], own["gain"], own["patch"]) == (own_agent, 7.5, None, "37.2")
    assert planner["gain"]["value"] == pytest.approx(7.5 - planner["place"]["value"]) and planner["gain"]["value"] > 0


@pytest.mark.parametrize(("words", "rivals"), [((), "planner"), (("--library", "hard"), "hard")])
def test_the_rivals_are_the_shipped_search_or_a_library(tapster, words, rivals):
    (row,) = tapster("exam", "--games", 2, "--agent", "random", *words, "--json").rows
    assert (row["games"], row["rivals"], row["first"]["value"]) == (2, rivals, 0) and row["place"]["value"] > 6
    assert set(row["top_four"]) == {"value", "low", "high"}


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (("--agent", "random", "--agent", "typo"), "choose from random"),
        (("--library", "exam", "--rivals", "random"), "either"),
        (("--season", 2), "no Season 2"),
        (("--rivals-model", "nowhere"), "nowhere is not a model"),
    ],
)
def test_bad_input_is_refused_in_one_line(tapster, words, cause):
    run = tapster("exam", *words, "--json")
    assert run.status and not run.out and cause in run.err and run.err.count("\n") == 1
