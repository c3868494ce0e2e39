import re

import cv2
import numpy as np
import pytest

from controller.screen.capture import Capture, load
from controller.screen.layout import Viewport
from controller.screen.reading import BoardImage, read
from sim import TapsterError
from tests.executor.painting import paint


def label(sight):
    return f"shop{sight.shop}-board{sight.board}" if sight.screen == "tavern" else sight.screen


@pytest.mark.parametrize("scale", [0.45, 1, 1.6])
def test_real_screenshots_at_any_size(shared_data, scale):
    shots = sorted((shared_data / "screens").glob("*.jpg"))
    sights = [read(cv2.resize(load(shot), None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)) for shot in shots]
    assert shots and list(map(label, sights)) == [re.search(r"shop\d-board\d$|[a-z]+$", s.stem)[0] for s in shots]
    for shot, sight in zip(shots, sights, strict=True):
        assert len(sight.choices) == (4 if "trinket" in shot.stem else 3 if "discover" in shot.stem else 0)


def test_real_hands(shared_data):
    """The counts are model-labelled."""
    hands = {"shop4-board1": 0, "shop3-board0": 1, "shop5-board3": 2, "trinket-choice": 3, "discover-choice": 4}
    pictures = {name: load(shared_data / "screens" / f"full-{name}.jpg") for name in hands}
    assert {name: BoardImage(picture, read(picture).frame).hand() for name, picture in pictures.items()} == hands


def test_a_fight_is_known_under_a_trackers_panel_but_not_without_its_leaderboard(shared_data):
    picture = load(shared_data / "screens" / "cropped-combat.jpg")
    picture[450:720, :100] = 30
    assert read(picture).screen == "combat"
    picture[:, :140] = 30
    assert read(picture).screen == "other"


@pytest.mark.parametrize("shop", range(8))
def test_every_length_of_row(shop):
    sight = read(paint(1120, 480, shop=shop, board=7 - shop, held=shop).picture)
    assert (sight.screen, sight.shop, sight.board, sight.hand) == ("tavern", shop, 7 - shop, min(shop, 4))


def test_a_small_window_is_found_on_a_desktop():
    desktop = np.full((1080, 1920, 3), 200, np.uint8)
    desktop[500:1000, 1000:1800] = paint(800, 500, shop=4, board=2).picture
    sight = read(desktop)
    assert label(sight) == "shop4-board2" and sight.frame == pytest.approx((1400, 500, 500), abs=8)


def test_a_retina_capture_maps_to_the_mouses_units():
    assert Capture(None, 100, 50, density=2).on_desktop(Viewport(800, 40, 900)) == (500, 70, 450)


@pytest.mark.parametrize("shape", [(1, 1), (120, 3000), (3000, 120), (450, 800)])
def test_what_is_not_the_game_is_other(shape):
    noise = np.random.default_rng(0).integers(0, 256, (*shape, 3), np.uint8)
    assert read(noise).screen == read(np.zeros_like(noise)).screen == "other"


@pytest.mark.parametrize("content", [b"", b"not a picture", b"\x89PNG\r\n\x1a\n"])
def test_a_file_that_is_no_picture_is_named(tmp_path, content):
    (tmp_path / "炉石.png").write_bytes(content)
    with pytest.raises(TapsterError, match=r"炉石\.png is not a picture"):
        load(tmp_path / "炉石.png")
