"""Ratings, exports, and the History and Models pages."""

import csv
import json

import pytest

from ledger import Event, FightEnded, FightStarted, HeroChosen, Ledger, MatchCompleted, MatchStarted
from ledger.ratings import ratings
from sim import Card, Scene, Side, catalog
from tests.tui.screens import HEROES, SIZES, sees
from tui.screen import TapsterApp, plots

# We strike first. If the big hitter leads, the small one is left standing.
PLAIN = Card(card="BGS_004", attack=1, health=1, keywords=())
KILLER = Card(card="BGS_004", attack=50, health=1, keywords=())
SCENE = Scene(
    us=Side(board=(PLAIN, KILLER)), them=Side(board=(Card(card="BGS_004", attack=1, health=50),), hero=HEROES[3])
)


def record(home, id, place, hero=HEROES[0], mode="solo", simulated=False, scene=SCENE):
    with Ledger(home) as ledger:
        ledger.append(
            MatchStarted(match=id, mode=mode, seat=0, simulated=simulated),
            HeroChosen(match=id, hero=hero),
            FightStarted(match=id, turn=1, opponent=1, scene=scene),
            FightEnded(match=id, turn=1, result="loss", damage=4),
            MatchCompleted(match=id, place=place),
        )


@pytest.mark.parametrize("typed", ["6400", "6,400", "6.400", "6 400", "6\u202f400", " 6400 "])
def test_a_rating_is_read_as_people_type_it(tapster, typed):
    assert tapster("rating", typed, "--json").rows[0]["rating"] == 6400


@pytest.mark.parametrize("typed", ["64.5", "six", "", "640000", "6,40"])
def test_a_bad_rating_gets_one_line_and_stores_nothing(tapster, typed):
    run = tapster("rating", typed)
    assert run.status == 1 and run.err.startswith("A rating is a whole number") and run.err.count("\n") == 1
    assert tapster("events", "--json").rows == []


def test_a_rating_follows_the_last_real_match_of_its_mode_and_can_be_corrected(tapster, home):
    record(home, "a", 3)
    tapster("rating", 6000)
    record(home, "b", 1)
    record(home, "duo", 1, mode="duos")
    record(home, "demo", 1, simulated=True)
    tapster("rating", 610)
    assert tapster("rating", 6100).out == "Your solo rating is 6100 (+100).\n"
    tapster("rating", 2000, "--duos")
    assert [(row["rating"], row["after"]) for row in tapster("rating", "--json").rows] == [(6000, "a"), (6100, "b")]
    assert [(row["rating"], row["after"]) for row in tapster("rating", "--duos", "--json").rows] == [(2000, "duo")]


def test_an_export_keeps_text_as_text_and_replaces_nothing_unasked(tapster, home, tmp_path):
    record(home, "123456e78901", 2, hero='=SUM(1,"二")')
    out = tmp_path / "out"
    assert len(tapster("export", out, "--json").rows) == 6
    assert (out / "matches.csv").read_bytes().startswith(b"\xef\xbb\xbf")
    with (out / "matches.csv").open(encoding="utf-8-sig", newline="") as file:
        [row] = csv.DictReader(file)
    assert (row["id"], row["hero_name"], row["place"]) == ("'123456e78901", '\'=SUM(1,"二")', "2")
    [match], [fight] = (json.loads((out / f"{name}.json").read_bytes()) for name in ("matches", "fights"))
    assert (match["id"], match["hero"]) == ("123456e78901", '=SUM(1,"二")')
    assert (fight["result"], fight["damage"], fight["opponent_board"]) == ("loss", 4, "Wrath Weaver 1/50")
    assert "exists" in tapster("export", out).err
    assert len(tapster("export", out, "--force", "--format", "CSV", "--json").rows) == 3


