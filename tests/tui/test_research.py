import pytest

from daemon.research.questions import question_on
from ledger import Ledger
from ledger.research import ResearchMemory
from ledger.research_events import Design, FindingRecorded
from sim import catalog, rules_at
from tests.daemon.researching import watched
from tests.tui.screens import SIZES, sees
from tui.screen.app import TapsterApp

ODD = "[b]odd\x1b[2J"


@pytest.fixture
def remembered(home):
    with Ledger(home) as ledger:
        watched(ledger)
        facts = {"experiment": 1, "design": Design("training", "rate", 3.0), "gates": ("G3", "G4")}
        ledger.append(
            FindingRecorded(finding=1, verdict="better", claim="At first", build=catalog().build, **facts),
            FindingRecorded(finding=2, verdict="worse", claim=ODD, build=catalog().build, corrects=1, **facts),
            question_on("deaths_lead", ResearchMemory(ledger)),
        )


def test_the_commands_show_and_steer_the_memory(tapster, home, remembered):
    assert [row["status"] for row in tapster("findings", "--json").rows] == ["corrected", "stands"]
    said = tapster("findings").out
    assert "[b]odd" in said and "\x1b" not in said and "It corrects finding 1" in said
    assert "rate is the learning rate" in said
    tapster("research", "goal", "Fidelity", "--note", "mine")
    assert tapster("research", "goal", "--json").rows == [{"aim": "fidelity", "note": "mine"}]
    assert "first_attacker" in tapster("research", "answer", 1, "yes").err
    assert tapster("research", "answer", 1, "First attacker").status == 0
    assert [(row["status"], row["now"]) for row in tapster("findings", "questions", "--json").rows] == [
        ("settled", "first_attacker")
    ]


def test_a_run_with_no_experiment_left_says_so(tapster, remembered, monkeypatch):
    monkeypatch.setattr("daemon.research.planning.KNOBS", {})
    steps = tapster("research", "--hours", 0.01, "--json").rows
    assert [row["step"] for row in steps] == ["observe", "diagnose", "plan"] and "no experiment" in steps[-1]["note"]
    assert tapster("findings", "hand-offs", "--json").rows[-1]["note"] == steps[-1]["note"]
    assert "above 0" in tapster("research", "--hours", 0).err


@pytest.mark.parametrize("size", SIZES)
async def test_the_page_shows_findings_and_takes_a_goal_and_an_answer(home, remembered, size):
    async with TapsterApp(home).run_test(size=size) as pilot:
        await pilot.press("4", "f")
        assert "[b]odd" in await sees(pilot, "did not refute it")
        await pilot.press("g", "down", "enter")
        await sees(pilot, "Goal: strength")
        await pilot.press("left", "left")
        await sees(pilot, "deaths_lead is now: random")
        await pilot.press("a", "down", "down", "enter")
        await sees(pilot, "deaths_lead is now: attacker")
    assert rules_at(home).settings.deaths_lead == "attacker"
