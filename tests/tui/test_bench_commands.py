import json

import pytest

from tests.mock_llm import MockLlm


@pytest.fixture
def folder(tapster, tmp_path):
    words = ("bench", "make", "--out", tmp_path / "my bench", "--per-scenario", 2, "--scenario", "R3,e2", "--json")
    assert [(row["task"], row["status"]) for row in tapster(*words).rows] == [
        (task, "made") for task in ("R3-001", "E2-001", "R3-002", "E2-002")
    ]
    return tmp_path / "my bench"


def test_make_resumes_and_run_scores(tapster, folder):
    resumed = tapster("bench", "make", "--out", folder, "--per-scenario", 3, "--scenario", "E2").out
    assert "3/3: E2-003" in resumed and "2 were there already" in resumed
    rows = tapster("bench", "run", folder, "--json").rows
    assert [(row["scenario"], row["category"], row["tasks"], row["correct"]) for row in rows] == [
        ("R3", "Rules", 2, 2),
        ("E2", "Economy", 3, 3),
    ]
    assert all(row["correct_in_1s"] <= row["correct"] for row in rows)
    lines = [line.split() for line in tapster("bench", "run", folder, "--agent", "random").out.splitlines()]
    assert ["Rules", "2", "0.0%", "0.0%"] in lines and lines[3][:2] == ["Overall", "5"]


def test_the_headline_is_the_advisors_own_score_where_it_did_not_make_the_labels(tapster, folder, monkeypatch):
    tapster("bench", "make", "--out", folder, "--per-scenario", 1, "--scenario", "D1,T5,P1")
    monkeypatch.setattr("policy.bench.headline.AdvisorAlone.__call__", lambda *_: "no option")
    rows = {row["scenario"]: row for row in tapster("bench", "run", folder, "--json").rows}
    assert {code: row["advisor_correct"] for code, row in rows.items()} == dict.fromkeys(rows) | {"T5": 0, "D1": 0}
    first, _, whole, *_ = tapster("bench", "run", folder).out.splitlines()
    assert rows["T5"]["correct"] == 1 and "own score" in first and whole.split()[:3] == ["All", "2", "0%"]


def test_a_model_is_named_by_the_settings_or_by_options(tapster, folder, home):
    words = ("bench", "run", folder, "--agent", "llm", "--scenario", "E2", "--json")
    assert "no teacher is set up" in tapster(*words).err
    label = json.loads((folder / "tasks/E2-001.json").read_bytes())["label"]["answer"]
    with MockLlm({"answer": label}, {"answer": -1}) as mock:
        assert tapster(*words, "--url", mock.settings.url, "--llm", "other").rows[0]["correct"] == 1
        home.mkdir(exist_ok=True)
        (home / "settings.toml").write_text(mock.toml, encoding="utf-8")
        assert tapster(*words).rows[0]["correct"] == 0
    assert [request["model"] for request in mock.requests] == ["other", "other", "mock", "mock"]


def test_a_stopped_run_asks_only_what_failed_or_is_left(tapster, folder, tmp_path):
    answers = tmp_path / "answers.jsonl"
    label = json.loads((folder / "tasks/R3-001.json").read_bytes())["label"]["answer"]
    with MockLlm({"answer": label}, 429, 429, 429, {"answer": -1}) as mock:
        words = ("bench", "run", folder, "--agent", "llm", "--url", mock.settings.url, "--answers", answers, "--json")
        assert "rate limit" in tapster(*words).err.splitlines()[-1]
        answers.write_text(answers.read_text(encoding="utf-8"), encoding="utf-16", newline="\r\n")
        assert [(row["tasks"], row["correct"]) for row in tapster(*words).rows] == [(2, 1), (2, 0)]
        kept = answers.read_bytes()
        assert "another bench, agent or seed" in tapster(*words, "--llm", "other").err
    assert (len(mock.requests), answers.read_bytes()) == (7, kept)
    assert [json.loads(line)["task"] for line in kept.splitlines()] == ["R3-001", "R3-002", "E2-001", "E2-002"]


def test_a_bench_of_other_rules_is_run_with_a_warning_but_not_added_to(tapster, folder, tmp_path):
    overlay = tmp_path / "overlay.toml"
    overlay.write_text("[settings]\ndark_gift_price = 4\n", encoding="utf-8")
    ran = tapster("bench", "run", folder, "--agent", "random", "--overlay", overlay, "--json")
    assert "made under other rules" in ran.err and len(ran.rows) == 2
    made = tapster("bench", "make", "--out", folder, "--overlay", overlay)
    assert made.status == 1 and "begun with other rules" in made.err


def test_bad_input_is_one_line(tapster, folder, tmp_path):
    def refusal(*words):
        done = tapster("bench", *words)
        assert (done.status, done.out, done.err.count("\n")) == (1, "", 1)
        return done.err

    assert "is not a bench" in refusal("run", tmp_path)
    assert "no such tasks" in refusal("run", folder, "--scenario", "N1")
    assert "no scenario 'x9'" in refusal("make", "--out", tmp_path / "new", "--scenario", "X9")
    assert not (tmp_path / "new").exists()
    assert "go with --agent llm" in refusal("run", folder, "--llm", "mine")
    assert "--url must begin" in refusal("run", folder, "--agent", "llm", "--url", "no scheme")
    assert "is not a file of answers" in refusal("run", folder, "--answers", folder / "bench.json")
    (folder / "tasks/R3-002.json").write_text("{", encoding="utf-8")
    assert "R3-002.json is damaged" in refusal("run", folder)
