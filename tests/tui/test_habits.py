"""A player's habit, all the way from Power.log files to the report, a drill and the live warning."""

from controller.overlay.panel import PanelBuilder
from daemon.advising import Advisors
from daemon.broadcast import Broadcast
from daemon.demo import logged_match
from daemon.habits import habits_in_force
from daemon.messages import State
from daemon.night import run_night
from daemon.night.habits import review_habits
from daemon.playbooks import playbook_of
from daemon.practice import drill_position
from ledger import Ledger
from ledger.playbook_events import HabitsReviewed, LessonVerified
from policy.model import Model
from sim import Game, catalog, default_rules
from tests.daemon.played import log_of, record
from tests.playbook.players import END, Player
from tests.tui.screens import sees
from tui.screen import TapsterApp


def idle(player, view):
    """From turn 2 on, does nothing."""
    return END if view.turn >= 2 and END in view.legal else None


def log_of_idler(net, seed, until):
    game, player, pieces = Game(seed), Player(net, seed, idle, slips=0), []
    for beat in logged_match(game, seed + 1, lambda: player.move(game.view(0))):
        pieces.append(beat.text)
        if beat.view and until(beat.view):
            break
    return b"".join(pieces).replace(b"Simulated=True", b"Simulated=False")


async def test_a_habit_goes_from_the_logs_to_the_report_a_drill_and_the_live_warning(tapster, home, tmp_path):
    net, logs = Model().value_net(default_rules()), tmp_path / "Logs"
    logs.mkdir()
    for seed in range(6):
        (logs / f"Power{seed}.log").write_bytes(log_of_idler(net, seed, lambda view: view.turn > 4))
    tapster("import", str(logs))
    live = tmp_path / "Power.log"
    live.write_bytes(log_of_idler(net, 9, lambda view: view.turn == 4))
    assert "No night has looked" in tapster("lessons").out

    with Ledger(home) as ledger:
        advisors = Advisors(ledger, Broadcast(State()))
        _, unaware = advisors.first()
        assert "1 undecided" in review_habits(ledger, 0) and not habits_in_force(ledger)
        (stage,) = run_night(ledger, 10, lambda seconds: None, only=["habits"])
        (again,) = run_night(ledger, 10, lambda seconds: None, only=["habits"])
        assert (stage.status, again.detail) == ("ok", "no new matches")
        (habit,), (event,) = habits_in_force(ledger), ledger.read(LessonVerified)
        position, (_, advisor) = drill_position(home, habit.drills[0]), advisors.changed()
    sentence = habit.habit.sentence()
    assert sentence == event.sentence and event.fresh.low > 0 and position.turn >= 2

    first, second, *rest = tapster("report", "--json").rows
    assert "show 1 costly habit" in first["lead"] and rest[-1]["section"] == "What diverged"
    assert second["lead"].startswith(f"{sentence}\nPrice: {habit.price.value:.2f} places a match (95% interval")
    assert [row["practise"] for row in second["rows"]] == [f"tapster drill {number}" for number in (1, 2, 3)]
    assert "numbered from 1 to 3" in tapster("drill", "4").err

    assert sentence in tapster("advise", str(live), "--json").rows[0]["habit_warning"]
    advice = advisor.advise(position)
    assert unaware.advise(position).habit_warning is None
    assert sentence in PanelBuilder(position, catalog()).moves(advice, advice.moves, (), None).rows[0].text

    async with TapsterApp(home).run_test(size=(120, 40)) as pilot:
        await pilot.press("5")
        await sees(pilot, sentence)
        await pilot.press("d")
        await sees(pilot, "Drill which position?")
        await pilot.press("enter")
        assert f"Turn {position.turn}" in await sees(pilot, "What would you do here?")
        await pilot.press("a")
        await sees(pilot, "! Habit:")
        await pilot.press("e")
        await sees(pilot, "In the match: End")

    tapster("lessons", "retire", habit.habit.id)
    assert [row["status"] for row in tapster("lessons", "--all", "--json").rows] == ["retired"]
    with Ledger(home) as ledger:
        assert not playbook_of(ledger).habits
        assert "0 verified, 0 cleared, 0 undecided" in review_habits(ledger, 60)


def test_too_few_matches_are_said_plainly_with_the_reasons(tapster, home):
    with Ledger(home) as ledger:
        record(ledger, log_of(1, turns=1), log_of(2, turns=1, build=200000), log_of(3, turns=1))
        (stage,) = run_night(ledger, 1, lambda seconds: None, only=["habits"])
        assert stage.status == "skipped" and not ledger.read(HabitsReviewed)
    assert "you have 1." in stage.detail and "1 from older seasons" in stage.detail
    assert stage.detail in tapster("drill").err
