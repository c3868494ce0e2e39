"""Card data that is older than the game, and matches that are older than the card data."""

import zipfile

import pytest

from daemon import State
from daemon.broadcast import Broadcast
from daemon.card_age import warning
from daemon.coach import Coach
from daemon.replay import load_case
from daemon.sources import LogSources
from ledger import Ledger
from policy import Advisor
from sim import Card, Choice, Rules, Scene, Side, View, catalog
from tests.controller.log_builder import Log
from tests.daemon.conftest import wait_for
from tests.daemon.played import log_of, log_of_fights, record
from tests.tui.screens import HEROES, LIVE, SIZES, sees
from tui.screen import TapsterApp

LATER, OLD = 270000, 200000
RIDER, CAT = "BG25_001", "BG_CFM_315t"
OLD_CARDS = f"""<CardDefs build="{OLD - 7}"><Entity CardID="{RIDER}" ID="95246" version="2">
<Tag enumID="185" type="LocString"><enUS>Risen Rider</enUS><frFR>Chevaucheur</frFR></Tag>
<Tag enumID="184" type="LocString"><enUS>Your other minions are stronger in combat.</enUS></Tag>
<Tag enumID="202" type="Int" value="4"/><Tag enumID="45" type="Int" value="1"/></Entity></CardDefs>"""


def season_15():
    log = Log().open("GT_BATTLEGROUNDS", f"BuildNumber={LATER}")
    log.set(log.game, BACON_ALT_TAVERN_SYSTEM_ACTIVE=1)
    log.offer(log.game, [log.create(hero, "HERO", log.our_id, "HAND") for hero in HEROES[:4]], "MULLIGAN")
    return log


def test_only_a_newer_client_is_warned_of():
    assert warning(None, None) is warning(catalog().build, "37.2") is None
    assert "notes of patch 37.0.2" in warning(LATER, "37.0.2")
    assert "previews of Season 15" in warning(LATER, "37.2") and "tapster cards update" in warning(LATER, None)


def test_advise_warns(tapster, tmp_path):
    (tmp_path / "Power.log").write_bytes(season_15().bytes())
    assert tapster("advise", tmp_path / "Power.log", "--json").rows[0]["warning"] == warning(LATER, "37.2")
    assert "previews of Season 15" in tapster("advise", tmp_path / "Power.log").out


def test_the_daemon_warns_at_the_hero_pick_and_after_a_restart_before_it(home, tmp_path):
    (path := tmp_path / "Power.log").write_bytes(season_15().bytes())
    for in_match in (True, False):
        broadcast = Broadcast(State())
        with Ledger(home) as ledger:
            sources = LogSources(ledger, broadcast, coach := Coach(broadcast, Advisor()))
            sources.follow(tmp_path)
            told = wait_for(lambda: broadcast.state.warning)  # noqa: B023
            assert str(LATER) in told and (not in_match or coach.suggest().warning == warning(LATER, "37.2"))
            sources.close()
        path.unlink(missing_ok=True)


@pytest.mark.parametrize("size", SIZES)
async def test_the_screen_shows_it_whole_until_the_hero_is_picked(server, size):
    choice = Choice(kind="hero", cards=tuple(Card(card=hero) for hero in HEROES[:4]))
    server.start(State(logs="/games/Logs", warning=warning(LATER, "37.2")))
    async with TapsterApp(server.home).run_test(size=size) as pilot:
        assert warning(LATER, "37.2") in " ".join((await sees(pilot, "Waiting")).split())
        server.broadcast.update(view=View(turn=1, phase="hero_pick", us=Side(board=()), choice=choice))
        assert warning(LATER, "37.2") in " ".join((await sees(pilot, catalog().name(HEROES[3]))).split())
        server.broadcast.update(view=LIVE.view, advice=LIVE.advice)
        assert "card data" not in await sees(pilot, "Buy the third")


def test_a_match_is_replayed_in_its_own_patch(tapster, home):
    with Ledger(home) as ledger:
        (match,) = record(ledger, log_of(3, Rules(season=15), turns=8, build=LATER))
        case = load_case(ledger, match)
    assert (case.patch, case.rules(Rules()).season) == ("37.2", 15)
    (row,) = tapster("replay", "--json").rows
    assert row["actions_exact"] >= 0.9 * row["actions"] > 20


@pytest.fixture
def releases(tmp_path, monkeypatch):
    """A folder in place of pip's index, with one release just older than the match and one newer."""
    for build, cards in ((OLD - 7, OLD_CARDS), (OLD + 1, "")):
        with zipfile.ZipFile(tmp_path / f"hearthstone_data-{build}.1-py3-none-any.whl", "w") as wheel:
            info = f"hearthstone_data-{build}.1.dist-info"
            wheel.writestr(f"{info}/METADATA", f"Metadata-Version: 2.1\nName: hearthstone-data\nVersion: {build}.1\n")
            wheel.writestr(f"{info}/WHEEL", "Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n")
            wheel.writestr("hearthstone_data/CardDefs.xml", cards)
    monkeypatch.setenv("PIP_NO_INDEX", "1")
    monkeypatch.setenv("PIP_FIND_LINKS", str(tmp_path))


def old_match(home, build):
    """In it, Risen Rider had an aura that its numbers and tags give no sign of."""
    played = Rules(rulings=[f'cards.{RIDER}.definition = "rule.aura(3, 0).when(has.IN_COMBAT & ~has.ME)"'])
    ours = Side(board=(Card(card=RIDER), Card(card=CAT)))
    scene = Scene(us=ours, them=Side(board=(Card(card=CAT),)))
    log = log_of_fights(0, scene, played, turns=1).replace(b"=%d" % catalog().build, b"=%d" % build)
    with Ledger(home) as ledger:
        record(ledger, log)


def blamed(run):
    return [(one["cause"], one["cards"]) for one in run.rows[0]["divergences"] if one["part"] == "fight"]


def test_with_its_own_card_data_an_old_text_is_not_blamed_on_a_neighbour(tapster, home, releases):
    old_match(home, OLD)
    assert blamed(tapster("replay", "--json")) == [("fault", [CAT])]
    assert "--fetch" in tapster("replay").out
    assert blamed(tapster("replay", "--fetch", "--json")) == [("retired", [RIDER])]
    assert "Chevaucheur" not in (home / "card-data" / f"{OLD}.xml").read_text()
    assert "--fetch" not in tapster("replay").out


def test_card_data_that_cannot_be_had_is_named_and_a_damaged_file_is_to_be_fetched_again(tapster, home, releases):
    old_match(home, 1000)
    run = tapster("replay", "--fetch", "--json")
    assert len(run.rows) == 1 and "Build 1000 is replayed without" in run.err
    (home / "card-data").mkdir()
    (home / "card-data" / "1000.xml").write_text("<html/>")
    run = tapster("replay")
    assert run.status == 0 and "`tapster replay --fetch`" in run.out
