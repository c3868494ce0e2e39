"""Live, and the pages that open from it."""

import re

import pytest
from msgspec.structs import replace
from rich.cells import cell_len

import daemon
from daemon import EndDemo, Finished, PlayDemo, State, Suggest
from sim import Action, Card, Choice, Scene, Side, Spot, catalog
from sim.view import ActionKind, LikelyBuild, WantedCard
from tests.tui.screens import ADVICE, FULL, HEROES, LIVE, ODDS, SHORT, SIZES, sees
from tui import wording
from tui.screen import TapsterApp
from tui.screen.app import INNER, TABS
from tui.screen.table import letters

SEARCHED = replace(
    ADVICE,
    suggestions=(replace(ADVICE.suggestions[0], place=3.4), replace(ADVICE.suggestions[1], place=3.52)),
    plan=("Play Pup, 1st in your hand", "Freeze the shop", "Nothing more this turn"),
    order=(1, 0, 2, 3, 4, 5, 6),
    unmodelled=(FULL.shop[0].card,),
)


@pytest.mark.parametrize("size", SIZES)
async def test_the_fullest_table_fits(server, size):
    server.start(replace(LIVE, off={"hotkey": "no display"}))
    async with TapsterApp(server.home).run_test(size=size) as pilot:
        text = await sees(pilot, "▶ Buy the third")
    for card in (*FULL.shop, *FULL.us.board, *FULL.us.hand):
        assert catalog().name(card.card) in text
    for rival in FULL.rivals:
        assert catalog().name(rival.hero) in text
    for words in ("Turn 9", "Gold 7", "HP 22+3", "win 60%  tie <1%  loss 40%  you die 10%"):
        assert words in text
    assert "_1/Power.log" in text and "Hotkey is off: no display" in text
    # Signs and words, not colour, mark the advised card and the next opponent.
    assert "▶3" in text and f"next {catalog().name(HEROES[2])}" in text


@pytest.mark.parametrize("size", [(120, 40), (160, 50)])
async def test_the_forecast_is_the_main_odds_and_the_last_seen_board_a_detail(server, size):
    server.start(LIVE)
    async with TapsterApp(server.home).run_test(size=size) as pilot:
        (row,) = [row for row in (await sees(pilot, "you die")).splitlines() if "Next fight" in row]
        assert re.search(r"win 60% .* you die 10%  \(against .* 3 turns ago: win 95%.*\)", row)
        server.broadcast.update(advice=replace(ADVICE, odds=None, forecast=replace(ODDS, lethal_taken=0)))
        assert "95%" not in await sees(pilot, "you die 0%")


async def test_a_key_asks_for_advice_that_was_kept_back(server):
    server.start(replace(LIVE, always_advise=False, hotkey="f8"))
    async with TapsterApp(server.home).run_test() as pilot:
        assert "▶" not in await sees(pilot, "Press a here, or f8 anywhere, for advice.")
        await pilot.press("a")
        assert "as you asked" in await sees(pilot, "▶ Buy the third")
    assert server.requests == [Suggest()]


async def test_with_no_hearthstone_it_says_where_it_looked_and_offers_the_demo(server):
    server.start(State(searched=("/one/Logs", "/two/Logs")))
    async with TapsterApp(server.home).run_test() as pilot:
        text = await sees(pilot, "Hearthstone was not found")
        assert "/one/Logs" in text and "/two/Logs" in text and "Press d" in text
        await pilot.press("d")
        assert "DEMO" in await sees(pilot, "Turn 9")
        await pilot.press("x")
        await sees(pilot, "Hearthstone was not found")
    assert server.requests == [PlayDemo(), EndDemo()]


async def test_the_demo_key_does_nothing_in_a_real_match(server):
    server.start(LIVE)
    async with TapsterApp(server.home).run_test() as pilot:
        await sees(pilot, "Turn 9")
        await pilot.press("d", "a")
        await sees(pilot, "as you asked")
    assert server.requests == [Suggest()]


async def test_it_drops_a_stale_table_and_reconnects(server):
    server.start(LIVE)
    async with TapsterApp(server.home).run_test() as pilot:
        await sees(pilot, "Turn 9")
        server.stop()
        assert "Buy the third" not in await sees(pilot, "service is not running")
        server.start(replace(LIVE, view=replace(FULL, turn=10)))
        await sees(pilot, "Turn 10")


