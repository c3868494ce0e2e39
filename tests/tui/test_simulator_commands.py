import json

import pytest

SCENE = {"turn": 9, "us": {"tier": 3, "board": ["Risen Rider", "Wolf Pup"]}, "them": {"board": [{"card": "BG25_001"}]}}


@pytest.fixture
def scene(tmp_path):
    path = tmp_path / "scene.json"
    path.write_text(json.dumps(SCENE), encoding="utf-8")
    return path


def test_odds_gives_every_key(tapster, scene):
    [row] = tapster("odds", scene, "--runs", 100, "--threads", 2, "--json").rows
    assert (row["win"], row["tie"], row["loss"], row["unmodelled"]) == (1, 0, 0, [])
    assert (row["damage_taken"], row["lethal_taken"], row["lethal_dealt"]) == (0, 0, 0)
    assert 6 <= row["damage_dealt"] <= 7


def test_a_fight_is_told_blow_by_blow(tapster, scene):
    lines = tapster("odds", scene, "--watch").out.splitlines()
    assert lines[0].startswith("Win 100%, tie 0%, loss 0%")
    assert lines[4:7] == [
        "Our Risen Rider attacks Risen Rider",
        "    our Risen Rider takes 2",
        "    their Risen Rider takes 2",
    ]
    assert lines[-3].startswith("We win and deal ")


def test_arrange_gives_an_order_and_its_odds(tapster, scene):
    [row] = tapster("arrange", scene, "--json").rows
    assert (row["order"], row["win"]) == ([1, 0], 1)


def test_a_misspelt_card_is_one_line_and_stores_nothing(tapster, scene, home):
    scene.write_text(json.dumps(SCENE).replace("Wolf Pup", "Wolf Pop"), encoding="utf-8")
    run = tapster("odds", scene, "--json")
    assert (run.status, run.out) == (1, "")
    assert run.err == f"{scene}, line 1: there is no card 'Wolf Pop'; did you mean 'Wolf Pup'?\n"
    assert not home.exists()


@pytest.mark.parametrize("agent", ["bot", "best"])
def test_play_gives_places_and_sides_that_odds_reads(tapster, tmp_path, agent):
    games = tapster("play", "--agent", agent, "--games", 2, "--seed", 3, "--boards", "--json").rows
    assert (
        games == tapster("play", "--agent", agent, "--games", 2, "--seed", 3, "--boards", "--threads", 2, "--json").rows
    )
    turns = [turn for game in games for turn in game["turns"]]
    path = tmp_path / "mirror.jsonl"
    path.write_text("\n".join(json.dumps({"turn": t["turn"], "us": t["side"], "them": t["side"]}) for t in turns))
    assert len(tapster("odds", path, "--runs", 2, "--json").rows) == len(turns) >= 12


@pytest.mark.parametrize(
    ("words", "name"), [(["wolf", "PUP"], "Wolf Pup"), (["bg36_207"], "Wolf Pup"), (["复活的骑兵"], "复活的骑兵")]
)
def test_cards_are_found_by_name_in_any_language(tapster, words, name):
    assert [row["name"] for row in tapster("cards", *words, "--json").rows] == [name]


def test_cards_shows_names_in_a_locale_and_refuses_what_it_lacks(tapster):
    assert tapster("cards", "Risen Rider", "--locale", "zh-CN").out.startswith(
        "复活的骑兵 (BG25_001; minion, tier 1, 2/1 Undead)"
    )
    assert "there is no locale 'xx'" in tapster("cards", "--locale", "xx").err
    assert "no Battlegrounds card has 'qqq'" in tapster("cards", "qqq").err


def test_the_homes_overlay_is_in_force_and_diff_shows_it(tapster, scene, home):
    home.mkdir()
    (home / "overlay.toml").write_text('[pool]\nadd = ["BG25_013"]\n[cards.BG25_001]\nhealth = 500\nattack = 0')
    assert tapster("cards", "diff", "--json").rows == [{"card": "BG25_013", "name": "Rot Hide Gnoll", "change": "new"}]
    assert tapster("odds", scene, "--runs", 10, "--json").rows[0]["damage_dealt"] == 7
    (home / "overlay.toml").write_text("[pool]\nadd = 3")
    assert "overlay.toml, line 2" in tapster("cards").err
