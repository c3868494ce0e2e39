"""The patch that a log shows, and announced cards under ids that the card data lacks."""

import re

import pytest

from controller import LogReader, import_paths
from controller.steps import read_recording
from ledger import FightStarted, MatchStarted
from sim import Scene, Side, catalog
from tests.controller.log_builder import Log

NEW, RIDER = "Ambitious Cannoneer", "BG25_001"
LATER = 270000
SEASON_14 = {"BACON_TRINKETS_ACTIVE": 1, "BACON_DARK_GIFTS_ACTIVE": 1}
TIMEWARP = {"BACON_ALT_TAVERN_SYSTEM_ACTIVE": 1}


class Named(Log):
    """A client that knows a card which we do not."""

    def describe(self, entity):
        return re.sub("entityName=BG77_001(_G)?", f"entityName={NEW}", super().describe(entity))


def match(build, **tags):
    log = Named().start("GT_BATTLEGROUNDS", f"BuildNumber={build}")
    log.set(log.game, **tags)
    return log


def deal(log, *cards, **tags):
    log.options(*(log.minion(card, place, ours=False, **tags) for place, card in enumerate(cards, 1)))


@pytest.mark.parametrize(
    ("build", "tags", "patch"),
    [
        (233275, TIMEWARP, "36.6.3"),
        (255790, {}, "36.6.3"),
        (256589, {}, "37.0.2"),
        (LATER, SEASON_14 | TIMEWARP, "37.0.2"),
        (LATER, TIMEWARP, "37.2"),
    ],
)
def test_the_build_and_the_games_tags_tell_the_patch(build, tags, patch):
    log = match(build, **tags)
    assert log.view().patch == patch
    with log.setting_up():
        pass
    assert (log.view().patch, log.view().fight.patch, log.events("fight_started")[0].scene.patch) == (patch,) * 3


@pytest.mark.parametrize(("tags", "patch"), [({}, "37.2"), (SEASON_14, "37.0.2")])
@pytest.mark.parametrize("card", [catalog()[NEW].id, "BG77_001", "BG77_002"])
def test_a_card_of_one_seasons_shop_is_a_sign_and_no_proof(card, tags, patch):
    log = match(LATER, **tags)
    deal(log, RIDER, card, IS_BACON_POOL_MINION=1)
    assert log.view().patch == patch


def test_a_chosen_season_beats_the_log(monkeypatch):
    log = match(LATER, **TIMEWARP)
    assert log.view().patch == "37.2"
    monkeypatch.setenv("TAPSTER_SEASON", "14")
    assert log.view().patch == "37.0.2"


@pytest.mark.parametrize("piece", [50, 1 << 20])
def test_an_unknown_id_is_read_by_its_name_and_without_its_numbers(piece):
    log, reader = match(LATER), LogReader()
    deal(log, "BG77_001", "BG77_001_G", "BG77_002", NUM_1=9)
    log.set(max(log.cards) - 1, NUM_2=4)
    for at in range(0, len(log.bytes()), piece):
        reader.feed(log.bytes()[at : at + piece])
    plain = catalog()[NEW].id
    assert [(card.card, card.numbers) for card in reader.view().shop] == [
        (plain, None),
        (catalog().golden(plain), None),
        ("BG77_002", (9, 0, 0, 0, 0, 0)),
    ]


def test_an_old_card_is_not_taken_for_its_namesake():
    log = match(195635)
    deal(log, "BG77_001")
    assert log.view().shop[0].card == "BG77_001"


def test_an_opponents_new_card_is_known_once_the_screen_names_it(ledger, tmp_path):
    log, reader = match(LATER, **TIMEWARP), LogReader()
    with log.setting_up():
        log.screen("TURN", 2)
        theirs = log.minion("BG77_001", 1, ours=False, NUM_1=9)
    log.strike(False, 4)
    log.leave_fight()
    ledger.append(*reader.feed(before := log.bytes()))
    assert reader.view().fight.them.board[0].card == "BG77_001"
    log.say("DebugPrintPower", f"FULL_ENTITY - Updating {log.describe(theirs)} CardID=BG77_001", logger="PowerTaskList")
    ledger.append(*reader.feed(log.bytes()[len(before) :]))
    (tmp_path / "Power.log").write_bytes(log.bytes())
    assert import_paths(ledger, [tmp_path / "Power.log"])[0].matches == (reader.match,)
    recording = read_recording(ledger, reader.match)
    for scene in (reader.view().fight, ledger.match(reader.match).fights[0].scene, recording.fights[0].scene):
        assert [(card.card, card.numbers) for card in scene.them.board] == [(catalog()[NEW].id, None)]
    assert recording.patch == "37.2"


def test_a_deity_that_the_card_data_lacks_is_the_announced_one():
    log = match(LATER, BACON_GLOBAL_OLD_GOD_DBID=777777)
    log.create("BG_OldGod", "SPELL", log.our_id, "SECRET")
    assert catalog().name(log.view().us.deity.card) == "N'Zoth"


@pytest.mark.parametrize(("build", "patch"), [(254477, "36.6.3"), (LATER, None)])
def test_a_scene_stored_without_a_patch_has_the_one_that_its_build_settles(ledger, build, patch):
    scene = Scene(us=Side(board=()), them=Side(board=()))
    ledger.append(MatchStarted(match="m", mode="solo", seat=0, build=build))
    ledger.append(FightStarted(match="m", turn=1, opponent=1, scene=scene))
    assert ledger.match("m").fights[0].scene.patch == patch