@pytest.mark.parametrize("size", SIZES)
async def test_history_counts_each_mode_apart_and_takes_a_rating(home, size):
    for id, place, hero in (("a", 1, HEROES[0]), ("b", 6, HEROES[0]), ("c", 2, HEROES[1])):
        record(home, id, place, hero)
    record(home, "demo", 8, simulated=True)
    async with TapsterApp(home).run_test(size=size) as pilot:
        await pilot.press("2")
        text = await sees(pilot, "3 solo matches · mean place 3.00 · top 4 67% · won 1")
        assert "3.50" in text and catalog().name(HEROES[1])[:10] in text
        await pilot.press("r", *"6400", "enter")
        await sees(pilot, "rating 6400")
        await pilot.press("m", "m")
        await sees(pilot, "1 simulated match · mean place 8.00")
        await pilot.press("e")
        await pilot.pause()
        for worker in [worker for worker in pilot.app.workers if worker.name == "export"]:
            await worker.wait()
    [exported] = (home / "exports").iterdir()
    assert json.loads((exported / "ratings.json").read_bytes())[0]["after"] == "c"
    with Ledger(home) as ledger:
        assert [rating.rating for rating in ratings(ledger)] == [6400]


async def test_a_long_history_is_listed_as_far_as_it_is_scrolled(home):
    with Ledger(home) as ledger:
        ledger.append(*(MatchStarted(match=f"m{number:03}", mode="solo", seat=0) for number in range(900)))
        ledger.append(HeroChosen(match="m000", hero="A hero with a long name"))
    async with TapsterApp(home).run_test(size=SIZES[1]) as pilot:
        await pilot.press("2")
        await sees(pilot, "m899")
        listing = pilot.app.screen.query_one("#matches")
        assert listing.row_count < 900
        await pilot.press(*["pagedown"] * 5)
        assert listing.cursor_row > 100
        await sees(pilot, f"m{899 - listing.cursor_row}")
        await pilot.press("ctrl+end")
        assert "A hero with a long name" in await sees(pilot, "m000")


@pytest.mark.parametrize("size", SIZES)
async def test_a_fight_is_rerun_in_another_order(home, size):
    record(home, "a", 5)
    async with TapsterApp(home).run_test(size=size) as pilot:
        await pilot.press("2")
        await sees(pilot, "1 solo match")
        await pilot.press("enter")
        await sees(pilot, "To win")
        await pilot.press("tab", "enter")
        assert "win 0%  tie 100%" in await sees(pilot, "tie 100%")
        await pilot.press(">")
        assert " 2 1 " in await sees(pilot, "win 100%")
        await pilot.press("r")
        assert "win 100%" not in await sees(pilot, "press b")
        await pilot.press("b")
        await sees(pilot, "win 100%")
        await pilot.press("w")
        await sees(pilot, "attacks")


def test_plots_put_each_value_where_its_axis_says():
    rows = [row.plain for row in plots.placements([1, 8, 1], 30, 4)]
    assert (rows[0].rstrip(), rows[7].rstrip()) == ("1st 2 ■■■■■■■■ │●   ●", "8th 1 ■■■■     │  ●")
    top, bottom = (row.plain for row in plots.curve([10, 10, 20], 12, 2))
    assert top.startswith("20 │    ") and top[-1] != " " and bottom.startswith("10 │⣀⣀⣀⣀") and bottom.endswith(" ")


class LaterGate(Event, frozen=True, tag="gate.of_a_later_release"):
    figures: dict[str, float]
    reason: str
    passed: bool = False


@pytest.mark.parametrize("size", SIZES)
async def test_models_shows_an_event_of_a_kind_that_it_does_not_know(home, size):
    with Ledger(home) as ledger:
        ledger.append(LaterGate(figures={"mean_place": 4.25}, reason="[b]odd"))
    async with TapsterApp(home).run_test(size=size) as pilot:
        await pilot.press("4")
        assert "Nothing yet" in await sees(pilot, "Tests 1")
        await pilot.press("right")
        text = await sees(pilot, "figures mean place: 4.250")
    assert "reason: [b]odd" in text and "Failed" in text
