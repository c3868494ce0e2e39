"""The playbook's commands and its page."""

from msgspec.structs import replace

from ledger import Ledger
from ledger.playbook_events import LessonRetired
from policy.playbook.lessons import Lesson
from sim.view import Guidance
from tests.playbook.making import LEVEL, forked_book, store, verdict
from tests.tui.screens import ADVICE, LIVE, sees
from tui.screen import TapsterApp

HABIT = verdict(Lesson((), "frozen", -2), source="your games", habit="You freeze more than the advisor.")
BOOK = forked_book(lessons=(verdict(), HABIT), refused=(verdict(Lesson((), "kin", 1), passed=False),))
GUIDANCE = Guidance(skill="Gather [b]Mechs", plan=("Reach tier 5", "Reach tier 6"), beliefs=("About 9% to die.",))


def stocked(home):
    with Ledger(home) as ledger:
        store(ledger, BOOK)


def test_a_new_home_has_the_starting_skills_and_stays_empty(tapster, home):
    rows = tapster("skills", "--json").rows
    assert sum(bool(row["name"] and row["contract"]) and row["uses"] >= 10 for row in rows) >= 12
    assert rows[0]["name"] in tapster("skills", "--evidence").out and not home.exists()
    assert [row["part"] for row in tapster("playbook", "--json").rows] == ["skills", "plan", "beliefs"]


def test_the_plan_answers_to_the_lobby(tapster, home):
    stocked(home)
    for types, kinds in (("Beasts, undead", ("Beasts", "Undead")), ("mech", ("Mechs",))):
        rows = tapster("plan", "--types", types, "--hero", "patchwerk", "--json").rows
        assert rows[0]["step"] == 1 and all(row["skill"].endswith((*kinds, "Menagerie", "minions")) for row in rows)
    assert "'orc' is not a minion type" in tapster("plan", "--types", "orc").err
    assert "did you mean 'Patchwerk'" in tapster("plan", "--hero", "patchwork").err


def test_a_lesson_is_shown_with_its_evidence_and_can_be_retired_once(tapster, home):
    stocked(home)
    told = tapster("lessons").out
    assert "upgrade sooner" in told and "+0.30 places (+0.10 to +0.50, 400 games)" in told
    assert "You freeze more than the advisor. It costs about 0.3 places." in told and "commit" not in told
    assert tapster("lessons", "retire", LEVEL.id.upper(), "--json").rows[0]["id"] == LEVEL.id
    assert "No lesson in force" in tapster("lessons", "retire", LEVEL.id).err
    assert [row["status"] for row in tapster("lessons", "--all", "--json").rows] == ["in force", "retired", "refused"]


async def test_the_page_shows_this_turn_and_retires_a_lesson(server):
    stocked(server.home)
    server.start(replace(LIVE, advice=replace(ADVICE, playbook=GUIDANCE)))
    async with TapsterApp(server.home).run_test() as pilot:
        await sees(pilot, "Turn 9")
        await pilot.press("5")
        await sees(pilot, "in force")
        await pilot.press("right")
        assert "Beliefs: About 9% to die." in await sees(pilot, "1. Head for")
        await pilot.press("left")
        await sees(pilot, "On fresh deals: +0.30 places")
        await pilot.press("x")
        await sees(pilot, "Retire it for good")
        await pilot.press("down", "enter")
        await sees(pilot, "retired")
    with Ledger(server.home) as ledger:
        assert [(event.lesson, event.by) for event in ledger.read(LessonRetired)] == [(LEVEL.id, "player")]
