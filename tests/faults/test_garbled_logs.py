"""Seeded damage to whole games, scenes and patch files. What is left is read or refused, and nothing stored is lost."""

import lzma

import pytest

from controller import import_paths
from ledger import Ledger
from tests.controller.test_importing import XML
from tests.daemon.played import game_state
from tests.faults.damage import PATCH_TEXT, SCENE, check_patch_file, check_record, check_scene, garbled, mistyped


def seeds(case, edits):
    return [f"{case}.{edit}" for edit in range(edits)]


def test_a_garbled_copy_of_a_match_costs_the_ledger_nothing(games, tmp_path):
    with Ledger(tmp_path / "start") as ledger:
        import_paths(ledger, games[:1])
    records = (garbled(games[case % 3].read_bytes(), seeds(case, 100)) for case in range(20))
    read = [check_record(record, tmp_path / "a.log", tmp_path / "copy", tmp_path / "start") for record in records]
    assert sum(map(bool, read)) > 8


@pytest.mark.parametrize("name", ["b231720-solo-zhCN-1.log", "b45310-solo-enUS-1.log", "b38034-solo-xml-1.xml"])
def test_a_garbled_real_match_never_crashes_a_reader(shared_data, tmp_path, name):
    real = lzma.decompress((shared_data / "games" / f"{name}.xz").read_bytes())
    records = (garbled(game_state(real) or real, seeds(case, 40 * case)) for case in range(6))
    assert sum(len(check_record(record, tmp_path / name, tmp_path / "copy")) for record in records) > 2


def test_a_mistyped_scene_is_fought_or_refused(tmp_path):
    scenes = (mistyped(SCENE, seeds(case, case % 4)).encode() for case in range(200))
    assert 50 < sum(check_scene(scene, tmp_path / "scene.json") for scene in scenes) < 200


def test_a_mistyped_overlay_is_read_or_refused():
    read = [check_patch_file(mistyped(PATCH_TEXT, seeds(case, case % 4)), play=case < 2) for case in range(200)]
    assert 50 < sum(read) < 200


@pytest.mark.parametrize(("id", "tier"), [("9" * 30, 1), (-5, 1), (20, -1)])
def test_impossible_numbers_in_a_shop_stop_no_replay(tmp_path, id, tier):
    tags = "".join(f'<Tag tag="{k}" value="{v}"/>' for k, v in {202: 4, 49: 1, 50: 11, 263: 1, 1440: tier}.items())
    shop = f'<FullEntity id="{id}" cardID="BG25_001">{tags}</FullEntity><Options id="1"/></Game>'
    assert check_record(XML.replace(b"</Game>", shop.encode()), tmp_path / "a.xml", tmp_path / "copy")