async def test_the_start_key_tells_why_the_daemon_would_not_start(server):
    daemon.settings_path(server.home).write_text("hotky = 1")
    async with TapsterApp(server.home).run_test(size=(200, 24)) as pilot:
        await sees(pilot, "Press s")
        await pilot.press("s")
        await sees(pilot, "hotky")


@pytest.mark.parametrize("size", SIZES)
async def test_executing_and_its_last_attempt_show_while_advice_is_worked_out(server, size):
    server.start(replace(LIVE, advice=None, thinking=True, executing="Executing is on: f9", attempt="Halted: no focus"))
    async with TapsterApp(server.home).run_test(size=size) as pilot:
        text = await sees(pilot, "Thinking")
    assert "EXECUTING" in text and "Halted: no focus" in text and "Gold 7" in text


async def test_the_policys_move_shows_while_the_first_answer_is_late(server):
    server.start(replace(LIVE, advice=None, thinking=True, probable_move="Buy [b]Alleycat"))
    async with TapsterApp(server.home).run_test() as pilot:
        assert "Thinking… Probably: Buy [b]Alleycat" in await sees(pilot, "Thinking")


async def test_q_quits(server):
    server.start(LIVE)
    async with TapsterApp(server.home).run_test() as pilot:
        await sees(pilot, "Turn 9")
        await pilot.press("q")
    assert pilot.app.return_code == 0


@pytest.mark.parametrize("size", SIZES)
async def test_text_from_outside_is_never_markup(server, size):
    odd = "[red]x[/b] $1"
    us, them = Side(board=(Card(card=odd),)), Side(board=(), hero=odd)
    server.start(State(searched=(odd,)))
    async with TapsterApp(server.home).run_test(size=size) as pilot:
        await sees(pilot, odd)
        view = replace(FULL, phase="combat", fight=Scene(us=us, them=them))
        server.broadcast.update(view=view, off={"night": odd}, logs=odd)
        text = await sees(pilot, f"Enemy: {odd}")
    assert text.count(odd) == 4


async def test_a_choice_a_fight_and_the_end_each_have_their_words(server):
    choice = Choice(kind="discover", cards=tuple(SHORT[30:33]))
    server.start(replace(LIVE, view=replace(FULL, choice=choice)))
    async with TapsterApp(server.home).run_test() as pilot:
        assert catalog().name(SHORT[31].card) in await sees(pilot, "Discover")
        fight = Scene(us=FULL.us, them=Side(board=(SHORT[40],), hero=HEROES[2]))
        server.broadcast.update(view=replace(FULL, phase="combat", fight=fight), advice=None, fight_odds=ODDS)
        assert catalog().name(SHORT[40].card) in await sees(pilot, "This fight: win 60%")
        server.broadcast.update(view=None, finished=Finished(match="abc", hero=HEROES[0], place=2, simulated=False))
        assert "Press 2 to review it" in await sees(pilot, "came 2nd.")


@pytest.mark.parametrize("size", SIZES)
async def test_the_plan_the_costs_the_order_and_the_warning(server, size):
    us = replace(FULL.us, counters={"gem_attack": 2, "gem_health": 1})
    aimed = replace(SEARCHED.suggestions[0], action=Action(kind="play", index=0, target=Spot(zone="board", index=4)))
    advice = replace(SEARCHED, suggestions=(aimed, SEARCHED.suggestions[1]))
    server.start(replace(LIVE, view=replace(FULL, us=us), advice=advice))
    async with TapsterApp(server.home).run_test(size=size) as pilot:
        text = await sees(pilot, "expected place 3.4")
    unmodelled = catalog().name(FULL.shop[0].card)
    for words in (
        "Play Pup #1",
        "Freeze the shop",
        "shop (0.12 places worse)",
        "order 2 1 3",
        "to 2nd",
        "◎5",
    ):
        assert words in text
    assert f"{unmodelled} !" in text and f"! Tapster does not know the effect of: {unmodelled}" in text
    assert "Blood Gems give +3/+2" in text


