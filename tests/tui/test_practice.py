"""Playing against the simulator by keyboard."""

import re
import threading

import pytest

from policy import Advisor
from sim import Action, Game
from tests.tui.screens import SIZES, sees, text_of
from tui.screen import TapsterApp
from tui.screen.pages import practice


def is_plain(seed):
    """Whether the first hero and the second minion on sale leave the first turn's gold and choices alone."""
    game = Game(seed)
    moves = (("choose", 0), ("buy", 1), ("play", 0), ("sell", 0), ("refresh", None))
    for (kind, index), gold in zip(moves, (3, 0, 0, 1, 0), strict=True):
        game.bots_until(0)
        move = Action(kind=kind, index=index)
        if [legal for legal in game.legal(0) if (legal.kind, legal.index) == (kind, index)] != [move]:
            return False
        game.step(0, move)
        game.bots_until(0)
        view = game.view(0)
        if view.gold != gold or view.choice or len(view.us.hand + view.us.board) != (kind in ("buy", "play")):
            return False
    return True


@pytest.fixture(autouse=True)
def seeded(monkeypatch):
    monkeypatch.setattr("daemon.review.pace.LOBBIES", 1)
    monkeypatch.setattr(practice, "randrange", lambda most: next(filter(is_plain, range(most))))


async def first_shop(pilot):
    await pilot.press("3")
    await sees(pilot, "Choose a hero")
    await pilot.press("enter")
    return await sees(pilot, "Turn 1 · Gold 3")


@pytest.mark.parametrize("size", SIZES)
async def test_each_key_makes_its_move_or_says_why_not(home, size):
    async with TapsterApp(home).run_test(size=size) as pilot:
        await first_shop(pilot)
        await pilot.press("u")
        await sees(pilot, "You cannot upgrade now.")
        await pilot.press("down", "enter")
        assert " 2» " in await sees(pilot, "Gold 0")
        await pilot.press("f")
        await sees(pilot, "frozen")
        await pilot.press("left", "enter", "right", "s")
        await sees(pilot, "Gold 1")
        await pilot.press("r")
        assert "frozen" not in await sees(pilot, "Gold 0")
        await pilot.press("e")
        await sees(pilot, "win 0%")
        await pilot.press("enter")
        await sees(pilot, "Turn 2 · Gold")
        await pilot.press("z", "z")
        await sees(pilot, "Turn 1 · Gold 1")


async def test_a_game_is_played_to_its_end_and_another_begins(home):
    async with TapsterApp(home).run_test() as pilot:
        await first_shop(pilot)
        for _ in range(80):
            text = text_of(pilot.app)
            if "for a new game" in text:
                break
            if "Make your choice" in text:
                await pilot.press("down", "enter")
            await pilot.press("enter" if "Press enter" in text else "e")
        assert re.search(r"came [5-8]th", text)
        await pilot.press("n")
        await sees(pilot, "scripted bots")
        await pilot.press("down", "enter")
        await sees(pilot, "Choose a hero")


async def test_keys_work_during_a_search_and_stale_advice_is_dropped(home, monkeypatch):
    go, deepen = threading.Event(), Advisor.deepen
    monkeypatch.setattr(Advisor, "deepen", lambda self, view: go.wait(60) and deepen(self, view))
    async with TapsterApp(home).run_test() as pilot:
        try:
            await first_shop(pilot)
            await pilot.press("y")
            await sees(pilot, "Thinking")
            await pilot.press("r")
            await sees(pilot, "Gold 2")
        finally:
            go.set()
        for worker in [worker for worker in pilot.app.workers if worker.name == "advice"]:
            await worker.wait()
        assert "▶" not in await sees(pilot, "Gold 2")
        await pilot.press("a")
        assert "you die" in await sees(pilot, "▶ ")
        before = text_of(pilot.app)
        await pilot.press("y")
        assert "▶" not in text_of(pilot.app) != before


async def test_a_practice_game_has_a_review(home):
    async with TapsterApp(home).run_test() as pilot:
        await first_shop(pilot)
        await pilot.press("e", "v")
        text = await sees(pilot, "as good: 0 of 1")
        assert "in practice" in text and "Nothing more this turn; better:" in text
        await pilot.press("escape")
        await sees(pilot, "Press enter")
