"""Slips in what people type."""

import json

import pytest

from daemon import load_settings
from policy import TrainingConfig
from sim import Rules, TapsterError, read_scenes, rules_at


def settings(home, text):
    home.mkdir(exist_ok=True)
    (home / "settings.toml").write_text(text, encoding="utf-8")
    return load_settings(home)


@pytest.mark.parametrize(
    ("typed", "corrected"),
    [
        ("night_time = 04:30", 'night_time = "04:30"'),
        ("night_time: 3:30  # late", 'night_time = "3:30"'),
        ("hotkey = F8", 'hotkey = "F8"'),
        ("hotkey=\u201cctrl+alt+s\u201d", 'hotkey = "ctrl+alt+s"'),
        ('hotkey = "f7', 'hotkey = "f7"'),
        ("always_advise = False", "always_advise = false"),
        ("always advise = false;", "always_advise = false"),
        ("overlay_seconds = 2,5", "overlay_seconds = 2.5"),
        ("night_minutes = 05", "night_minutes = 5"),
        ('logs = "C:\\Users\\me\\Logs"', "logs = 'C:\\Users\\me\\Logs'"),
        ("shop_keys.buy = [Q, W]", 'shop_keys.buy = ["Q", "W"]'),
    ],
)
@pytest.mark.parametrize("after", ["", "\n\n[execute]\n"])
def test_a_setting_that_is_not_toml_gets_the_corrected_line(home, typed, corrected, after):
    with pytest.raises(TapsterError) as refusal:
        settings(home, f"# Mine\n{typed}{after}")
    assert str(refusal.value).endswith(f"settings.toml: line 2 is not TOML; write it as: {corrected}")
    assert settings(home, corrected) != settings(home, "")


def test_settings_with_one_meaning_are_taken(home):
    taken = settings(home, 'night_time = 04:15:00\nalways_advise = "No"\noverlay_seconds = 1.500')
    assert (taken.night_time, taken.always_advise, taken.overlay_seconds) == ("04:15", False, 1.5)


def test_an_overlay_gets_the_corrected_line_too(tmp_path):
    (path := tmp_path / "overlay.toml").write_text("[pool]\nadd = [Wolf Pup]\n")
    with pytest.raises(TapsterError, match=r'line 2 is not TOML; write it as: add = \["Wolf Pup"\]'):
        Rules(path)


@pytest.mark.parametrize("number", ['"1.000"', '"1,000"', "1.000"])
def test_a_number_with_two_readings_is_refused(tmp_path, number):
    def scene(attack):
        board = {"us": {"board": [{"card": "BG25_001", "attack": "?"}]}, "them": {"board": []}}
        return json.dumps(board).replace('"?"', attack)

    path = tmp_path / "typed"
    files = [
        (read_scenes, scene(number)),
        (Rules, f"cards.BG25_001.attack = {number}"),
        (TrainingConfig(minutes=1).amended, f'{{"rounds": {number}}}'),
    ]
    for read, text in files:
        path.write_text(text)
        with pytest.raises(TapsterError, match=r"` is 1[.,]000, which is ambiguous; write 1000 or 1$"):
            read(path)
    path.write_text(scene('"1000"') + scene("2.0"))
    assert [one.us.board[0].attack for one in read_scenes(path)] == [1000, 2]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('{"turn": 1,\n}', "comma after the last item"),
        ("// mine\n{}", "take away the comment"),
        ("```json\n{}\n```", "begin with ```"),
        ("{'turn': 1}", "straight double quotes"),
        ('{"us": {"started": True}}', "small letters"),
    ],
)
def test_json_as_it_is_pasted_is_refused_for_its_cause(tmp_path, text, cause):
    (tmp_path / "scene.json").write_text(text)
    with pytest.raises(TapsterError, match=cause):
        read_scenes(tmp_path / "scene.json")


@pytest.mark.parametrize(("name", "read"), [("settings.toml", load_settings), ("overlay.toml", rules_at)])
def test_a_file_that_notepad_has_renamed_is_not_passed_over(tmp_path, name, read):
    (tmp_path / f"{name}.txt").touch()
    with pytest.raises(TapsterError, match=f"rename it to {name}$"):
        read(tmp_path)


def test_an_id_may_be_typed_in_capitals(tapster, games, tmp_path):
    (match,) = tapster("import", games[0], "--json").rows[0]["matches"]
    assert (typed := match.upper()) != match
    assert tapster("show", typed, "--json").rows[0]["id"] == match
    assert tapster("replay", typed, "--json").rows[0]["match"] == match
    assert match in tapster("export", tmp_path / "out", "--anonymous", "--match", typed, "--json").rows[0]["file"]
    assert tapster("models", "pin", "SHIPPED").status == 0
