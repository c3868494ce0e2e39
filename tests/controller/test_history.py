"""Whose match it was, when it was played, and how it ended."""

import os
from datetime import UTC, datetime

import pytest

from controller import LogFollower, LogReader, import_paths
from ledger.ratings import enter_rating, ratings
from tests.controller.log_builder import Log
from tests.controller.test_importing import XML


def banner(words):
    return f"D 20:00:00.0000000 ================== {words} ==================\n".encode()


def game(seed, time="20:00:00"):
    """Its place is its seed."""
    return Log(seed=seed, time=time).start().end(seed).bytes()


def write(path, content, written):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content)
    os.utime(path, (datetime.fromisoformat(written).timestamp(),) * 2)
    return path


def history(ledger):
    return [(match.place, f"{match.time.astimezone():%m-%d %H:%M}") for match in ledger.matches()]


@pytest.mark.parametrize(
    ("who", "tags"), [("us", {"_3479": 1}), ("game", {"_4302": 1}), ("us", {"PLAYSTATE": "CONCEDED"})]
)
@pytest.mark.parametrize("dead", [0, 2])
def test_whoever_concedes_is_the_last_of_the_living(log, who, tags, dead):
    for rival in list(log.rivals.values())[:dead]:
        log.set(rival, DAMAGE=30)
    log.set(getattr(log, who), **tags)
    assert (log.view().phase, log.view().place) == ("over", 8 - dead)
    assert [event.place for event in log.events("placed")] == [8 - dead]


def test_a_rival_who_concedes_ends_nothing(log):
    log.set(log.bob, _3479=1)
    assert (log.view().phase, log.events("placed")) == ("recruit", [])


def test_a_concede_does_not_wait_for_the_fight_on_the_screen(log):
    log.screen("TURN", 1)
    log.fight(False, 3).set(log.game, _4302=1)
    assert log.view().phase == "over"


@pytest.mark.parametrize("piece", [37, 1 << 20])
def test_watched_games_are_neither_recorded_nor_shown(piece):
    watched = banner("Begin Spectating 1st player") + game(2) + banner("End Spectator Game")
    watched += banner("Start Spectator Game") + Log(seed=3).start().bytes()
    reader, events = LogReader(), []
    for part, is_shown in ((game(1) + watched, False), (banner("End Spectator Mode") + game(4), True)):
        for at in range(0, len(part), piece):
            events += reader.feed(part[at : at + piece])
        assert (reader.view() is not None) == is_shown
    reader.finish()
    assert [event.place for event in events if event.kind() == "match.completed"] == [1, 4]
    assert len(reader.take_records()) == 2


def test_a_new_launch_is_not_watching_anyone():
    reader = LogReader()
    reader.feed(banner("Start Spectator Game"))
    reader.finish()
    assert reader.feed(game(1))


@pytest.mark.parametrize(
    ("form", "picked"),
    [("TB_BaconShop_HERO_59t", "TB_BaconShop_HERO_59"), ("BG22_HERO_007_SKIN_At", "BG22_HERO_007")],
)
def test_a_second_form_counts_as_the_hero_that_was_picked(form, picked):
    log = Log().open()
    log.set(log.us, HERO_ENTITY=log.create(form, "HERO", log.our_id, HEALTH=30))
    assert [event.hero for event in log.events("hero_chosen")] == [picked]


def test_games_found_later_stand_in_the_order_played_and_take_the_rating(tmp_path, ledger):
    late = game(1, "23:40:00") + game(2, "00:20:00")
    write(tmp_path / "Hearthstone_2026_03_02_23_30_00/Power_old.log", late, "2026-06-01 12:00")
    write(tmp_path / "Hearthstone_2026_03_04_19_00_00/Power.log", game(3), "2026-03-04 20:30")
    assert enter_rating(ledger, 6000).after is None
    follower = LogFollower(tmp_path, lambda update: None, ledger)
    while follower.poll():
        pass
    assert history(ledger) == [(1, "03-02 23:40"), (2, "03-03 00:20"), (3, "03-04 20:00")]
    assert [rating.after for rating in ratings(ledger)] == [ledger.matches()[-1].id]


def test_a_game_that_is_followed_is_dated_now_however_old_the_launch(tmp_path, ledger):
    path = write(tmp_path / "Hearthstone_2026_03_04_19_00_00/Power.log", game(1), "2026-03-04 20:30")
    follower = LogFollower(tmp_path, lambda update: None, ledger)
    follower.poll()
    path.write_bytes(game(1) + game(2))
    follower.poll()
    first, second = ledger.matches()
    assert (first.time.month, second.time) == (3, second.recorded)


def test_a_loose_file_is_dated_by_its_last_write_and_keeps_its_order(tmp_path, ledger):
    true = write(tmp_path / "a.log", game(3, "23:40:00") + game(4, "00:20:00"), "2026-03-09 00:50")
    copied = write(tmp_path / "b.log", game(1, "10:00:00") + game(2, "14:00:00"), "2026-03-05 12:00")
    import_paths(ledger, [true, copied])
    assert history(ledger) == [(1, "03-05 10:00"), (2, "03-05 12:00"), (3, "03-08 23:40"), (4, "03-09 00:20")]


def test_an_xml_record_states_its_date(tmp_path, ledger):
    dated = XML.replace(b"44:00:00.123456", b"2024-12-01T09:10:19+08:00")
    import_paths(ledger, [write(tmp_path / "a.xml", dated, "2026-03-05 12:00")])
    assert ledger.matches()[0].time == datetime(2024, 12, 1, 1, 10, 19, tzinfo=UTC)