REASONED = replace(
    SEARCHED,
    unmodelled=(),
    why=(
        "Completes a triple. Lifts this fight from 41% to 68%.",
        "Refreshing is next best, and 0.12 places worse.",
    ),
    look_for=(WantedCard(card=FULL.shop[4].card, chance=0.12),),
    builds=(
        LikelyBuild(name="Mechs", chance=0.45, missing=(SHORT[40].card,)),
        LikelyBuild(name="Beasts", chance=0.2, missing=(FULL.shop[1].card,)),
        LikelyBuild(name="Murlocs", chance=0.1),
    ),
)


@pytest.mark.parametrize("size", [(80, 24), (120, 40)])
async def test_the_reasons_the_wanted_cards_and_two_builds_show_and_no_policy_percentage(server, size):
    server.start(replace(LIVE, view=replace(FULL, us=replace(FULL.us, hand=FULL.us.hand[:8])), advice=REASONED))
    async with TapsterApp(server.home).run_test(size=size) as pilot:
        await sees(pilot, "Builds")
        text = await sees(pilot, "Next fight: win 60%")
        server.broadcast.update(always_advise=False)
        withheld = await sees(pilot, "for advice")
    wanted, core, missing = (catalog().name(card.card) for card in (FULL.shop[4], FULL.shop[1], SHORT[40]))
    for words in (*REASONED.why, f"{wanted} 12% (chance per refresh)", f"Mechs (45% likely): needs {missing}"):
        assert words in " ".join(text.split())
    assert f"{wanted} ◆" in text and f"{core} ◆" in text and text.count("◆") == 2
    assert all(catalog().name(card.card) in text for card in FULL.us.hand[:8])
    assert (
        f"Beasts (20% likely): needs {core}" in text
        and "Murlocs" not in text
        and "expected place 3.4" in text
        and "Play Pup #1" in text
    )
    assert "70%" not in text and " 30%" not in text
    assert len(re.findall(r"(T|Tier )1 +30", text)) == len(FULL.rivals)
    assert "◆" not in withheld and "Mechs" not in withheld and "triple" not in withheld


async def test_at_120x40_every_card_on_the_table_has_its_text_tier_and_type(server):
    view = replace(FULL, us=replace(FULL.us, hand=FULL.us.hand[:2]))
    server.start(replace(LIVE, view=view, advice=REASONED))
    async with TapsterApp(server.home).run_test(size=(120, 40)) as pilot:
        text = await sees(pilot, "Builds")
    for card in (*view.shop, *view.us.board, *view.us.hand):
        facts = catalog()[card.card]
        assert facts.plain_text[:25] in text
        assert re.search(rf"{facts.name}.*?{wording.types(facts.tribes)} Tier {facts.tier}", text)
    assert sum(not row.strip() for row in text.splitlines()) <= 2


async def test_advice_that_is_kept_back_gives_away_no_plan_or_order(server):
    server.start(replace(LIVE, advice=SEARCHED, always_advise=False))
    async with TapsterApp(server.home).run_test() as pilot:
        text = await sees(pilot, "win 60%")
    assert "Play Pup" not in text and "best order" not in text


async def test_a_long_move_keeps_its_target_on_a_small_screen(server):
    words = "Play Forest's Bounty, 1st in your hand, with its first option, on Devilish Distractor, 4th on your board"
    server.start(replace(LIVE, advice=replace(ADVICE, suggestions=(replace(ADVICE.suggestions[0], text=words),))))
    async with TapsterApp(server.home).run_test() as pilot:
        assert words in " ".join((await sees(pilot, "Bounty")).split())


@pytest.mark.parametrize("size", SIZES)
async def test_the_countdown_runs_from_the_turns_start_and_cuts_the_plan(server, size, monkeypatch):
    now = [100.0]
    monkeypatch.setattr("daemon.countdown.monotonic", lambda: now[0])
    timed = replace(FULL, turn_seconds=45)
    server.start(replace(LIVE, view=timed, advice=SEARCHED))
    async with TapsterApp(server.home).run_test(size=size) as pilot:
        assert "s left" not in await sees(pilot, "Turn 9"), "a turn met halfway has no known start"
        server.broadcast.update(view=replace(timed, turn=10))
        assert "Nothing more" in await sees(pilot, "45 s left")
        now[0] += 39
        server.broadcast.update(view=replace(timed, turn=10, gold=1))
        text = await sees(pilot, " 6 s left")
        assert "Play Pup" in text and "Freeze the shop" not in text and "no time for 2 more" in text
        now[0] += 20
        await sees(pilot, "any moment")


