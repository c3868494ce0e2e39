import json
import math

import pytest
from msgspec.structs import replace

from policy import bench
from policy.bench.agents import searching
from policy.bench.headline import HEADLINE_SCENARIOS, AdvisorAlone, headline
from policy.bench.scenarios.dealing import Dealer
from policy.bench.tasks import Label, seed_of
from policy.llm import LlmError
from tests.mock_llm import MockLlm, calls


def sit(tasks, rules, name, mock=None):
    return list(bench.run(tasks, bench.agent_named(name, rules, teacher=mock and mock.settings)))


def results(mock):
    """What the tools told the model."""
    return [json.loads(one["content"]) for one in mock.requests[-1]["messages"] if one["role"] == "tool"]


def test_search_beats_rules_of_thumb_and_they_beat_chance(tasks, rules, monkeypatch):
    monkeypatch.setattr(searching, "_SECONDS", math.inf)
    marks = {name: sit(tasks.values(), rules, name) for name in ("random", "scripted", "policy", "best")}
    assert not [mark for own in marks.values() for mark in own if mark.fault or mark.answer is None]
    right = {name: {mark.scenario for mark in own if mark.correct} for name, own in marks.items()}
    assert right["best"] | {"D1"} == set(tasks)
    assert len(right["random"]) < len(right["scripted"]) < len(right["best"])


def test_an_agent_gets_the_question_and_a_seed_that_made_no_label(tmp_path, rules, monkeypatch):
    drawn, draw, seen = set(), Dealer.seed, []
    monkeypatch.setattr(Dealer, "seed", lambda dealer: drawn.add(seed := draw(dealer)) or seed)
    list(bench.make(tmp_path, rules, 1, 0, ["B3", "T1"]))
    tasks = bench.read_tasks(tmp_path)
    list(bench.run(tasks, lambda *given: seen.append(given), seed=0))
    assert [question for question, _ in seen] == [task.question for task in tasks]
    assert drawn and not {seed for _, seed in seen} & (drawn | {seed_of("label", 0, task.id) for task in tasks})
    stored = "".join(path.read_text(encoding="utf-8") for path in tmp_path.rglob("*.json"))
    assert not any(str(seed) in stored for seed in drawn)


@pytest.mark.parametrize("name", ["llm", "llm-tools"])
def test_what_a_model_is_sent_does_not_depend_on_the_label(tasks, rules, name):
    sent = []
    for task in (tasks["T1"], replace(tasks["T1"], label=Label(answer="Z", source="ladder"))):
        with MockLlm(calls("fight", option="A"), {"answer": "A"}) as mock:
            sit([task], rules, name, mock)
        sent.append(mock.requests)
    assert sent[0] == sent[1]
    assert sent[0][0]["messages"] == [{"role": "user", "content": tasks["T1"].question.prompt}]
    assert ("tools" in sent[0][0]) == (name == "llm-tools")


def test_a_model_that_knows_the_answers_gets_full_marks(tasks, rules):
    with MockLlm(*({"answer": task.label.answer} for task in tasks.values())) as mock:
        assert all(mark.correct for mark in sit(tasks.values(), rules, "llm", mock))


@pytest.mark.parametrize(
    ("words", "answer"),
    [
        ('Of {A, B}, {"answer": "A"} is worse, so:\n```json\n{"answer": "B"}\n```', "B"),
        ('{"reason": "it wins", "answer": "B"}', "B"),
        ('<think>{"answer": "A"}?</think>{"reason": "it wins", "answer": "B"}', "B"),
        ('{"answer": {"win": "0.5", "tie": 0, "loss": 0.5}}', {"win": 0.5, "tie": 0, "loss": 0.5}),
        ("I cannot say.", None),
    ],
)
def test_the_model_s_last_answer_counts(tasks, rules, words, answer):
    with MockLlm(words) as mock:
        [mark] = sit([tasks["T1"]], rules, "llm", mock)
    assert (mark.answer, mark.fault) == (answer, None)


def test_a_model_finds_the_best_option_by_fighting(tasks, rules):
    task = tasks["T1"]
    keys = [option.key for option in task.question.options]

    def best_of(body):
        wins = [json.loads(one["content"])["win"] for one in body["messages"] if one["role"] == "tool"]
        return {"answer": keys[wins.index(max(wins))]}

    with MockLlm(*(calls("fight", option=key) for key in keys), best_of) as mock:
        assert sit([task], rules, "llm-tools", mock)[0].correct
    assert [result["win"] for result in results(mock)] != list(task.label.values.values())


def test_the_tools_show_the_table_the_odds_and_the_place(tasks, rules):
    def told(code, *replies):
        with MockLlm(*replies, {"answer": "A"}) as mock:
            sit([tasks[code]], rules, "llm-tools", mock)
        return results(mock)

    [look] = told("E5", calls("look"))
    assert any(line.startswith(f"You have {tasks['E5'].label.answer:g} Gold") for line in look["table"])
    sale = [number for number, text in look["moves"].items() if text.startswith("Sell")][:1]
    [further] = told("E5", calls("look", then=sale))
    assert further["table"] != look["table"]
    [fight] = told("B3", calls("fight", runs=4096))
    assert fight["odds"]["win"] == pytest.approx(tasks["B3"].label.answer["win"], abs=0.05)
    [played] = told("D1", calls("play_on", option="a", games=2))
    assert 1 <= played["mean_place"] <= 8


def test_bad_calls_are_told_so_and_the_last_round_has_no_tools(tasks, rules):
    bad = [calls("label"), calls("fight", option="Z"), calls("fight", runs=10**9), calls("look", then=[999])]
    with MockLlm(*bad) as mock:
        [mark] = sit([tasks["T1"]], rules, "llm-tools", mock)
    assert [result["error"] for result in results(mock)[:4]] == [
        "there is no such tool",
        "there is no such option",
        "the arguments do not fit the tool's parameters",
        "there is no move 999",
    ]
    assert (mark.answer, len(mock.requests), "tools" in mock.requests[-1]) == (None, 9, False)


def test_one_fault_is_a_miss_and_three_in_a_row_end_the_run(tasks, rules):
    marks = []
    with MockLlm(500, {"answer": "A"}, 429) as mock, pytest.raises(LlmError, match="rate limit"):
        marks.extend(bench.run(tasks.values(), bench.agent_named("llm", rules, teacher=mock.settings)))
    assert [bool(mark.fault) for mark in marks] == [True, False, True, True]
    assert not marks[0].correct


def test_the_advisor_alone_runs_no_fight_and_is_scored_where_it_did_not_make_the_labels(tasks, rules, monkeypatch):
    monkeypatch.setattr("sim.playouts._lines", None)
    own = [tasks[code] for code in HEADLINE_SCENARIOS]
    results = list(bench.run(own, AdvisorAlone(rules)))
    assert not any(result.fault or result.answer is None for result in results)
    whole, fights, ladder = headline(own, results)
    assert (fights.tasks, ladder.tasks) == (13, 1) and 0.15 < whole.chance < 0.4
    assert whole.correct.value == sum(result.correct for result in results) / 14
