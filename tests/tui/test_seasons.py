"""Choosing the season and the card data, and showing each season's cards."""

import json
import os
import subprocess

import pytest
from msgspec.structs import replace

import daemon
from daemon.process import ensure_running
from policy import bench
from sim import Card, Choice, Rules, Side, TapsterError, catalog
from sim.card_settings import follow_card_settings
from tests.daemon.conftest import TAPSTER, wait_for
from tests.daemon.played import log_of
from tests.tui.screens import FULL, LIVE, SIZES, sees
from tui import wording
from tui.screen import TapsterApp

SEASON_15 = "37.2"


@pytest.fixture(autouse=True)
def settings(home, monkeypatch):
    for variable in ("TAPSTER_SEASON", "TAPSTER_CARD_DATA"):
        monkeypatch.setenv(variable, "")
    monkeypatch.delenv("DISPLAY", raising=False)
    home.mkdir()
    return lambda text: daemon.settings_path(home).write_text(text, encoding="utf-8")


def card(name, **more):
    return Card(card=catalog().resolve(name), **more)


@pytest.mark.parametrize("line", ["season = 15", 'season = "15"', "Season = 'Season 15 '"])
def test_the_settings_reach_the_variables(home, settings, line):
    (home / "Card Defs.xml").touch()
    settings(f"{line}\ncard_data = 'Card Defs.xml'\nhotkey = 'f7'")
    follow_card_settings(home)
    assert (os.environ["TAPSTER_SEASON"], os.environ["TAPSTER_CARD_DATA"]) == ("15", str(home / "Card Defs.xml"))


def test_a_variable_beats_its_setting_and_holds_in_any_folder(home, settings, tmp_path, monkeypatch):
    (tmp_path / "cards.xml").touch()
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("TAPSTER_SEASON", "14")
    monkeypatch.setenv("TAPSTER_CARD_DATA", "cards.xml")
    settings("season = 99\ncard_data = 'gone.xml'")
    follow_card_settings(home)
    assert (os.environ["TAPSTER_SEASON"], os.environ["TAPSTER_CARD_DATA"]) == ("14", str(tmp_path / "cards.xml"))


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("season = 16", "Seasons 14 and 15"),
        ("season = 'next'", "no Season next"),
        ("season = 14.5", "season"),
        ("card_data = 'gone.xml'", "gone.xml"),
        ("card_data = '~nobody at all/cards.xml'", "no card data file"),
    ],
)
def test_a_bad_value_is_one_line_and_the_daemon_can_still_be_stopped(tapster, settings, line, cause):
    settings(line)
    run = tapster("cards")
    assert (run.status, run.err.count("\n")) == (1, 1) and cause in run.err and "settings.toml" in run.err
    assert tapster("stop").status == tapster("cards", "--help").status == 0


def test_setup_and_doctor_work_with_a_bad_season(tapster, settings, tmp_path):
    (tmp_path / "game").mkdir()
    (tmp_path / "game" / "Hearthstone.exe").touch()
    (tmp_path / "prefix" / "drive_c" / "users" / "me" / "AppData" / "Local").mkdir(parents=True)
    settings(f"season = 16\nwine_prefix = '{tmp_path / 'prefix'}'")
    assert tapster("setup", "--game", tmp_path / "game").status == 0
    checks = {row["check"]: row for row in map(json.loads, tapster("doctor", "--json").out.splitlines())}
    assert checks["season"]["status"] == "failed" and "no Season 16" in checks["season"]["detail"]
    assert checks["logging"]["status"] == "ok"


def test_a_command_follows_the_setting(settings):
    settings("season = 15")
    said = subprocess.run([*TAPSTER, "cards", "Hardy Felhound"], capture_output=True, text=True, check=True).stdout
    facts = catalog()["Hardy Felhound"]
    assert f"minion, tier {facts.tier}, {facts.attack}/{facts.health} " in said


def test_a_daemon_that_no_command_started_follows_the_setting(home, settings):
    log = log_of(3, Rules(), turns=2)
    (home / "Logs").mkdir()
    (home / "Logs" / "Power.log").write_bytes(log[: log.index(b"\n", len(log) // 2) + 1])
    settings("season = 16\nlogs = 'Logs'\nnight_minutes = 0")
    with pytest.raises(TapsterError, match="no Season 16"):
        ensure_running(home)
    settings("season = 15\nlogs = 'Logs'\nnight_minutes = 0")
    ensure_running(home)
    try:
        assert wait_for(lambda: daemon.ask(home, daemon.Watch(), daemon.State).view).patch == SEASON_15
    finally:
        daemon.stop(home)


@pytest.mark.parametrize("size", SIZES)
async def test_a_timewarp_has_its_chronum_and_a_mission_its_progress(server, size):
    crawler = catalog()["Crypt Crawler"]
    board = (card("Hardy Felhound"), card("Crypt Crawler", numbers=(*crawler.numbers[:2], 4)))
    choice = Choice(kind="timewarp", cards=(card("Timewarped Cutlassier", cost=1),))
    us = Side(board=board, counters={"chronum": 2})
    server.start(replace(LIVE, view=replace(FULL, us=us, choice=choice, patch=SEASON_15)))
    async with TapsterApp(server.home).run_test(size=size) as pilot:
        text = await sees(pilot, "Timewarp (2 Chronum to spend)")
    assert "1 Chronum" in text and "Hardy Felhound Resilient" in text and "Crypt Crawler 4 left" in text
    assert "1 gold" not in text and "Dark Gift" not in text


async def test_a_table_and_its_minions_are_shown_as_their_patch_prints_them(server):
    old, new = catalog(), catalog().at(SEASON_15)
    changed = next(
        Card(card=one.id)
        for one in Rules(season=15).minions(())
        if wording.stats(Card(card=one.id), None) != f"{one.attack}/{one.health}" or one.text != old[one.id].text
    )
    facts = new[changed.card]
    server.start(replace(LIVE, view=replace(FULL, shop=(changed,), patch=SEASON_15, tribes=("demon",))))
    async with TapsterApp(server.home).run_test(size=(400, 50)) as pilot:
        text = await sees(pilot, f"{facts.attack}/{facts.health} {facts.name}")
        assert facts.plain_text in text
        await pilot.press("t")
        await sees(pilot, "Hardy Felhound")


def test_a_bench_remembers_its_season(tapster, tmp_path):
    list(bench.make(tmp_path / "bench", Rules(season=15), 3, scenarios=["R1"]))
    assert not any("Dark Gifts left" in task.question.prompt for task in bench.read_tasks(tmp_path / "bench"))
    run = tapster("bench", "run", tmp_path / "bench")
    assert run.err == "" and "100.0%" in run.out and "Season 15" in run.out
    assert "begun in Season 15" in tapster("bench", "make", "--out", tmp_path / "bench").err
