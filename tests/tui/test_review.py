"""Reviewing a recorded match."""

import pytest
from msgspec.structs import replace

from controller import import_paths
from daemon.demo import logged_match
from daemon.review import Decision, Reviewer, decisions, judge, recorded_game
from ledger import Ledger
from policy import Advisor
from policy.phrasing import Phrasing
from sim import Action, Advice, Game, Suggestion, catalog
from tests.tui.screens import SIZES, sees
from tui import wording
from tui.screen import TapsterApp


@pytest.fixture(autouse=True)
def one_lobby(monkeypatch):
    monkeypatch.setattr("daemon.review.pace.LOBBIES", 1)


@pytest.fixture
def played(home, tmp_path):
    """The moves of the first three turns of a match that is in the ledger."""
    beats = []
    for beat in logged_match(Game(seed=1), 1):
        beats.append(beat)
        if beat.view and beat.view.turn == 4:
            break
    (tmp_path / "Power.log").write_bytes(b"".join(beat.text for beat in beats))
    with Ledger(home) as ledger:
        import_paths(ledger, [tmp_path / "Power.log"])
    return [(beat.view.turn, beat.played) for beat in beats[:-1] if beat.view and beat.view.phase == "recruit"]


@pytest.fixture
def fond_of_freezing(monkeypatch):
    """Freezing is best, and a buy costs a tenth of a place for each turn. Spent Gold does not come back."""

    def advise(self, view):
        places = {move: 8 - view.gold / 2 + (move.kind == "buy") * view.turn / 10 for move in view.legal}
        ranked = sorted(places, key=lambda move: (places[move], move.kind != "freeze"))
        say = Phrasing(view, catalog()).say
        moves = (Suggestion(action=move, text=say(move), probability=0, place=places[move]) for move in ranked)
        return Advice(suggestions=tuple(moves), elapsed_ms=0, why=("Keeps the [b]shop.",))

    monkeypatch.setattr(Advisor, "deepen", lambda self, view: iter([advise(self, view)]))
    monkeypatch.setattr(Advisor, "compare", lambda self, view, moves: advise(self, replace(view, legal=moves)))


def test_the_decisions_are_the_moves_that_were_made_and_each_is_judged(home, played):
    with Ledger(home) as ledger:
        found = decisions(ledger, ledger.matches()[0].id)
    assert [(one.view.turn, one.played.kind, one.played.index) for one in found] == [
        (turn, move.kind, move.index) for turn, move in played
    ]
    advisor = Advisor()
    for decision in found[:4]:
        verdict = judge(decision, advisor)
        assert verdict.agreed == decision.text.startswith(verdict.advice.suggestions[0].text)


def test_a_move_that_the_search_would_pass_over_gets_its_cost():
    game = Game(seed=1)
    while game.turn < 7 or game.view(0).choice or not game.view(0).us.board:
        game.step(0, game.bot_action(0))
        game.bots_until(0)
    view, advisor = game.view(0), Advisor(effort=0.5)
    passed_over = [m.action for m in advisor.advise(view).suggestions if m.place is None and m.action.kind != "move"]
    costs = [judge(Decision(view=view, played=move, text="", offered=True), advisor).cost for move in passed_over[:4]]
    assert costs and None not in costs and max(costs) > 0


def test_the_command_tells_the_turning_points_the_pace_and_luck(tapster, home, played, fond_of_freezing, monkeypatch):
    (row,) = tapster("review", "--json").rows
    buys = [turn for turn, move in played if move.kind == "buy"]
    moves = [point for point in row["turning_points"] if point["kind"] == "move"]
    assert [(one["turn"], round(10 * one["cost"]), one["advised"]) for one in moves] == [
        (turn, turn, "Freeze the shop") for turn in buys
    ]
    assert row["skill"]["judged"] - row["skill"]["sound"] == len(buys)
    with Ledger(home) as ledger:
        fights = ledger.match(row["match"]).fights
    for turn, fight in zip(row["turns"], fights, strict=True):
        board = [wording.stats(card, None).split("/") for card in fight.scene.us.board]
        assert turn["you"] == {"tier": fight.scene.us.tier, "stats": sum(int(a) + int(b) for a, b in board)}
    assert [turn["ladder"] for turn in row["turns"]][2] == {"tier": 2.2, "stats": 14}
    assert 0 < row["turns"][0]["agent"]["stats"] < row["turns"][2]["agent"]["stats"]
    # A kept review needs no advisor.
    monkeypatch.delattr(Advisor, "deepen")
    told = tapster("review", row["match"].upper()).out
    assert "Keeps the [b]shop." in told and "the odds promised" in " ".join(told.split())
    assert tapster("recap", "--json").rows[0]["reviews"] == [row] and row["match"] in tapster("recap").out
    next((home / "reviews").iterdir()).write_bytes(b"")
    monkeypatch.setattr(Reviewer, "verdict", lambda *_: None)
    assert tapster("review", "--json").rows[0]["skill"]["judged"] == 0