@pytest.mark.parametrize("size", SIZES)
async def test_names_follow_the_client_and_wide_ones_line_up(server, size):
    server.start(replace(LIVE, view=replace(FULL, locale="zhCN")))
    async with TapsterApp(server.home).run_test(size=size) as pilot:
        text = await sees(pilot, catalog().name(FULL.shop[0].card, "zhCN"))
    assert catalog().name(FULL.shop[0].card) not in text
    assert {cell_len(row) for row in text.splitlines()} == {size[0]}
    tiers = [row for row in text.splitlines() if any(catalog().name(hero, "zhCN") in row for hero in HEROES[1:])]
    mark = "Tier 1    30" if size[0] > 80 else "T1    30"
    places = [cell_len(row[: row.index(mark)]) for row in tiers if mark in row]
    assert len(places) == 7 and len(set(places)) == 1


@pytest.mark.parametrize("size", SIZES)
async def test_a_dead_next_opponent_is_a_ghost_and_the_other_dead_are_out(server, size):
    server.start(replace(LIVE, view=replace(FULL, rivals=tuple(replace(r, health=0) for r in FULL.rivals[:2]))))
    async with TapsterApp(server.home).run_test(size=size) as pilot:
        rows = (await sees(pilot, "ghost")).splitlines()
    assert ["next" in row for row in rows if "ghost" in row] == [True]
    assert " out" in next(row for row in rows if catalog().name(HEROES[1]) in row)


async def test_the_clients_language_holds_between_matches(server):
    server.start(State(locale="frFR", finished=Finished(match="a", hero=HEROES[0], place=2, simulated=False)))
    async with TapsterApp(server.home).run_test() as pilot:
        assert catalog().name(HEROES[0]) not in await sees(pilot, catalog().name(HEROES[0], "frFR"))


async def test_the_opponents_page_has_trinkets_and_boards_with_their_age(server):
    trinket = "BG36_MagicItem_202"
    rival = replace(FULL.rivals[1], triples=2, trinkets=(trinket,), last_seen=Side(board=(SHORT[40],)))
    server.start(replace(LIVE, view=replace(FULL, rivals=(FULL.rivals[0], rival))))
    async with TapsterApp(server.home).run_test() as pilot:
        assert "2 triples" in await sees(pilot, "Turn 9")
        await pilot.press("o")
        text = await sees(pilot, catalog().name(trinket))
        assert catalog().name(SHORT[40].card) in text and "2 triples" in text and "3 turns ago" in text
        await pilot.press("escape")
        await sees(pilot, "Gold 7")


async def test_the_lobbys_minions_are_those_of_its_types(server):
    server.start(replace(LIVE, view=replace(FULL, tribes=("demon",))))
    async with TapsterApp(server.home).run_test(size=(160, 50)) as pilot:
        await sees(pilot, "4 types not known yet")
        await pilot.press("t")
        text = await sees(pilot, "Wrath Weaver")
        assert "Brann Bronzebeard" in text and "Wolf Pup" not in text and "✓Demon" in text
        await pilot.press("b")
        assert "+Beast" in await sees(pilot, "Wolf Pup")
        await pilot.press("right")
        assert "Wolf Pup" not in await sees(pilot, "[1]")


async def test_the_help_tells_every_key_that_a_key_line_shows(server):
    server.start(LIVE)
    async with TapsterApp(server.home).run_test(size=(200, 90)) as pilot:
        await sees(pilot, "Turn 9")
        await pilot.press("?")
        text = await sees(pilot, "Everywhere")
        await pilot.press("?")
        await sees(pilot, "Turn 9")
    for page in (*TABS, *INNER):
        told = {binding.description for binding in page.BINDINGS if binding.tooltip and binding.tooltip in text}
        assert page.NAME in text and {binding.description for binding in page.BINDINGS if binding.show} <= told


def test_every_move_has_large_letters_that_fit():
    for kind in ActionKind.__args__:
        for index in (None, *range(10)):
            assert 0 < max(map(len, letters.large(letters.verb(Action(kind=kind, index=index))))) <= letters.WIDTH
    assert letters.large("L1") == ["█   ▄█ ", "█    █ ", "▀▀▀ ▀▀▀"]
