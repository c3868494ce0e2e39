import pytest

from policy.bench import TaskResult, scores, weakest
from policy.bench.scoring import is_correct
from policy.bench.tasks import Label

FORECAST = {"win": 0.5, "tie": 0.1, "loss": 0.4}


@pytest.mark.parametrize(
    ("rule", "label", "right", "wrong"),
    [
        ("exact", "coin flip", ["Coin-flip", " coin flip."], ["us", "coin", 1.0]),
        ("exact", "1/2, 13/4", ["1/2 13/4", ("1/2", "13 / 4")], ["13/4, 1/2", "1/2", "12, 13/4"]),
        ("exact", 7.0, [7.0, "7"], [6.0, "seven", "nan", ("7",)]),
        ("set", ("A", "C"), [("c", "a"), "A, C"], [("A",), ("A", "B", "C"), ()]),
        (
            "brier",
            FORECAST,
            [FORECAST, {"Win": 0.7, "Tie": 0.1, "Loss": 0.2}],
            [{"win": 0.44, "tie": 0.1, "loss": 0.46}, {"win": 0.8, "tie": 0.1, "loss": 0.1}, {"win": 0.5}, "win"],
        ),
        ("numeric_rel", 10.0, [7.5, "12.5"], [7.4, 12.6, FORECAST]),
        ("numeric_rel", 2.0, [1.0, 3.0], [0.9, 3.1]),
        ("numeric_abs", 0.5, [0.36, 0.64], [0.34, 0.66, 50.0]),
        ("value", "B", ["b", "C"], ["A", "D", ("B", "C")]),
    ],
)
def test_an_answer_counts_by_its_meaning(rule, label, right, wrong):
    label = Label(answer=label, source="fights", values={"A": 0.5, "B": 0.6, "C": 0.58})
    assert [answer for answer in [*right, *wrong, None] if is_correct(rule, label, answer)] == right


def marks(scenario, *results, seconds=0.1):
    return [
        TaskResult(task="", scenario=scenario, answer="A", correct=bool(right), seconds=seconds) for right in results
    ]


def test_a_slow_answer_is_correct_but_not_within_a_second():
    both = marks("R1", 1, 0) + marks("R2", 1, seconds=1.01)
    assert scores(both) == {"R1": (2, 1, 1), "R2": (1, 1, 0)}
    assert scores(both, lambda code: code[0]) == {"R": (3, 2, 1)}


def test_many_misses_weigh_more_than_a_single_one():
    found = weakest(marks("R1", 0) + marks("R2", 1, 1) + marks("N1", 1, *[0] * 9))
    assert [(weak.scenario, weak.category, weak.tasks, weak.missed) for weak in found] == [
        ("N1", "Strategy", 10, 9),
        ("R1", "Rules", 1, 1),
    ]