def test_no_match_or_an_unknown_one_is_one_line(tapster):
    for words in (["review"], ["recap"], ["review", "nothing"]):
        run = tapster(*words)
        assert (run.status, run.err.count("\n")) == (1, 1) and "match" in run.err


def test_a_real_match_of_another_season_gets_no_blame(tapster, home, shared_data):
    tapster("import", shared_data / "games" / "b58213-solo-enUS-1.log.xz")
    (row,) = tapster("review", "--json").rows
    with Ledger(home) as ledger:
        game = recorded_game(ledger, row["match"])
    assert game.decisions and Reviewer(home).verdict(game, 0) is None
    assert (row["unjudged"], row["skill"]["judged"], row["skill"]["places_given_up"]) == ("season", 0, 0)
    assert [(turn["you"]["tier"], turn["agent"], turn["ladder"]) for turn in row["turns"]][1] == (2, None, None)
    assert "another season" in " ".join(tapster("review").out.split())


def test_a_match_gets_no_blame_when_another_season_is_forced(home, played, monkeypatch):
    with Ledger(home) as ledger:
        match = ledger.matches()[0].id
        assert not recorded_game(ledger, match).other_season
        monkeypatch.setenv("TAPSTER_SEASON", "15")
        assert recorded_game(ledger, match).other_season


def test_a_move_beside_an_unmodelled_card_gets_no_blame():
    game, advisor = Game(seed=1), Advisor(effort=0.5)
    while game.turn < 1:
        game.step(0, game.bot_action(0))
        game.bots_until(0)
    view = game.view(0)
    strange = replace(view, shop=(*view.shop[:-1], replace(view.shop[-1], card="BG99_001", attack=1, health=1)))
    known, unknown = (judge(Decision.of(one, Action(kind="end_turn")), advisor) for one in (view, strange))
    assert known.cost > 0 and known.why and unknown.cost is None


@pytest.mark.parametrize("size", SIZES)
async def test_a_turning_point_opens_among_the_steps_and_in_practice(home, played, size, fond_of_freezing):
    turn = min(turn for turn, move in played if move.kind == "buy")
    judged = sum(move.kind != "move" for _, move in played)
    async with TapsterApp(home).run_test(size=size) as pilot:
        await pilot.press("2", "m", "m")
        await sees(pilot, "1 simulated match")
        await pilot.press("s")
        await sees(pilot, f" of {judged}.")
        await pilot.press("enter")
        await sees(pilot, "Turning points")
        text = await sees(pilot, f" of {judged}.")
        first = next(row for row in text.splitlines() if "»" in row)
        assert first.split()[first.split().index("»") + 1 :][:4] == [str(turn), f"0.{turn}0", "places", "Buy"]
        assert "Better Freeze the shop" in text and "Keeps the [b]shop." in text
        await pilot.press("c")
        assert (await sees(pilot, "Stats by turn")).count("●") == 1 + 2 * 3
        await pilot.press("escape", "enter")
        text = await sees(pilot, f"You (0.{turn}0 places worse): Buy")
        assert f"Turn {turn}" in text and "▶ Freeze the shop" in text
        await pilot.press("p")
        practice = await sees(pilot, "PRACTICE")
        table = text[text.index("Shop (") : text.index("Lobby")]
        assert practice[practice.index("Shop (") : practice.index("Lobby")].replace("»", " ") == table
        await pilot.press("escape", "up", "up", "up")
        await sees(pilot, f"REVIEW 1/{len(played) + 3}")
        await pilot.press("down", "left")
        assert "Turn 1" in await sees(pilot, "This fight")
        with Ledger(home) as ledger:
            fight = ledger.match(ledger.matches()[0].id).fights[0]
        await sees(pilot, f"The fight: {wording.outcome(fight.result, fight.damage)}")
        await pilot.press("f")
        await sees(pilot, "As played")
