"""Overlays, settings and plans read the same however they are saved and spelt."""

import pytest

from daemon import load_settings
from policy import TrainingConfig
from sim import TapsterError, catalog, read_scenes
from sim.documents import read_text
from sim.rules.patch_file import parse_patch_file

# Each has its reader, a clean text, and the same as someone might type it.
KINDS = {
    "settings.toml": (
        lambda path: load_settings(path.parent),
        'overlay = "off"\nnight_minutes = 2\n[shop_keys]\nhero_power = "H"\n',
        'Overlay = "OFF"\nnight-minutes = "2"\n[Shop_Keys]\n"Hero Power" = "H"\n',
    ),
    "overlay.toml": (
        lambda path: parse_patch_file(read_text(path), "", catalog()),
        '[settings]\ndeaths_lead = "first_attacker"\n[pool]\ntypes = ["beast"]\n[cards.BG25_001]\nattack = 4\n',
        '[Settings]\nDEATHS_LEAD = "First Attacker"\n[POOL]\nTypes = ["Beast"]\n[Cards."risen rider"]\nAttack = "4"\n',
    ),
    "plan.json": (
        TrainingConfig(minutes=1).amended,
        '{"preset": "medium",\n"practice": {"games_a_round": 5}}\n',
        '{"Preset": "Medium",\n"Practice": {"gamesARound": 5.0}}\n',
    ),
    "scene.json": (
        read_scenes,
        '{"us": {"board": [{"card": "BG25_001", "attack": 9}]},\n"them": {"board": []}}',
        '{"Us": {"Board": [{"Card": "Risen Rider", "ATTACK": 9.0}]},\n"THEM": {"board": []}}',
    ),
}


@pytest.mark.parametrize("name", KINDS)
def test_every_way_of_saving_reads_the_same(tmp_path, name):
    (read, clean, typed), path = KINDS[name], tmp_path / name
    path.write_text(clean)
    expected = read(path)
    for encoding, newline in (("utf-8", "\n"), ("utf-8-sig", "\r\n"), ("utf-16", "\r\n"), ("utf-8", "\r")):
        path.write_text(typed, encoding, newline=newline)
        assert read(path) == expected


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("plan.json", '{"seed": 1, "seed": 2}'),
        ("scene.json", '{"turn": 1, "Turn": 2}'),
        ("overlay.toml", '[cards.BG25_001]\nattack = 4\n[cards."Risen Rider"]\nhealth = 4'),
    ],
)
def test_a_name_given_twice_is_refused(tmp_path, name, text):
    (tmp_path / name).write_text(text)
    with pytest.raises(TapsterError, match="given twice"):
        KINDS[name][0](tmp_path / name)
